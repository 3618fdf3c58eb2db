"""The least total, by branch and bound.

A search is given `below`. It finds the exact total if that is less than `below`, and otherwise
only a lower bound of `below` or more. Guesses are tried in a fixed order and a later one must be
strictly better, so the guess chosen depends neither on the memo nor on other threads.
"""

from guesstree.kernels.compiler.jit import helper, recursive
from guesstree.kernels.core.groups import split
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.scan import list_guesses
from guesstree.kernels.core.workspace import (
    EXACT,
    LOST,
    NO_GUESS,
    NODES,
    REFUTED,
    SCANNED,
    WIDTH,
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
def search(work: Workspace, node: Node, only: int, below: int) -> int:
    """Search an assessed node, or `only` one guess in it. Return the total or its bound."""
    if only == NO_GUESS and not _open(work, node, below):
        return node.bound
    best, tried = NO_GUESS, 0
    guesses = work.order[node.level, :1]
    guesses[0] = node.best if only == NO_GUESS else only
    while tried < len(guesses) and not stopped(work):
        guess = guesses[tried]
        groups, total = split(work, node, guess)
        if below <= total < LOST and only == NO_GUESS:  # no later guess has a better score
            break
        total = tighten(work, groups, total, below)
        for index in range(len(groups) - 1, -1, -1):  # small ones first: they narrow the window
            group = groups[index]
            if total < below and group.stage != EXACT:
                total -= group.bound
                total += search(work, group, NO_GUESS, _window(below, total))
        if only != NO_GUESS:
            return min(total, LOST)
        if total < below:
            best, below = guess, total
        if below <= node.bound:
            break
        if tried == 0:
            guesses = _plan(work, node, below, total >= LOST)
        elif tried == SCREEN_AFTER and node.size >= SCREEN_FROM and not work.state[WIDTH]:
            screen(work, node, guesses[tried + 1 :], below)
        tried += 1
    return _close(work, node, best, below)


@helper
def _window(below: int, rest: int) -> int:
    return LOST if below == LOST else below - rest


@helper
def _open(work: Workspace, node: Node, below: int) -> bool:
    """Bound the node by one ply, and say whether it still needs searching."""
    if node.stage < SCANNED and node.bound < below:
        bound_by_one_ply(work, node)
    if node.stage == EXACT or node.bound >= below:
        return False
    work.state[NODES] += 1
    enter(work, node)
    return True


@helper
def _plan(work: Workspace, node: Node, below: int, lost: bool) -> Array:
    """All the guesses to try, once the first has been. That one may have `lost`."""
    width = work.state[WIDTH]
    verdict = decide(work, node, DEEP) if lost else WON
    if verdict == REFUTED or (width == 1 and not lost):  # refuted: every guess loses
        return work.order[node.level, :0]
    # A score must beat `below`, and a guess must split the candidates.
    guesses = list_guesses(work, node, work.legal[node.level], max(3 * node.size - below + 1, 2))
    if width and lost:
        return _winners(work, node, guesses[: SIFTED * width if verdict == WON else 0], width)
    return guesses[:width] if width else guesses


@helper
def _winners(work: Workspace, node: Node, guesses: Array, width: int) -> Array:
    """Spend a narrowed search's width only on guesses that win in time. Keeps the first place."""
    count = 1
    for guess in guesses[1:]:
        if count <= width and decide_guess(work, node, guess) == WON:
            guesses[count] = guess
            count += 1
    if count == 1 and len(guesses) > 1:
        guesses[count] = node.winner
        count += 1
    return guesses[:count]


@helper
def _close(work: Workspace, node: Node, best: int, below: int) -> int:
    if best != NO_GUESS or below == LOST:
        settle(node, below, best)
    else:
        node.bound = below
    save(work, node, work.state[WIDTH])
    return below
