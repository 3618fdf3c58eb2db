"""One-step measures of guesses: how well each splits the candidates."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.games.game import Game
from guesstree.games.index import Floats, Numbers
from guesstree.kernels.measures.one_step import Tally, sum_groups
from guesstree.kernels.simd import LANES
from guesstree.runtime.threads import side_by_side
from guesstree.search.table import colour_codes

MEASURES = ("worst", "entropy", "expected", "groups")
MORE_IS_BETTER = ("entropy", "groups")
DECIMALS = 9  # values that agree this far are tied: sums in another order round differently
ENTRIES_A_CHUNK = 1 << 19  # a chunk's table stays in the processor's cache


class Measures(NamedTuple):
    """An array for each measure, with a value for each guess.

    `worst` is the largest group's size and `groups` their number. `entropy` is that of the
    colours, in bits, and `expected` is the mean size of the secret's group; both are weighted.
    """

    worst: Numbers
    entropy: Floats
    expected: Floats
    groups: Numbers

    @staticmethod
    def joined(parts: Iterable["Measures"]) -> "Measures":
        return Measures(*map(np.concatenate, zip(*parts, strict=True)))

    def cost(self, by: str) -> Floats:
        """One measure, turned so that less is better, and rounded so that ties are equal."""
        values = np.round(getattr(self, by), DECIMALS)
        return -values if by in MORE_IS_BETTER else values

    def order(self, by: str, chances: NDArray[Any]) -> Numbers:
        """The guesses' numbers, best first.

        Ties go to the greater of the `chances` to win now, then to more groups, then to the
        smaller expected group, then to the earlier guess.
        """
        ties = self.cost("expected"), -self.groups, -chances.astype(np.float64)
        return np.lexsort((*ties, self.cost(by)))

    def take(self, numbers: NDArray[Any]) -> "Measures":
        """The measures of some guesses, by number or by mask."""
        return Measures(*(values[numbers] for values in self))


def measure(
    game: Game, candidates: Numbers, guesses: Numbers, weights: Floats | None, threads: int = 1
) -> Measures:
    """Measure every guess. `weights` has one for each candidate, on any scale.

    Colours are worked out for a few guesses at a time, so no full table is needed: each thread
    holds at most `chunk_bytes`.
    """
    members = np.arange(len(candidates))
    step = LANES * (ENTRIES_A_CHUNK // LANES // len(candidates) | 1)  # odd: rows spread over cache

    def measure_chunk(first: int) -> Measures:
        chunk = guesses[first : first + step]
        table = colour_codes(game, candidates, chunk)
        return measure_table(table, members, len(chunk), weights)

    return Measures.joined(
        side_by_side(measure_chunk, range(0, max(len(guesses), 1), step), threads)
    )


def chunk_bytes(candidates: int) -> int:
    return 2 * (ENTRIES_A_CHUNK + LANES * candidates)


def measure_table(
    table: NDArray[Any], members: Numbers, guesses: int, weights: Floats | None = None
) -> Measures:
    """As `measure`, for the rows `members` and the first `guesses` columns of a colours table."""
    tally, sums = Tally(code_bits=8 * table.itemsize), np.empty((4, guesses))
    if weights is None or not weights.any():
        whole, shares, bits = len(members), np.empty(0), size_bits(len(members))
    else:
        whole, shares, bits = 1, weights / weights.sum(), np.empty(0)
    sum_groups(table, members.astype(np.uint32), len(shares) > 0, shares, bits, tally, sums)
    entropy = np.maximum(np.log2(whole) - sums[1] / whole, 0.0)
    return Measures(sums[0].astype(np.intp), entropy, sums[2] / whole, sums[3].astype(np.intp))


def size_bits(largest: int) -> Floats:
    """n log2 n for each size n up to the largest."""
    sizes = np.arange(largest + 1.0)
    return sizes * np.log2(np.maximum(sizes, 1))


def entropy(chances: NDArray[Any]) -> float:
    possible = chances[chances > 0]
    return max(0.0, float(-(possible * np.log2(possible)).sum()))
