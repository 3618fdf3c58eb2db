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
from guesstree.kernels.total.slack import (
    SHARE,
    SOLVE_ALL,
    SOLVE_SMALL,
    aim_for,
    is_far,
    slack_of,
    slack_of_all,
)
from guesstree.kernels.win.dominance import undominated
from guesstree.kernels.win.search import DEEP, SHALLOW, decide, decide_guess
from guesstree.kernels.win.verdicts import witness_of

SCREEN_FROM = 60  # candidates
SCREEN_AFTER = 4  # guesses, by when `below` is near its final value
LISTED_FROM = 100  # candidates, from which finding the best guess costs as much as listing all
SIFTED, MOST_SIFTED = 100, 600  # guesses that a narrowed search looks at: a width, and in all


@recursive
def least_total(work: Workspace, node: Node, below: int) -> int:
    """The total of an assessed node, or its bound. The guess to play is left in `node.best`."""
    # 1. One ply may settle the node. If not, its best guess goes first. The others are listed only
    # after that, when `below` is lower and fewer of them score enough.
    if not _needs_search(work, node, below):
        return node.bound
    listed, tight, best, tried = node.best == NO_GUESS, False, NO_GUESS, 0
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
            listed, tight = True, total >= LOST and work.state.width == COMPLETE
        elif tried == SCREEN_AFTER and node.size >= SCREEN_FROM and work.state.width == COMPLETE:
            guesses = screen(work, node, guesses, below)
        # Where the best split loses, most others do, and a loss is sooner shown than a far rise.
        if tight and is_far(below - node.bound, slack_of(node)):
            guesses = _from_first_winner(work, node, guesses)
    return _save_result(work, node, best, below)


@inlined
def guess_total(work: Workspace, groups: Array, total: int, below: int) -> int:
    """The total or bound of a guess, from the groups and first bound that `split` gave for it.

    Small groups are solved first, as they raise the bound most cheaply. So does the first rise of
    each large one, since few guesses come near it. They then share the rise that is still needed,
    before any of them is solved.
    """
    total = tighten(work, groups, total, below)
    for step in range(SOLVE_SMALL, SOLVE_ALL + 1):
        slack = slack_of_all(groups) if step == SHARE and total < below else 0.0
        for index in range(len(groups) - 1, -1, -1):
            group = groups[index]
            if total < below and group.stage != EXACT:
                aim = aim_for(work, group, step, below, total, slack)
                slack -= slack_of(group) if step == SHARE else 0.0
                total -= group.bound
                least_total(work, group, aim)
                total += group.bound
    return min(total, LOST)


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

    If the first cannot win in time, perhaps none can. `decide` proves that far sooner, unless
    `below` is near.
    """
    width = work.state.width
    if below <= node.bound or (width == 1 and not first_lost):
        return rest[:0]
    deep = width != COMPLETE or is_far(below - node.bound, slack_of(node))
    verdict = decide(work, node, DEEP if deep else SHALLOW) if first_lost else WON
    if verdict == REFUTED:  # every guess loses
        return rest[:0]
    if first_lost or not listed:  # `decide` overwrites order[level], which held the rest
        rest = _without(_list_worth_trying(work, node, below), first)
    if width == COMPLETE:
        return rest
    if first_lost:
        sifted = min(SIFTED * width, MOST_SIFTED) - 1 if verdict == WON else 0
        return _winners(work, node, rest[:sifted], width)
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
def is_hopeless(work: Workspace, node: Node, guess: int, below: int) -> bool:
    """A guess with a lost group has no total. That is asked only if `below` is far off."""
    groups, total = split(work, node, guess)
    total = tighten(work, groups, total, below)
    far = is_far(below - total, slack_of_all(groups))
    return far and decide_guess(work, node, guess) == REFUTED


@helper
def _from_first_winner(work: Workspace, node: Node, guesses: Array) -> Array:
    """Skip the guesses that do not win in time. Each that loses takes others with it."""
    while len(guesses) and not stopped(work):
        verdict = decide_guess(work, node, guesses[0])
        if verdict == WON:
            break
        guesses = guesses[1:]
        if verdict == REFUTED and node.left > 2:  # then it has a lost group
            guesses = undominated(work, node, witness_of(work), guesses)
    return guesses


@helper
def _winners(work: Workspace, node: Node, guesses: Array, width: int) -> Array:
    """Spend a narrowed search's width only on guesses that win in time."""
    count, rest = 0, guesses
    while count < width:
        rest = _from_first_winner(work, node, rest)
        if not len(rest):
            break
        guesses[count], count, rest = rest[0], count + 1, rest[1:]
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
