"""A played game, from the words or rows that were typed or logged."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.play.assistant import MOST_ROWS, check_unfinished
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike, is_colours, read_colours, split_rows
from guesstree.runtime.errors import ColoursError, NoCandidatesError, OptionError, WordError

Typed = tuple[str, str | None]  # a guess, and its colours if they are given

LONGEST = 40  # characters that are kept of text that is no word


class Void(NamedTuple):
    """Text that can get no colours, such as a word of another length. It spends a turn."""

    guess: str
    cause: str

    @property
    def fault(self) -> str:
        return f"rule broken: {self.cause}"


class Transcript(NamedTuple):
    """The turns, the answer if it is known, and notes on what was assumed."""

    moves: tuple[Row | Void, ...]
    answer: str | None
    notes: tuple[str, ...]

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(move for move in self.moves if isinstance(move, Row))


def word_or_void(game: Game, text: str) -> str | Void:
    """The word in the game's spelling. It need not be listed."""
    try:
        return game.word(text, listed=False)
    except WordError as error:
        if len(text) <= LONGEST:
            return Void(text, str(error))
        return Void(f"{text[:LONGEST]}...", f"a text of {len(text):,} characters is not a word")


def typed(game: Game, moves: Sequence[RowLike]) -> list[Typed]:
    """Bare words, or else rows. Text such as bbybb is refused, unless the game has it as a word."""
    texts = [move for move in moves if isinstance(move, str) and ":" not in move]
    if len(texts) < len(moves):
        return list(split_rows(moves))
    words = re.findall(r"[^\s,]+", " ".join(texts))
    for word in words:
        if is_colours(word, game.tiles) and not game.is_guess(game.spell(word)):
            raise ColoursError(
                f"{word!r} reads as colours; in a review, type a row as WORD:COLOURS"
            )
    return [(word, None) for word in words]


def transcribe(game: Game, turns: Sequence[Typed], secret: str | None) -> Transcript:
    """The answer is `secret`, or else the last word if it has no colours, or else what won.

    Raises NoCandidatesError if that answer does not fit every row.
    """
    if not turns:
        raise OptionError("there is nothing to review; give the words or rows that were played")
    if len(turns) > MOST_ROWS:
        raise OptionError(f"a game has at most {MOST_ROWS} rows")
    answer, notes = None if secret is None else game.word(secret, listed=False), []
    if answer is None and not any(colours for _, colours in turns):
        answer = game.word(turns[-1][0], listed=False)
        notes.append(f"assuming that the answer is {answer}, the last word")
    moves = tuple(_move(game, *turn, answer) for turn in turns)
    rows: tuple[Row, ...] = ()
    for move in moves:
        check_unfinished(rows, move.guess)
        rows += (move,) if isinstance(move, Row) else ()
    if answer is None and not rows:
        game.word(turns[0][0], listed=False)  # raises, with the cause
    if answer is None and rows[-1].won:
        answer, *others = _answers_won(game, rows)
        if others:
            notes.append(f"assuming that the answer is {answer}, not a reordering like {others[0]}")
    for turn, row in enumerate(moves, 1):
        if answer and isinstance(row, Row) and not game.fits(answer, row):
            shown = game.row(row.guess, answer)
            raise NoCandidatesError(f"row {turn} is {row}, but the answer {answer} gives {shown}")
    return Transcript(moves, answer, tuple(notes))


def _move(game: Game, text: str, colours: str | None, answer: str | None) -> Row | Void:
    if isinstance(word := word_or_void(game, text), Void):
        return word
    if colours:
        return Row(word, read_colours(colours, game.tiles))
    if answer is None:
        raise ColoursError(f"{text!r} has no colours, and the answer is not given")
    return game.row(word, answer)


def _answers_won(game: Game, rows: Sequence[Row]) -> list[str]:
    """The words that the last row may have won: its own guess first, then any reorderings."""
    guess = rows[-1].guess
    fitting = Position.of(game, rows).widen().words if game.commutative else []
    return sorted(fitting, key=lambda word: word != guess) or [guess]
