"""Lower bounds on a node's total, in rising order of cost: its members, the memo, one ply."""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import MISSING, TOTAL, identify, recall, remember
from guesstree.kernels.core.scan import best_guess, best_member, complete_splitter
from guesstree.kernels.core.workspace import (
    EXACT,
    LOST,
    NO_GUESS,
    SCANNED,
    SCREENED,
    WIDTH,
    Array,
    Node,
    Workspace,
    stopped,
)

FEW = 14  # candidates; in larger sets a member hardly ever splits nearly all the rest


@helper
def assess(work: Workspace, node: Node) -> None:
    """Raise a new node's bound by cheap means."""
    if node.left < 2:
        settle(node, LOST, NO_GUESS)
    elif node.size <= FEW:
        member, score = best_member(work, node, node.size)
        if score > node.size or (score == node.size and node.left > 2):
            settle(node, 3 * node.size - score, member)  # it leaves one pair at most
        else:
            node.bound = 2 * node.size  # 2n - 1 needs a member that splits all the rest
    if node.stage != EXACT:
        identify(work, node)
        refresh(work, node)


@helper
def refresh(work: Workspace, node: Node) -> None:
    """Take what the memo knows. A narrowed search may use proofs, but never the reverse."""
    data = recall(work, node, TOTAL + work.state[WIDTH])
    if data == MISSING and work.state[WIDTH]:
        data = recall(work, node, TOTAL)
    if data != MISSING:
        node.bound = max(node.bound, data >> 32)
        node.best, node.stage = (data >> 2 & (1 << 30) - 1) - 1, data & 3


@helper
def save(work: Workspace, node: Node, width: int) -> None:
    if not stopped(work):
        remember(work, node, TOTAL + width, node.bound << 32 | node.best + 1 << 2 | node.stage)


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
        member, score = best_member(work, node, 0)
        guess, score = best_guess(work, node, member, score)
    if guess == NO_GUESS:
        settle(node, LOST, guess)
    elif score >= node.size:  # it leaves one pair at most
        settle(node, 3 * node.size - score, guess)
    else:
        node.bound, node.best, node.stage = max(node.bound, 3 * node.size - score), guess, SCANNED
    save(work, node, 0)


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
