"""A game's words as arrays, so that its rules can be asked of a whole list at once."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from guesstree.rules.colours import BLACK, GREEN, YELLOW, Row

if TYPE_CHECKING:
    from guesstree.games.game import Game

Numbers = NDArray[np.intp]  # of words: their places in the game's guesses
Letters = NDArray[np.uint16]  # from `Game.encode`
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class WordIndex:
    """`letters` has a row for each guess, and `listed` says which of them are `answers`."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self.letters = np.asfortranarray(game.encode(game.guesses))  # rows are fitted tile by tile
        self.listed = np.ones(len(game.guesses), np.bool_)
        if len(game.answers) < len(game.guesses):
            self.listed[:] = list(map(set(game.answers).__contains__, game.guesses))
        self.answers = np.flatnonzero(self.listed)

    def number(self, word: str) -> int | None:
        """None if the word is not in the guess list."""
        guesses = self._game.guesses
        place = bisect_left(guesses, word)
        return place if guesses[place : place + 1] == (word,) else None

    def numbers(self, guesses: Iterable[str]) -> Numbers:
        return np.array([self.number(guess) for guess in guesses], np.intp)

    def words(self, numbers: Numbers) -> list[str]:
        return list(map(self._game.guesses.__getitem__, numbers.tolist()))

    def fitting(self, numbers: Numbers, rows: Iterable[Row]) -> Numbers:
        """Those of the words that, as the answer, would give these rows."""
        for row in rows:
            if self._game.commutative:  # a win hides the colours that the tiles would get
                numbers = numbers[(self.classes[numbers] == self.class_of(row.guess)) == row.won]
            if not (self._game.commutative and row.won):
                numbers = self._obeying(numbers, row, strictly=True)
        return numbers

    @cached_property
    def classes(self) -> Numbers:
        """A number for each guess. Guesses with the same number win the same answers."""
        if not self._game.commutative:
            return np.arange(len(self.letters))
        from guesstree.games.equations.reordering import number_classes

        return number_classes(self.letters, self._game.alphabet)

    def class_of(self, word: str) -> int:
        """As `classes`, for any word; -1 if it wins none of the guesses."""
        if (number := self.number(word)) is not None:
            return int(self.classes[number])
        sums = self.letters.sum(axis=1, dtype=np.intp)  # the same tiles have the same sum
        for number in np.flatnonzero(sums == self._game.encode([word]).sum()).tolist():
            if self._game.row(word, self._game.guesses[number]).won:
                return int(self.classes[number])
        return -1

    def shared_classes(self, others: Iterable[str] = ()) -> list[list[str]]:
        """The classes of two words or more, of the guesses and these other words; all sorted."""
        members = defaultdict(set)
        for word, number in zip(self._game.guesses, self.classes.tolist(), strict=True):
            members[number].add(word)
        for word in others:
            if (number := self.class_of(word)) >= 0:
                members[number].add(word)
        return sorted(sorted(words) for words in members.values() if len(words) > 1)

    def answers_won_by(self, word: str) -> list[str]:
        if self._game.commutative:
            return self.words(np.flatnonzero((self.classes == self.class_of(word)) & self.listed))
        return [word] if self._game.is_answer(word) else []

    def legal(self, rows: Iterable[Row]) -> Numbers:
        """The guesses that the mode allows after the rows."""
        numbers, mode = np.arange(len(self.letters)), self._game.mode
        # The latest row usually forbids the most, and leaves little work for the others.
        for row in reversed(tuple(rows)) if mode != "normal" else ():
            numbers = self._obeying(numbers, row, strictly=mode == "strict")
        return numbers

    def _obeying(self, numbers: Numbers, row: Row, strictly: bool) -> Numbers:
        """The words that use the row's greens and yellows; if `strictly`, all its other clues."""
        tiles = list(zip(self._game.encode([row.guess])[0].tolist(), row.colours, strict=True))
        if strictly and _misplaces_a_yellow(row):
            return numbers[:0]
        many = 4 * len(numbers) > len(self.letters)  # then testing all is quicker than picking them
        by_tile = self.letters.T if many else self.letters.T.take(numbers, axis=1)
        obeys = np.ones(by_tile.shape[1], np.bool_)
        for held, (letter, colour) in zip(by_tile, tiles, strict=True):
            if colour == GREEN or strictly:
                obeys &= (held == letter) if colour == GREEN else (held != letter)
        if not obeys.any():
            return numbers[:0]
        shown = Counter(letter for letter, colour in tiles if colour != BLACK)
        exhausted = {letter for letter, colour in tiles if colour == BLACK and strictly}
        for letter in shown.keys() | exhausted:
            copies = (by_tile == letter).sum(axis=0, dtype=np.uint8)
            obeys &= (copies == shown[letter]) if letter in exhausted else (copies >= shown[letter])
        return numbers[obeys[numbers] if many else obeys]


def _misplaces_a_yellow(row: Row) -> bool:
    """Yellows are given from left to right, so none follows a black copy of its letter."""
    tiles = list(zip(*row, strict=True))
    return any(
        colour == YELLOW and (letter, BLACK) in tiles[:place]
        for place, (letter, colour) in enumerate(tiles)
    )
