"""How many members two sets share, with a bit for each member."""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.language import helper
from guesstree.kernels.simd import count_bits

BLOCK = 16  # numbers between looks at the limit


@kernel
def keep_small_overlaps(
    bits: Annotated[Int64, "kinds, blocks, sets, BLOCK"],
    own: int,
    limit: int,
    rows: Annotated[Int64, "given"],
) -> int:
    """Move up the `rows` whose sets share at most `limit` bits with each of the row `own`.

    Returns how many they are. Each row has a set of each kind.
    """
    assert 0 <= own < bits.shape[2]
    kept = len(rows)
    for theirs in bits:
        for mine in bits:
            kept = _keep(theirs, mine, own, limit, rows[:kept])
    return kept


@helper
def _keep(theirs: Array, mine: Array, own: int, limit: int, rows: Array) -> int:
    """`theirs[block, row]` is one block of a set: most end early, and so are read in sequence."""
    kept = 0
    for row in rows:
        shared = 0
        for block in range(len(mine)):
            for place in range(BLOCK):
                shared += count_bits(theirs[block, row, place] & mine[block, own, place])
            if shared > limit:
                break
        rows[kept] = row
        kept += shared <= limit
    return kept
