"""How far a bound will probably rise before it is exact: its *slack*.

This is a rule of thumb. It chooses what is proved first, and never enters a bound.
"""

import math

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import COMPLETE, EXACT, LOST, Node, Workspace
from guesstree.kernels.language import helper

SOLVE_SMALL, RAISE_LARGE, SHARE, SOLVE_ALL = range(4)  # the steps of a guess's search
CHEAP_RISE = 0.28  # the first step above one ply, as a share of the group's best score
LARGE = 40  # candidates, from which a group's bound is raised in steps
MOST_SHARED = 0.9  # of the groups' slack; for more, they are solved anyway
FAR = 0.6  # of the slack, from which a lost group is sooner found than such a rise proved


@helper
def slack_of(node: Node) -> float:
    """Over one ply, n candidates with a best score of s take about 0.3 n ln(n / 1.3 s) more."""
    if node.stage == EXACT:
        return 0.0
    usual = 0.21 * node.size * math.log2(node.size / (1.3 * node.score))
    return max(3 * node.size - node.score + usual - node.bound, 1.0)


@helper
def slack_of_all(groups: Array) -> float:
    slack = 0.0
    for group in groups:
        slack += slack_of(group)
    return slack


@helper
def aim_for(work: Workspace, group: Node, step: int, below: int, total: int, slack: float) -> int:
    """How far to raise a group's bound in this step, if it and those after it have this `slack`.

    A rise is the dearer the more of the slack it takes up, so each large group gives a like share.
    """
    if below == LOST:
        return LOST
    rise = below - total
    if step != SOLVE_ALL and group.size >= LARGE and work.state.width == COMPLETE:
        if step != SHARE:
            cheap = 3 * group.size - group.score + int(CHEAP_RISE * group.score) - group.bound
            rise = min(cheap, rise) if step == RAISE_LARGE else 0
        elif rise <= MOST_SHARED * slack:
            rise = min(int(0.5 + rise * slack_of(group) / slack), rise)
    return group.bound + rise


@helper
def is_far(rise: int, slack: float) -> bool:
    return rise > FAR * slack
