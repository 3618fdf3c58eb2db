"""The letters that a game has *spent*, and the guesses that are *fresh*: those that hold none."""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint8, Uint32
from guesstree.kernels.boundary.layout import SCRATCH, ZEROS, Layout
from guesstree.kernels.core.memo import mix
from guesstree.kernels.core.workspace import Workspace
from guesstree.kernels.language import helper


class Letters(Layout):
    """One thread's own. A node's letters are those of its level."""

    holders: Annotated[Int64, "alphabet, blocks"]  # bits of the guesses that hold the letter
    masks: Annotated[Int64, "columns"]  # bits of a guess's letters, but for any past the 63rd
    free: int  # a letter that is never spent, as = in an equation; or -1
    levels: int
    answers: int
    spent: Annotated[Uint8, "levels, alphabet"] = ZEROS
    fresh: Annotated[Int64, "levels, blocks"] = ZEROS
    keys: Annotated[Int64, "levels, 2"] = ZEROS  # random bits for the set of spent letters
    slots: Annotated[Uint32, "8 * answers + 16"] = ZEROS  # a hash table of candidates
    peels: Annotated[Int64, "levels, columns + 1, 2"] = SCRATCH  # by turns left; see cover.py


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
