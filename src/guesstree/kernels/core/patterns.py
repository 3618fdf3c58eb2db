"""Leaving out guesses that can tell some words nothing that another guess does not.

A letter that none of the words holds is *dead*: it is always black. A guess's *pattern* is the
guess with its dead letters blanked. If a, e and s are dead, then boast and boest are both bo--t,
and split the words alike. And boult, which fills those blanks, tells all that they do.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import SLOTS_A_GUESS, STRICT, Workspace
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, lowest_bit

BITS = 6  # for each tile of a pattern; 0 is a blank
SPREAD = 0x2545F4914F6CDD1D


@helper
def distinct_guesses(work: Workspace, words: Array, among: Array, drop_weaker: bool) -> Array:
    """Of the guesses `among`, the first with each pattern.

    In hard mode these also leave the same guesses legal, as a black tile forbids nothing. In
    strict mode it does, so all are kept. With `drop_weaker`, a guess also goes if another fills one
    of its blanks. That one splits the words at least as finely, and is legal in hard mode wherever
    the first is. But it may leave fewer legal guesses, so there it only vouches for the best score.
    """
    if work.mode == STRICT or not _number_live_letters(work, words):
        return among
    count, slots = _list_patterns(work, among), 1
    while slots < SLOTS_A_GUESS * count:
        slots *= 2
    known = work.known_patterns[:slots]
    known[:] = -1
    for pattern in work.patterns[: count if drop_weaker else 0]:
        for place in range(work.letters.shape[1]):
            weaker = pattern & ~((1 << BITS) - 1 << BITS * place)
            if weaker != pattern:
                known[_slot(known, weaker)] = weaker
    work.state.work += 60 * count
    return _first_unknown(work, among, known)


@helper
def _number_live_letters(work: Workspace, words: Array) -> bool:
    """Number the live letters from 1. False if none is dead, or if too many live for a pattern."""
    numbers, live = work.live_numbers, 0
    numbers[:] = 0
    for answer in words:
        for letter in work.letters[work.as_guess[answer]]:
            if not numbers[letter]:
                numbers[letter] = live = live + 1
    return live < min(len(numbers), 1 << BITS)


@helper
def _list_patterns(work: Workspace, among: Array) -> int:
    letters, numbers, count = work.letters, work.live_numbers, 0
    for block, bits in enumerate(among):
        while bits:
            guess, pattern, bits = block * LANES + lowest_bit(bits), 0, bits & bits - 1
            for place in range(letters.shape[1]):
                pattern = pattern << BITS | numbers[letters[guess, place]]
            work.patterns[count] = pattern
            count += 1
    return count


@helper
def _first_unknown(work: Workspace, among: Array, known: Array) -> Array:
    """A slot holds one pattern, so some are forgotten. That only keeps a needless guess."""
    count = 0
    for block, bits in enumerate(among):
        kept = 0
        while bits:
            pattern, count = work.patterns[count], count + 1
            kept |= bits & -bits if known[_slot(known, pattern)] != pattern else 0
            known[_slot(known, pattern)], bits = pattern, bits & bits - 1
        work.distinct[block] = kept
    return work.distinct


@helper
def _slot(known: Array, pattern: int) -> int:
    return pattern * SPREAD >> 32 & len(known) - 1
