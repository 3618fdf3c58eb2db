"""Branch and bound on weighted answers, where missing the limit has a price.

A strategy costs each candidate's weight for each guess that it takes, and PENALTY for each unit of
stake that is not won in time. So the least cost loses the least stake first, and then takes the
fewest guesses on average. The penalty is charged at the last allowed guess. Then either play goes
on, or each lost candidate takes one guess more and LOSS_COST: see `Stakes`.

A search ends in the same three ways as that for the least total. A narrowed one gives the costs of
real strategies, but proves nothing.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import heaviest_class
from guesstree.kernels.core.groups import count_colours, make_groups
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.memo import COST, GUESS_BITS, MISSING, identify, recall, remember
from guesstree.kernels.core.workspace import (
    COMPLETE,
    EXACT,
    NO_GUESS,
    NORMAL,
    SIZED,
    Node,
    Workspace,
    candidates_of,
    stopped,
)
from guesstree.kernels.language import helper, inlined, recursive, variable
from guesstree.kernels.weighted.screen import (
    ANY,
    BOUND,
    GUESS,
    NEVER,
    PENALTY,
    PRIORITY,
    SURE,
    loss_cost,
    queue_guesses,
)

FAVOURITES = variable(16)  # the heaviest members, which are tried before any other guess
NONE_SKIPPED, WITHOUT_LOSS = variable(0), variable(PENALTY)
SORTED = 16  # a complete search tries this many guesses by priority, and the rest as they come
BY_MEMO, BY_ONE_PLY, BY_SEARCH = range(3)


@recursive
def least_cost(work: Workspace, node: Node, below: int) -> int:
    """The cost of an assessed node, or its bound. The guess to play is left in `node.best`."""
    if not _needs_search(work, node, below):
        return node.bound

    # 1. A favourite that costs no more than the floor of all other guesses is the best.
    floor = _floor(work, node, FAVOURITES)
    for member in candidates_of(work, node)[:FAVOURITES]:
        aim = min(below, floor + 1)
        cost, late = guess_cost(work, node, work.as_guess[member], aim, BY_SEARCH)
        if cost < aim:
            below, node.best, node.late = cost, work.as_guess[member], late
        if below <= node.bound or stopped(work):
            break

    # 2. Otherwise try each guess whose bound is less than the best cost so far.
    queue, queued, tried = work.queue[node.level], 0, 0
    if below > floor and below > node.bound and not stopped(work):
        queued, least = queue_guesses(work, node, below, max(floor, node.bound))
        node.bound = max(node.bound, least)
    while queued and below > node.bound and not stopped(work):
        queued = _choose_next(work, queue[:queued], below, tried) - 1
        if queued < 0:
            break
        tried += 1
        if queue[queued, BOUND] < below:
            cost, late = guess_cost(work, node, queue[queued, GUESS], below, BY_SEARCH)
            if cost < below:
                below, node.best, node.late = cost, queue[queued, GUESS], late

    # 3. Where the best guess may lose, a sure win comes first, even if it costs more.
    if work.state.at_stake == ANY and node.late:
        best, late = node.best, node.late
        node.best, node.stage, work.state.at_stake = NO_GUESS, SIZED, SURE
        assess_cost(work, node)
        if least_cost(work, node, WITHOUT_LOSS) < PENALTY:
            below, best, late = node.bound, node.best, node.late
        node.best, node.late, work.state.at_stake = best, late, ANY
    return _save_result(work, node, below)


@inlined
def guess_cost(
    work: Workspace, node: Node, guess: int, below: int, last_step: int
) -> tuple[int, int]:
    """The cost or bound of one guess, and the weight that it leaves late.

    All groups are bounded by each step, up to `last_step`, before any is by the next.
    """
    groups, cost, late = _split(work, node, guess)
    for step in range(last_step + 1):
        for group in groups:
            if cost >= below or group.stage == EXACT:
                continue
            cost -= group.bound
            if step == BY_MEMO:
                assess_cost(work, group)
            elif step == BY_SEARCH or work.state.width == COMPLETE:
                aim = (
                    below - cost
                    if step == BY_SEARCH
                    else min(below - cost, _one_ply_aim(work, group))
                )
                least_cost(work, group, aim)
            cost += group.bound
    for group in groups:
        late += group.late
    return cost, late


@helper
def assess_cost(work: Workspace, node: Node) -> None:
    """Give a new node its bound: the floor, or what the memo knows."""
    _count_work(work, node)
    identify(work, node)
    cost, note = recall(work, node, _question(work))
    node.bound = _floor(work, node, NONE_SKIPPED) if cost == MISSING else cost
    if note:  # only an exact cost is stored with a guess
        node.best, node.late = (note & (1 << GUESS_BITS) - 1) - 1, note >> GUESS_BITS
        node.stage = EXACT


@helper
def _question(work: Workspace) -> int:
    return COST + (work.state.at_stake << 32) + work.state.width


@helper
def _count_work(work: Workspace, node: Node) -> None:
    work.state.work += 400 + 30 * node.size


@helper
def _needs_search(work: Workspace, node: Node, below: int) -> bool:
    """Whether the node still needs searching."""
    if node.level + 1 >= len(work.queue):  # too deep for the workspace, so stop
        work.state.work_limit = -1
    if node.stage == EXACT or node.bound >= below or stopped(work):
        return False
    _count_work(work, node)
    work.state.nodes += 1
    enter(work, node)
    return True


@helper
def _save_result(work: Workspace, node: Node, below: int) -> int:
    if node.best == NO_GUESS:
        node.bound = max(node.bound, below)
    else:
        node.bound, node.stage = below, EXACT
    remember(work, node, _question(work), node.bound, node.late << GUESS_BITS | node.best + 1)
    return node.bound


@helper
def _one_ply_aim(work: Workspace, node: Node) -> int:
    """An aim so low that a search for it only bounds each guess, and tries hardly any."""
    weight = 0
    for member in candidates_of(work, node):
        weight += work.weights[member]
    return max(node.bound, 2 * weight) + 1


@helper
def _split(work: Workspace, node: Node, guess: int) -> tuple[Array, int, int]:
    """The groups as nodes, a bound on the guess's cost, and the weight that it makes late."""
    work.state.work += 300 + 22 * node.size
    shown, count, cost, late = count_colours(work, node, guess), 0, 0, 0
    for index, member in enumerate(candidates_of(work, node)):
        cost += work.weights[member]
        if node.left == 1 and work.codes[index] != work.green:
            cost += PENALTY * work.stakes[work.state.at_stake, member]
            late += work.weights[member]
    over = node.left == 1 and loss_cost(work) > 0
    if over:
        cost += (1 + loss_cost(work)) * late
    for code in shown:
        if over or code == work.green:
            work.sizes[code] = 0
        else:
            shown[count] = code
            count += 1
    groups = make_groups(work, node, guess, shown[:count])
    for group in groups:
        group.bound = _floor(work, group, NONE_SKIPPED)
        if group.size <= (1 if group.left == 1 else 2):  # playing the heavier meets the floor
            group.stage = EXACT
        cost += group.bound
    return groups, cost, late


