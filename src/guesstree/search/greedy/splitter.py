"""A position's table with all the game's guesses, and the measures of guesses read from it."""

from dataclasses import replace

import numpy as np

from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.games.priors import LEAST_SHARE, Past, Prior, weights
from guesstree.runtime.limits import Limits
from guesstree.search.greedy.measures import Measures, measure, measure_table
from guesstree.search.table import Table, check_room

FRESH_FROM = 2048  # candidates; with more, new colours in cache are quicker than the table's


def weighed(position: Position, prior: Prior | None, past: Past | None = None) -> Position:
    """The position under a prior, scaled to a mean of 1. By default the answers are all alike."""
    chances = weights(position.game, "uniform" if prior is None else prior, past)
    if chances is None or np.ptp(chances[position.candidates]) == 0:
        return position
    shares = np.maximum(chances / chances[position.candidates].max(), LEAST_SHARE)
    likeliest_first = position.candidates[np.argsort(-shares[position.candidates], stable=True)]
    return replace(
        position, candidates=likeliest_first, weights=shares / shares[likeliest_first].mean()
    )


def weights_in(position: Position) -> Floats | None:
    return None if position.weights is None else position.weights[position.candidates]


class Splitter(Table):
    """Its columns are the guesses' own numbers."""

    def __init__(self, root: Position, limits: Limits) -> None:
        check_room(root.game, len(root), limits)
        super().__init__(root, np.arange(len(root.game.guesses)), limits.cores)
        self._threads = limits.cores

    def measures(self, position: Position, guesses: Numbers) -> Measures:
        rows, weights = self.row_of[position.candidates], weights_in(position)
        if len(rows) >= FRESH_FROM:
            return measure(self.game, position.candidates, guesses, weights, self._threads)
        if 4 * len(guesses) > len(self.guesses):
            return measure_table(self.codes, rows, len(self.guesses), weights).take(guesses)
        few = self.codes[rows[:, None], guesses]
        return measure_table(few, np.arange(len(rows)), len(guesses), weights)
