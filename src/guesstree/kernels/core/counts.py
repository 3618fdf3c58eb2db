"""Counting the groups of one guess, or of a block of 64 guesses at once."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import fetch, lanes_of
from guesstree.kernels.core.classes import is_repeat, joins_top
from guesstree.kernels.core.workspace import (
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    stopped,
)
from guesstree.kernels.language import helper
from guesstree.kernels.simd import (
    LANES,
    Vector,
    equal,
    lane_bits,
    less,
    load,
    maximum,
    minimum,
    prefetch,
    splat,
    store,
)

PAIRWISE = 180  # candidates, up to which comparing pairs is fastest; more if there are many colours
MOST_PAIRWISE = 400
UNTALLIED = 1 << 15  # candidates, from which sums of tallies would not fit their 16 bits


@helper
def scan_cost(work: Workspace, size: int) -> float:
    """Processor cycles a guess, roughly, for scanning a node of this size."""
    return min(size * (size + 20) * work.table.itemsize / 160, size + len(work.tallies) / 16)


@helper
def count_repeats(work: Workspace, candidates: Array, guess: int, allowed: int) -> int:
    """One guess's repeats, or any larger number than `allowed` once there are more."""
    table, seen, stamp = work.table, work.seen, new_stamp(work)
    repeats = read = 0
    while read < len(candidates) and repeats <= allowed:
        code = table[candidates[read], guess]
        if not work.commutative:
            repeats += seen[code] == stamp
        else:
            work.codes[read] = code
            repeats += is_repeat(work, work.codes, read, stamp)
        seen[code] = stamp
        read += 1
    work.state.work += 4 * read
    return repeats


@helper
def score_block(
    work: Workspace,
    node: Node,
    top: int,
    among: Array,
    packed: Array,
    block: int,
    need: int,
    below: int,
) -> int:
    """The legal lanes that may score `need` and total under `below`, leaving wins aside.

    Their scores are left in `lane_counts`.
    """
    lanes, candidates = lanes_of(among, packed, block), candidates_of(work, node)
    if not lanes or need > min(node.size, (work.green + 1) * top):  # each code adds `top` at most
        return 0
    if node.size <= min(PAIRWISE + len(work.tallies) // 30, MOST_PAIRWISE):
        return _count_by_pairs(work, candidates, packed, block, lanes, need)
    if stopped(work):
        return 0
    work.state.work += (2 * node.size + len(work.tallies) // 16) * LANES
    lanes &= _count_by_tallies(work, node, packed, block, below)
    return lanes & ~lane_bits(
        less(load(work.lane_counts, 0, 0), splat(work.lane_counts, max(need, 0)))
    )


@helper
def _count_by_pairs(
    work: Workspace, candidates: Array, packed: Array, block: int, lanes: int, need: int
) -> int:
    """A candidate starts a new group if its colours differ from those of all earlier ones."""
    table, tile, size = work.table, work.tile, len(candidates)
    groups, row = splat(tile, 0), 0
    while lanes and row < size:
        colours = fetch(table, candidates[row], packed, block, tile, row)
        new = _differs(tile, row, colours)
        groups += maximum(new, joins_top(work, row, colours))
        row += 1
        if need > size - row:  # each candidate still to come adds one group at most
            lanes &= ~lane_bits(less(groups, splat(tile, need - size + row)))
    store(work.lane_counts, 0, 0, groups)
    work.state.work += row * (row * table.itemsize // 2 + (80 if len(packed) else 12))
    return lanes


@helper
def _differs(tile: Array, rows: int, colours: Vector) -> Vector:
    """1 where the colours are none of the first rows'. Four at a time, so that none waits."""
    new = splat(tile, 1)
    for row in range(0, rows - 3, 4):
        one = minimum(colours ^ load(tile, row, 0), colours ^ load(tile, row + 1, 0))
        other = minimum(colours ^ load(tile, row + 2, 0), colours ^ load(tile, row + 3, 0))
        new = minimum(new, minimum(one, other))
    for row in range(rows & -4, rows):
        new = minimum(new, colours ^ load(tile, row, 0))
    return new


@helper
def count_equal(tile: Array, rows: int, colours: Vector) -> Vector:
    """How many of the first rows have these colours. They must be fewer than a lane can hold."""
    count = splat(tile, 0)
    for row in range(0, rows - 3, 4):
        one = equal(colours, load(tile, row, 0)) + equal(colours, load(tile, row + 1, 0))
        other = equal(colours, load(tile, row + 2, 0)) + equal(colours, load(tile, row + 3, 0))
        count += one + other
    for row in range(rows & -4, rows):
        count += equal(colours, load(tile, row, 0))
    return count


@helper
def _count_by_tallies(work: Workspace, node: Node, packed: Array, block: int, below: int) -> int:
    """Count the groups by tallying their sizes. Returns the lanes that may total under `below`.

    A score counts 2m - 1 guesses for a group of m. But no guess scores more in the group than
    `node.score`, so it also takes 3m - node.score. The *excess* is how much more that is: if
    node.score is 150, a group of 200 takes 450 guesses, not 399.
    """
    if work.commutative or node.size >= UNTALLIED:
        _count_one_by_one(work, node, packed, block)
        return -1
    tallies, guesses = work.tallies, packed if len(packed) else work.counting
    guesses = guesses[block * LANES : (block + 1) * LANES]
    for answer in candidates_of(work, node):
        codes = work.table[answer]
        prefetch(work.table, answer, guesses[-1] + LANES)
        for lane in range(len(guesses)):
            tallies[codes[guesses[lane]], lane] += 1
    one, roomy = splat(tallies, 1), splat(tallies, node.score - 1)
    groups = excess = splat(tallies, 0)
    for code in range(len(tallies)):
        sizes = load(tallies, code, 0)
        groups, excess = groups + minimum(sizes, one), excess + maximum(sizes, roomy) - roomy
        store(tallies, code, 0, splat(tallies, 0))
    store(work.lane_counts, 0, 0, groups)
    room = max(min(below - 3 * node.size, node.size), -node.size)  # for the excess, less the groups
    owed, spare = splat(tallies, max(-room, 0)), splat(tallies, max(room, 0))  # lanes are unsigned
    return lane_bits(less(excess + owed, groups + spare))


@helper
def _count_one_by_one(work: Workspace, node: Node, packed: Array, block: int) -> None:
    for row, answer in enumerate(candidates_of(work, node)):
        fetch(work.table, answer, packed, block, work.tile, row)
    for lane in range(LANES):
        repeats, stamp = 0, new_stamp(work)
        for row in range(node.size):
            repeats += is_repeat(work, work.tile[:, lane], row, stamp)
        work.lane_counts[0, lane] = node.size - repeats
