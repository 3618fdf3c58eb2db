"""The routes for players: games, words, hints, splits and reviews."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from fastapi import APIRouter, Request

from guesstree.analysis.split import Group
from guesstree.games.familiar import familiar_guesses
from guesstree.games.game import Game
from guesstree.play.assistant import Assistant
from guesstree.play.grading.transcript import typed
from guesstree.play.results import Hint
from guesstree.play.review import review
from guesstree.rules.modes import MODES
from guesstree.runtime.limits import Limits
from guesstree.strategy.explorer import tile_aliases
from guesstree.strategy.formats.files import WRITERS
from guesstree.web.boards import boards_hint
from guesstree.web.games import HUGE
from guesstree.web.limits import CANDIDATES_SENT, EXAMPLES_SENT, SUGGESTIONS_SENT, Queue, Result
from guesstree.web.past import Past, current_past
from guesstree.web.schema import (
    BoardsHintRequest,
    Catalogue,
    DatedReview,
    GameFacts,
    HintRequest,
    LimitedBoardsHint,
    PlayRequest,
    PositionRequest,
    ReviewRequest,
    Rules,
    Split,
    SplitRequest,
    Word,
    WordRequest,
)
from guesstree.web.site import Site

HINTS_AT_ONCE = 4

Asked = TypeVar("Asked", bound=PlayRequest)


def play_routes(site: Site) -> APIRouter:
    router, games = APIRouter(tags=["play"]), site.games
    quick = Queue(min(HINTS_AT_ONCE, Limits().cores + 1))
    reviews, huge, words, several = Queue(1), Queue(1), Queue(1), Queue(2)

    def queue(rules: Rules, usual: Queue = quick) -> Queue:
        return huge if games.filled(rules).game == HUGE else usual

    def has_history(game: Game) -> bool:
        return site.history and game.name == "wordle"

    def answered(answer: Callable[[Game, Asked, Past], Result], request: Asked) -> Result:
        game = games.load(request)
        weighed = request.history and has_history(game)
        return answer(game, request, current_past(request.date) if weighed else Past())

    def spelled(request: WordRequest) -> str:
        return games.load(request).word(request.word, listed=request.listed)

    def facts(rules: Rules) -> GameFacts:
        game = games.load(rules)
        return _facts(game, has_history(game))

    @router.get("/games")
    async def list_games() -> Catalogue:
        """List the games, formats and limits."""
        formats = tuple(suffix[1:] for suffix in WRITERS)
        unsolvable = tuple(name for name in games.names if name == HUGE)
        return Catalogue(
            games.names, MODES, formats, site.limits, games.titles, games.defaults, unsolvable
        )

    @router.get("/games/{name}")
    async def describe_game(name: str) -> GameFacts:
        """Describe a game."""
        rules = Rules.model_construct(game=name)
        return await queue(rules).run(facts, rules)

    @router.post("/word")
    async def check_word(request: WordRequest) -> Word:
        """Spell a word as the game does, or refuse it with the reason."""
        return Word(await words.run(spelled, request))

    @router.post("/hint")
    async def give_hint(request: HintRequest, client: Request) -> Hint:
        """Suggest the best next guesses."""
        return await queue(request).run(answered, hint, request, client=client)

    @router.post("/boards/hint")
    async def give_boards_hint(request: BoardsHintRequest, client: Request) -> LimitedBoardsHint:
        """Suggest the best next guesses for several boards at once."""
        return await queue(request, several).run(answered, boards_hint, request, client=client)

    @router.post("/split")
    async def split_candidates(request: SplitRequest) -> Split:
        """Group the candidates by a guess."""
        return await queue(request).run(answered, _split, request)

    @router.post("/review")
    async def review_game(request: ReviewRequest, client: Request) -> DatedReview:
        """Grade a played game."""
        return await queue(request, reviews).run(answered, _review, request, client=client)

    return router


@lru_cache(maxsize=512)  # one position always gets the same advice
def hint(game: Game, request: HintRequest, past: Past) -> Hint:
    assistant = Assistant(game, past=past.history, common=request.common, start=request.start)
    advice = _played(assistant, request).hint(SUGGESTIONS_SENT)
    notes = (*past.notes, *advice.notes)
    return replace(advice, candidates=advice.candidates[:CANDIDATES_SENT], notes=notes)


def _facts(game: Game, history: bool) -> GameFacts:
    return GameFacts(
        tiles=game.tiles,
        alphabet=game.alphabet,
        aliases=tile_aliases(game),
        equations=game.is_equations,
        answers=len(game.answers),
        guesses=len(game.guesses),
        max_guesses=game.max_guesses,
        language=game.language,
        obscure=not game.is_equations and not familiar_guesses(game).all(),
        history=history,
    )


def _split(game: Game, request: SplitRequest, past: Past) -> Split:
    guess = game.word(request.guess, listed=False)
    assistant = _played(Assistant(game, past=past.history), request)
    groups = (
        Group(colours, len(group), tuple(candidate.word for candidate in group[:EXAMPLES_SENT]))
        for colours, group in assistant.groups(guess).items()
    )
    return Split(guess, tuple(groups))


@lru_cache(maxsize=64)
def _review(game: Game, request: ReviewRequest, past: Past) -> DatedReview:
    for text, _ in typed(game, request.moves):  # on a board, text that is no word is a typing slip
        game.word(text, listed=False)
    graded = review(
        game, request.moves, secret=request.secret, past=past.history, common=request.common
    )
    day = past.history.last_day_of(graded.answer) if past.history else None
    repeat = [f"graded as a repeat, since this was the answer on {day}"] if day else []
    graded = replace(graded, notes=(*past.notes, *graded.notes, *repeat))
    return DatedReview(**vars(graded), repeat_of=day)


def _played(assistant: Assistant, request: PositionRequest) -> Assistant:
    for row in assistant.game.rows(request.rows, listed=False):
        assistant.record(*row)
    return assistant
