"""Subsets worth searching by themselves: a position is lost if any subset of it is.

A *family* is the candidates that agree on all but one or two tiles, such as bills, fills and hills.
Its *pattern* says which tiles are free. One number holds its worth, pattern and first answer.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.groups import reset
from guesstree.kernels.core.legality import enter
from guesstree.kernels.core.scan import complete_splitter
from guesstree.kernels.core.workspace import BY_ROW, NO_GUESS, Node, Workspace, candidates_of
from guesstree.kernels.language import helper
from guesstree.kernels.win.verdicts import refute

LARGEST_FAMILY = 64
FAMILY_WORTH = 6  # for each guess left; a family that is worth less is hardly ever lost


@helper
def list_families(work: Workspace, node: Node, most: int) -> Array:
    """Name up to `most` families within the node, the likeliest to lose first."""
    families, count = work.suspects[node.level], 0
    candidates, sizes = candidates_of(work, node), work.family_sizes
    for pattern, family_of in enumerate(work.families):
        worth = _worth_a_word(work, pattern)
        for answer in candidates:
            sizes[family_of[answer]] += 1
        for answer in candidates:
            first = family_of[answer]
            size, sizes[first] = sizes[first], 0
            if (
                node.left < size < min(node.size, LARGEST_FAMILY)
                and worth * size > FAMILY_WORTH * node.left
            ):
                family = worth * size << 48 | pattern << 32 | first
                count = _insert(families, count, most, family)
    work.state.work += 6 * node.size * len(work.families)
    return families[:count]


@helper
def _worth_a_word(work: Workspace, pattern: int) -> int:
    """Words that differ in one tile, as in -ills, are harder to tell apart than those of --lls."""
    return 4 if pattern < work.letters.shape[1] else 1  # the patterns of one free tile come first


@helper
def _insert(ranking: Array, count: int, most: int, number: int) -> int:
    """Keep the `most` largest numbers, in falling order."""
    place = count
    while place and ranking[place - 1] < number:
        ranking[place] = ranking[place - 1]
        place -= 1
    ranking[place] = number
    return min(count + 1, most)


@helper
def family_node(work: Workspace, node: Node, family: int) -> Node:
    """One of `list_families` as a position of its own, with the node's guesses."""
    family_of, first = work.families[family >> 32 & 0xFFFF], family & 0xFFFFFFFF
    words, size = work.words[node.level + 1], 0
    for answer in candidates_of(work, node):
        if family_of[answer] == first:
            words[size] = answer
            size += 1
    subset = work.nodes[node.level + 1, 0]
    reset(subset, node.level + 1, size, node.left)
    assert node.clues != BY_ROW  # the node has been identified; the family has no row of its own
    subset.clues = node.clues
    return subset


@helper
def shrink(work: Workspace, node: Node) -> None:
    """Find a small witness for a node that has two guesses left and no complete splitter.

    Words are dropped, the least alike first, for as long as no guess splits the rest completely.
    """
    subset, words = work.nodes[node.level + 1, 0], work.words[node.level + 1]
    _most_alike_first(work, node, words)
    reset(subset, node.level + 1, node.size, 2)
    enter(work, subset)
    size = subset.size
    while size > 8 and _is_lost(work, subset, size * 2 // 3):
        size = size * 2 // 3
    for index in range(size - 1, -1, -1):
        words[index], words[size - 1] = words[size - 1], words[index]
        size -= size > 3 and _is_lost(work, subset, size - 1)
    refute(work, words[:size])


@helper
def _is_lost(work: Workspace, subset: Node, size: int) -> bool:
    subset.size = size
    return complete_splitter(work, subset)[0] == NO_GUESS


@helper
def _most_alike_first(work: Workspace, node: Node, words: Array) -> None:
    """Sort the candidates into `words` by how many others share their families."""
    candidates, sizes, likeness = candidates_of(work, node), work.family_sizes, work.likeness
    likeness[: node.size] = 0
    for pattern, family_of in enumerate(work.families):
        worth = _worth_a_word(work, pattern)
        for answer in candidates:
            sizes[family_of[answer]] += worth
        for index, answer in enumerate(candidates):
            likeness[index] += sizes[family_of[answer]] - worth
        for answer in candidates:
            sizes[family_of[answer]] = 0
    for index, answer in enumerate(candidates):
        _insert(likeness, index, node.size, likeness[index] << 32 | answer)
    for index in range(node.size):
        words[index] = likeness[index] & 0xFFFFFFFF
