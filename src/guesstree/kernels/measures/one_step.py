"""How each guess splits some candidates: tally its groups, then sum over them."""

import math
from typing import Annotated

from guesstree.kernels.boundary.arrays import (
    Array,
    Codes,
    Float64,
    Uint32,
)
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.boundary.layout import SCRATCH, ZEROS, Layout
from guesstree.kernels.language import helper


class Tally(Layout):
    """Scratch, with a place for each code. `sizes` and `weights` are zero between guesses."""

    code_bits: int
    sizes: Annotated[Uint32, "1 << code_bits"] = ZEROS
    weights: Annotated[Float64, "1 << code_bits"] = ZEROS
    codes: Annotated[Uint32, "(1 << code_bits) + 1"] = SCRATCH  # of the groups met so far


@kernel
def sum_groups(
    table: Annotated[Codes, "rows, columns"],
    members: Annotated[Uint32, "size"],
    weighted: bool,
    weights: Annotated[Float64, "size if weighted else 0"],
    size_bits: Annotated[Float64, "0 if weighted else size + 1"],
    tally: Tally,
    sums: Annotated[Float64, "4, guesses"],
) -> None:
    """sums[:, g] = the largest size, Σ w log2 w, Σ w·size and the number of guess g's groups.

    The candidates are the rows `members` of the table, and a group's weight w sums their
    `weights`. If not `weighted`, w is the size, and `size_bits[w]` holds w log2 w.
    """
    assert sums.shape[1] <= table.shape[1]
    for guess in range(sums.shape[1]):
        groups = _count(table, members, guess, tally)
        for place in range(len(weights)):
            tally.weights[table[members[place], guess]] += weights[place]
        worst, bits, squares = 0, 0.0, 0.0
        for group in range(groups):
            code = tally.codes[group]
            size, weight = tally.sizes[code], tally.weights[code]
            worst = max(worst, size)
            if not weighted:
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
