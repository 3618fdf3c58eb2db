"""Groups that wait to be scored together, sorted so that each batch holds similar words.

A batch costs as much as the union of its groups, so groups that lack the same letters should share
one. A *trait* is a fact about an answer, such as "holds e". A group's members all have it, all
lack it, or differ; groups are sorted by that, the most telling trait first.
"""

import math

from guesstree.kernels.batches.scores import score_batch
from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import as_bits, list_bits
from guesstree.kernels.core.sorting import sort
from guesstree.kernels.core.workspace import (
    BATCH,
    PLACE_BITS,
    SCREENED,
    SIZE_STEPS,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper

PLACE = (1 << PLACE_BITS) - 1  # the bits of a sort key that hold the group's place in the pool
TWIN_BITS = 8  # above those, from its key in the memo, so that equal groups meet
TRAITS = 19  # and two bits for each trait above those
LEAST_BATCH = 300  # groups, in a batch that is ended early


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
    # Each trait's two bits get 0 if no member has it, 1 if some do, and 2 if all do.
    kind = in_all + in_any << TWIN_BITS | group.low & (1 << TWIN_BITS) - 1
    work.pool_order[state.pooled] = kind << PLACE_BITS | state.pooled
    state.pooled += 1


@helper
def score_pool(work: Workspace, count_wins: bool) -> Array:
    """Empty the pool, and return its groups. Those that are SCREENED have their best `score`."""
    pool, order = work.pool[: work.state.pooled], work.pool_order[: work.state.pooled]
    work.state.pooled = work.state.pool_words_used = 0
    sort(order)
    distinct = _without_twins(pool, order, work.pool_distinct)
    while len(distinct) and not stopped(work):
        batch = work.batch[: _batch_size(distinct)]
        for slot in range(len(batch)):
            batch[slot] = distinct[slot] & PLACE
        score_batch(work, batch, count_wins)
        distinct = distinct[len(batch) :]
    for turn in range(1, len(order)):
        twin, first = pool[order[turn] & PLACE], pool[order[turn - 1] & PLACE]
        if _are_twins(twin, first):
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
def in_table_order(work: Workspace, guesses: Array) -> Array:
    """A sorted copy: neighbours in the table share cache lines."""
    return list_bits(as_bits(guesses, work.waiting), work.by_column)


@helper
def unrefuted(work: Workspace, guesses: Array, below: int) -> Array:
    """Keep only the guesses whose `guess_bounds` are less than `below`."""
    kept = 0
    for guess in guesses:
        guesses[kept] = guess
        kept += work.guess_bounds[guess] < below
    return guesses[:kept]


@helper
def _without_twins(pool: Array, order: Array, room: Array) -> Array:
    count = 0
    for key in order:
        if not count or not _are_twins(pool[key & PLACE], pool[room[count - 1] & PLACE]):
            room[count] = key
            count += 1
    return room[:count]


@helper
def _are_twins(one: Node, other: Node) -> bool:
    """Whether they are one position, which two guesses led to."""
    return one.low == other.low and one.high == other.high


@helper
def _batch_size(keys: Array) -> int:
    """End a batch early where that keeps two quite different kinds of groups apart."""
    size = min(len(keys), BATCH)
    for end in range(BATCH - 1, LEAST_BATCH if len(keys) > BATCH else BATCH, -1):
        if (keys[end] ^ keys[end - 1]) >> 2 > keys[size] ^ keys[size - 1]:
            size = end
    return size
