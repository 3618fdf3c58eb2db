"""The witnesses that a thread has learned, called *cores* here, though they need not be minimal.

A lost set refutes any superset that has no more guesses left and no other legal guesses: a
strategy for the superset would win the set too.

Each core is in the chain of one of its words, so only a node with that word has to look at it.
Place 0 ends each chain. A core's *scope* is its legal guesses. That takes far more room than its
words, so cores share their scopes. In normal mode there is only one, of no bits.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.memo import hash_bits, mix
from guesstree.kernels.core.workspace import (
    DEEPEST,
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    stopped,
)
from guesstree.kernels.language import helper
from guesstree.kernels.win.verdicts import witness_of

LARGEST = 400  # words; a larger set hardly ever recurs


@helper
def learn(work: Workspace, node: Node) -> None:
    """Keep the witness of the node just refuted. When there is no room, forget all the others."""
    witness, state = witness_of(work), work.state
    if len(witness) > LARGEST or stopped(work):
        return
    assert len(witness) > node.left  # fewer words could be guessed one by one
    lacks_words = state.core_words_used + LARGEST > len(work.core_words)
    lacks_scopes = state.scopes_used == len(work.scopes)
    if lacks_words or lacks_scopes or state.cores_used + 1 == len(work.cores):
        work.first_core[:, :] = 0
        state.cores_used = state.core_words_used = state.scopes_used = 0
    state.cores_used += 1
    core = work.cores[state.cores_used]
    core.start, core.size, core.scope = state.core_words_used, len(witness), _scope_of(work, node)
    first = work.first_core[min(node.left, DEEPEST)]
    core.next, first[witness[0]] = first[witness[0]], state.cores_used
    for answer in witness:
        work.core_words[state.core_words_used] = answer
        state.core_words_used += 1


@helper
def _scope_of(work: Workspace, node: Node) -> int:
    """The place of the node's legal guesses in `scopes`. They are added, unless they are found."""
    legal, state = work.legal[node.level, : work.scopes.shape[1]], work.state
    slot = mix(hash_bits(legal, work.block_keys[0])) % len(work.scope_by_hash)
    scope = work.scope_by_hash[slot]
    known = work.scopes[scope]
    if scope < state.scopes_used and _is_within(legal, known) and _is_within(known, legal):
        return scope
    scope = work.scope_by_hash[slot] = state.scopes_used
    state.scopes_used += 1
    for block, bits in enumerate(legal):
        work.scopes[scope, block] = bits
    return scope


@helper
def cores_within(work: Workspace, node: Node, left: int, most: int) -> Array:
    """Up to `most` subsets of the node that are lost with its legal guesses and `left` to go."""
    candidates, stamp, count = candidates_of(work, node), new_stamp(work), 0
    for answer in candidates:
        work.present[answer] = stamp
    for first in work.first_core[left : left + 2]:  # those lost with far more hardly ever apply
        for answer in candidates:
            index, first[answer] = first[answer], 0
            while index:
                core, word = work.cores[index], _absent_word(work, index, stamp, answer)
                if word == answer and count < most and _is_in_scope(work, node, core.scope, stamp):
                    work.cores_found[count] = index
                    count += 1
                # The next nodes will probably lack that word too, and so never meet this core.
                following, core.next, first[word] = core.next, first[word], index
                index = following
    return work.cores_found[:count]


@helper
def words_of_core(work: Workspace, index: int) -> Array:
    core = work.cores[index]
    return work.core_words[core.start : core.start + core.size]


@helper
def _absent_word(work: Workspace, index: int, stamp: int, otherwise: int) -> int:
    work.state.work += 20
    for answer in words_of_core(work, index):
        if work.present[answer] != stamp:
            return answer
    return otherwise


@helper
def _is_in_scope(work: Workspace, node: Node, scope: int, stamp: int) -> bool:
    """Whether all the node's legal guesses are in the scope. The answer is kept under the stamp."""
    if abs(work.scope_stamps[scope]) != stamp:
        within = _is_within(work.legal[node.level, : work.scopes.shape[1]], work.scopes[scope])
        work.scope_stamps[scope] = stamp if within else -stamp
    return work.scope_stamps[scope] > 0


@helper
def _is_within(some: Array, others: Array) -> bool:
    block = 0
    while block < len(some) and not some[block] & ~others[block]:
        block += 1
    return block == len(some)
