"""The least total, by branch and bound.

A search is given `below`, and ends in one of three ways. It finds the exact total, if that is less
than `below`; or it finds a lower bound of `below` or more; or it is stopped, and means nothing.

Guesses are tried in a fixed order and a later one must be strictly better, so the guess chosen
depends neither on the memo nor on other threads.
"""

from guesstree.kernels.compiler.jit import helper, inlined, recursive
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.scan import list_guesses
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    REFUTED,
    SCANNED,
    WON,
    Array,
    Node,
    Workspace,
    stopped,
)
from guesstree.kernels.total.bounds import bound_by_one_ply, save, settle, tighten
from guesstree.kernels.total.screen import screen
from guesstree.kernels.win.search import DEEP, decide, decide_guess

SCREEN_FROM = 60  # candidates
SCREEN_AFTER = 8  # guesses, by when `below` is near its final value
SIFTED = 100  # guesses that a narrowed search looks at, for each that it may try


@recursive
def least_total(work: Workspace, node: Node, below: int) -> int:
    """The total of an assessed node, or its bound. The guess to play is left in `node.best`."""
    # 1. One ply may settle the node. If not, it names the likeliest guess.
    if not _open(work, node, below):
        return node.bound
    first, best = node.best, NO_GUESS
    assert first != NO_GUESS

    # 2. That guess goes first, as its total spares listing most of the others.
    groups, total = split(work, node, first)
    total = guess_total(work, groups, total, below)
    if total < below:
        best, below = first, total

    # 3. The others follow by their scores, until the node's bound is met.
    rivals = _rivals(work, node, first, below, total >= LOST)
    for place, guess in enumerate(rivals):
        if place == SCREEN_AFTER and node.size >= SCREEN_FROM and work.state.width == COMPLETE:
            screen(work, node, rivals[place:], below)
        groups, total = split(work, node, guess)
        if below <= total < LOST or stopped(work):  # no later guess has a better score
            break
        total = guess_total(work, groups, total, below)
        if total < below:
            best, below = guess, total
        if below <= node.bound:  # nothing beats the bound
            break
    return _close(work, node, best, below)


@inlined
def guess_total(work: Workspace, groups: Array, total: int, below: int) -> int:
    """The total or bound of a guess, from the groups and first bound that `split` gave for it."""
    total = tighten(work, groups, total, below)
    for index in range(len(groups) - 1, -1, -1):  # small ones first: they narrow the window
        group = groups[index]
        if total < below and group.stage != EXACT:
            total -= group.bound
            total += least_total(work, group, _window(below, total))
    return min(total, LOST)


@helper
def score_to_beat(node: Node, below: int) -> int:
    """The least score that may total less than `below`. A score of 1 splits nothing."""
    return max(3 * node.size - below + 1, 2)


@helper
def _window(below: int, rest: int) -> int:
    return LOST if below == LOST else below - rest


@helper
def _open(work: Workspace, node: Node, below: int) -> bool:
    """Bound the node by one ply, and say whether it still needs searching."""
    if node.stage < SCANNED and node.bound < below:
        bound_by_one_ply(work, node)
    if node.stage == EXACT or node.bound >= below or stopped(work):
        return False
    work.state.nodes += 1
    enter(work, node)
    return True


@helper
def _rivals(work: Workspace, node: Node, first: int, below: int, first_lost: bool) -> Array:
    """The guesses to try after the `first`, best score first."""
    width, nothing = work.state.width, work.order[node.level, :0]
    if below <= node.bound or (width == 1 and not first_lost):
        return nothing
    verdict = decide(work, node, DEEP) if first_lost else WON
    if verdict == REFUTED:  # every guess loses
        return nothing
    listed = list_guesses(work, node, work.legal[node.level], score_to_beat(node, below))
    rivals = _without(listed, first)
    if width == COMPLETE:
        return rivals
    if first_lost:
        return _winners(work, node, rivals[: SIFTED * width - 1 if verdict == WON else 0], width)
    return rivals[: width - 1]


@helper
def _without(guesses: Array, unwanted: int) -> Array:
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
def _close(work: Workspace, node: Node, best: int, below: int) -> int:
    if best != NO_GUESS or below == LOST:
        settle(node, below, best)
    else:
        node.bound = below
    node.narrowed = work.state.width != COMPLETE
    save(work, node, work.state.width)
    return below
