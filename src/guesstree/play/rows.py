"""Rows as people type them, on any number of boards."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from guesstree.games.game import Game
from guesstree.play.state import State
from guesstree.rules.reading import is_colours, read_colours, split_rows
from guesstree.rules.spelling import narrowed
from guesstree.runtime.errors import ColoursError

_JOINT = "\0"  # stands for a comma between colours, while the rows are parted

Replies = str | Iterable[str | None]  # the colours of one row
RowsLike = str | Iterable[str | tuple[str, Any]]


def typed_rows(game: Game, rows: RowsLike) -> list[tuple[str, Replies]]:
    """The word and the colours of each `WORD:COLOURS,COLOURS` or pair, as typed."""
    if game.boards == 1:
        return list(split_rows(rows))
    typed: list[tuple[str, Replies]] = []
    for is_text, some in groupby([rows] if isinstance(rows, str) else rows, _is_text):
        items = list(some)
        typed += _split(game, " ".join(map(str, items))) if is_text else map(_pair, items)
    return typed


def recorded(game: Game, state: State, guess: str, replies: Replies) -> State:
    """After one more row. The guess need not be listed or legal, nor the colours fit any word.

    The colours are for every board, or just the open ones. Those of a solved one are ignored.
    """
    word, boards = game.word(guess, listed=False), state.open
    state.check_open(word)
    if isinstance(replies, str) and len(state.boards) == 1:
        return state.after(word, [read_colours(replies, game.tiles)])
    if not isinstance(replies, Iterable):
        raise ColoursError(f"the colours of {word} must be text, or a list with each board's")
    given = with_commas(game, replies).split(",") if isinstance(replies, str) else list(replies)
    if len(given) == len(state.boards):
        given = [given[board] for board in boards]
    elif len(given) != len(boards):
        raise ColoursError(f"{word} has colours for {_miscount(len(given), state)}")
    return state.after(word, [_read(game, word, *x) for x in zip(boards, given, strict=True)])


def with_commas(game: Game, text: str) -> str:
    """The text with a comma for each space that parts two whole groups of colours."""

    def is_reply(part: str) -> bool:
        return is_colours(part, game.tiles) and not game.is_guess(game.spell(part))

    def parted(match: re.Match[str]) -> str:
        return f"{match[1]}," if is_reply(match[1]) and is_reply(match[2]) else match[0]

    return re.sub(r"(?<![^\s,:])([^\s,:]+)\s+(?=([^\s,]+))", parted, narrowed(text))


def _is_text(row: object) -> bool:
    return isinstance(row, str)


def _pair(row: Any) -> tuple[str, Replies]:
    match row:
        case (str(word), replies):
            return word, replies
    raise ColoursError(f"{row!r} is not a row; give a word and the colours of each board")


def _split(game: Game, text: str) -> list[tuple[str, Replies]]:
    """A comma before a word with a colon parts rows, as on one board. Any other parts boards."""
    text = with_commas(game, text).replace(_JOINT, " ")
    text = re.sub(r",(?=\s*[^\s,:]+\s*:)", " ", text)
    text = re.sub(r"\s*,\s*", _JOINT, text)
    try:
        return [(word, replies.split(_JOINT)) for word, replies in split_rows(text)]
    except ColoursError as error:
        cause = str(error).replace(repr(_JOINT)[1:-1], ",")
        raise ColoursError(f"{cause},COLOURS,... with commas between the boards") from error


def _read(game: Game, word: str, board: int, reply: object) -> str:
    place = f"{word}, board {board + 1}"
    if not isinstance(reply, str | None):
        kind = type(reply).__name__
        raise ColoursError(f"{place}: its colours must be text, such as BBYBG, not {kind}")
    if reply is None or reply.strip() in ("", "-"):
        raise ColoursError(f"{place}: the board is still open, so it needs its colours")
    try:
        return read_colours(reply, game.tiles)
    except ColoursError as error:
        raise ColoursError(f"{place}: {error}") from error


def _miscount(given: int, state: State) -> str:
    every, still = len(state.boards), len(state.open)
    wanted = f"all {every}" + f", or the {still} still open" * (still < every)
    return f"{given} board{'s' * (given != 1)}; give those of {wanted}, with commas between them"
