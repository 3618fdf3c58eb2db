"""The letters that a game has *spent*, and the guesses that are *fresh*: those that hold none."""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint8, Uint32
from guesstree.kernels.boundary.layout import ZEROS, Layout
from guesstree.kernels.core.memo import mix
from guesstree.kernels.core.workspace import Node, Workspace, candidates_of
from guesstree.kernels.language import helper


class Letters(Layout):
    """One thread's own. A node's letters are those of its level."""

    holders: Annotated[Int64, "alphabet, blocks"]  # bits of the guesses that hold the letter
    free: int  # a letter that is never spent, as = in an equation; or -1
    levels: int
    answers: int
    spent: Annotated[Uint8, "levels, alphabet"] = ZEROS
    fresh: Annotated[Int64, "levels, blocks"] = ZEROS
    keys: Annotated[Int64, "levels, 2"] = ZEROS  # random bits for the set of spent letters
    slots: Annotated[Uint32, "8 * answers + 16"] = ZEROS  # a hash table of candidates


@helper
def begin(work: Workspace, letters: Letters) -> None:
    """Make level 0 that of a new game."""
    for block, bits in enumerate(work.every_guess):
        letters.fresh[0, block] = bits


@helper
def spend(letters: Letters, level: int, played: Array) -> None:
    """Give a level the spent letters of the one above, and those `played`."""
    spent, fresh, keys = letters.spent[level], letters.fresh[level], letters.keys[level]
    for letter in range(len(spent)):
        spent[letter] = letters.spent[level - 1, letter]
    for block in range(len(fresh)):
        fresh[block] = letters.fresh[level - 1, block]
    keys[0], keys[1] = letters.keys[level - 1, 0], letters.keys[level - 1, 1]
    for letter in played:
        if not spent[letter] and letter != letters.free:
            spent[letter] = True
            keys[0] ^= mix(2 * letter + 101)
            keys[1] ^= mix(2 * letter + 102)
            holders = letters.holders[letter]
            for block in range(len(fresh)):
                fresh[block] &= ~holders[block]


@helper
def has_twins(work: Workspace, letters: Letters, node: Node) -> bool:
    """Whether two candidates differ only in spent letters. If so, they are left as the witness.

    A guess's colours depend only on where the answer holds the guess's own letters. So once b and
    f are spent, no fresh guess tells bills from fills, and neither may be played.
    """
    candidates, spent, slots = candidates_of(work, node), letters.spent[node.level], letters.slots
    room = 16
    while room < 4 * node.size:
        room *= 2
    for place, answer in enumerate(candidates):
        word, pattern = work.letters[work.as_guess[answer]], 0
        for letter in word:
            pattern = pattern * 67 + (0 if spent[letter] else letter + 1)
        slot = pattern * 0x2545F4914F6CDD1D >> 32 & room - 1
        earlier, slots[slot] = slots[slot], place  # a stale or forgotten one only hides some twins
        if earlier < place and _are_twins(work, spent, word, candidates[earlier]):
            work.witness[0], work.witness[1] = answer, candidates[earlier]
            work.state.witness_size = 2
            return True
    return False


@helper
def _are_twins(work: Workspace, spent: Array, word: Array, answer: int) -> bool:
    for place, letter in enumerate(work.letters[work.as_guess[answer]]):
        if letter != word[place] and not (spent[letter] and spent[word[place]]):
            return False
    return True
