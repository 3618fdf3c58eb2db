"""Branch and bound on weighted guesses, where missing the limit has a price.

A strategy costs each candidate's weight for each guess that it takes, and PENALTY for each unit of
stake that is not won in time. So the least cost loses the least stake first, and then takes the
fewest guesses on average. `left` counts down to 0, which means that there is no limit (any more).

A `width` above 0 narrows the search to that many guesses in each position. Its costs are those of
real strategies, but prove nothing, so the width is part of the memo's key.
"""

from numba import int64

from guesstree.kernels.compiler.jit import helper, kernel, recursive
from guesstree.kernels.weighted.screen import (
    BOUND,
    GUESS,
    HARD,
    NEVER,
    NORMAL,
    PENALTY,
    PRIORITY,
    STRICT,
    Array,
    Space,
    screen,
)

Result = tuple[int, int, int]  # the cost, the weight not won in time, and the guess

ANY = NO_GUESS = -1
STOPPED = -1  # in place of a cost
FAVOURITES = 16  # the heaviest members, which are tried before any other guess is looked at
SORTED = 16  # an exact search tries this many guesses by priority, and the rest as they come
START, END, CODE, WEIGHT, COST, SETTLED = range(6)  # the fields of a group


@kernel
def least_cost(space: Space, left: int, width: int, below: int, guess: int) -> Result:
    """The least cost of the position, starting with `guess` unless that is ANY.

    If it is not less than `below`, the cost is only a lower bound, and comes with NO_GUESS.
    """
    return _search(space, int64(0), int64(0), len(space.weights), left, width, below, guess)


@recursive
def _search(
    space: Space, depth: int, start: int, end: int, left: int, width: int, below: int, guess: int
) -> Result:
    """As `least_cost`, for a span of the members at this depth."""
    members = space.members[depth, start:end]
    space.work[0] -= 400 + 30 * len(members)
    if space.work[0] < 0 or space.stop[0] or depth + 1 == len(space.members):
        return STOPPED, 0, NO_GUESS

    if guess != ANY:
        # Raise the groups' bounds in passes: by the memo, by one ply, and then by search.
        count, cost, late = _split(space, depth, members, left, guess)
        for step in range(3):
            for group in space.groups[depth, :count]:
                if cost >= below:
                    return cost, 0, NO_GUESS
                if group[SETTLED] or (step == 1 and width):
                    continue
                room = below - cost + group[COST]
                aim = (0, min(room, max(group[COST], 2 * group[WEIGHT]) + 1), room)[step]
                space.path[depth, 0], space.path[depth, 1] = guess, group[CODE]
                span, after = (group[START], group[END]), max(left - 1, 0)
                found = _search(space, depth + 1, span[0], span[1], after, width, aim, int64(ANY))
                if found[0] == STOPPED:
                    return found
                group[SETTLED] = found[2] != NO_GUESS
                raised = found[0] if group[SETTLED] else max(found[0], group[COST])
                cost, late = cost + raised - group[COST], late + found[1]
                group[COST] = raised
        return (cost, late, guess) if cost < below else (cost, 0, NO_GUESS)

    # 1. What is known already.
    key = _key(space, depth, members, left, width)
    entry = space.memo[key[0] & (len(space.memo) - 1)]
    bound = _floor(space, members, int64(0), left)
    if entry[0] == key[0] and entry[1] == key[1]:
        if entry[4] != NO_GUESS:
            return entry[2], entry[3], entry[4]
        bound = entry[2]
    if bound >= below:
        return bound, 0, NO_GUESS

    # 2. A favourite that costs no more than the floor of all other guesses is the best.
    best = below, int64(0), int64(NO_GUESS)
    floor = _floor(space, members, int64(FAVOURITES), left)
    for member in members[:FAVOURITES]:
        aim = min(best[0], floor + 1)
        found = _search(space, depth, start, end, left, width, aim, space.columns[member])
        if found[0] == STOPPED:
            return found
        if found[2] != NO_GUESS:
            best = found
        if best[0] <= bound:
            break

    # 3. Otherwise try each guess whose bound is less than the best cost so far.
    if best[0] > max(floor, bound):
        queued, least = screen(space, depth, members, left, best[0], max(floor, bound))
        bound, queue, tried = max(bound, least), space.queue[depth], 0
        while queued and best[0] > bound and (tried < width or not width):
            if tried < SORTED or width:
                queued = _put_first_last(space, queue[:queued], best[0], width > 0)
            if queued:
                queued, tried = queued - 1, tried + 1
                if queue[queued, BOUND] < best[0]:
                    chosen = queue[queued, GUESS]
                    found = _search(space, depth, start, end, left, width, best[0], chosen)
                    if found[0] == STOPPED:
                        return found
                    if found[2] != NO_GUESS:
                        best = found

    if best[2] == NO_GUESS:
        best = max(below, bound), int64(0), int64(NO_GUESS)
    entry[0], entry[1], entry[2], entry[3], entry[4] = key[0], key[1], best[0], best[1], best[2]
    return best


