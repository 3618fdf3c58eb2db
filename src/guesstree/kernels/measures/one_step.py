"""How each guess splits some candidates: tally its groups, then sum over them."""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import helper, kernel

Array = NDArray[Any]


class Tally(NamedTuple):
    """Scratch, with a place for each code. `sizes` and `weights` are zero between guesses."""

    sizes: Array
    weights: Array
    codes: Array  # of the groups met so far, and one spare place


@kernel
def sum_groups(
    table: Array, members: Array, weights: Array, size_bits: Array, tally: Tally, sums: Array
) -> None:
    """sums[:, g] = the largest size, Σ w log2 w, Σ w·size and the number of guess g's groups.

    The candidates are the rows `members` of the table, and a group's weight w sums their
    `weights`. With no weights, w is the size, and `size_bits[w]` holds w log2 w.
    """
    for guess in range(sums.shape[1]):
        groups = _count(table, members, guess, tally)
        for place in range(len(weights)):
            tally.weights[table[members[place], guess]] += weights[place]
        worst, bits, squares = 0, 0.0, 0.0
        for group in range(groups):
            code = tally.codes[group]
            size, weight = tally.sizes[code], tally.weights[code]
            worst = max(worst, size)
            if len(weights) == 0:
                bits += size_bits[size]
                squares += float(size) * size
            elif weight > 0:
                bits += weight * math.log2(weight)
                squares += weight * size
            tally.sizes[code], tally.weights[code] = 0, 0.0
        sums[0, guess], sums[1, guess] = worst, bits
        sums[2, guess], sums[3, guess] = squares, groups


@helper
def _count(table: Array, members: Array, guess: int, tally: Tally) -> int:
    """Fill in the sizes and codes of one guess's groups, and return their number."""
    groups = 0
    for member in members:
        code = table[member, guess]
        tally.codes[groups] = code  # kept only if the group is new: no branch to mispredict
        groups += tally.sizes[code] == 0
        tally.sizes[code] += 1
    return groups
