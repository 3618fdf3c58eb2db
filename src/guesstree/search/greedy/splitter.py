"""The colours table of a position, and what a guess does to its candidates."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

import numpy as np

from guesstree.games.game import Game, candidates_after
from guesstree.games.priors import LEAST_SHARE
from guesstree.rules.colours import Row, code_to_colours
from guesstree.search.greedy.measures import (
    Floats,
    Measures,
    Numbers,
    legal_guesses,
    measure,
    measure_table,
)
from guesstree.search.table import colour_table

FRESH_FROM = 2048  # candidates; with more, new colours in cache are quicker than the table's


def guess_numbers(game: Game, words: Sequence[str]) -> Numbers:
    """The place of each word in the guess list."""
    if words is game.guesses:
        return np.arange(len(words))
    return np.array([bisect_left(game.guesses, word) for word in words], np.intp)


def weights_of(candidates: Sequence[str], weights: Mapping[str, float] | None) -> Floats | None:
    """The candidates' weights, positive and with a mean of 1; None if they are all alike."""
    if weights is None:
        return None
    values = np.array([weights.get(word, 0.0) for word in candidates], np.float64)
    if values.min() == values.max():
        return None
    values = np.maximum(values / values.max(), LEAST_SHARE)
    return values / values.mean()


class Splitter:
    """Guesses are numbered as in the game, and `members` number the `candidates` of `rows`."""

    def __init__(
        self,
        game: Game,
        rows: Sequence[Row],
        weights: Mapping[str, float] | None,
        threads: int | None,
        memory: int | str | None,
    ) -> None:
        self.game, self.threads = game, threads
        self.candidates = candidates_after(game, rows)
        self.table = colour_table(
            game, self.candidates, game.guesses, threads=threads, memory=memory
        )
        self.as_guesses = guess_numbers(game, self.candidates)
        self.weights = weights_of(self.candidates, weights)
        self.letters = game.encode(game.guesses)

    def legal(self, rows: Sequence[Row]) -> Numbers:
        return np.flatnonzero(legal_guesses(self.game, rows, self.letters))

    def chances(self, members: Numbers) -> Floats:
        """For every guess, a number that grows with its chance to win now; 0 if it cannot."""
        chances = np.zeros(len(self.game.guesses))
        chances[self.as_guesses[members]] = 1 if self.weights is None else 1 + self.weights[members]
        return chances

    def measures(self, members: Numbers, guesses: Numbers) -> Measures:
        weights = None if self.weights is None else self.weights[members]
        if len(members) >= FRESH_FROM:
            candidates = self.letters[self.as_guesses[members]]
            return measure(candidates, self.letters[guesses], weights, threads=self.threads)
        if 4 * len(guesses) > len(self.game.guesses):
            return measure_table(self.table, members, len(self.game.guesses), weights).take(guesses)
        few = self.table[members[:, None], guesses]
        return measure_table(few, np.arange(len(members)), len(guesses), weights)

    def groups(self, members: Numbers, guess: int, least: int = 1) -> list[tuple[Row, Numbers]]:
        """The row and members of each group of at least `least`, the largest first."""
        codes = self.table[members, guess]
        members, sizes = members[np.argsort(codes, stable=True)], np.bincount(codes)
        ends, shown = np.cumsum(sizes), np.flatnonzero(sizes >= least)
        word, tiles = self.game.guesses[guess], self.game.tiles
        return [
            (
                Row(word, code_to_colours(code, tiles)),
                members[ends[code] - sizes[code] : ends[code]],
            )
            for code in shown[np.argsort(-sizes[shown], stable=True)].tolist()
        ]
