"""Bounds on losses from the memo alone, for sets of words that are never made into nodes.

The same groups come up again and again: the words that are all black after crane and moist are
the same after manor and cites. So it pays to work out many keys, and look them up. This is
for normal mode, in which a key is made of the words and the guesses left, and of nothing else.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import as_bits, only_among
from guesstree.kernels.core.counts import count_equal
from guesstree.kernels.core.memo import LOSSES, empty_key, prefetch_entry, recall_key, save_bound
from guesstree.kernels.core.workspace import COMPLETE, NORMAL, SIZED, Node, Workspace, candidates_of
from guesstree.kernels.language import helper
from guesstree.kernels.simd import (
    LANES,
    Vector,
    lane_bits,
    less,
    load,
    lowest_bit,
    maximum,
    only_lanes,
    prefetch,
    splat,
    store,
)

SAMPLE = 128  # candidates, by which the largest groups are chosen; a byte must hold the number
GROUPS = 4  # looked up for each guess, at most
SMALLEST = 25  # candidates, from which looking up their subsets pays
SIFT_FROM = 70  # candidates, from which looking up their groups does
LOW, HIGH = range(2)  # the halves of a key
SIZE = LAST = 2  # what `lane_keys` and `letter_keys` hold beside them


@helper
def raise_by_subsets(work: Workspace, node: Node) -> None:
    """For each letter, bound an assessed node by its words that lack the letter."""
    if work.mode != NORMAL or node.stage != SIZED or node.size < SMALLEST:
        return
    keys, before = _keys_by_letter(work, node), node.bound
    for key in keys:
        lost = recall_key(work, node.low ^ key[LOW], node.high ^ key[HIGH], LOSSES)[0]
        if lost > node.bound:  # no strategy loses fewer of all the words than of a subset
            node.bound = lost
    if node.bound > before:
        save_bound(work, node, LOSSES, COMPLETE)


@helper
def _keys_by_letter(work: Workspace, node: Node) -> Array:
    """What the candidates that hold each letter add to the node's key."""
    keys = work.letter_keys
    keys[:, :] = 0
    for answer in candidates_of(work, node):
        for letter in work.letters[work.as_guess[answer]]:
            if keys[letter, LAST] != answer + 1:
                keys[letter, LOW] ^= work.answer_keys[answer, 0]
                keys[letter, HIGH] ^= work.answer_keys[answer, 1]
                keys[letter, LAST] = answer + 1
    for key in keys:
        prefetch_entry(work, node.low ^ key[LOW], LOSSES)
    work.state.work += 20 * node.size + 40 * len(keys)
    return keys


@helper
def without_known(work: Workspace, node: Node, guesses: Array, below: int) -> Array:
    """Of a node with three guesses left: drop those whose largest groups lose `below` answers."""
    if work.mode != NORMAL or node.size < max(SIFT_FROM, below):
        return guesses
    alive, lost = as_bits(guesses, work.alive[node.level]), work.lane_counts
    for block in range(work.legal.shape[1]):
        rows = _rank_sample(work, candidates_of(work, node), block) if alive[block] else 0
        lost[0, :] = 0
        for _ in range(GROUPS):
            if alive[block]:
                reply, lanes = _take_largest(work, rows)
                _find_keys(work, node, block, reply)
                _add_known(work, node, alive[block] & lanes)
                alive[block] &= lane_bits(less(load(lost, 0, 0), splat(lost, below)))
    return only_among(guesses, alive)


@helper
def _rank_sample(work: Workspace, candidates: Array, block: int) -> int:
    """Put a sample's colours in `tile`, and in `ranks` their places in their groups, from 1."""
    tile, rows = work.tile, min(len(candidates), SAMPLE)
    for row in range(rows):
        colours = load(work.table, candidates[row * len(candidates) // rows], block * LANES)
        store(tile, row, 0, colours)
        store(work.ranks, row, 0, count_equal(tile, row, colours) + splat(tile, 1))
    work.state.work += rows * rows // 2
    return rows


@helper
def _take_largest(work: Workspace, rows: int) -> tuple[Vector, int]:
    """The colours of each guess's largest group not yet taken, and the lanes that have one."""
    tile, ranks = work.tile, work.ranks
    largest = reply = splat(tile, 0)
    for row in range(rows):
        reply += less(largest, load(ranks, row, 0)) * (load(tile, row, 0) - reply)
        largest = maximum(largest, load(ranks, row, 0))
    for row in range(rows):
        others = lane_bits(load(tile, row, 0) ^ reply)
        store(ranks, row, 0, only_lanes(others, load(ranks, row, 0)))
    return reply, lane_bits(largest)


@helper
def _find_keys(work: Workspace, node: Node, block: int, reply: Vector) -> None:
    """Fill `lane_keys` for the group that gives each guess its `reply`."""
    keys, table, key = work.lane_keys, work.table, empty_key(node.left - 1, work.mode)
    low, high, size = splat(keys, key[0]), splat(keys, key[1]), splat(work.lane_counts, 0)
    for answer in candidates_of(work, node):
        prefetch(table, answer, (block + 1) * LANES)
        inside = ~lane_bits(load(table, answer, block * LANES) ^ reply)
        low ^= only_lanes(inside, splat(keys, work.answer_keys[answer, 0]))
        high ^= only_lanes(inside, splat(keys, work.answer_keys[answer, 1]))
        size += only_lanes(inside, splat(work.lane_counts, 1))
    store(keys, LOW, 0, low)
    store(keys, HIGH, 0, high)
    store(keys, SIZE, 0, size)
    work.state.work += 16 * node.size


@helper
def _add_known(work: Workspace, node: Node, lanes: int) -> None:
    """Add what the groups of these lanes are known to lose to `lane_counts`."""
    keys, rest = work.lane_keys, lanes
    while rest:
        prefetch_entry(work, keys[LOW, lowest_bit(rest)], LOSSES)
        rest &= rest - 1
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & lanes - 1
        known = recall_key(work, keys[LOW, lane], keys[HIGH, lane], LOSSES)[0]
        unsplit = keys[SIZE, lane] - node.score  # no guess makes more groups of a subset
        work.lane_counts[0, lane] += max(known, unsplit, 0)
