"""Search all pairs of guesses.

Guesses are put in order of their own shortfall, and each is paired with those before it. Good pairs
then come early and set a tight bound, and the worse guess, with its large groups, splits first.
"""

from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from guesstree.analysis.openers.standings import Scored, Standings
from guesstree.games.index import Numbers
from guesstree.kernels.measures.overlaps import BLOCK, keep_small_overlaps
from guesstree.runtime.progress import Progress
from guesstree.search.runs.jobs import Jobs

GUESSES_A_JOB = 4
LARGEST = 3  # how many of each guess's groups are kept as bits


def search_pairs(standings: Standings, jobs: Jobs) -> None:
    pairs, count = _Pairs(standings), standings.table.shape[1]

    def take(first: int, scored: Scored) -> Progress:
        standings.enter(scored)
        return standings.progress("Trying all pairs", first * (first - 1) // 2, pairs.count)

    # Once the bound is 0, every set kept tells all answers apart, and none can beat that.
    firsts = takewhile(lambda _: standings.bound > 0, range(1, count, GUESSES_A_JOB))
    jobs.run(pairs.score, firsts, take)


class _Pairs:
    def __init__(self, standings: Standings) -> None:
        self.standings, self.shortfall, table = standings, standings.shortfall, standings.table
        alone = self.shortfall.of_sets(table, np.arange(table.shape[1])[:, None])
        self.order = np.argsort(alone, stable=True)
        self.alone = alone[self.order]
        self.count = len(alone) * (len(alone) - 1) // 2
        if self.shortfall.by == "worst":
            self.largest = _largest_groups(table, self.order)

    def score(self, first: int) -> Scored:
        sets = []
        for place in range(first, min(first + GUESSES_A_JOB, len(self.order))):
            partners = self.order[self.partners(place, self.standings.bound)]
            sets.append(np.column_stack([np.full_like(partners, self.order[place]), partners]))
        shortfalls, found = self.standings.score(np.concatenate(sets))
        return shortfalls, found[:, ::-1]

    def partners(self, place: int, bound: int) -> Numbers:
        """The earlier places whose guess, with this one, may fall short by less than the bound."""
        places = np.arange(place, dtype=np.int64)
        if self.shortfall.by == "entropy":
            # Two guesses tell at most the sum of their entropies; the margin allows for rounding.
            least = self.alone[:place] + self.alone[place] - self.shortfall.unsplit
            return places[least - 2 * self.shortfall.candidates < bound]
        if self.shortfall.by == "worst":
            # What a group of one guess shares with a group of the other is a group of the pair.
            return places[: keep_small_overlaps(self.largest, place, bound, places)]
        return places


def _largest_groups(table: NDArray[np.unsignedinteger], order: Numbers) -> NDArray[np.int64]:
    """bits[k, :, p] = the members of the k-th largest group of the guess order[p]."""
    # Sorted answers come in runs of like words; shuffled, any stretch of them is a fair sample.
    answers = np.random.default_rng(0).permutation(len(table))
    bits = np.zeros((LARGEST, len(order), -(-len(table) // (64 * BLOCK)) * 8 * BLOCK), np.uint8)
    for place, guess in enumerate(order):
        codes = table[:, guess].take(answers)
        largest = np.argsort(np.bincount(codes))[::-1][:LARGEST].astype(codes.dtype)
        packed = np.packbits(codes == largest[:, None], axis=1)
        bits[: len(packed), place, : packed.shape[1]] = packed
    return bits.view(np.int64).reshape(LARGEST, len(order), -1, BLOCK).swapaxes(1, 2).copy()
