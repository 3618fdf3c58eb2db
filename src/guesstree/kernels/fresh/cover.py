"""Counting letters, as in win/cover.py, for guesses that may share none.

Let every guess get the reply of its largest group among some words, which *peels* off the others.
The guesses before the last must then peel off all that the last cannot win. Their order does not
matter, so this is far quicker than playing them. If no set does, those words are lost.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.workspace import Node, Workspace
from guesstree.kernels.fresh.letters import Letters
from guesstree.kernels.language import helper, recursive
from guesstree.kernels.simd import LANES, count_bits, lowest_bit

MOST_WORDS = 62  # a peel has a bit for each
PATIENCE = 50_000_000  # work, after which a cover is assumed
PEEL, MASK = range(2)  # the columns of `peels`


@helper
def lacks_cover(work: Workspace, letters: Letters, node: Node, words: Array) -> bool:
    """Whether these words of an entered node are lost with its guesses."""
    if len(words) > MOST_WORDS:
        return False
    turns, count = node.left - 1, 0
    peels = letters.peels[turns]
    for block, bits in enumerate(work.legal[node.level]):
        bits &= letters.fresh[node.level, block]
        while bits:
            guess, bits = block * LANES + lowest_bit(bits), bits & bits - 1
            peels[count, PEEL], peels[count, MASK] = _peel(work, words, guess), letters.masks[guess]
            count += peels[count, PEEL] != 0
    work.state.work += 6 * len(words) * count
    work.state.patience = work.state.work + PATIENCE
    return not _has_cover(work, letters, turns, count, len(words) - top_of(work, node))


@helper
def _peel(work: Workspace, words: Array, guess: int) -> int:
    codes, sizes, common, most, peel = work.codes, work.sizes, work.green + 1, 0, 0
    for place, answer in enumerate(words):
        code = codes[place] = work.table[answer, guess]
        sizes[code] += 1
        if sizes[code] > most and code != work.green:
            common, most = code, sizes[code]
    for place in range(len(words)):
        peel |= (codes[place] != common) << place
        sizes[codes[place]] = 0
    return peel


@recursive
def _has_cover(work: Workspace, letters: Letters, turns: int, count: int, needed: int) -> bool:
    """Whether so many of `peels[turns, :count]`, with no letter in common, hold `needed` words."""
    peels, most = letters.peels[turns, :count], 0
    for peel in peels[:, PEEL]:
        most = max(most, count_bits(peel))
    if most >= needed or work.state.work > work.state.patience:
        return True
    while most * turns >= needed:  # the largest peel of a cover holds at least its share
        for place in range(count):
            peel, mask = peels[place, PEEL], peels[place, MASK]
            if count_bits(peel) == most:
                peels[place, PEEL] = 0  # no later cover needs it
                least = max(needed - (turns - 1) * most, 1)
                kept = _beside(peels, peel, mask, least, letters.peels[turns - 1])
                work.state.work += 3 * count
                if _has_cover(work, letters, turns - 1, kept, needed - most):
                    return True
        most -= 1
    return False


@helper
def _beside(peels: Array, peel: int, mask: int, least: int, rest: Array) -> int:
    """List the peels that share no letter with this one, and add at least so many words to it."""
    count = 0
    for place in range(len(peels)):
        rest[count, PEEL], rest[count, MASK] = peels[place, PEEL] & ~peel, peels[place, MASK]
        count += (peels[place, MASK] & mask == 0) & (count_bits(rest[count, PEEL]) >= least)
    return count
