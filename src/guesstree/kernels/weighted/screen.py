"""Lower bounds on the weighted cost of every legal guess, 64 guesses at a time.

Candidates come heaviest first. After a guess, the first member of each group takes at least two
guesses and every later member at least three, but the guess itself takes one. If it is the word of
weight 5, and leaves those of weights 3 and 2 together, it costs at least 5 + 2 * 3 + 3 * 2.

A member's *rank* is the number of earlier members in its group. A guess's *crowding* is the sum of
weight times rank. It helps to order the guesses, and is 0 only if a guess leaves no repeat.
"""

from typing import Any

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import NONE, credit_class, link_mates
from guesstree.kernels.core.counts import count_equal
from guesstree.kernels.core.workspace import LOST, Node, Workspace, candidates_of
from guesstree.kernels.language import helper, variable
from guesstree.kernels.simd import (
    LANES,
    equal,
    lane_bits,
    less,
    load,
    lowest_bit,
    minimum,
    prefetch,
    splat,
    store,
)

WHOLE = 1 << 27  # the most that all weights sum to, so that sums fit in lanes of 32 bits
PENALTY = LOST  # for each unit of stake that is not won in time: more than any total
NEVER = 1 << 62
LOSS_COST = 10  # guesses that a lost game counts for, beyond one more than the limit
PLAY_ON, SURE, ANY = range(3)  # the rows of `stakes`, as in search/exact/weights.py
LAST_RANK = 31  # later members of a group all count as this far down it
RANKS_A_GUESS = 40  # by experience, a member this far down takes about one guess more
PAIRWISE = 255  # up to this many members, comparing vectors beats counting lane by lane
BOUND, PRIORITY, GUESS = range(3)  # the columns of a queue
WEIGHT, STAKE = range(2)  # the rows of `winnings`
NO_FLOOR = variable(-1)
GIVE, TAKE_BACK = variable(1), variable(-1)
TOTALS, CROWDING, LATE, RANKS, LOWEST = range(5)  # the rows of `lane_sums`


@helper
def loss_cost(work: Workspace) -> int:
    """0 if play goes on past the limit."""
    return 0 if work.state.at_stake == PLAY_ON else LOSS_COST


@helper
def list_by_priority(work: Workspace, node: Node, below: int) -> int:
    """List every guess that splits the node in order[level], with its bound and its priority."""
    queue = work.queue[node.level, : queue_guesses(work, node, below, NO_FLOOR)[0]]
    for place in range(len(queue)):
        guess = work.order[node.level, place] = queue[place, GUESS]
        work.guess_bounds[guess], work.priorities[guess] = (
            queue[place, BOUND],
            queue[place, PRIORITY],
        )
    return len(queue)


@helper
def queue_guesses(work: Workspace, node: Node, below: int, floor: int) -> tuple[int, int]:
    """Queue the guesses that may cost less than `below`. Returns their number, and a bound on all.

    A guess that leaves no repeat costs just its bound, so later ones are queued only if they may
    cost less. No guess costs less than `floor`, so one that reaches it ends the scan. With
    NO_FLOOR, neither shortcut is taken.
    """
    weight, stake, staked = _weigh(work, node)
    _credit_winners(work, node, GIVE)
    sums, queue, queued = work.lane_sums, work.queue[node.level], 0
    store(sums, LOWEST, 0, splat(sums, 3 * weight))
    for block, legal in enumerate(work.legal[node.level]):
        first = block * LANES
        lanes = legal and legal & _bound_block(work, node, staked, first, weight, stake, below)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            bound = int(sums[TOTALS, lane]) + PENALTY * int(sums[LATE, lane])
            if bound < below:
                queue[queued, BOUND], queue[queued, GUESS] = bound, first + lane
                queue[queued, PRIORITY] = bound + int(sums[CROWDING, lane]) // RANKS_A_GUESS
                queued += 1
                if sums[CROWDING, lane] == 0 and floor >= 0:  # groups of one cost just their bound
                    below = bound
        if below <= floor:
            store(sums, LOWEST, 0, splat(sums, 0))  # the other blocks were not bounded
            break
    _credit_winners(work, node, TAKE_BACK)
    least = NEVER
    for lowest in sums[LOWEST]:
        least = min(least, int(lowest))
    work.state.work += 12 * queued
    return queued, least


@helper
def _weigh(work: Workspace, node: Node) -> tuple[int, int, Array]:
    """The node's weight and stake, and the candidates that have a stake."""
    stakes = work.stakes[work.state.at_stake]
    weight = stake = count = 0
    for member in candidates_of(work, node):
        work.staked[count] = member
        count += stakes[member] > 0
        weight += work.weights[member]
        stake += stakes[member]
    return weight, stake, work.staked[:count]


