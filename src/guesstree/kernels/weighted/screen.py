"""Lower bounds on the weighted cost of every legal guess, 64 guesses at a time.

Candidates are numbered heaviest first. After a guess, the first member of each group takes at
least two guesses and every later member at least three, but the guess itself takes one.
"""

from typing import Any, NamedTuple

from numba import int64
from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import helper, kernel
from guesstree.kernels.compiler.simd import (
    LANES,
    equal,
    lane_bits,
    less,
    load,
    lowest_bit,
    minimum,
    splat,
    store,
)

Array = NDArray[Any]

WHOLE = 1 << 27  # the most that all weights sum to, so that sums fit in lanes of 32 bits
PENALTY = 1 << 34  # for each unit of stake that is not won in time: more than any total
NEVER = 1 << 62
NORMAL, HARD, STRICT = 0, 1, 2
LAST_RANK = 31  # later members of a group all count as this far down it
RANKS_A_GUESS = 40  # by experience, a member this far down takes about one guess more
PAIRWISE = 96  # up to this many members, comparing vectors beats counting lane by lane
BOUND, PRIORITY, GUESS = 0, 1, 2  # the columns of a queue


class Space(NamedTuple):
    """A position, and scratch for searching it. Scratch has a row for each depth."""

    mode: int
    guesses: int  # how many of the table's columns are not padding
    table: Array  # [candidate, guess]
    letters: Array  # [tile, guess]
    columns: Array  # each candidate's number as a guess
    weights: Array
    stakes: Array  # what is lost with each candidate; those above 0 fall or stay as weights do
    salts: Array  # [candidate, 2]: random numbers that sum to a set's key
    memo: Array
    work: Array  # [1]: how much is left, in rough processor cycles
    stop: Array  # [1]: set from outside
    members: Array  # [depth, place]: candidates, group by group
    groups: Array  # [depth, group, field]
    path: Array  # [depth, 2]: the guess and the code of the colours that led below that depth
    queue: Array  # [depth, place, column]
    heads: Array  # [code]: zeros between uses
    counts: Array  # [code, lane]: zeros between uses
    sums: Array  # [4, lane], of 32 bits
    own: Array  # [2, guess]: the weight and stake of a guess that is a member; zeros between uses


@kernel
def queue_guesses(space: Space, left: int) -> int:
    """Put every guess that splits the position in the first queue, and say how many there are."""
    return screen(space, int64(0), space.members[0], left, int64(NEVER), int64(-1))[0]


