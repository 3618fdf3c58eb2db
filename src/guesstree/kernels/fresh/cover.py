"""Counting letters, as in win/cover.py, for guesses that may share none.

Let every guess get the reply of its largest group among some words, which *peels* off the others.
The guesses before the last must then be a *cover*: they peel off all that the last cannot win.
Their order does not matter, so this is far quicker than playing them. A guess in no cover loses.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.classes import top_of
from guesstree.kernels.core.workspace import Node, Workspace
from guesstree.kernels.fresh.letters import Letters
from guesstree.kernels.language import helper, recursive
from guesstree.kernels.simd import count_bits

MOST_WORDS = 62  # a peel has a bit for each
PEEL, MASK = range(2)  # the columns of `peels`


@helper
def drop_coverless(
    work: Workspace, letters: Letters, node: Node, words: Array, guesses: Array, patience: int
) -> None:
    """Sort all the node's fresh guesses by their peels, and drop those in no cover of the words.

    After `patience` work, a cover is assumed wherever the peels are large enough.
    """
    turns, needed, alive = node.left - 1, len(words) - top_of(work, node), work.alive[node.level]
    peels = _largest_first(work, letters, words, guesses, letters.peels[turns])
    first, end, most = 0, len(peels), 0  # peels[:first] are in no cover
    work.state.patience = work.state.work + patience
    for place, guess in enumerate(guesses):
        peel, mask = peels[place, PEEL], peels[place, MASK]
        most, rest = most if first < place else count_bits(peel), needed - count_bits(peel)
        least = rest - (turns - 2) * most  # that each other peel of its cover must add
        covers = least <= most
        if covers and has_bit(alive, guess) and work.state.work < work.state.patience:
            # `least` never falls, as peels only shrink, so one that is too small stays so.
            while end > place and count_bits(peels[end - 1, PEEL]) < least:
                end -= 1
            others = peels[first : max(end, place)]
            count = _beside(work, others, peel, mask, least, letters.peels[turns - 1])
            covers = _has_cover(work, letters, turns - 1, count, rest)
        if not covers:
            alive[guess >> 6] &= ~(1 << (guess & 63))
            peels[place, PEEL], peels[place, MASK] = peels[first, PEEL], peels[first, MASK]
            first += 1


@helper
def _largest_first(
    work: Workspace, letters: Letters, words: Array, guesses: Array, peels: Array
) -> Array:
    """Sort the guesses in place, and list their peels in that order."""
    peel_of, most, count = work.scores, 0, 0
    for place, guess in enumerate(guesses):
        work.unsorted[place], peel_of[guess] = guess, _peel(work, words, guess)
        most = max(most, count_bits(peel_of[guess]))
    for size in range(most, -1, -1):
        for guess in work.unsorted[: len(guesses)]:
            if count_bits(peel_of[guess]) == size:
                peels[count, PEEL], peels[count, MASK] = peel_of[guess], letters.masks[guess]
                guesses[count] = guess
                count += 1
    work.state.work += 8 * len(words) * count
    return peels[:count]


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
                least = needed - (turns - 1) * most
                kept = _beside(work, peels, peel, mask, least, letters.peels[turns - 1])
                if _has_cover(work, letters, turns - 1, kept, needed - most):
                    return True
        most -= 1
    return False


@helper
def _beside(work: Workspace, peels: Array, peel: int, mask: int, least: int, rest: Array) -> int:
    """List the peels that share no letter with this one, and add at least so many words to it."""
    work.state.work += 3 * len(peels)
    count, least = 0, max(least, 1)
    for place in range(len(peels)):
        rest[count, PEEL], rest[count, MASK] = peels[place, PEEL] & ~peel, peels[place, MASK]
        count += (peels[place, MASK] & mask == 0) & (count_bits(rest[count, PEEL]) >= least)
    return count
