"""Screening many guesses at once: the large groups of all of them get their one ply in batches.

Each round pools only as many of a guess's groups as will probably refute it. That estimate decides
what is scored, and never enters a bound. If it falls short, the next round pools more.
"""

from guesstree.kernels.batches.pool import (
    enlist,
    has_room,
    in_table_order,
    score_pool,
    unrefuted,
    usual_score,
)
from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.memo import TOTAL, save_bound
from guesstree.kernels.core.workspace import (
    COMPLETE,
    SCREENED,
    SIZED,
    Node,
    Workspace,
    stopped,
)
from guesstree.kernels.language import helper
from guesstree.kernels.total.bounds import assess, assess_all

ROUNDS = 4
HOPE = 0.95  # the share of the usual rise in a bound that is counted on
EASY_SHARE = 0.5  # of the groups, whose bounds usually rise by one without a scan
SMALLEST = 15  # candidates; a smaller group is scanned sooner than it is pooled


@helper
def screen(work: Workspace, node: Node, guesses: Array, below: int) -> Array:
    """Raise these guesses' `guess_bounds` towards `below`. Their groups' bounds go to the memo.

    Returns the guesses that have not reached it, in order, in the same array.
    """
    for _ in range(ROUNDS):
        scored = 0
        for guess in in_table_order(work, guesses):
            if not has_room(work, node):
                scored += _flush(work)
            work.guess_bounds[guess] = (
                0 if stopped(work) else _enlist_groups(work, node, guess, below)
            )
        scored += _flush(work)
        guesses = unrefuted(work, guesses, below)
        if not scored:
            break
    return guesses


@helper
def _enlist_groups(work: Workspace, node: Node, guess: int, below: int) -> int:
    """Pool as many of a guess's groups as seem enough to refute it. Returns its bound so far."""
    groups, total = split(work, node, guess)
    nearly_refuted = below - total <= EASY_SHARE * len(groups)  # then small groups may be enough
    total, hoped = assess_all(work, groups, total, below if nearly_refuted else 0), 0.0
    for group in groups:
        if total + hoped >= below:
            break
        if not nearly_refuted:
            total -= group.bound
            assess(work, group)
            total += group.bound
        if group.stage == SIZED and group.left > 2 and group.size >= SMALLEST and total < below:
            enlist(work, group)
            hoped += HOPE * (3 * group.size - usual_score(work, group) - group.bound)
    return total


@helper
def _flush(work: Workspace) -> int:
    """Bound the groups in the pool, and say for how many that was worth a batch."""
    scored = 0
    for group in score_pool(work, True):
        if group.stage == SCREENED:
            rise = max(3 * group.size - group.score - group.bound, 0)
            group.bound += rise
            work.guess_bounds[group.played] += rise
            save_bound(work, group, TOTAL, COMPLETE)
            scored += 1
    return scored
