"""Scoring all legal guesses, 64 at a time.

A guess's score is its number of groups, plus one if it is a *member*: a candidate itself. Every
candidate takes this guess, and in a group of m only one can be won by the next, so the group takes
at least 2m - 1 more. With n candidates that adds up to a total of at least 3n - score.

A candidate that is not the first of its group is a *repeat*. So a score is also n, less the
repeats, plus the candidates won. In that form it holds for commutative wins too: there a member is
any guess that wins a candidate, and a group's repeats are all but its largest class.
"""

from guesstree.kernels.compiler.jit import helper, variable
from guesstree.kernels.compiler.simd import (
    LANES,
    count_bits,
    lane_bits,
    less,
    load,
    lowest_bit,
    maximum,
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
from guesstree.kernels.core.classes import (
    count_won,
    has_classes,
    is_repeat,
    joins_top,
    list_winners,
    top_of,
)
from guesstree.kernels.core.legality import enter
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
NO_REPEATS = variable(0)
HUGE = 1000  # candidates, from which scoring members one by one misses the cache too often


@helper
def best_guess(work: Workspace, node: Node, best: int, score: int) -> tuple[int, int]:
    """The first guess with the fewest repeats, and its score, if that beats `best` and `score`."""
    candidates, legal, top = candidates_of(work, node), work.legal[node.level], top_of(work, node)
    packed = pack_if_sparse(work, legal)
    for block in range(count_blocks(legal, packed)):
        if score >= node.size:  # only a member can score more
            break
        lanes = _score_block(work, candidates, top, legal, packed, block, score + 1)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            if work.lane_counts[0, lane] > score:
                best, score = guess_at(packed, block, lane), int(work.lane_counts[0, lane])
    return best, score


@helper
def best_member(work: Workspace, node: Node, most_repeats: int) -> tuple[int, int]:
    """The first member with the highest score, and that score, of those with so few repeats."""
    if has_classes(work.classes):  # a member that is no candidate may be illegal
        enter(work, node)
    candidates, top = candidates_of(work, node), top_of(work, node)
    best, score = NO_GUESS, 0
    for guess in list_winners(work, work.classes, candidates, work.legal[node.level]):
        flawless = node.size + count_won(work.classes, guess)
        allowed = min(most_repeats, flawless - score - 1)
        repeats = _count_repeats(work, work.classes, candidates, guess, allowed)
        if repeats <= allowed:
            best, score = guess, flawless - repeats
        if score == node.size + top or (node.size >= HUGE and stopped(work)):
            break
    return best, score


@helper
def complete_splitter(work: Workspace, node: Node) -> tuple[int, int]:
    """The best guess that leaves no repeat, and its score; or NO_GUESS."""
    if node.size > (work.green + 1) * top_of(work, node):  # there are not enough colours
        return NO_GUESS, 0
    member, score = best_member(work, node, NO_REPEATS)
    return best_guess(work, node, member, node.size - 1 if member == NO_GUESS else score)


@helper
def list_guesses(work: Workspace, node: Node, among: Array, need: int) -> Array:
    """Those guesses `among` that score `need` or more, as order[level], best first."""
    candidates, top = candidates_of(work, node), top_of(work, node)
    huge, member, count = node.size >= HUGE, new_stamp(work), 0
    for guess in list_winners(work, work.classes, candidates, among):
        work.members[guess], work.unsorted[count] = member, guess
        count += has_bit(among, guess)
        flawless = node.size + count_won(work.classes, guess)
        allowed = -1 if huge else flawless - need  # those of a huge node are scored in blocks
        repeats = _count_repeats(work, work.classes, candidates, guess, allowed)
        work.scores[guess] = flawless - repeats if repeats <= allowed else 0
    packed = pack_if_sparse(work, among)
    for block in range(count_blocks(among, packed)):
        lanes = _score_block(work, candidates, top, among, packed, block, need - huge * top)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            guess = guess_at(packed, block, lane)
            work.scores[guess] = work.lane_counts[0, lane]
            if work.members[guess] == member:
                work.scores[guess] += count_won(work.classes, guess)
            else:
                work.unsorted[count] = guess
                count += 1
    return _sort_by_score(work, node, work.unsorted[:count], need, node.size + top)


@helper
def _sort_by_score(work: Workspace, node: Node, guesses: Array, need: int, highest: int) -> Array:
    """A counting sort, which keeps ties in order, of the guesses that score `need` or more."""
    work.state.work += 12 * len(guesses)
    order = work.order[node.level]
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
def _count_repeats(
    work: Workspace, classes: Array | None, candidates: Array, guess: int, allowed: int
) -> int:
    """One guess's repeats, or any larger number than `allowed` once there are more."""
    table, seen, stamp = work.table, work.seen, new_stamp(work)
    repeats = read = 0
    while read < len(candidates) and repeats <= allowed:
        code = table[candidates[read], guess]
        if classes is None:
            repeats += seen[code] == stamp
        else:
            work.codes[read] = code
            repeats += is_repeat(work, work.codes, read, stamp)
        seen[code] = stamp
        read += 1
    work.state.work += 4 * read
    return repeats


@helper
def _score_block(
    work: Workspace, candidates: Array, top: int, among: Array, packed: Array, block: int, need: int
) -> int:
    """The legal lanes that score `need` or more without winning. Scores are in `lane_counts`."""
    lanes = lanes_of(among, packed, block)
    if not lanes or need > min(len(candidates), (work.green + 1) * top):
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
        groups += maximum(new, joins_top(work, work.classes, row, colours))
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
    tile = work.tile
    for row, answer in enumerate(candidates):
        fetch(work.table, answer, packed, block, tile, row)
    work.state.work += (len(candidates) + work.flags.size // 16) * count_bits(lanes)
    for lane in range(LANES):
        if lanes >> lane & 1:
            work.lane_counts[0, lane] = _count_lane(
                work, work.classes, tile[: len(candidates), lane]
            )
    return lanes & ~lane_bits(less(load(work.lane_counts, 0, 0), splat(work.lane_counts, need)))


@helper
def _count_lane(work: Workspace, classes: Array | None, codes: Array) -> int:
    if classes is not None:
        repeats, stamp = 0, new_stamp(work)
        for place in range(len(codes)):
            repeats += is_repeat(work, codes, place, stamp)
        return len(codes) - repeats
    flags, count = work.flags, 0
    for place in range(len(codes)):
        flags[0, codes[place]] = 1
    for first in range(0, flags.size, LANES):
        count += count_bits(lane_bits(load(flags, 0, first)))
        store(flags, 0, first, splat(flags, 0))
    return count
