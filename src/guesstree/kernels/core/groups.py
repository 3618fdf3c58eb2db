"""Splitting a position into the groups of one guess."""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.workspace import (
    LOST,
    NO_GUESS,
    OPEN,
    SIZED,
    WORK,
    Array,
    Node,
    Workspace,
    candidates_of,
)

SPLIT_WORK = 8  # for each candidate


@helper
def split(work: Workspace, node: Node, guess: int) -> tuple[Array, int]:
    """The groups of three or more as nodes, largest first, and the guess's bound from sizes."""
    candidates = candidates_of(work, node)
    work.state[WORK] += SPLIT_WORK * node.size + 100
    shown = work.shown[: count_colours(work, candidates, guess)]
    count, total = 0, node.size
    for code in shown:
        size = work.sizes[code]
        if code == work.green:
            work.sizes[code] = 0
        elif size > 2:
            _insert_by_size(work.sizes, shown, count, code)
            count += 1
            total += 2 * size - 1
        else:  # guess one, then the other
            total += 2 * size - 1 if size < node.left else LOST
            work.sizes[code] = 0
    groups = work.nodes[node.level + 1, :count]
    _lay_out(work, node, guess, groups)
    return groups, total


@helper
def count_colours(work: Workspace, candidates: Array, guess: int) -> int:
    """Fill `codes`, `sizes` and `shown`; return the number of groups. The caller clears `sizes`."""
    table, codes, sizes, shown = work.table, work.codes, work.sizes, work.shown
    for index, answer in enumerate(candidates):  # alone, so that the cache misses overlap
        codes[index] = table[answer, guess]
    count = 0
    for code in codes[: len(candidates)]:
        shown[count] = code
        count += sizes[code] == 0
        sizes[code] += 1
    return count


@helper
def _insert_by_size(sizes: Array, shown: Array, count: int, code: int) -> None:
    while count and sizes[shown[count - 1]] < sizes[code]:
        shown[count] = shown[count - 1]
        count -= 1
    shown[count] = code


@helper
def _lay_out(work: Workspace, node: Node, guess: int, groups: Array) -> None:
    """Make the first of `shown` into nodes. Meanwhile `sizes` holds where each group ends."""
    sizes, words = work.sizes, work.words[node.level + 1]
    end = 0
    for index in range(len(groups)):
        group, code = groups[index], work.shown[index]
        reset(group, node.level + 1, sizes[code], node.left - 1)
        group.start, group.played, group.code = end, guess, code
        end += group.size
        sizes[code] = end
    candidates, codes = candidates_of(work, node), work.codes
    for index in range(node.size - 1, -1, -1):
        if sizes[codes[index]]:
            sizes[codes[index]] -= 1
            words[sizes[codes[index]]] = candidates[index]
    for code in work.shown[: len(groups)]:
        sizes[code] = 0


@helper
def reset(node: Node, level: int, size: int, left: int) -> None:
    """A node that no guess led to, of which only the size is known."""
    node.level, node.start, node.size = level, 0, size
    node.left = min(left, size)  # a useful guess removes a candidate, so more are never needed
    node.played = node.best = node.winner = NO_GUESS
    node.verdict = OPEN
    node.bound, node.stage = 2 * size - 1, SIZED  # at most one answer is won by the next guess
