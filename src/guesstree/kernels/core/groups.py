"""Splitting a position into the groups of one guess."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.workspace import (
    BY_ROW,
    HARD,
    LOST,
    NO_GUESS,
    OPEN,
    SIZED,
    UNKEYED,
    Node,
    Workspace,
    candidates_of,
)
from guesstree.kernels.language import helper

SPLIT_WORK = 8  # for each candidate


@helper
def split(work: Workspace, node: Node, guess: int) -> tuple[Array, int]:
    """The groups that need a search as nodes, largest first, and the guess's bound from sizes.

    The bound is 3n less the guess's score, or LOST or more if a settled group is out of time.
    Groups of one or two are settled here, and only count in the bound.
    """
    shown = count_colours(work, node, guess)
    count, total = 0, node.size
    most_settled = 1 if work.commutative else 2  # a pair of mates is won at once
    for code in shown:
        size = work.sizes[code]
        if code == work.green:
            work.sizes[code] = 0
        elif size > most_settled:
            insert_by_size(work.sizes, shown, count, code)
            count += 1
        else:  # guess one, then the other
            total += 2 * size - 1 if size < node.left else LOST
            work.sizes[code] = 0
    groups = make_groups(work, node, guess, shown[:count])
    for group in groups:
        group.bound = least_possible(work, group)
        total += group.bound
    return groups, total


@helper
def least_possible(work: Workspace, node: Node) -> int:
    """Every candidate takes two guesses, but for those that the next one wins."""
    return 2 * node.size - top_of(work, node)


@helper
def count_colours(work: Workspace, node: Node, guess: int) -> Array:
    """Fill `codes` and `sizes`, and list the colours shown. The caller clears `sizes`."""
    work.state.work += SPLIT_WORK * node.size + 100
    table, codes, sizes, shown = work.table, work.codes, work.sizes, work.shown
    for index, answer in enumerate(candidates_of(work, node)):  # alone: cache misses then overlap
        codes[index] = table[answer, guess]
    count = 0
    for code in codes[: node.size]:
        shown[count] = code
        count += sizes[code] == 0
        sizes[code] += 1
    return shown[:count]


@helper
def insert_by_size(sizes: Array, shown: Array, count: int, code: int) -> None:
    """Add a code to shown[:count], which lists codes by falling size."""
    while count and sizes[shown[count - 1]] < sizes[code]:
        shown[count] = shown[count - 1]
        count -= 1
    shown[count] = code


@helper
def make_groups(work: Workspace, node: Node, guess: int, chosen: Array) -> Array:
    """After `count_colours`, make a node for each of the chosen colours, and clear its size."""
    groups, ends, end = work.nodes[node.level + 1, : len(chosen)], work.ends, 0
    # An illegal guess need not show the earlier clues again. The node must have been entered.
    keyed = work.mode == HARD and has_bit(work.legal[node.level], guess)
    for index, code in enumerate(chosen):
        group = groups[index]
        reset(group, node.level + 1, work.sizes[code], node.left - 1)
        group.start, group.played, group.code = end, guess, code
        group.clues = BY_ROW if keyed else UNKEYED
        group.score = min(group.score, node.score)  # no guess scores more in a subset
        end += group.size
        ends[code], work.sizes[code] = end, 0
    candidates, codes, words = candidates_of(work, node), work.codes, work.words[node.level + 1]
    for index in range(node.size - 1, -1, -1):
        end = ends[codes[index]]
        words[end - 1] = candidates[index]  # if it is in no group, the last place is spare
        ends[codes[index]] = end - (end > 0)
    for code in chosen:
        ends[code] = 0
    return groups


@helper
def reset(node: Node, level: int, size: int, left: int) -> None:
    """A node that no guess led to, of which only the size is known."""
    node.level, node.start, node.size = level, 0, size
    node.left = max(min(left, size), 0)  # a useful guess removes a candidate: no more are needed
    node.played = node.best = node.winner = NO_GUESS
    node.verdict, node.narrowed, node.late, node.clues = OPEN, False, 0, UNKEYED
    node.bound, node.stage, node.score = 0, SIZED, 2 * size
