"""Walking a set of guesses, given as bits, in blocks of 64.

A dense set is read from the table's own blocks. A sparse one is first packed into a list.
"""

from typing import Any

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import Workspace
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, count_bits, load, lowest_bit, prefetch, store

SPARSE = 10  # guesses a block, below which it pays to pack them together
MANY_ROWS = 50  # with more, a block costs so much that it pays to pack sooner


@helper
def has_bit(among: Array, guess: int) -> bool:
    return among[guess >> 6] >> (guess & 63) & 1 != 0


@helper
def pack_if_sparse(work: Workspace, among: Array, rows: int) -> Array:
    """The guesses as a list if they are few; else an empty list: use the table's blocks."""
    count, sparse = (
        count_all(among),
        SPARSE if rows < MANY_ROWS else 4 * SPARSE,
    )
    work.state.work += 3 * len(among) + min(count, sparse * len(among))
    return list_bits(among, work.packed) if count < sparse * len(among) else work.packed[:0]


@helper
def list_bits(blocks: Array, places: Array) -> Array:
    count = 0
    for block, bits in enumerate(blocks):
        while bits:
            lane = lowest_bit(bits)
            bits ^= 1 << lane
            places[count] = block * LANES + lane
            count += 1
    return places[:count]


@helper
def as_bits(places: Array, blocks: Array) -> Array:
    blocks[:] = 0
    for place in places:
        blocks[place >> 6] |= 1 << (place & 63)
    return blocks


@helper
def only_among(guesses: Array, among: Array) -> Array:
    """Those of a list whose bits are set. They stay in order, in the same array."""
    kept = 0
    for guess in guesses:
        guesses[kept] = guess
        kept += has_bit(among, guess)
    return guesses[:kept]


@helper
def count_all(blocks: Array) -> int:
    count = 0
    for bits in blocks:
        count += count_bits(bits)
    return count


@helper
def count_blocks(among: Array, packed: Array) -> int:
    return -(-len(packed) // LANES) if len(packed) else len(among)


@helper
def guess_at(packed: Array, block: int, lane: int) -> int:
    return packed[block * LANES + lane] if len(packed) else block * LANES + lane


@helper
def lanes_of(among: Array, packed: Array, block: int) -> int:
    if not len(packed):
        return among[block]
    rest = len(packed) - block * LANES
    return -1 if rest >= LANES else ~(-1 << rest)


@helper
def fetch(table: Array, answer: int, packed: Array, block: int, tile: Array, row: int) -> Any:
    """Put one answer's colours for a block of guesses in tile[row], and return them."""
    first = block * LANES
    if len(packed):
        prefetch(table, answer, packed[min(first + 2 * LANES, len(packed) - 1)])
        for lane, guess in enumerate(packed[first : first + LANES]):
            tile[row, lane] = table[answer, guess]
        return load(tile, row, 0)
    prefetch(table, answer, first + 2 * LANES)
    colours = load(table, answer, first)
    store(tile, row, 0, colours)
    return colours
