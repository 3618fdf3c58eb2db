"""The least total, by branch and bound.

A search is given `below`, and ends in one of three ways. It finds the exact total, if that is less
than `below`; or it finds a lower bound of `below` or more; or it is stopped, and means nothing.

A guess totals one for each candidate, plus the totals of its groups. Each group starts with a cheap
lower bound, which is raised until it is exact or the sum reaches `below`. A guess that totals less
than `below` becomes the new `below`. So when the guesses run out, none can beat the last such one.

Guesses are tried in a fixed order and a later one must be strictly better, so the guess chosen
depends neither on the memo nor on other threads.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import TOTAL, save_bound
from guesstree.kernels.core.scan import list_guesses, worth_trying
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    REFUTED,
    SCANNED,
    SCREENED,
    WON,
    Node,
    Workspace,
    stopped,
)
from guesstree.kernels.language import helper, inlined, recursive
from guesstree.kernels.total.bounds import bound_by_one_ply, settle, tighten
from guesstree.kernels.total.screen import screen
from guesstree.kernels.win.search import DEEP, decide, decide_guess

SCREEN_FROM = 60  # candidates
SCREEN_AFTER = 8  # guesses, by when `below` is near its final value
LISTED_FROM = 100  # candidates, from which finding the best guess costs as much as listing all
LARGE = 40  # candidates, from which a group's bound is raised in steps
CHEAP_RISE = 0.28  # the first step above one ply, as a share of the group's best score
SOLVE_SMALL, RAISE_LARGE, SOLVE_ALL = range(3)
SIFTED = 100  # guesses that a narrowed search looks at, for each that it may try


@recursive
def least_total(work: Workspace, node: Node, below: int) -> int:
    """The total of an assessed node, or its bound. The guess to play is left in `node.best`."""
    # 1. One ply may settle the node. If not, its best guess goes first. The others are listed only
    # after that, when `below` is lower and fewer of them score enough.
    if not _needs_search(work, node, below):
        return node.bound
    listed, best, tried = node.best == NO_GUESS, NO_GUESS, 0
    guesses = _list_worth_trying(work, node, below) if listed else _only(work, node, node.best)

    # 2. Guesses are tried by their scores, until the node's bound is met.
    while len(guesses) and below > node.bound and not stopped(work):
        guess, guesses, tried = guesses[0], guesses[1:], tried + 1
        groups, total = split(work, node, guess)
        if listed and below <= total < LOST:  # no later guess has a better score
            break
        total = guess_total(work, groups, total, below)
        if total < below:
            best, below = guess, total
        if tried == 1:
            guesses = _rivals(work, node, guess, guesses, listed, below, total >= LOST)
            listed = True
        elif tried == SCREEN_AFTER and node.size >= SCREEN_FROM and work.state.width == COMPLETE:
            guesses = screen(work, node, guesses, below)
    return _save_result(work, node, best, below)


@inlined
def guess_total(work: Workspace, groups: Array, total: int, below: int) -> int:
    """The total or bound of a guess, from the groups and first bound that `split` gave for it.

    Small groups are solved first, as they raise the bound most cheaply. The first rise in a large
    group's bound is cheap too, since few guesses come near it. So each large group is asked for
    that much before any of them is solved.
    """
    total = tighten(work, groups, total, below)
    for step in range(SOLVE_SMALL, SOLVE_ALL + 1):
        for index in range(len(groups) - 1, -1, -1):
            group = groups[index]
            if total < below and group.stage != EXACT:
                total -= group.bound
                least_total(work, group, _aim(work, group, step, below, total))
                total += group.bound
    return min(total, LOST)


@helper
def _aim(work: Workspace, group: Node, step: int, below: int, others: int) -> int:
    """How far to raise a group's bound in this step, when the other groups add up to `others`."""
    if below == LOST:
        return LOST
    if step == SOLVE_ALL or group.size < LARGE or work.state.width != COMPLETE:
        return below - others
    rise = 0 if step == SOLVE_SMALL else int(CHEAP_RISE * group.score)
    return min(below - others, 3 * group.size - group.score + rise)


@helper
def _needs_search(work: Workspace, node: Node, below: int) -> bool:
    """Bound the node by one ply, and say whether it still needs searching."""
    listed_anyway = node.stage == SCREENED and node.size >= LISTED_FROM
    if node.stage < SCANNED and node.bound < below and not listed_anyway:
        bound_by_one_ply(work, node)
    if node.stage == EXACT or node.bound >= below or stopped(work):
        return False
    work.state.nodes += 1
    enter(work, node)
    return True


@helper
def _only(work: Workspace, node: Node, guess: int) -> Array:
    work.order[node.level, 0] = guess
    return work.order[node.level, :1]


@helper
def _list_worth_trying(work: Workspace, node: Node, below: int) -> Array:
    return list_guesses(work, node, worth_trying(work, node), below)


@helper
def _rivals(
    work: Workspace, node: Node, first: int, rest: Array, listed: bool, below: int, first_lost: bool
) -> Array:
    """The guesses to try after the `first`, best score first. They are the `rest`, if `listed`.

    If the first cannot win in time, perhaps none can, and `decide` proves that far sooner.
    """
    width = work.state.width
    if below <= node.bound or (width == 1 and not first_lost):
        return rest[:0]
    verdict = decide(work, node, DEEP) if first_lost else WON
    if verdict == REFUTED:  # every guess loses
        return rest[:0]
    if first_lost or not listed:  # `decide` overwrites order[level], which held the rest
        rest = _without(_list_worth_trying(work, node, below), first)
    if width == COMPLETE:
        return rest
    if first_lost:
        return _winners(work, node, rest[: SIFTED * width - 1 if verdict == WON else 0], width)
    return rest[: width - 1]


@helper
def _without(guesses: Array, unwanted: int) -> Array:
    """The other guesses, in order, in the same array."""
    for place, guess in enumerate(guesses):
        if guess == unwanted:
            for earlier in range(place, 0, -1):
                guesses[earlier] = guesses[earlier - 1]
            return guesses[1:]
    return guesses


@helper
def _winners(work: Workspace, node: Node, guesses: Array, width: int) -> Array:
    """Spend a narrowed search's width only on guesses that win in time."""
    count = 0
    for guess in guesses:
        if count < width and decide_guess(work, node, guess) == WON:
            guesses[count] = guess
            count += 1
    if count == 0 and len(guesses):
        guesses[0], count = node.winner, 1
    return guesses[:count]


@helper
def _save_result(work: Workspace, node: Node, best: int, below: int) -> int:
    """No guess totals less than `below`. That is exact if `best` reaches it, or if it is LOST."""
    if best != NO_GUESS or below == LOST:
        settle(node, below, best)
    else:
        node.bound, node.stage = below, SCANNED
    node.narrowed = work.state.width != COMPLETE
    save_bound(work, node, TOTAL, work.state.width)
    return below
