"""Each measure as a *shortfall*: a whole number that is 0 when all candidates are told apart.

The shortfalls of separate groups add up (for `worst`, the largest counts), and a further candidate
never lowers one. That is what lets a search over several guesses stop early.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.index import Numbers
from guesstree.kernels.measures.shortfall import Groups, Scratch, fill_shortfalls
from guesstree.search.greedy.measures import DECIMALS, size_bits

NO_BOUND = 1 << 62
UNITS = {"entropy": 1 << 34, "expected": 1 << 20}  # fixed point: sums do not depend on their order


class Shortfall:
    """The shortfall under the measure `by`, in a position of so many candidates."""

    def __init__(self, by: str, candidates: int) -> None:
        self.by, self.candidates, self.unit = by, candidates, UNITS.get(by, 1)
        sizes = np.arange(candidates + 1, dtype=np.int64)
        of_group = {
            "entropy": size_bits(candidates),
            "expected": sizes * (sizes - 1),
            "ambiguous": sizes * (sizes > 1),
        }.get(by, np.maximum(sizes - 1, 0))
        self._steps = np.diff(np.rint(of_group * self.unit).astype(np.int64))
        self.unsplit = int(self._steps.sum())  # the shortfall of leaving them all in one group

    def value(self, shortfall: int, most_bits: float | None = None) -> float:
        """The measure that a shortfall stands for. `most_bits` is the entropy of the weights."""
        mean = shortfall / self.unit / self.candidates
        if self.by == "entropy":
            most_bits = float(np.log2(self.candidates)) if most_bits is None else most_bits
            return max(0.0, round(most_bits - mean, DECIMALS))
        whole = {
            "worst": shortfall + 1,
            "groups": self.candidates - shortfall,
            "ambiguous": shortfall,
        }
        return whole.get(self.by, round(1 + mean, DECIMALS))

    def of_sets(
        self,
        table: NDArray[Any],
        sets: NDArray[Any],
        bound: int = NO_BOUND,
        *,
        members: Numbers | None = None,
        least_only: bool = False,
    ) -> NDArray[np.int64]:
        """The shortfall of each of the `sets` of the table's columns, over its rows `members`.

        A shortfall from `bound` up is only known to be that large. With `least_only`, only the
        first least shortfall is exact.
        """
        members = np.arange(len(table)) if members is None else members
        groups = Groups(depth=sets.shape[1], size=len(members))
        groups.members[0], groups.lengths[:] = members, len(members)
        scratch = Scratch(code_bits=8 * table.itemsize, size=len(members))
        shortfalls = np.full(len(sets), NO_BOUND, np.int64)
        sets, worst_only = np.ascontiguousarray(sets, np.uint32), self.by == "worst"
        fill_shortfalls(
            table, sets, self._steps, worst_only, bound, least_only, groups, scratch, shortfalls
        )
        return shortfalls
