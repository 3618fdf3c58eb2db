"""How many members two sets share, with a bit for each member."""

from typing import Any

from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import kernel
from guesstree.kernels.compiler.simd import count_bits

BLOCK = 16  # numbers between looks at the limit


@kernel
def keep_small_overlaps(
    bits: NDArray[Any], other: NDArray[Any], limit: int, rows: NDArray[Any]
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