@helper
def _floor(work: Workspace, node: Node, skipped: int) -> int:
    """A bound for any guess but the first `skipped` members: what it does not win takes two."""
    stakes = work.stakes[work.state.at_stake]
    weight = stake = top_weight = top_stake = 0
    for place, member in enumerate(candidates_of(work, node)):
        weight += work.weights[member]
        stake += stakes[member]
        if place >= skipped:
            top_weight = max(top_weight, work.weights[member])
            top_stake = max(top_stake, stakes[member])
    if work.commutative:  # a mate of a skipped member wins it too
        top_weight = heaviest_class(work, candidates_of(work, node), work.weights)
        top_stake = heaviest_class(work, candidates_of(work, node), stakes)
    lost = PENALTY * (stake - top_stake) + loss_cost(work) * (weight - top_weight)
    return 2 * weight - top_weight + (lost if node.left == 1 else 0)


@helper
def _choose_next(work: Workspace, queue: Array, below: int, tried: int) -> int:
    """Leave the guess to try next at the end of the queue, and return the queue's new length."""
    if work.state.width == COMPLETE:
        return _move_best_to_end(work, queue, below) if tried < SORTED else len(queue)
    return _move_best_to_end(work, queue, below) if tried < work.state.width else 0


@helper
def _move_best_to_end(work: Workspace, queue: Array, below: int) -> int:
    """Drop the guesses that cannot beat `below`, and move the most promising to the end.

    A narrowed search also drops its twins: those of equal priority, which nearly always split
    alike. Returns how many stay.
    """
    drop_twins = work.state.width != COMPLETE and work.mode == NORMAL
    first, kept = (NEVER, below, NO_GUESS), 0
    for place in range(len(queue)):
        if queue[place, BOUND] < below and queue[place, PRIORITY] < first[0]:
            first = queue[place, PRIORITY], queue[place, BOUND], queue[place, GUESS]
    for place in range(len(queue)):
        twin = drop_twins and queue[place, PRIORITY] == first[0]
        if queue[place, BOUND] < below and queue[place, GUESS] != first[2] and not twin:
            for column in range(3):
                queue[kept, column] = queue[place, column]
            kept += 1
    work.state.work += 10 * len(queue)
    if first[2] == NO_GUESS:
        return 0
    queue[kept, PRIORITY], queue[kept, BOUND], queue[kept, GUESS] = first
    return kept + 1
