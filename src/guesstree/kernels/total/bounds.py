"""Lower bounds on a node's total, in rising order of cost: its members, the memo, one ply.

*One ply* looks one guess ahead: it scores every legal guess, and takes the bound of the best.
"""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import MISSING, TOTAL, identify, recall, remember
from guesstree.kernels.core.scan import best_guess, best_member, complete_splitter
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    SCANNED,
    SCREENED,
    Array,
    Node,
    Workspace,
    candidates_of,
    stopped,
)

FEW = 14  # candidates; in larger sets a member hardly ever splits nearly all the rest


@helper
def assess(work: Workspace, node: Node) -> None:
    """Raise a new node's bound by cheap means."""
    if node.bound == node.size and node.left > 0:  # one guess wins them all
        settle(node, node.size, work.as_guess[candidates_of(work, node)[0]])
    elif node.left < 2:
        settle(node, LOST, NO_GUESS)
    elif node.size <= FEW:
        member, score = best_member(work, node, min(node.left - 2, 1))
        node.bound += 3 * node.size - score > node.bound  # only a flawless member meets the bound
        if 3 * node.size - score == node.bound:  # with one repeat at most, its bound is its total
            settle(node, node.bound, member)
    if node.stage != EXACT:
        identify(work, node)
        refresh(work, node)


@helper
def refresh(work: Workspace, node: Node) -> None:
    """Take what the memo knows. A narrowed search may use proofs, but never the reverse."""
    bound, note = recall(work, node, TOTAL + work.state.width)
    node.narrowed = bound != MISSING and work.state.width != COMPLETE
    if bound == MISSING and work.state.width != COMPLETE:
        bound, note = recall(work, node, TOTAL)
    if bound != MISSING:
        node.bound, node.best, node.stage = max(node.bound, bound), (note >> 2) - 1, note & 3


@helper
def save(work: Workspace, node: Node, width: int) -> None:
    """Store the node's bound as the result of a search of this width.

    One ply and screening store proofs even within a narrowed search. That is sound because they
    take only nodes below the stage SCANNED, which a narrowed result never is.
    """
    assert not node.narrowed or (width != COMPLETE and node.stage >= SCANNED)
    remember(work, node, TOTAL + width, node.bound, node.best + 1 << 2 | node.stage)


@helper
def settle(node: Node, total: int, guess: int) -> None:
    node.bound, node.best, node.stage = total, guess, EXACT


@helper
def bound_by_one_ply(work: Workspace, node: Node) -> None:
    """Raise the bound to that of the best-scoring guess, and note the guess."""
    enter(work, node)
    if node.left == 2:
        guess, score = complete_splitter(work, node)
    else:
        member, score = best_member(work, node, node.size)
        guess, score = best_guess(work, node, member, score)
    if guess == NO_GUESS:
        settle(node, LOST, guess)
    elif node.left == 2 or score >= node.size + top_of(work, node) - 1:  # one repeat at most
        settle(node, 3 * node.size - score, guess)
    else:
        node.bound, node.best, node.stage = max(node.bound, 3 * node.size - score), guess, SCANNED
    save(work, node, COMPLETE)


@helper
def tighten(work: Workspace, groups: Array, total: int, below: int) -> int:
    """Raise the groups' bounds, and `total` with them, in passes until it reaches `below`."""
    total = assess_all(work, groups, total, below)
    for group in groups:
        if total < below and group.stage < SCREENED and not stopped(work):
            total -= group.bound
            bound_by_one_ply(work, group)
            total += group.bound
    return total


@helper
def assess_all(work: Workspace, groups: Array, total: int, below: int) -> int:
    for group in groups:
        if total < below:
            total -= group.bound
            assess(work, group)
            total += group.bound
    return total
