"""Verdicts that need no search, and the witness that comes with each refutation.

A witness is a subset of a refuted node that is lost by itself. The smaller it is, the more other
guesses and positions it refutes.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.memo import MISSING, WIN, identify, recall, remember
from guesstree.kernels.core.scan import best_member
from guesstree.kernels.core.workspace import (
    COMPLETE,
    GAVE_UP,
    NO_GUESS,
    OPEN,
    REFUTED,
    WON,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper

FEW = 16  # candidates; in larger sets a member hardly ever splits nearly all the rest


@helper
def judge(work: Workspace, node: Node) -> int:
    """The verdict from the node's size, its members or the memo; else OPEN."""
    top = top_of(work, node)
    if node.size <= node.left or (node.size == top and node.left > 0):  # guess them one by one
        node.winner = work.as_guess[candidates_of(work, node)[0]]
        return WON
    if node.left < 2:  # one word more than the last guess can win is a witness
        return refute(work, candidates_of(work, node)[: node.left * top + 1])
    if node.size <= FEW:
        # A member with left - 2 repeats at most leaves groups small enough to guess one by one.
        node.winner = best_member(work, node, node.left - 2)[0]
        if node.winner != NO_GUESS:
            return WON
    identify(work, node)
    verdict, note = recall(work, node, WIN)
    if verdict == MISSING and work.state.width != COMPLETE:
        verdict, note = recall(work, node, WIN + work.state.width)
    node.winner = note - 1
    if verdict == REFUTED:
        return refute(work, candidates_of(work, node))
    return OPEN if verdict == MISSING else verdict


@helper
def conclude(work: Workspace, node: Node, verdict: int, winner: int) -> int:
    """Store a verdict. A win or a refutation holds at any width; giving up, only at this one."""
    if stopped(work):
        return GAVE_UP
    assert verdict != GAVE_UP or work.state.width != COMPLETE
    node.winner, width = winner, work.state.width if verdict == GAVE_UP else COMPLETE
    remember(work, node, WIN + width, verdict, winner + 1)
    return verdict


@helper
def refute(work: Workspace, lost: Array) -> int:
    """Make these words the witness."""
    for index, answer in enumerate(lost):
        work.witness[index] = answer
    work.state.witness_size = len(lost)
    return REFUTED


@helper
def witness_of(work: Workspace) -> Array:
    return work.witness[: work.state.witness_size]
