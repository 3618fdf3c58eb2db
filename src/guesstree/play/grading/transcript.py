"""A played game, from the words or rows that were typed or logged."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.play.assistant import MOST_ROWS, check_unfinished
from guesstree.play.grading.faults import BROKEN, refusal
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike, is_colours, read_colours, split_rows
from guesstree.runtime.errors import ColoursError, NoCandidatesError, OptionError, WordError

Typed = tuple[str, str | None]  # a guess, and its colours if they are given

LONGEST = 40  # characters that are kept of text that is no word


class Void(NamedTuple):
    """A guess that got no colours, such as a word of another length."""

    guess: str
    fault: str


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
            return Void(text, f"{BROKEN}: {error}")
        return Void(f"{text[:LONGEST]}...", f"{BROKEN}: {len(text):,} characters are no word")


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


def transcribe(
    game: Game, turns: Sequence[Typed], secret: str | None, retry: bool = False
) -> Transcript:
    """The answer is `secret`, or else the last word if there are no colours, or else what won.

    Raises NoCandidatesError if that answer does not fit every row.
    """
    if not turns:
        raise OptionError("there is nothing to review; give the words or rows that were played")
    if len(turns) > MOST_ROWS:
        raise OptionError(f"a game has at most {MOST_ROWS} rows")
    answer, notes = None if secret is None else game.word(secret, listed=False), []
    coloured = any(colours for _, colours in turns)
    if answer is None and not coloured:
        answer = game.word(next((text for text, _ in reversed(turns) if text), ""), listed=False)
        notes.append(f"assuming that the answer is {answer}, the last word")
    moves = tuple(_moves(game, turns, answer, refuses=coloured or retry))
    rows = [move for move in moves if isinstance(move, Row)]
    if answer is None and not rows:
        game.word(turns[0][0])  # raises, with the cause
    if answer is None and rows and rows[-1].won:
        answer, *others = _answers_won(game, rows)
        if others:
            notes.append(f"assuming that the answer is {answer}, not a reordering like {others[0]}")
    for turn, row in enumerate(moves, 1):
        if answer and isinstance(row, Row) and not game.fits(answer, row):
            shown = game.row(row.guess, answer)
            raise NoCandidatesError(f"row {turn} is {row}, but the answer {answer} gives {shown}")
    return Transcript(moves, answer, tuple(notes))


def _moves(
    game: Game, turns: Sequence[Typed], answer: str | None, refuses: bool
) -> Iterator[Row | Void]:
    """If the game `refuses` words, one that breaks a rule has colours only where they are given."""
    rows: tuple[Row, ...] = ()
    for text, colours in turns:
        if not text and rows and rows[-1].won:  # padding
            continue
        check_unfinished(rows, text)
        word = word_or_void(game, text)
        if isinstance(word, str) and refuses and not is_colours(colours or "", game.tiles):
            word = Void(word, fault) if (fault := refusal(game, rows, word)) else word
        if isinstance(word, Void):
            yield word
        else:
            rows = (*rows, _row(game, word, colours, answer))
            yield rows[-1]


def _row(game: Game, word: str, colours: str | None, answer: str | None) -> Row:
    if colours:
        return Row(word, read_colours(colours, game.tiles))
    if answer is None:
        raise ColoursError(f"{word!r} has no colours, and the answer is not given")
    return game.row(word, answer)


def _answers_won(game: Game, rows: Sequence[Row]) -> list[str]:
    """The words that the last row may have won: its own guess first, then any reorderings."""
    guess = rows[-1].guess
    fitting = Position.of(game, rows).widen().words if game.commutative else []
    return sorted(fitting, key=lambda word: word != guess) or [guess]
