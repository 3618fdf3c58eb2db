"""Scoring all legal guesses, 64 at a time.

A guess's score is its number of groups, plus one if it is a *member*: a candidate itself. Every
candidate takes this guess, and in a group of m only one can be won by the next, so the group takes
at least 2m - 1 more. With n candidates that adds up to a total of at least 3n - score. A member
that splits 10 candidates into 4 groups, its own included, scores 5 and totals at least 25.

A candidate that is not the first of its group is a *repeat*. So a score is also n, less the
repeats, plus the candidates won. In that form it holds for commutative wins too: there a member is
any guess that wins a candidate, and a group's repeats are all but its largest class. `top` is the
most candidates that one guess can win, which is 1 in other games.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import count_blocks, guess_at, has_bit, pack_if_sparse
from guesstree.kernels.core.classes import count_won, list_winners, top_of
from guesstree.kernels.core.counts import count_repeats, score_block
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.patterns import distinct_guesses
from guesstree.kernels.core.workspace import (
    LOST,
    NO_GUESS,
    NORMAL,
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    stopped,
)
from guesstree.kernels.language import helper, variable
from guesstree.kernels.simd import lowest_bit

NO_REPEATS = variable(0)
THIN_FROM = 70  # candidates, from which it pays to leave out needless guesses
IN_BLOCKS = 40  # candidates, from which scoring members one by one misses the cache too often
HUGE = 1000  # candidates, from which that takes long enough to listen for a stop


@helper
def worth_trying(work: Workspace, node: Node) -> Array:
    """The legal guesses; in a large node, only those that no other guess makes needless."""
    if node.size < THIN_FROM:
        return work.legal[node.level]
    words, legal = candidates_of(work, node), work.legal[node.level]
    return distinct_guesses(work, words, legal, work.mode == NORMAL)


@helper
def best_guess(work: Workspace, node: Node, best: int, score: int) -> tuple[int, int]:
    """The first guess with the fewest repeats, and its score, if that beats `score`; else `best`.

    It adds nothing for a win, so a caller that counts wins starts from `best_member`.
    """
    legal, top = worth_trying(work, node), top_of(work, node)
    packed = pack_if_sparse(work, legal, node.size)
    for block in range(count_blocks(legal, packed)):
        if score >= min(node.size, node.score):  # only a member can score more than its size
            break
        lanes = score_block(work, node, top, legal, packed, block, score + 1, LOST)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            if work.lane_counts[0, lane] > score:
                best, score = guess_at(packed, block, lane), int(work.lane_counts[0, lane])
    return best, score


@helper
def best_member(work: Workspace, node: Node, most_repeats: int) -> tuple[int, int]:
    """The first best member with `most_repeats` or fewer, and its score; or NO_GUESS and 0."""
    if work.commutative:  # a member that is no candidate may be illegal
        enter(work, node)
    candidates, top = candidates_of(work, node), top_of(work, node)
    best, score = NO_GUESS, 0
    for guess in list_winners(work, candidates, work.legal[node.level]):
        flawless = node.size + count_won(work, guess)
        allowed = min(most_repeats, flawless - score - 1)
        repeats = count_repeats(work, candidates, guess, allowed)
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
def list_guesses(work: Workspace, node: Node, among: Array, below: int) -> Array:
    """Those guesses `among` that may total less than `below`, as order[level], best score first."""
    need = max(3 * node.size - below + 1, 2)  # a guess that scores 1 splits nothing
    candidates, top = candidates_of(work, node), top_of(work, node)
    large, member, count = node.size >= IN_BLOCKS, new_stamp(work), 0
    for guess in list_winners(work, candidates, among):
        work.members[guess], work.unsorted[count] = member, guess
        count += has_bit(among, guess)
        flawless = node.size + count_won(work, guess)
        allowed = -1 if large else flawless - need  # they are then scored in blocks
        repeats = count_repeats(work, candidates, guess, allowed)
        work.scores[guess] = flawless - repeats if repeats <= allowed else 0
    packed = pack_if_sparse(work, among, node.size)
    # Blocks leave wins aside, so the limits allow for a member that wins `top` candidates.
    for block in range(count_blocks(among, packed)):
        lanes = score_block(work, node, top, among, packed, block, need - large * top, below + top)
        while lanes:
            lane = lowest_bit(lanes)
            lanes ^= 1 << lane
            guess = guess_at(packed, block, lane)
            work.scores[guess] = work.lane_counts[0, lane]
            if work.members[guess] == member:
                work.scores[guess] += count_won(work, guess)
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
