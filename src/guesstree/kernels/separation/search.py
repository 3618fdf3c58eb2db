"""Choose so many guesses that they leave no pair open, or show that none do.

Each level takes the open pair that the fewest guesses tell apart, and tries those, the best score
first. The search keeps its own stack, so that it can stop and go on later.
"""

from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.language import helper
from guesstree.kernels.separation.bound import Stack, weigh
from guesstree.kernels.separation.matrix import (
    Matrix,
    best_member,
    first_member,
    next_member,
    remove,
)
from guesstree.kernels.simd import count_bits


@kernel
def plan_root(matrix: Matrix, stack: Stack) -> None:
    """Find the guesses to try first, given the first rows of `usable` and `open`."""
    assert stack.open.shape[1] <= matrix.by_guess.shape[1]
    _plan(matrix, stack, 0)


@kernel
def search_on(matrix: Matrix, stack: Stack, level: int, allowed: int) -> tuple[int, bool, int]:
    """Search until so many blocks of bits are read, or the chosen guesses leave no pair open.

    Returns the level to go on from (-1 at the end), whether the guesses down to it leave none, and
    the blocks read. Pairs may be added between calls: what failed without them still fails.
    """
    assert level < len(stack.chosen) and stack.open.shape[1] <= matrix.by_guess.shape[1]
    work, row = 0, stack.usable.shape[1] + stack.open.shape[1]
    for above in range(level):
        _close_pairs(matrix, stack, above)
    while level >= 0 and work < allowed:
        guess, work = best_member(stack.untried[level], stack.scores[level]), work + 8 * row
        if guess < 0:
            level -= 1
            continue
        stack.chosen[level] = guess
        if not _close_pairs(matrix, stack, level):
            return level, True, work  # still untried, as further pairs may be open below it
        remove(stack.untried[level], guess)
        remove(stack.usable[level], guess)  # all sets with it are met below it, not its siblings
        if level + 1 < len(stack.chosen):
            level += 1
            for block in range(stack.usable.shape[1]):
                stack.usable[level, block] = stack.usable[level - 1, block]
            work += _plan(matrix, stack, level) * row
    return level, False, work


@helper
def _close_pairs(matrix: Matrix, stack: Stack, level: int) -> bool:
    """Work out the pairs that the level's guess leaves open. False if there are none."""
    told_apart, left_open = matrix.by_guess[stack.chosen[level]], 0
    for block in range(stack.open.shape[1]):
        stack.open[level + 1, block] = stack.open[level, block] & ~told_apart[block]
        left_open |= stack.open[level + 1, block]
    return left_open != 0


@helper
def _plan(matrix: Matrix, stack: Stack, level: int) -> int:
    """Fill in the untried guesses of a level that has none. Returns the rows read, roughly."""
    usable, untried = stack.usable[level], stack.untried[level]
    assert first_member(stack.open[level]) >= 0
    if level + 1 < len(stack.chosen):
        rows, hopeless = weigh(matrix, stack, level)
    else:
        rows, hopeless = _keep_finishers(matrix, stack, level)
    if not hopeless:
        needed = matrix.by_pair[_hardest_pair(matrix, stack, level)]
        for block in range(len(usable)):
            untried[block] = usable[block] & needed[block]  # some guess must tell this pair apart
    return rows


@helper
def _keep_finishers(matrix: Matrix, stack: Stack, level: int) -> tuple[int, bool]:
    """The last guess must tell every open pair apart. Returns the rows read, and if none does."""
    usable, rows, pair = stack.usable[level], 0, first_member(stack.open[level])
    while pair >= 0:
        rows, kept, row = rows + 1, 0, matrix.by_pair[pair]
        for block in range(len(usable)):
            usable[block] &= row[block]
            kept |= usable[block]
        if kept == 0:
            return rows, True
        pair = next_member(stack.open[level], pair)
    return rows, False


@helper
def _hardest_pair(matrix: Matrix, stack: Stack, level: int) -> int:
    """The open pair that the fewest usable guesses tell apart."""
    usable, hardest, fewest, pair = stack.usable[level], -1, 0, first_member(stack.open[level])
    while pair >= 0:
        count, row = 0, matrix.by_pair[pair]
        for block in range(len(usable)):
            count += count_bits(usable[block] & row[block])
        if hardest < 0 or count < fewest:
            hardest, fewest = pair, count
        pair = next_member(stack.open[level], pair)
    return hardest
