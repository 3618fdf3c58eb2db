"""Weights on the open pairs that show the guesses left to be too few.

The chosen guesses must score all the weight between them. So if the weights sum to 100 and no guess
scores above 24, four guesses are too few. That holds for any weights, however they were found.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint16
from guesstree.kernels.boundary.layout import SCRATCH, ZEROS, Layout
from guesstree.kernels.language import helper
from guesstree.kernels.separation.matrix import (
    Matrix,
    add_weight,
    first_member,
    next_member,
    weight_of,
)
from guesstree.kernels.simd import (
    LANES,
    lane_bits,
    less,
    load,
    lowest_bit,
    only_lanes,
    splat,
    store,
)

SIFT_EVERY = 32  # rounds


class Stack(Layout):
    """An entry for each level, which is one guess of the set. Sets are bits."""

    blocks: int  # of guesses
    rounds: Annotated[Int64, "levels"]  # how long the weights are improved for
    inherited: Annotated[Int64, "levels"]  # the weight that is first shared out as it was above
    open: Annotated[Int64, "levels + 1, pair_blocks"]
    weights: Annotated[Uint16, "levels, pair_blocks * LANES"] = ZEROS
    chosen: Annotated[Int64, "levels"] = ZEROS
    usable: Annotated[Int64, "levels, blocks"] = ZEROS  # may still be chosen, here or below
    untried: Annotated[Int64, "levels, blocks"] = ZEROS  # the guesses to try here
    scores: Annotated[Uint16, "levels, blocks * LANES"] = ZEROS
    misses: Annotated[Uint16, "1, pair_blocks * LANES"] = SCRATCH  # by the rounds' best guesses


@helper
def weigh(matrix: Matrix, stack: Stack, level: int) -> tuple[int, bool]:
    """Look for weights that rule the level out. Returns the rows read, and whether some do.

    Each round adds 1 to the pair that the best guesses of all rounds have missed most often.
    """
    assert stack.inherited[level] + stack.rounds[level] < 1 << 16  # so no score overflows
    left, usable, scores = len(stack.chosen) - level, stack.usable[level], stack.scores[level]
    total, rows = _inherit(matrix, stack, level)
    best, pair = _largest(scores), first_member(stack.open[level])
    stack.misses[0, :] = 0
    for played in range(stack.rounds[level]):
        if left * scores[best] < total:  # even the best score, every time, falls short
            return rows + played, True
        if played % SIFT_EVERY == 0:
            # A guess must score whatever the others cannot, even with the best score each.
            _sift(stack, level, total - (left - 1) * scores[best])
        pair = _tally(stack.misses, 0, matrix.by_guess[best], -1, stack.open[level], pair)
        stack.weights[level, pair] += 1
        total += 1
        best = _tally(stack.scores, level, matrix.by_pair[pair], 0, usable, best)
    return rows + stack.rounds[level], False


@helper
def _inherit(matrix: Matrix, stack: Stack, level: int) -> tuple[int, int]:
    """Start from the weights above, scaled. Returns their sum, and how many are not 0."""
    stack.scores[level, :] = 0
    stack.weights[level, :] = 0
    if level == 0:
        return 0, 0
    above, pairs = stack.weights[level - 1], stack.open[level]
    whole = max(weight_of(pairs, above), 1)
    total, rows, carried, pair = 0, 0, 0, first_member(pairs)
    while pair >= 0:
        weight, carried = divmod(carried + above[pair] * stack.inherited[level], whole)
        if weight:
            stack.weights[level, pair], total, rows = weight, total + weight, rows + 1
            add_weight(stack.scores, level, matrix.by_pair[pair], stack.usable[level], weight)
        pair = next_member(pairs, pair)
    return total, rows


@helper
def _tally(counts: Array, row: int, bits: Array, flip: int, among: Array, leader: int) -> int:
    """Add 1 to the counts of `bits ^ flip` that are `among` these. Returns the new leader.

    No count is above the leader's, so any that passes it is the largest.
    """
    one, lead, passer = splat(counts, 1), splat(counts, counts[row, leader]), -1
    for block in range(len(among)):
        if among[block]:
            gains = only_lanes((bits[block] ^ flip) & among[block], one)
            raised = load(counts, row, block * LANES) + gains
            store(counts, row, block * LANES, raised)
            ahead = lane_bits(less(lead, raised))
            if ahead and passer < 0:
                passer = block * LANES + lowest_bit(ahead)
    return leader if passer < 0 else passer


@helper
def _sift(stack: Stack, level: int, least: int) -> None:
    """Drop the usable guesses that score less than this."""
    usable, floor = stack.usable[level], splat(stack.scores, max(least, 0))
    for block in range(len(usable)):
        poor = lane_bits(less(load(stack.scores, level, block * LANES), floor))
        usable[block] ^= usable[block] & poor


@helper
def _largest(scores: Array) -> int:
    """The first place of the largest score."""
    top, place = scores[0], 0
    for other in range(len(scores)):
        top = max(top, scores[other])
    while scores[place] < top:
        place += 1
    return place
