"""Groups that wait to be scored together, sorted so that each batch holds similar words.

A batch costs as much as the union of its groups, so groups that lack the same letters should share
one. A *trait* is a fact about an answer, such as "holds e". A group's members all have it, all
lack it, or differ; groups are sorted by that, the most telling trait first.
"""

import math

from guesstree.kernels.batches.scores import BATCH, batch_cost, score_batch
from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.counts import scan_cost
from guesstree.kernels.core.workspace import (
    SCREENED,
    Array,
    Node,
    Workspace,
    candidates_of,
    stopped,
)

PLACE_BITS = 16  # of a sort key, for the group's place in the pool
PLACE = (1 << PLACE_BITS) - 1
TWIN_BITS = 8  # above those, from its key in the memo, so that equal groups meet
SIZE_STEPS = 8  # classes of sizes, for each doubling
TRAITS = 19  # and two bits for each trait above those


@helper
def has_room(work: Workspace, node: Node) -> bool:
    """Whether the pool could take all the groups of one more guess."""
    state = work.state
    has_places = state.pooled + work.nodes.shape[1] <= len(work.pool)
    return has_places and state.pool_words_used + node.size <= len(work.pool_words)


@helper
def enlist(work: Workspace, group: Node) -> None:
    """Copy a group, which must have its key, into the pool."""
    state, in_all, in_any = work.state, -1, 0
    work.pool[state.pooled] = group
    work.pool[state.pooled].start = state.pool_words_used
    for answer in candidates_of(work, group):
        work.pool_words[state.pool_words_used] = answer
        state.pool_words_used += 1
        in_all, in_any = in_all & work.traits[answer], in_any | work.traits[answer]
    kind = in_all + in_any << TWIN_BITS | group.low & (1 << TWIN_BITS) - 1
    work.pool_order[state.pooled] = kind << PLACE_BITS | state.pooled
    state.pooled += 1


@helper
def score_pool(work: Workspace, count_wins: bool) -> Array:
    """Empty the pool, and return its groups, SCREENED with the best `score` of any guess.

    A batch that would cost more than scanning its groups one by one is left as it was.
    """
    pool, order = work.pool[: work.state.pooled], work.pool_order[: work.state.pooled]
    work.state.pooled = work.state.pool_words_used = 0
    _sort(order)
    count, alone = 0, 0.0
    for turn in range(len(order)):
        if not _is_twin(pool, order, turn):
            work.batch[count] = order[turn] & PLACE
            count, alone = count + 1, alone + scan_cost(work, pool[order[turn] & PLACE].size)
        if count == BATCH or (count and turn + 1 == len(order)):
            if batch_cost(work, work.batch[:count]) < alone and not stopped(work):
                score_batch(work, work.batch[:count], count_wins)
            count, alone = 0, 0.0
    for turn in range(len(order)):
        if _is_twin(pool, order, turn):
            twin, first = pool[order[turn] & PLACE], pool[order[turn - 1] & PLACE]
            twin.score, twin.stage = first.score, first.stage
    for group in pool:
        if group.stage == SCREENED:
            work.usual_scores[_size_class(group)] += (group.score - usual_score(work, group)) / 16
    return pool


@helper
def usual_score(work: Workspace, group: Node) -> float:
    """The best score that groups of about this size have had lately."""
    return work.usual_scores[_size_class(group)]


@helper
def _size_class(group: Node) -> int:
    return int(SIZE_STEPS * math.log2(group.size))


@helper
def unrefuted(work: Workspace, guesses: Array, below: int) -> Array:
    """Keep only the guesses whose `guess_bounds` are less than `below`."""
    kept = 0
    for guess in guesses:
        guesses[kept] = guess
        kept += work.guess_bounds[guess] < below
    return guesses[:kept]


@helper
def _is_twin(pool: Array, order: Array, turn: int) -> bool:
    """Whether a group is the same position as the one before it."""
    one, other = pool[order[turn] & PLACE], pool[order[max(turn - 1, 0)] & PLACE]
    return turn > 0 and one.low == other.low and one.high == other.high


@helper
def _sort(keys: Array) -> None:
    """Shell sort, as NumPy's would allocate."""
    gap = len(keys)
    while gap > 1:
        gap = max(gap * 4 // 9, 1)
        for end in range(gap, len(keys)):
            key, place = keys[end], end
            while place >= gap and keys[place - gap] > key:
                keys[place], place = keys[place - gap], place - gap
            keys[place] = key
