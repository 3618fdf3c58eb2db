"""A hint for several boards, as the API gives it."""

from dataclasses import replace
from functools import lru_cache

from guesstree.games.game import Game
from guesstree.play.boards.assistant import BoardsAssistant
from guesstree.play.boards.rules import game_for
from guesstree.web.limits import CANDIDATES_SENT, SUGGESTIONS_SENT
from guesstree.web.past import Past
from guesstree.web.schema import BoardsHintRequest, LimitedBoardsHint


@lru_cache(maxsize=64)  # one position always gets the same advice
def boards_hint(game: Game, request: BoardsHintRequest, past: Past) -> LimitedBoardsHint:
    game = _limited(game, request.boards, request.max_guesses)
    assistant = BoardsAssistant(
        game, boards=request.boards, past=past.history, common=request.common, start=request.start
    )
    for row in request.rows:
        assistant.record(*row.split(":"))
    hint = assistant.hint(SUGGESTIONS_SENT)
    boards = (replace(each, candidates=each.candidates[:CANDIDATES_SENT]) for each in hint.boards)
    hint = replace(hint, boards=tuple(boards), notes=(*past.notes, *hint.notes))
    return LimitedBoardsHint(**vars(hint), max_guesses=game.max_guesses)


@lru_cache(maxsize=2)  # a game keeps its index, but there are too many limits to keep them all
def _limited(game: Game, boards: int, max_guesses: int | None) -> Game:
    return game_for(game.replace(max_guesses=max_guesses), boards)
