"""The routes for players: games, hints, splits and reviews."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from fastapi import APIRouter, Request

from guesstree.analysis.split import Group
from guesstree.games.presets import PRESETS
from guesstree.play.assistant import Assistant
from guesstree.play.results import Hint, Review
from guesstree.play.review import review
from guesstree.rules.modes import MODES
from guesstree.runtime.limits import Limits
from guesstree.strategy.formats.files import WRITERS
from guesstree.web.limits import LIMITS, Queue, Result
from guesstree.web.past import Past, current_past
from guesstree.web.schema import (
    Catalogue,
    GameFacts,
    HintRequest,
    PlayRequest,
    ReviewRequest,
    Split,
    SplitRequest,
    named_game,
)

CANDIDATES_SENT, EXAMPLES_SENT, SUGGESTIONS_SENT = 200, 4, 6
HINTS_AT_ONCE = 4
HUGE_GAME = "nerdle-maxi"
TYPED_SIGNS = ("x", "×", "÷", "−", "–", "^2", "^3")

Asked = TypeVar("Asked", bound=PlayRequest)


def play_routes(history: bool) -> APIRouter:
    router = APIRouter(tags=["play"])
    quick, reviews, huge = Queue(min(HINTS_AT_ONCE, Limits().cores + 1)), Queue(1), Queue(1)

    def queue(game: str, usual: Queue = quick) -> Queue:
        return huge if game == HUGE_GAME else usual

    def with_past(answer: Callable[[Asked, Past], Result], request: Asked) -> Result:
        return answer(request, current_past(request.game, request.date) if history else Past())

    @router.get("/games")
    async def list_games() -> Catalogue:
        """List the games, formats and limits."""
        return Catalogue(PRESETS, MODES, tuple(suffix[1:] for suffix in WRITERS), LIMITS)

    @router.get("/games/{name}")
    async def describe_game(name: str) -> GameFacts:
        """Describe a game."""
        return await queue(name).run(_facts, name)

    @router.post("/hint")
    async def give_hint(request: HintRequest, client: Request) -> Hint:
        """Suggest the best next guesses."""
        return await queue(request.game).run(with_past, hint, request, client=client)

    @router.post("/split")
    async def split_candidates(request: SplitRequest) -> Split:
        """Group the candidates by a guess."""
        return await queue(request.game).run(with_past, _split, request)

    @router.post("/review")
    async def review_game(request: ReviewRequest, client: Request) -> Review:
        """Grade a played game."""
        return await queue(request.game, reviews).run(with_past, _review, request, client=client)

    return router


@lru_cache(maxsize=512)  # one position always gets the same advice
def hint(request: HintRequest, past: Past) -> Hint:
    advice = _assistant(request, past).hint(SUGGESTIONS_SENT)
    notes = (*past.notes, *advice.notes)
    return replace(advice, candidates=advice.candidates[:CANDIDATES_SENT], notes=notes)


def _facts(name: str) -> GameFacts:
    game = named_game(name)
    spelled = {sign: game.spell(sign) for sign in TYPED_SIGNS if game.is_equations}
    return GameFacts(
        tiles=game.tiles,
        alphabet=game.alphabet,
        aliases={sign: tile for sign, tile in spelled.items() if tile in game.alphabet},
        equations=game.is_equations,
        answers=len(game.answers),
        guesses=len(game.guesses),
        max_guesses=game.max_guesses,
    )


def _split(request: SplitRequest, past: Past) -> Split:
    guess = request.load().word(request.guess, listed=False)
    groups = (
        Group(colours, len(group), tuple(candidate.word for candidate in group[:EXAMPLES_SENT]))
        for colours, group in _assistant(request, past).groups(guess).items()
    )
    return Split(guess, tuple(groups))


@lru_cache(maxsize=64)
def _review(request: ReviewRequest, past: Past) -> Review:
    graded = review(request.load(), request.moves, secret=request.secret, past=past.history)
    repeat = past.history.repeat_notes(graded.answer) if past.history else ()
    return replace(graded, notes=(*past.notes, *graded.notes, *repeat))


def _assistant(request: HintRequest, past: Past) -> Assistant:
    game = request.load()
    assistant = Assistant(game, past=past.history)
    for row in game.rows(request.rows, listed=False):
        assistant.record(*row)
    return assistant
