"""Simulated players, who are sensible but do not search. docs/analysis.md describes them."""

from math import ceil

import numpy as np
from numpy.random import RandomState  # unlike Generator, it repeats in every version of NumPy

from guesstree.games.familiar import familiar_guesses
from guesstree.games.game import Game
from guesstree.games.index import Floats, Mask, Numbers
from guesstree.games.position import Position
from guesstree.rules.colours import code_count, winning_code
from guesstree.runtime.limits import Limits
from guesstree.search.greedy.measures import measure_table
from guesstree.search.table import Table, table_bytes

OPENER_SHARE = 1 / 5  # of the familiar guesses, the best by entropy
FITTING, PROBES = 2, 2  # the words that come to mind on a turn


class Players:
    """Each plays every answer. Where two of its games have the same rows, it plays the same guess.

    The games of several players advance together, a turn at a time. A game is its secret's row of
    the table, and a group of games is a position.
    """

    def __init__(self, game: Game, recall: Floats, limits: Limits) -> None:
        start, known = Position.of(game), np.flatnonzero(familiar_guesses(game))
        size = f"a table of {len(start):,} answers by {len(known):,} familiar guesses"
        limits.check_memory(size, table_bytes(game, len(start), len(known)))
        table = Table(start, known, limits.cores)
        self._game, self._codes, self._known = game, table.codes, len(known)
        self._as_guess = table.column_of[start.candidates]
        self._recall = recall
        entropy = measure_table(table.codes, np.arange(len(start)), len(known)).cost("entropy")
        self.openers = np.argsort(entropy, stable=True)[: ceil(OPENER_SHARE * len(known))]

    def play(self, players: int, rng: RandomState) -> Numbers:
        """[player, answer]: the guesses used. Play goes on past the limit."""
        answers, tiles = len(self._codes), self._game.tiles
        used, games = np.zeros(players * answers, np.intp), np.arange(players * answers)
        groups, guesses, turn = games // answers, rng.choice(self.openers, players), 1
        while True:
            codes = self._codes[games % answers, guesses[groups]]
            used[games], going = turn, codes != winning_code(tiles)
            if not going.any():
                return used.reshape(players, answers)
            keys = groups[going] * code_count(tiles) + codes[going]
            order, turn = np.argsort(keys, stable=True), turn + 1
            games, groups = games[going][order], np.cumsum(_firsts(keys[order])) - 1
            guesses = self._choose(games % answers, groups, turn, rng)

    def _choose(self, secrets: Numbers, groups: Numbers, turn: int, rng: RandomState) -> Numbers:
        """For each group, the idea with the best score; of equals, the first."""
        ideas = [self._fitting(secrets, groups, rng) for _ in range(FITTING)]
        if self._game.mode == "normal" and turn < self._game.max_guesses:
            ideas += list(rng.randint(self._known, size=(PROBES, groups[-1] + 1), dtype=np.int32))
        scores = np.array([self._splits(secrets, groups, guesses) for guesses in ideas])
        scores[:FITTING] += 1  # these could win now
        return np.choose(scores.argmax(axis=0), ideas)

    def _fitting(self, secrets: Numbers, groups: Numbers, rng: RandomState) -> Numbers:
        """A candidate of each group, drawn by its weight: the one that comes to mind soonest."""
        waits = rng.standard_exponential(len(secrets)) / self._recall[secrets]
        soonest = np.minimum.reduceat(waits, np.flatnonzero(_firsts(groups)))
        drawn = np.flatnonzero(waits == soonest[groups])
        return self._as_guess[secrets[drawn[_firsts(groups[drawn])]]]

    def _splits(self, secrets: Numbers, groups: Numbers, guesses: Numbers) -> Numbers:
        """Into how many parts each group's guess splits it."""
        count = code_count(self._game.tiles)
        keys = np.sort(groups * count + self._codes[secrets, guesses[groups]])
        return np.bincount(groups[_firsts(keys)])


def _firsts(ordered: Numbers) -> Mask:
    """Whether each number differs from the one before it."""
    return np.diff(ordered, prepend=-1) != 0
