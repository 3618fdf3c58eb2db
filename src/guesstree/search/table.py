"""The one owner of colours tables: the code of the colours, for each answer and guess."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.game import Game
from guesstree.games.index import Letters, Numbers
from guesstree.games.position import Position
from guesstree.kernels.boundary.arrays import Array, aligned, padded
from guesstree.kernels.core.colours import GREEN_BYTE, fill_colours, renumber
from guesstree.kernels.simd import LANES
from guesstree.rules.colours import Row, code_count, code_to_colours, colours_to_code, winning_code
from guesstree.runtime.limits import Limits
from guesstree.runtime.threads import side_by_side

ENTRIES_A_JOB = 1 << 22
ANSWERS_A_CHUNK = 1 << 16
GUESSES_A_STRIP = 3 * LANES


class Table:
    """The colours of some `guesses` (columns) against the candidates of a `root` position (rows).

    It serves the root and any position below it. Every candidate must be among the guesses.
    """

    def __init__(self, root: Position, guesses: Numbers, threads: int = 1) -> None:
        self.root, self.game, self.guesses = root, root.game, guesses
        self.codes = colour_codes(root.game, root.candidates, guesses, threads)
        self.row_of = _places(root.candidates, len(root.game.guesses))
        self.column_of = _places(guesses, len(root.game.guesses))

    def column(self, guess: str) -> int | None:
        """None if the table does not hold this word."""
        number = self.game.index.number(guess)
        return None if number is None or self.column_of[number] < 0 else int(self.column_of[number])

    def after(self, position: Position, row: Row) -> Position:
        """As `position.after`, but quicker."""
        fits = self.codes_of(position, row.guess) == colours_to_code(row.colours)
        return position.after(row, position.candidates[fits])

    def branches(self, position: Position, guess: str, least: int = 1) -> dict[str, Position]:
        """The guess's groups of `least` or more, by their colours. The win is not one of them."""
        groups = group_by_codes(position, guess, self.codes_of(position, guess), least)
        groups.pop(code_to_colours(winning_code(self.game.tiles), self.game.tiles), None)
        return groups

    def narrowest(self) -> tuple[Array, int]:
        """The codes and that of the win, in bytes if they can be. Bytes are scanned faster.

        In normal mode a search only asks which answers share a code, so few can be renumbered.
        """
        codes, green = self.codes, winning_code(self.game.tiles)
        if codes.itemsize == 1 or len(codes) > GREEN_BYTE or self.game.mode != "normal":
            return codes, green
        narrow = aligned(np.empty, codes.shape, np.uint8)
        renumber(codes, green, np.zeros(green + 1, np.uint8), narrow)
        return narrow, GREEN_BYTE

    def codes_of(self, position: Position, guess: str) -> Array:
        """The colours that each candidate gives the guess."""
        if (column := self.column(guess)) is None:
            return word_codes(position, [guess])[0]
        return self.codes[self.row_of[position.candidates], column]


def group_by_codes(
    position: Position, guess: str, codes: Array, least: int = 1
) -> dict[str, Position]:
    """The position after each colours that at least `least` candidates give the guess."""
    candidates, sizes = position.candidates[codes.argsort(stable=True)], np.bincount(codes)
    shown, groups = np.flatnonzero(sizes >= least), {}
    for code, size, end in zip(
        *np.array([shown, sizes[shown], sizes.cumsum()[shown]]).tolist(), strict=True
    ):
        row = Row(guess, code_to_colours(code, position.game.tiles))
        groups[row.colours] = position.after(row, candidates[end - size : end])
    return groups


def colour_codes(game: Game, answers: Numbers, guesses: Numbers, threads: int = 1) -> Array:
    """[answer, guess]. The last guess is repeated to fill a whole vector."""
    index = game.index
    codes = letter_codes(index.letters[answers], index.letters[guesses], threads)
    if game.commutative:
        codes[_equal_pairs(index.classes[answers], index.classes[guesses])] = winning_code(
            game.tiles
        )
    return codes


def word_codes(position: Position, guesses: Sequence[str]) -> NDArray[np.uint16]:
    """[guess, candidate], for a few words that need not be in the guess list."""
    played, letters = position.game.encode(guesses), position.game.index.letters
    codes = np.empty((len(guesses), len(position)), np.uint16)
    step = ANSWERS_A_CHUNK * LANES // max(len(guesses), LANES)
    for first in range(0, len(position), step):
        chunk = letter_codes(letters[position.candidates[first : first + step]], played)
        codes[:, first : first + step] = chunk[:, : len(guesses)].T
    if position.game.commutative:
        index = position.game.index
        classes = np.array([index.class_of(guess) for guess in guesses], np.intp)
        codes[_equal_pairs(classes, index.classes[position.candidates])] = winning_code(
            played.shape[1]
        )
    return codes


def codes_by_guess(game: Game) -> Array:
    """[answer, guess] for the whole game, with each guess's colours side by side in memory."""
    answers, guesses = game.index.answers, np.arange(len(game.guesses))
    codes = np.empty((len(answers), len(guesses)), code_type(game.tiles), order="F")
    for first in range(0, len(guesses), GUESSES_A_STRIP):
        strip = guesses[first : first + GUESSES_A_STRIP]
        codes[:, first : first + len(strip)] = colour_codes(game, answers, strip)[:, : len(strip)]
    return codes


def letter_codes(answers: Letters, guesses: Letters, threads: int = 1) -> Array:
    """As `colour_codes`, for any rows of letters."""
    tiles, width = guesses.shape[1], padded(len(guesses))
    columns = np.empty((tiles, width), guesses.dtype)
    columns[:, : len(guesses)], columns[:, len(guesses) :] = guesses.T, guesses[-1:].T
    rows = np.array(answers, order="C")
    codes = aligned(np.empty, (len(rows), width), code_type(tiles))
    step = max(ENTRIES_A_JOB // width, 1)

    def fill(first: int) -> None:
        spare, asked = aligned(np.empty, (2, tiles, LANES), np.uint16)
        fill_colours(rows[first : first + step], columns, spare, asked, codes[first : first + step])

    side_by_side(fill, range(0, len(rows), step), threads)
    return codes


def check_room(game: Game, answers: int, limits: Limits, copies: int = 1) -> None:
    """Refuse a table of so many answers by all the game's guesses, if it would not fit."""
    what = f"a table of {answers:,} answers by {len(game.guesses):,} guesses"
    limits.check_memory(what, copies * table_bytes(game, answers, len(game.guesses)))


def table_bytes(game: Game, answers: int, guesses: int) -> int:
    return answers * padded(guesses) * np.dtype(code_type(game.tiles)).itemsize


def code_type(tiles: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if code_count(tiles) <= 256 else np.uint16


def _equal_pairs(rows: Numbers, columns: Numbers) -> tuple[Numbers, Numbers]:
    """Every row and column at which the two hold the same number."""
    order = np.argsort(columns)
    starts, ends = (columns[order].searchsorted(rows, side) for side in ("left", "right"))
    of_row = np.repeat(np.arange(len(rows)), ends - starts)
    return of_row, order[np.arange(len(of_row)) + (ends - np.cumsum(ends - starts))[of_row]]


def _places(numbers: Numbers, words: int) -> Array:
    """For every word, its place among the `numbers`, or -1."""
    places = np.full(words, -1, np.int32)
    places[numbers] = np.arange(len(numbers))
    return places
