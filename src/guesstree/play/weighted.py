"""The table and scratch that the weighted kernel searches a position with."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from guesstree.games.position import Position
from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Budget, Stopped
from guesstree.search.greedy.measures import Numbers
from guesstree.search.table import LANES, aligned_zeros, encoded_table, padded

# As in kernels.weighted_screen, which must not be imported before it is needed.
WHOLE, PENALTY, NEVER = 1 << 27, 1 << 34, 1 << 62
MAX_DEPTH = 40  # a search that would go deeper stops, as if its budget were spent
MEMO_ENTRIES = 1 << 18
ROUND_NUMBERS = (25_200, 100, 1)


class Outlook(NamedTuple):
    """A strategy that starts with `guess`, in whole-number weights.

    Its `cost` is the weighted sum of guesses, plus, if it is not a sure win, PENALTY times the
    weight that is `late`: not won within the limit. So of two outlooks the cheaper is the better.
    """

    cost: int
    late: int
    guess: str


def whole_weights(position: Position) -> Numbers:
    """The chances as whole numbers, all above 0, that sum to at most WHOLE.

    The least is a round number if it can be, so that simple ratios, and so ties, stay exact.
    """
    scale, least = float(WHOLE - len(position)), position.chances[-1]
    if step := next((step for step in ROUND_NUMBERS if step <= least * scale), 0):
        scale = least * scale // step * step / least
    return np.maximum(np.rint(position.chances * scale), 1).astype(np.int64)


class WeightedSearch:
    """Searches with the guesses `pool`, which holds every candidate, and any `extra` one."""

    def __init__(
        self, position: Position, pool: Numbers, extra: str | None, threads: int | None
    ) -> None:
        from guesstree.kernels.weighted.screen import Space

        self._left, game, size = position.left, position.game, len(position)
        self._words, letters = position.words(pool), position.odds.letters[pool]
        if extra is not None and extra not in self._words:
            self._words.append(extra)
            letters = np.vstack([letters, game.encode([extra])])
        table = encoded_table(position.letters, letters, threads=threads)
        depths, width = min(size + 2, MAX_DEPTH), padded(len(letters))
        by_tile = np.zeros((game.tiles, width), np.uint16)
        by_tile[:, : len(letters)] = letters.T
        members = np.empty((depths, size), np.int32)
        members[0] = np.arange(size)
        weights = whole_weights(position)
        salts = np.random.default_rng(0).integers(-(1 << 63), 1 << 63, (2, size, 2))
        self._chancy = Space(
            mode=MODES.index(game.mode),
            guesses=len(letters),
            table=table,
            letters=by_tile,
            columns=np.searchsorted(pool, position.numbers),
            weights=weights,
            stakes=weights,
            salts=salts[0],
            memo=np.zeros((min(MEMO_ENTRIES, 1 << size + 6), 5), np.int64),
            work=np.zeros(1, np.int64),
            stop=np.zeros(1, np.int64),
            members=members,
            groups=np.empty((depths, size, 6), np.int64),
            path=np.empty((depths, 2), np.int64),
            queue=np.empty((depths, len(letters), 3), np.int64),
            heads=np.zeros(3**game.tiles, np.int32),
            counts=aligned_zeros((3**game.tiles, LANES), np.uint8),
            sums=aligned_zeros((4, LANES), np.uint32),
            own=aligned_zeros((2, width), np.uint32),
        )
        at_stake = position.listed | position.widened
        self._sure = self._chancy._replace(stakes=at_stake.astype(np.int64), salts=salts[1])

    def promising(self) -> list[str]:
        """The guesses that split the candidates best, best first."""
        from guesstree.kernels.weighted.screen import GUESS, PRIORITY, queue_guesses

        queue = self._sure.queue[0, : queue_guesses(self._sure, self._left)]
        best = np.argsort(queue[:, PRIORITY], stable=True)
        return list(map(self._words.__getitem__, queue[best, GUESS].tolist()))

    def least(
        self, guess: str | None, width: int, below: int, budget: Budget, *, sure: bool
    ) -> Outlook | None:
        """The cheapest outlook, if it costs less than `below`.

        If `sure`, only listed answers are at stake; otherwise every candidate is, by its weight.
        """
        from guesstree.kernels.weighted.search import ANY, STOPPED, least_cost

        budget.check()
        space = (self._sure if sure else self._chancy)._replace(stop=budget.flag)
        space.work[0] = budget.work
        first = ANY if guess is None else self._column(guess)
        cost, late, column = least_cost(space, self._left, width, below, first)
        budget.work = int(space.work[0])
        if cost == STOPPED:
            raise Stopped
        return Outlook(cost, late, self._words[column]) if cost < below else None

    def _column(self, guess: str) -> int:
        last = len(self._words) - 1  # the words are sorted, but for an extra one at the end
        return last if guess == self._words[last] else bisect_left(self._words, guess, hi=last)
