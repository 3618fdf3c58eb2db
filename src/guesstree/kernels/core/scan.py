"""Scoring all legal guesses, 64 at a time.

A guess's score is its number of groups, plus one if it is a *member*: a candidate itself. Every
candidate takes this guess, and in a group of m only one can be won by the next, so the group takes
at least 2m - 1 more. With n candidates that adds up to a total of at least 3n - score.
"""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import (
    LANES,
    count_bits,
    lane_bits,
    less,
    load,
    lowest_bit,
    minimum,
    splat,
    store,
)
from guesstree.kernels.core.blocks import (
    count_blocks,
    fetch,
    guess_at,
    has_bit,
    lanes_of,
    pack_if_sparse,
)
from guesstree.kernels.core.workspace import (
    NO_GUESS,
    Array,
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    stopped,
)

PAIRWISE = 100  # candidates, up to which comparing pairs is fastest; more if there are many colours
HUGE = 1000  # candidates, from which scoring members one by one misses the cache too often


@helper
def best_guess(work: Workspace, node: Node, best: int, score: int) -> tuple[int, int]:
    """The first guess with the most groups, and their number, if that beats `best` and `score`."""
    candidates, legal = candidates_of(work, node), work.legal[node.level]
    packed = pack_if_sparse(work, legal)
    for block in range(count_blocks(legal, packed)):
        if score >= node.size:  # only a member can score more
            break
        lanes = _score_block(work, candidates, legal, packed, block, score + 1)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            if work.lane_counts[0, lane] > score:
                best, score = guess_at(packed, block, lane), int(work.lane_counts[0, lane])
    return best, score


@helper
def best_member(work: Workspace, node: Node, need: int) -> tuple[int, int]:
    """The first candidate with the highest score, and that score; NO_GUESS if below `need`."""
    best, score = NO_GUESS, need - 1
    candidates = candidates_of(work, node)
    for answer in candidates:
        found = _member_score(work, candidates, work.as_guess[answer], score + 1)
        if found > score:
            best, score = work.as_guess[answer], found
        if score > node.size or (node.size >= HUGE and stopped(work)):
            break
    return best, score


@helper
def complete_splitter(work: Workspace, node: Node) -> tuple[int, int]:
    """A guess that tells all candidates apart, a member if possible, and its score; or NO_GUESS."""
    if node.size > work.green + 1:  # there are not enough colours
        return NO_GUESS, 0
    member, score = best_member(work, node, node.size + 1)
    return best_guess(work, node, member, node.size - 1 if member == NO_GUESS else score)


@helper
def list_guesses(work: Workspace, node: Node, among: Array, need: int) -> Array:
    """Those guesses `among` that score `need` or more, as order[level], best first."""
    candidates, member, count = candidates_of(work, node), new_stamp(work), 0
    huge = node.size >= HUGE
    for answer in candidates:
        guess = work.as_guess[answer]
        work.members[guess], work.unsorted[count] = member, guess
        if has_bit(among, guess):
            work.scores[guess] = 0 if huge else _member_score(work, candidates, guess, need)
            count += 1
    packed = pack_if_sparse(work, among)
    for block in range(count_blocks(among, packed)):
        lanes = _score_block(work, candidates, among, packed, block, need - huge)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            guess = guess_at(packed, block, lane)
            work.unsorted[count] = guess
            work.scores[guess] = work.lane_counts[0, lane] + (work.members[guess] == member)
            count += work.members[guess] != member
    return _sort_by_score(work, node, work.unsorted[:count], need)


@helper
def _sort_by_score(work: Workspace, node: Node, guesses: Array, need: int) -> Array:
    """A counting sort, which keeps ties in order, of the guesses that score `need` or more."""
    work.state.work += 12 * len(guesses)
    order, highest = work.order[node.level], node.size + 1
    starts = work.score_starts[: highest + 2]
    starts[:] = 0
    for guess in guesses:
        starts[highest - work.scores[guess] + 1] += 1
    for rank in range(highest):
        starts[rank + 1] += starts[rank]
    count = starts[max(highest - need + 1, 0)]
    for guess in guesses:
        rank = highest - work.scores[guess]
        order[starts[rank]] = guess
        starts[rank] += 1
    return order[:count]


@helper
def _member_score(work: Workspace, candidates: Array, guess: int, need: int) -> int:
    """A candidate's score, or anything below `need` once it cannot reach that."""
    table, seen, stamp = work.table, work.seen, new_stamp(work)
    score, read = len(candidates) + 1, 0
    while read < len(candidates) and score >= need:
        code = table[candidates[read], guess]
        score -= seen[code] == stamp
        seen[code] = stamp
        read += 1
    work.state.work += 4 * read
    return score


@helper
def _score_block(
    work: Workspace, candidates: Array, among: Array, packed: Array, block: int, need: int
) -> int:
    """The legal lanes with `need` groups or more. Their numbers of groups are in `counts`."""
    lanes = lanes_of(among, packed, block)
    if not lanes or need > min(len(candidates), work.green + 1):
        return 0
    if len(candidates) <= min(PAIRWISE + work.flags.size // 30, 4 * PAIRWISE):
        return _count_by_pairs(work, candidates, packed, block, lanes, need)
    return 0 if stopped(work) else _count_by_flags(work, candidates, packed, block, lanes, need)


@helper
def _count_by_pairs(
    work: Workspace, candidates: Array, packed: Array, block: int, lanes: int, need: int
) -> int:
    """A candidate starts a new group if its colours differ from those of all earlier ones."""
    table, tile, size = work.table, work.tile, len(candidates)
    one, groups, row = splat(tile, 1), splat(tile, 0), 0
    while lanes and row < size:
        colours, new = fetch(table, candidates[row], packed, block, tile, row), one
        for earlier in range(row):
            new = minimum(new, colours ^ load(tile, earlier, 0))
        groups += new
        row += 1
        if need > size - row:  # each candidate still to come adds one group at most
            lanes &= ~lane_bits(less(groups, splat(tile, need - size + row)))
    store(work.lane_counts, 0, 0, groups)
    work.state.work += row * (row * table.itemsize // 2 + (80 if len(packed) else 12))
    return lanes


@helper
def _count_by_flags(
    work: Workspace, candidates: Array, packed: Array, block: int, lanes: int, need: int
) -> int:
    """For one guess at a time, flag the colours that occur, and count the flags."""
    tile, flags = work.tile, work.flags
    for row, answer in enumerate(candidates):
        fetch(work.table, answer, packed, block, tile, row)
    work.state.work += (len(candidates) + flags.size // 16) * count_bits(lanes)
    for lane in range(LANES):
        if lanes >> lane & 1:
            for row in range(len(candidates)):
                flags[0, tile[row, lane]] = 1
            work.lane_counts[0, lane] = _clear_flags(flags)
    return lanes & ~lane_bits(less(load(work.lane_counts, 0, 0), splat(work.lane_counts, need)))


@helper
def _clear_flags(flags: Array) -> int:
    count = 0
    for first in range(0, flags.size, LANES):
        count += count_bits(lane_bits(load(flags, 0, first)))
        store(flags, 0, first, splat(flags, 0))
    return count
