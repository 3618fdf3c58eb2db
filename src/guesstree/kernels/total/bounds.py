"""Lower bounds on a node's total, in rising order of cost: its members, the memo, one ply.

*One ply* looks one guess ahead: it scores every legal guess, and takes the bound of the best.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import TOTAL, identify, load_bound, save_bound
from guesstree.kernels.core.scan import best_guess, best_member, complete_splitter, list_guesses
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    SCANNED,
    SCREENED,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper

FEW = 14  # candidates; in larger sets a member hardly ever splits nearly all the rest


@helper
def assess(work: Workspace, node: Node) -> None:
    """Raise a new node's bound by cheap means. A second call could raise it too far.

    The bound from its size is met only by a *flawless* member, which wins the most and leaves no
    repeat. So 4 candidates total 7 if one of them tells the others apart, and otherwise at least 8.
    """
    if node.bound == node.size and node.left > 0:  # one guess wins them all
        settle(node, node.size, work.as_guess[candidates_of(work, node)[0]])
    elif node.left < 2:
        settle(node, LOST, NO_GUESS)
    elif node.size <= FEW:
        member, score = best_member(work, node, min(node.left - 2, 1))  # a repeat needs 3 guesses
        node.bound += 3 * node.size - score > node.bound  # only a flawless member meets the bound
        if 3 * node.size - score == node.bound:  # with one repeat at most, its bound is its total
            settle(node, node.bound, member)
    if node.stage != EXACT:
        identify(work, node)
        load_bound(work, node, TOTAL)
        node.bound = max(node.bound, 3 * node.size - node.score)  # no guess scores more in a subset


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
        # A batch found the best score, so only its guess is sought. With mates it may be too high.
        if node.stage == SCREENED and not work.commutative:
            score = max(score, node.score - 1)
        guess, score = best_guess(work, node, member, score)
    if guess == NO_GUESS:
        settle(node, LOST, guess)
    elif node.left == 2 or score >= node.size + top_of(work, node) - 1:
        # With one repeat at most, the best guess's bound is its total.
        settle(node, 3 * node.size - score, guess)
    else:
        node.bound, node.score = max(node.bound, 3 * node.size - score), score
        node.best, node.stage = guess, SCANNED
        _bound_by_capacity(work, node)
    save_bound(work, node, TOTAL, COMPLETE)


@helper
def _bound_by_capacity(work: Workspace, node: Node) -> None:
    """If no guess leaves more than b groups, at most b^k candidates are won with guess k + 1.

    That holds all the way down, since a guess leaves a subset no more groups than the whole. With
    b = 2, three guesses win at most 1 + 2 + 4 candidates, so 8 are lost.
    """
    # A member's win counts twice in its score, and is no branch. Other guesses are looked at below.
    branches = max(node.score - 2, 1)
    if node.size <= 1 + branches + branches * branches or top_of(work, node) > 1:
        return
    for guess in list_guesses(work, node, work.legal[node.level], LOST):
        if not _is_member(work, node, guess):
            branches = max(branches, work.scores[guess])
    total, waiting, won = 0, node.size, 1
    for _ in range(node.left):
        total, waiting, won = total + waiting, max(waiting - won, 0), min(won * branches, node.size)
    if waiting:
        settle(node, LOST, NO_GUESS)
    node.bound = max(node.bound, total)


@helper
def _is_member(work: Workspace, node: Node, guess: int) -> bool:
    """After `list_guesses`, which gave all members the stamp that the first candidate has."""
    return work.members[guess] == work.members[work.as_guess[candidates_of(work, node)[0]]]


@helper
def tighten(work: Workspace, groups: Array, total: int, below: int) -> int:
    """Raise new groups' bounds, and `total` with them, in passes until it reaches `below`."""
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
