"""Ordering guesses by the families that they leave together, where clues bind later guesses.

A guess that colours -ills leaves bills, fills and hills to be tried one by one. One that colours a
single tile of them leaves four tiles to test first letters with. This only orders the guesses.
"""

import math

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.sorting import sort
from guesstree.kernels.core.workspace import NORMAL, Node, Workspace, candidates_of
from guesstree.kernels.language import helper

PLACE_BITS = 24  # of a sort key, for the guess's place in the list
ANSWER = (1 << 32) - 1  # the bits of a sort key that lie under the family


@helper
def least_trapping_first(work: Workspace, node: Node, guesses: Array) -> Array:
    """Sort listed guesses in their own array. A higher score counts for a little, as do ties."""
    if work.mode == NORMAL or node.left < 3:
        return guesses
    keys = work.priorities[: len(guesses)]
    keys[:] = 0
    for family_of in work.families[: work.letters.shape[1]]:  # those with one free tile
        words, start = _large_families(work, node, family_of), 0
        while start < len(words):
            size = work.family_sizes[words[start] >> 32]
            work.family_sizes[words[start] >> 32] = 0
            _charge(work, node, words[start : start + size], guesses, keys)
            start += size
    for place, guess in enumerate(guesses):
        work.unsorted[place] = guess
        keys[place] = int(16 * keys[place] / math.sqrt(work.scores[guess])) << PLACE_BITS | place
    sort(keys)
    for place, key in enumerate(keys):
        guesses[place] = work.unsorted[key & (1 << PLACE_BITS) - 1]
    return guesses


@helper
def _large_families(work: Workspace, node: Node, family_of: Array) -> Array:
    """Sorted keys of the words in such families. The caller clears their `family_sizes`."""
    words, sizes, count = work.likeness, work.family_sizes, 0
    for answer in candidates_of(work, node):
        sizes[family_of[answer]] += 1
    for answer in candidates_of(work, node):
        words[count] = family_of[answer] << 32 | answer
        if sizes[family_of[answer]] >= node.left:
            count += 1
        else:
            sizes[family_of[answer]] = 0
    sort(words[:count])
    return words[:count]


@helper
def _charge(work: Workspace, node: Node, family: Array, guesses: Array, charges: Array) -> None:
    """Each word costs more, the more of its family are already too many to guess one by one."""
    table, sizes, codes = work.table, work.sizes, work.codes
    work.state.work += 4 * len(family) * len(guesses)
    for place, guess in enumerate(guesses):
        for index, word in enumerate(family):
            code = codes[index] = table[word & ANSWER, guess]
            charges[place] += work.tightness[code] * max(sizes[code] + 2 - node.left, 0)
            sizes[code] += 1
        for code in codes[: len(family)]:
            sizes[code] = 0
