"""The least cost, where a lost answer has a price and is still played out: see bounds.py.

It is a branch and bound like that for the least total, and ends in the same three ways. That
search settles a node in which nothing more can be lost. Where many guesses are left, it also bounds
one term of the cost, and the search for the fewest losses the other.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.counts import count_repeats
from guesstree.kernels.core.groups import least_possible
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import PRICED, save_bound
from guesstree.kernels.core.scan import list_guesses, worth_trying
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    LOST,
    NO_GUESS,
    SCANNED,
    SIZED,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper, inlined, recursive
from guesstree.kernels.losses.search import assess_lost, least_lost
from guesstree.kernels.priced.bounds import scan_groups, scan_priced, screen_priced, split_priced
from guesstree.kernels.total.bounds import assess
from guesstree.kernels.total.search import least_total

ROOMY = 4  # guesses left, from which the limit so seldom binds that each term is searched by itself
ENDLESS = 200  # guesses that stand for no limit, as in the engine
SCREEN_FROM = 25  # candidates
SCREEN_AFTER = 4  # guesses, by when `below` is near its final value
LARGE = 25  # candidates, from which a group's bound is raised in steps
CHEAP_RISE = 0.28  # the first step above one ply, in guesses, as a share of the group's best score
SOLVE_SMALL, RAISE_LARGE, SOLVE_ALL = range(3)


@recursive
def least_priced(work: Workspace, node: Node, below: int) -> int:
    """The cost of an assessed node, or its bound. The guess to play is left in `node.best`."""
    if not _needs_search(work, node, below):
        return node.bound

    # 1. The likeliest guess goes first, as its cost says how much the others must score.
    first, best = node.best, NO_GUESS
    cost = guess_priced(work, node, first, below)
    if cost < below:
        best, below = first, cost

    # 2. The others are tried by their scores, until the node's bound is met.
    guesses, tried = _rivals(work, node, below), 0
    while len(guesses) and below > node.bound and not stopped(work):
        guess, guesses, tried = guesses[0], guesses[1:], tried + 1
        cost = below if guess == first else guess_priced(work, node, guess, below)
        if cost < below:
            best, below = guess, cost
        if tried == SCREEN_AFTER and node.size >= SCREEN_FROM and work.state.width == COMPLETE:
            guesses = screen_priced(work, node, guesses, below)
    node.bound, node.narrowed = below, work.state.width != COMPLETE
    if best != NO_GUESS:
        node.best, node.stage = best, EXACT
    save_bound(work, node, PRICED, work.state.width)
    return below


@inlined
def guess_priced(work: Workspace, node: Node, guess: int, below: int) -> int:
    """The cost or bound of a guess.

    Small groups and small rises come first, as for totals. What is then missing is asked of the
    largest group, whose losses one ply underrates the most.
    """
    groups, cost = split_priced(work, node, guess)
    cost = scan_groups(work, groups, cost, below)
    for step in range(SOLVE_SMALL, SOLVE_ALL + 1):
        for index in range(len(groups)):
            group = groups[index if step == SOLVE_ALL else len(groups) - 1 - index]
            if cost < below and group.stage != EXACT:
                cost -= group.bound
                least_priced(work, group, _aim(work, group, step, below - cost))
                cost += group.bound
    return cost


@helper
def _aim(work: Workspace, group: Node, step: int, room: int) -> int:
    """How far to raise a group's bound in this step, if reaching `room` refutes the guess."""
    if step == SOLVE_ALL or group.size < LARGE or work.state.width != COMPLETE:
        return room
    rise = 0 if step == SOLVE_SMALL else int(CHEAP_RISE * group.score)
    return min(room, work.guess_price * (3 * group.size - group.score + rise))


@helper
def _needs_search(work: Workspace, node: Node, below: int) -> bool:
    """Bound the node without trying its guesses, and say whether it still needs searching."""
    if node.stage == EXACT or node.bound >= below or stopped(work):
        return False
    if node.left == 0 or node.left >= node.size:  # nothing more can be lost
        node.stage = EXACT if _bound_by_total(work, node, below) else node.stage
        return False
    if node.stage < SCANNED:
        scan_priced(work, node)
    if node.left >= ROOMY and node.bound < below and work.state.width == COMPLETE:
        _bound_by_total(work, node, below)
    enter(work, node)
    work.state.nodes += 1
    return node.bound < below and not stopped(work)


@helper
def _bound_by_total(work: Workspace, node: Node, below: int) -> bool:
    """Raise the bound by the least total with no limit. If that is exact, note its guess."""
    aim = min(-(-below // work.guess_price), LOST)
    twin = _without_limit(work, node)
    total = least_total(work, twin, aim)
    node.bound = max(node.bound, work.guess_price * total)
    if total < aim:
        node.best = twin.best
    return total < aim


@helper
def _rivals(work: Workspace, node: Node, below: int) -> Array:
    """The guesses whose totals leave room for the answers that any guess loses."""
    width = work.state.width
    if below <= node.bound or width == 1 or stopped(work):
        return work.order[node.level, :0]
    lost = _fewest_lost(work, node, below)
    room = -((work.loss_price * lost - below) // work.guess_price)
    enter(work, node)
    guesses = list_guesses(work, node, worth_trying(work, node), min(room, LOST))
    return guesses if width == COMPLETE else guesses[:width]


@helper
def _fewest_lost(work: Workspace, node: Node, below: int) -> int:
    """A bound on the answers lost. With many guesses left it raises the node's bound too."""
    top = top_of(work, node)
    if node.left == 1:
        return node.size - top
    if node.left == 2:  # `node.best` makes the most groups
        return count_repeats(work, candidates_of(work, node), node.best, node.size)
    if node.left < ROOMY or work.state.width != COMPLETE or work.loss_price == 0:
        return 0
    spent = work.guess_price * _without_limit(work, node).bound
    twin = _twin(work, node, node.left)
    assess_lost(work, twin)
    lost = least_lost(work, twin, -((spent - below) // work.loss_price))
    node.bound = max(node.bound, spent + work.loss_price * lost)
    return lost


@helper
def _without_limit(work: Workspace, node: Node) -> Node:
    """The position, assessed for its total."""
    twin = _twin(work, node, min(node.size, ENDLESS))
    twin.bound = least_possible(work, twin)
    assess(work, twin)
    return twin


@helper
def _twin(work: Workspace, node: Node, left: int) -> Node:
    """The same position for another search, of which only the size and best score are known."""
    work.twins[node.level] = node
    twin = work.twins[node.level]
    twin.left, twin.stage, twin.best, twin.narrowed = left, SIZED, NO_GUESS, False
    return twin