@helper
def _split(space: Space, depth: int, members: Array, left: int, guess: int) -> Result:
    """Sort the members into groups, one depth down.

    Returns the number of groups, a bound on the guess's cost, and the weight that is late now.
    """
    groups, heads, below = space.groups[depth], space.heads, space.members[depth + 1]
    count = cost = late = 0
    for member in members:
        cost += space.weights[member]
        if space.columns[member] != guess:
            code = space.table[member, guess]
            if not heads[code]:
                groups[count, CODE], groups[count, END], groups[count, WEIGHT] = code, 0, 0
                heads[code] = count = count + 1
            groups[heads[code] - 1, END] += 1
            groups[heads[code] - 1, WEIGHT] += space.weights[member]
            if left == 1:
                cost += PENALTY * space.stakes[member]
                late += space.weights[member]
    filled = 0
    for group in groups[:count]:
        group[START], group[END], filled = filled, filled, filled + group[END]
    for member in members:
        if space.columns[member] != guess:
            group = groups[heads[space.table[member, guess]] - 1]
            below[group[END]] = member
            group[END] += 1
    for group in groups[:count]:
        heads[group[CODE]] = 0
        group[COST] = _floor(space, below[group[START] : group[END]], int64(0), max(left - 1, 0))
        # Playing the heavier of two meets the floor, unless only one guess is left for them.
        group[SETTLED] = group[END] - group[START] <= (1 if left == 2 else 2)
        cost += group[COST]
    return count, cost, late


@helper
def _floor(space: Space, members: Array, skipped: int, left: int) -> int:
    """A bound on every guess but the first `skipped` members: only one word is won at once."""
    weight = stake = top_weight = top_stake = 0
    for place in range(len(members)):
        weight += space.weights[members[place]]
        stake += space.stakes[members[place]]
        if place >= skipped:
            top_weight = max(top_weight, space.weights[members[place]])
            top_stake = max(top_stake, space.stakes[members[place]])
    return 2 * weight - top_weight + (PENALTY * (stake - top_stake) if left == 1 else 0)


@helper
def _put_first_last(space: Space, queue: Array, below: int, narrowed: bool) -> int:
    """Drop the guesses that cannot beat `below`, and move the most promising to the end.

    A narrowed search also drops its twins, which nearly always split alike. Returns how many stay.
    """
    first = NEVER, int64(0), int64(NO_GUESS)
    for place in range(len(queue)):
        if queue[place, BOUND] < below and queue[place, PRIORITY] < first[0]:
            first = queue[place, PRIORITY], queue[place, BOUND], queue[place, GUESS]
    kept = 0
    for place in range(len(queue)):
        twin = narrowed and space.mode == NORMAL and queue[place, PRIORITY] == first[0]
        if queue[place, BOUND] < below and queue[place, GUESS] != first[2] and not twin:
            for column in range(3):
                queue[kept, column] = queue[place, column]
            kept += 1
    space.work[0] -= 10 * len(queue)
    if first[2] == NO_GUESS:
        return 0
    queue[kept, PRIORITY], queue[kept, BOUND], queue[kept, GUESS] = first
    return kept + 1


@helper
def _key(space: Space, depth: int, members: Array, left: int, width: int) -> tuple[int, int]:
    """128 bits for the members and all else that their cost depends on."""
    low = high = 0
    for member in members:
        low += space.salts[member, 0]
        high += space.salts[member, 1]
    if space.mode == STRICT:  # the rows decide what is legal, in any order
        for row in range(depth):
            salt = _salt(space.path[row, 0] << 32 | space.path[row, 1])
            low, high = low + salt[0], high + salt[1]
    elif space.mode == HARD and depth:  # the last row's greens and yellows decide it
        guess, code = space.path[depth - 1, 0], space.path[depth - 1, 1]
        for place in range(len(space.letters)):
            if code % 3:
                salt = _salt(int64(space.letters[place, guess]) << 8 | (place + 1) * (code % 3 - 1))
                low, high = low + salt[0], high + salt[1]
            code //= 3
    return _mix(low, high, left << 32 | width)


@helper
def _salt(number: int) -> tuple[int, int]:
    salt = int64(0x243F6A8885A308D3), int64(0x13198A2E03707344)
    for _ in range(4):
        salt = _mix(salt[0], salt[1], number)
    return salt


@helper
def _mix(low: int, high: int, number: int) -> tuple[int, int]:
    low = (low ^ number) * 0x2545F4914F6CDD1D
    high = (high + (low >> 29)) * 0x5851F42D4C957F2D
    return low + (high >> 31), high
