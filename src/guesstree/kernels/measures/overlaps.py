"""How many members two sets share, with a bit for each member."""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Int64
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.simd import count_bits

BLOCK = 16  # numbers between looks at the limit


@kernel
def keep_small_overlaps(
    bits: Annotated[Int64, "blocks, sets, BLOCK"],
    other: Annotated[Int64, "blocks, BLOCK"],
    limit: int,
    rows: Annotated[Int64, "given"],
) -> int:
    """Move up the `rows` of `bits` that share at most `limit` bits with `other`, and count them.

    `bits[block, row]` is one block of a row: most rows end early, and so are read in sequence.
    """
    kept = 0
    for row in rows:
        shared = 0
        for block in range(len(other)):
            for place in range(BLOCK):
                shared += count_bits(bits[block, row, place] & other[block, place])
            if shared > limit:
                break
        rows[kept] = row
        kept += shared <= limit
    return kept