@helper
def screen(
    space: Space, depth: int, members: Array, left: int, below: int, floor: int
) -> tuple[int, int]:
    """Queue the guesses that may cost less than `below`; none is sought below `floor`.

    Returns how many there are, and a lower bound on the cost of every guess.
    """
    weight = stake = count = 0
    staked = space.members[depth + 1]
    for member in members:
        staked[count] = member
        count += space.stakes[member] > 0
        weight += space.weights[member]
        stake += space.stakes[member]
        space.own[0, space.columns[member]] = space.weights[member]
        space.own[1, space.columns[member]] = space.stakes[member]
    sums, queue = space.sums, space.queue[depth]
    unsplit = splat(sums, weight - space.weights[members[0]])
    queued, lowest = 0, splat(sums, 3 * weight)
    for first in range(0, space.table.shape[1], LANES):
        legal = _legal_lanes(space, depth, first)
        if not legal:
            continue
        later, crowding = _sum_later_members(space, members, space.weights, first)
        total = splat(sums, 2 * weight) + later - load(space.own, 0, first)
        lost = splat(sums, 0)
        if left == 1:  # the last guess wins only itself
            lost = splat(sums, stake) - load(space.own, 1, first)
        elif left == 2:  # and so only one member of each group can be won
            lost = _sum_later_members(space, staked[:count], space.stakes, first)[0]
        lowest = minimum(lowest, total)
        legal &= lane_bits(less(later, unsplit))  # a guess that splits nothing only wastes a turn
        legal &= lane_bits(less(total, splat(sums, min(below, 4 * WHOLE))))
        legal &= lane_bits(less(lost, splat(sums, below // PENALTY + 1)))
        store(sums, 0, 0, total)
        store(sums, 1, 0, crowding)
        store(sums, 2, 0, lost)
        while legal:
            lane = lowest_bit(legal)
            legal &= legal - 1
            bound = int(sums[0, lane]) + PENALTY * int(sums[2, lane])
            if bound < below and first + lane < space.guesses:
                queue[queued, BOUND] = bound
                queue[queued, PRIORITY] = bound + int(sums[1, lane]) // RANKS_A_GUESS
                queue[queued, GUESS] = first + lane
                queued += 1
                if sums[1, lane] == 0 and floor >= 0:  # groups of one cost exactly their bound
                    below = bound
        if below <= floor:
            lowest = splat(sums, 0)
            break
    for member in members:
        space.own[0, space.columns[member]] = space.own[1, space.columns[member]] = 0
    store(sums, 0, 0, lowest)
    least = NEVER
    for lane in range(LANES):
        least = min(least, int(sums[0, lane]))
    space.work[0] -= 12 * queued
    return queued, least


@helper
def _sum_later_members(space: Space, members: Array, amounts: Array, first: int) -> Any:
    """The amounts of members that are not first in their group: summed, and summed by rank."""
    sums, table = space.sums, space.table
    later = crowding = splat(sums, 0)
    size = len(members)
    for place in range(size):
        member = members[place]
        if size <= PAIRWISE:
            codes, earlier = load(table, member, first), splat(table, 0)
            for other in range(place):
                earlier += equal(load(table, members[other], first), codes)
            store(sums, 3, 0, minimum(earlier, splat(table, LAST_RANK)))
        else:
            _count_lanes(table[member, first : first + LANES], space.counts, sums[3])
        share = splat(sums, amounts[member]) * load(sums, 3, 0)
        later += minimum(share, splat(sums, amounts[member]))
        crowding += share
    if size > PAIRWISE:
        _clear_counts(space, members, first)
    space.work[0] -= 80 + size * (30 + min(size * table.itemsize, 2 * PAIRWISE))
    return later, crowding


@helper
def _count_lanes(codes: Array, counts: Array, ranks: Array) -> None:
    for lane in range(LANES):
        rank = counts[codes[lane], lane]
        ranks[lane] = rank
        counts[codes[lane], lane] = rank + (rank < LAST_RANK)


@helper
def _clear_counts(space: Space, members: Array, first: int) -> None:
    if len(space.counts) < 16 * len(members):
        for code in range(len(space.counts)):
            store(space.counts, code, 0, splat(space.counts, 0))
        return
    for member in members:
        for lane in range(LANES):
            space.counts[space.table[member, first + lane], lane] = 0


@helper
def _legal_lanes(space: Space, depth: int, first: int) -> int:
    """A bit for each of 64 guesses that the mode allows after the rows on the path."""
    legal = -1
    if space.mode != NORMAL:
        # A legal guess shows again every green and yellow before it, so hard mode needs one row.
        for row in range(max(depth - 1, 0) if space.mode == HARD else 0, depth):
            if legal:
                legal &= _allowed_by(space, space.path[row, 0], space.path[row, 1], first)
                space.work[0] -= 100
    return legal


@helper
def _allowed_by(space: Space, guess: int, code: int, first: int) -> int:
    letters, legal = space.letters, -1
    greens = blacks = 0
    for place in range(len(letters)):
        greens |= int(code % 3 == 2) << place
        blacks |= int(code % 3 == 0) << place
        code //= 3
    for place in range(len(letters)):
        green, black = greens >> place & 1, blacks >> place & 1
        if black and space.mode == HARD:
            continue
        letter = splat(letters, letters[place, guess])
        kept = lane_bits(equal(load(letters, place, first), letter))
        if green:
            legal &= kept
        elif space.mode == STRICT:
            legal &= ~kept
        copies, shown = splat(letters, 0), 0
        for other in range(len(letters)):
            copies += equal(load(letters, other, first), letter)
            shown += letters[other, guess] == letters[place, guess] and not blacks >> other & 1
        if black:
            legal &= lane_bits(equal(copies, splat(letters, shown)))
        else:
            legal &= ~lane_bits(less(copies, splat(letters, shown)))
        if not legal:
            break
    return legal