@helper
def _credit_winners(work: Workspace, node: Node, sign: int) -> None:
    stakes = work.stakes[work.state.at_stake]
    for member in candidates_of(work, node):
        guess = work.as_guess[member]
        credit_class(work, work.winnings[WEIGHT], guess, sign * work.weights[member])
        credit_class(work, work.winnings[STAKE], guess, sign * stakes[member])


@helper
def _bound_block(
    work: Workspace, node: Node, staked: Array, first: int, weight: int, stake: int, below: int
) -> int:
    """Fill `lane_sums` for 64 guesses, and return the lanes that may cost less than `below`."""
    sums, members = work.lane_sums, candidates_of(work, node)
    later, crowding = _sum_later_members(work, members, work.weights, first)
    total = splat(sums, 2 * weight) + later - load(work.winnings, WEIGHT, first)
    late = splat(sums, 0)  # in stake, as the penalty counts it
    if node.left == 1:  # the last guess wins only itself
        late = splat(sums, stake) - load(work.winnings, STAKE, first)
        if loss_cost(work):
            lost = splat(sums, weight) - load(work.winnings, WEIGHT, first)
            total, crowding = total - later + splat(sums, LOSS_COST) * lost, splat(sums, 0)
    elif node.left == 2:  # and so only one member of each group can be won
        late = _sum_later_members(work, staked, work.stakes[work.state.at_stake], first)[0]
        total += splat(sums, loss_cost(work)) * later
    store(sums, TOTALS, 0, total)
    store(sums, CROWDING, 0, crowding)
    store(sums, LATE, 0, late)
    store(sums, LOWEST, 0, minimum(load(sums, LOWEST, 0), total))
    # If all members but the first are later ones, they are in one group, and the guess is useless.
    splits = less(later, splat(sums, weight - work.weights[members[0]]))
    cheap = less(total, splat(sums, min(below, (4 + LOSS_COST) * WHOLE)))
    return lane_bits(splits & cheap & less(late, splat(sums, below // PENALTY + 1)))


@helper
def _sum_later_members(work: Workspace, members: Array, amounts: Array, first: int) -> Any:
    """The amounts of members that are not first in their group: summed, and summed times rank.

    The largest amounts must come first, as the first of each group is the one assumed to be won.
    """
    sums, table, tile = work.lane_sums, work.table, work.tile
    later = crowding = splat(sums, 0)
    size = len(members)
    link_mates(work, members)
    for place in range(size):
        member = members[place]
        prefetch(table, member, first + 2 * LANES)
        if size <= PAIRWISE:
            codes = load(table, member, first)
            store(tile, place, 0, codes)
            store(sums, RANKS, 0, minimum(count_equal(tile, place, codes), splat(tile, LAST_RANK)))
        else:
            _count_lanes(table[member, first : first + LANES], work.met, sums[RANKS])
        share = splat(sums, amounts[member]) * load(sums, RANKS, 0)
        if work.commutative and work.mate[place] != NONE:
            share, follower = _weigh_follower(work, members, place, first, amounts[member])
            crowding += follower
        later += minimum(share, splat(sums, amounts[member]))
        crowding += share
    if size > PAIRWISE:
        _clear_met(work, members, first)
    work.state.work += 80 + size * (30 + min(size * table.itemsize, 3 * LANES))
    return later, crowding


@helper
def _weigh_follower(work: Workspace, members: Array, place: int, first: int, amount: int) -> Any:
    """A member's share by rank, for the lanes where it has no earlier mate in its group.

    In the other lanes it may be won along with that mate, so it adds nothing to the bound. It only
    adds to the crowding, and only if the group holds another class too.
    """
    sums, table, mate = work.lane_sums, work.table, work.mate[place]
    rank, codes, mates = load(sums, RANKS, 0), load(table, members[place], first), splat(table, 0)
    while mate != NONE:
        mates += equal(codes, load(table, members[mate], first))
        mate = work.mate[mate]
    store(sums, RANKS, 0, mates)  # only to widen the lanes
    alone, crowded = equal(load(sums, RANKS, 0), splat(sums, 0)), less(load(sums, RANKS, 0), rank)
    follower = crowded * (splat(sums, 1) - alone) * splat(sums, amount * LAST_RANK)
    return alone * rank * splat(sums, amount), follower


@helper
def _count_lanes(codes: Array, met: Array, ranks: Array) -> None:
    for lane in range(LANES):
        rank = met[codes[lane], lane]
        ranks[lane] = rank
        met[codes[lane], lane] = rank + (rank < LAST_RANK)


@helper
def _clear_met(work: Workspace, members: Array, first: int) -> None:
    if len(work.met) < 16 * len(members):
        for code in range(len(work.met)):
            store(work.met, code, 0, splat(work.met, 0))
        return
    for member in members:
        for lane in range(LANES):
            work.met[work.table[member, first + lane], lane] = 0
