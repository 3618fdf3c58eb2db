"""Refuting a small position as a covering problem.

Let the reply to each guess always be that of its largest group in this position. The guess then
peels off the other candidates. To be sure of winning, the guesses before the last must peel off
all candidates but one; if no choice of legal guesses does, the position is lost. Say that no guess
peels off more than 5 of 19 words that end in -ills. Three guesses leave 4, so four are too few.

A cover proves nothing, so whenever the search for one runs out of time or room, it assumes one.
"""

from typing import Any

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import count_blocks, fetch, lanes_of, pack_if_sparse
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.counts import count_equal
from guesstree.kernels.core.workspace import Node, Workspace, candidates_of
from guesstree.kernels.language import helper, recursive, variable
from guesstree.kernels.simd import (
    count_bits,
    lane_bits,
    less,
    load,
    lowest_bit,
    maximum,
    splat,
)

LARGEST_COVER = 62  # candidates, as bits of one number
SPARED = variable(1)  # the last guess wins one candidate
PATIENCE = 1_000_000_000  # work, after which a cover is assumed


@helper
def lacks_cover(work: Workspace, node: Node) -> bool:
    """Whether this proves the node lost. The groups of one of its guesses have just been made."""
    peeled = node.size - work.nodes[node.level + 1, 0].size
    if node.size > LARGEST_COVER or peeled * (node.left - 1) > 1.7 * node.size:  # not worth a try
        return False
    if top_of(work, node) > 1:  # the last guess could win several
        return False
    blocks = _find_peeling(work, node)
    peels = _largest_peels(work, node.size, blocks)
    work.state.patience, everyone = work.state.work + PATIENCE, (1 << node.size) - 1
    return not _covers(work, peels, work.peels[len(peels) :], everyone, node.left - 1, SPARED)


@helper
def _find_peeling(work: Workspace, node: Node) -> int:
    """Fill peeling[i] with the legal guesses that peel off candidate i; return its length."""
    tile, legal = work.tile, work.legal[node.level]
    packed = pack_if_sparse(work, legal, node.size)
    blocks = count_blocks(legal, packed)
    for block in range(blocks):
        reply = largest_groups(work, candidates_of(work, node), packed, block)[1]
        lanes = lanes_of(legal, packed, block)
        for row in range(node.size):
            work.peeling[row, block] = lanes & lane_bits(reply ^ load(tile, row, 0))
    return blocks


@helper
def largest_groups(work: Workspace, words: Array, packed: Array, block: int) -> tuple[Any, Any]:
    """The size and colours of each guess's largest group, for one block. Fills `tile`."""
    tile = work.tile
    largest = reply = splat(tile, 0)
    for row, answer in enumerate(words):
        colours = fetch(work.table, answer, packed, block, tile, row)
        size = count_equal(tile, row, colours) + splat(tile, 1)
        reply += less(largest, size) * (colours - reply)
        largest = maximum(largest, size)
    work.state.work += len(words) * (len(words) + 20)
    return largest, reply


@helper
def _largest_peels(work: Workspace, size: int, blocks: int) -> Array:
    """The sets that one guess peels off, but for those that lie within another.

    Each is built greedily: a candidate joins it if one of the guesses chosen so far peels it off.
    """
    peeling, count = work.peeling, 0
    fresh, chosen = work.fresh_peelers[:blocks], work.chosen_peelers[:blocks]
    fresh[:] = -1
    while True:
        for block in range(blocks):
            chosen[block] = fresh[block]
        peel = 0
        for row in range(size):
            peel |= _narrow(chosen, peeling[row]) << row
        if not peel:
            return work.peels[:count]
        work.peels[count] = peel
        count += 1
        chosen[:] = 0
        for row in range(size):
            for block in range(0 if peel >> row & 1 else blocks):
                chosen[block] |= peeling[row, block]
        for block in range(blocks):  # a fresh guess peels off something outside each set so far
            fresh[block] &= chosen[block]
        work.state.work += size * blocks


@helper
def _narrow(chosen: Array, others: Array) -> int:
    """Keep only the chosen guesses that are among the others, if there are any; 1 if so."""
    common = 0
    for block in range(len(chosen)):
        common |= chosen[block] & others[block]
    for block in range(len(chosen) if common else 0):
        chosen[block] &= others[block]
    return 1 if common else 0


@recursive
def _covers(work: Workspace, peels: Array, room: Array, rest: int, turns: int, spare: int) -> bool:
    """Whether `turns` of the peels cover all of `rest` but `spare` candidates."""
    needed, most = count_bits(rest) - spare, 0
    if needed <= 0 or work.state.work > work.state.patience or len(room) < len(peels):
        return True
    for peel in peels:
        most = max(most, count_bits(peel & rest))
    work.state.work += 4 * len(peels)
    if most * turns < needed or turns == 1:  # no turn peels off more than the best one now
        return most * turns >= needed
    peels = _large_enough(work, peels, room, rest, needed - most * (turns - 1))
    room, rarest = room[len(peels) :], _rarest(work, rest)
    for peel in peels:  # some turn must take the rarest candidate, unless it is spared
        if peel & rarest and _covers(work, peels, room, rest & ~peel, turns - 1, spare):
            return True
    return spare > 0 and _covers(work, peels, room, rest ^ rarest, turns, spare - 1)


@helper
def _large_enough(work: Workspace, peels: Array, room: Array, rest: int, least: int) -> Array:
    """The peels that take `least` of the rest: the other turns cannot make up for a smaller one."""
    count = 0
    for peel in peels:
        room[count] = peel & rest
        count += count_bits(peel & rest) >= max(least, 1)
    work.peelers[:] = 0
    for peel in room[:count]:
        while peel:
            work.peelers[lowest_bit(peel)] += 1
            peel &= peel - 1
    work.state.work += 20 * count + 100
    return room[:count]


@helper
def _rarest(work: Workspace, rest: int) -> int:
    """The bit of the candidate that the fewest of those peels take."""
    rarest = lowest_bit(rest)
    while rest:
        if work.peelers[lowest_bit(rest)] < work.peelers[rarest]:
            rarest = lowest_bit(rest)
        rest &= rest - 1
    return 1 << rarest
