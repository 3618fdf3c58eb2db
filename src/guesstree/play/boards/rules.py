"""The rules of a game on several boards, and its rows as people type them."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import NamedTuple

from guesstree.games.game import DefaultLimit, Game
from guesstree.rules.colours import Row
from guesstree.rules.reading import is_colours, read_colours, split_rows
from guesstree.rules.spelling import narrowed
from guesstree.runtime.errors import ColoursError, OptionError, option

FEWEST_BOARDS, MOST_BOARDS = 2, 16
SPARE_GUESSES = 5  # that the usual limit allows, beyond one for each board
_JOINT = "\0"  # stands for a comma between colours, while the rows are parted

Replies = str | Iterable[str | None]


class BoardsRow(NamedTuple):
    """A guess with its colours on every board: None on those that were solved before it."""

    guess: str
    colours: tuple[str | None, ...]

    def __str__(self) -> str:
        return f"{self.guess}:{','.join(filter(None, self.colours))}"

    @property
    def won(self) -> bool:
        """Whether it solves every board that was still open."""
        return all(Row(self.guess, reply).won for reply in self.colours if reply)


def game_for(game: Game, boards: int) -> Game:
    """The game with its limit for so many boards, unless a limit was chosen."""
    if not (isinstance(boards, Integral) and FEWEST_BOARDS <= boards <= MOST_BOARDS):
        advice = "; leave it out for one board" * (boards == 1)
        span = f"from {FEWEST_BOARDS} to {MOST_BOARDS}"
        raise OptionError(f"{option('boards')} must be {span}, not {boards!r}{advice}")
    if game.mode != "normal":
        raise OptionError(f"several boards are played in normal mode only, not {game.mode} mode")
    if isinstance(game.max_guesses, DefaultLimit):
        return game.replace(max_guesses=boards + SPARE_GUESSES)
    return game


def refuse_for_boards(**options: object) -> None:
    """Refuse any of these options that was given."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise OptionError(
                f"{option(name)} is for one board; it cannot go with {option('boards')}"
            )


def with_commas(game: Game, text: str) -> str:
    """The text with a comma for each space that parts two whole groups of colours."""

    def is_reply(part: str) -> bool:
        return is_colours(part, game.tiles) and not game.is_guess(game.spell(part))

    def parted(match: re.Match[str]) -> str:
        return f"{match[1]}," if is_reply(match[1]) and is_reply(match[2]) else match[0]

    return re.sub(r"(?<![^\s,:])([^\s,:]+)\s+(?=([^\s,]+))", parted, narrowed(text))


def split_boards_rows(game: Game, rows: str | Iterable[str]) -> list[tuple[str, list[str]]]:
    """The word and the colours of each `WORD:COLOURS,COLOURS`, as typed.

    A comma before a word with a colon parts rows, as on one board. Any other parts boards.
    """
    text = with_commas(game, rows if isinstance(rows, str) else " ".join(rows)).replace(_JOINT, " ")
    text = re.sub(r",(?=\s*[^\s,:]+\s*:)", " ", text)
    text = re.sub(r"\s*,\s*", _JOINT, text)
    try:
        return [(word, replies.split(_JOINT)) for word, replies in split_rows(text)]
    except ColoursError as error:
        cause = str(error).replace(repr(_JOINT)[1:-1], ",")
        raise ColoursError(f"{cause},COLOURS,... with commas between the boards") from error


def read_row(game: Game, guess: str, replies: Replies, is_open: Sequence[bool]) -> BoardsRow:
    """The colours are for every board, or just the open ones. Those of a solved one are ignored."""
    word = game.word(guess, listed=False)
    if not isinstance(replies, Iterable):
        raise ColoursError(f"the colours of {word} must be a list, with those of each board")
    given = with_commas(game, replies).split(",") if isinstance(replies, str) else list(replies)
    boards = [board for board, still in enumerate(is_open) if still]
    if len(given) == len(is_open):
        given = [given[board] for board in boards]
    elif len(given) != len(boards):
        raise ColoursError(f"{word} has colours for {_miscount(len(given), is_open)}")
    colours: list[str | None] = [None] * len(is_open)
    for board, reply in zip(boards, given, strict=True):
        try:
            colours[board] = read_colours(_text(reply), game.tiles)
        except ColoursError as error:
            raise ColoursError(f"{word}, board {board + 1}: {error}") from error
    return BoardsRow(word, tuple(colours))


def _text(reply: object) -> str:
    if not isinstance(reply, str | None):
        raise ColoursError(f"its colours must be text, such as BBYBG, not {type(reply).__name__}")
    if reply is None or reply.strip() in ("", "-"):
        raise ColoursError("the board is still open, so it needs its colours")
    return reply


def _miscount(given: int, is_open: Sequence[bool]) -> str:
    wanted = f"all {len(is_open)}" + f", or the {sum(is_open)} still open" * (not all(is_open))
    return f"{given} board{'s' * (given != 1)}; give those of {wanted}, with commas between them"
