"""For players: games, words, hints, splits and reviews."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from guesstree.analysis.split import Group
from guesstree.games.familiar import familiar_guesses, is_familiar
from guesstree.games.game import Game
from guesstree.games.history.days import History, cutoff
from guesstree.games.presets import boards_of, load_boards
from guesstree.play.assistant import Assistant
from guesstree.play.grading.review import review as grade
from guesstree.play.grading.transcript import typed
from guesstree.play.notes import history_note
from guesstree.play.results import Board, Review
from guesstree.play.rows import typed_rows
from guesstree.play.state import game_for
from guesstree.rules.modes import MODES
from guesstree.runtime.errors import NoCandidatesError
from guesstree.strategy.explorer import tile_aliases
from guesstree.strategy.formats.files import WRITERS
from guesstree.web.answers.past import Past, current_past
from guesstree.web.games import HUGE
from guesstree.web.limits import CANDIDATES_SENT, EXAMPLES_SENT, SUGGESTIONS_SENT
from guesstree.web.schema import (
    Advice,
    Catalogue,
    DatedReview,
    GameFacts,
    HintRequest,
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


def catalogue(site: Site) -> Catalogue:
    games, formats = site.games, tuple(suffix[1:] for suffix in WRITERS)
    boards = {x: games.own.boards if games.own else boards_of(x) for x in games.names}
    unsolvable = tuple(name for name in games.names if name == HUGE or boards[name] > 1)
    return Catalogue(
        games.names, MODES, formats, site.limits, games.titles, games.defaults, unsolvable
    )


def facts(site: Site, name: str) -> GameFacts:
    game = site.games.load(Rules.model_construct(game=name))
    return GameFacts(
        tiles=game.tiles,
        alphabet=game.alphabet,
        aliases=tile_aliases(game),
        equations=game.is_equations,
        answers=len(game.answers),
        guesses=len(game.guesses),
        boards=game.boards,
        max_guesses=game.max_guesses,
        language=game.language,
        digraphs=game.digraphs,
        obscure=not game.is_equations and not familiar_guesses(game).all(),
        history=_has_history(site, game),
    )


def word(site: Site, request: WordRequest) -> Word:
    game = site.games.load(request)
    spelled = game.word(request.word, listed=request.listed)
    reordered = game.index.answers_won_by(spelled) if game.commutative else ()
    return Word(spelled, tuple(dict.fromkeys([spelled, *reordered])))


def hint(site: Site, request: HintRequest) -> Advice:
    return _hint(request, *_setting(site, request))


def split(site: Site, request: SplitRequest) -> Split:
    game, past = _setting(site, request)
    guess = game.word(request.guess, listed=False)
    assistant = _played(game, request, past)
    groups = (
        Group(colours, len(group), tuple(candidate.word for candidate in group[:EXAMPLES_SENT]))
        for colours, group in assistant.groups(guess, request.board).items()
    )
    return Split(guess, tuple(groups))


def review(site: Site, request: ReviewRequest) -> DatedReview:
    return _review(request, *_setting(site, request))


def _has_history(site: Site, game: Game) -> bool:
    return site.history and game.name == "wordle"


def _setting(site: Site, request: PlayRequest) -> tuple[Game, Past]:
    bare = not (site.games.own or request.history or "game" in request.model_fields_set)
    game = _played_on(site.games.load(request), bare, request.boards, request.max_guesses)
    asked = game.boards == 1 if request.history is None else request.history
    return game, current_past() if asked and _has_history(site, game) else Past()


@lru_cache(maxsize=512)  # one position always gets the same advice
def _hint(request: HintRequest, game: Game, past: Past) -> Advice:
    assistant = _played(game, request, past, common=request.common, start=request.start)
    advice = assistant.hint(SUGGESTIONS_SENT)
    boards = tuple(replace(x, candidates=x.candidates[:CANDIDATES_SENT]) for x in advice.boards)
    known = _before(past, request)
    notes = (*past.notes, *([history_note(known)] if known else ()), *advice.notes)
    sent = replace(advice, boards=boards, candidates=boards[0].candidates, notes=notes)
    obscure = (number for number, board in enumerate(boards, 1) if _is_obscure(game, board))
    return Advice(**vars(sent), obscure=tuple(obscure))


def _is_obscure(game: Game, board: Board) -> bool:
    return bool(board.slips) and not any(is_familiar(game, x.word) for x in board.candidates)


def _played_on(game: Game, bare: bool, boards: int | None, limit: int | None) -> Game:
    """A request is `bare` if it names no game."""
    return game if (boards or 1, limit) == (1, None) else _changed(game, bare, boards, limit)


@lru_cache(maxsize=2)  # a game keeps its index, but there are too many limits to keep them all
def _changed(game: Game, bare: bool, boards: int | None, limit: int | None) -> Game:
    game = load_boards(boards, mode=game.mode) if bare and boards and boards > 1 else game
    return game_for(game.replace(max_guesses=limit), boards)


def _before(past: Past, request: PlayRequest) -> History | None:
    return (past.history and past.history.before(cutoff(request.date))) or None


@lru_cache(maxsize=64)
def _review(request: ReviewRequest, game: Game, past: Past) -> DatedReview:
    for text, _ in typed(game, request.moves):
        game.word(text, listed=False)  # on a board, text that is no word is a typing slip
    graded = _graded(game, request, past)
    given: dict[str, Any] = vars(graded) | {"notes": (*past.notes, *graded.notes)}
    days = {each.code: each.fields.get("day") for each in graded.notes}
    known = None if "day-of-answer" in days else _before(past, request)
    repeat = known.last_day_of(str(graded.answer)) if known else None
    return DatedReview(**given, date=days.get("day-of-answer"), repeat_of=repeat)


def _graded(game: Game, request: ReviewRequest, past: Past) -> Review:
    """The page dates every game, so colours that do not fit the day's answer are another game's."""
    options: dict[str, Any] = request.model_dump(include={"secret", "common"})
    if past.history and request.date:
        with suppress(NoCandidatesError):
            return grade(game, request.moves, past=past.history, date=request.date, **options)
    return grade(game, request.moves, past=_before(past, request), **options)


def _played(game: Game, request: PositionRequest, past: Past, **options: Any) -> Assistant:
    assistant = Assistant(game, past=_before(past, request), **options)
    for row in typed_rows(game, request.rows):
        assistant.record(*row)
    return assistant
