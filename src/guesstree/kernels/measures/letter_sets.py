"""Choose words by their letters: so many words, wasting few tiles and missing few letters.

Letters are numbered rarest first. Each level takes the rarest letter still missing, tries every
word that has it, and then, if it may, does without that letter. So each choice is met once.
The search keeps its own stack, so that it can hand back a batch and go on later.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64, Uint32
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.boundary.layout import ZEROS, Layout
from guesstree.kernels.language import helper
from guesstree.kernels.simd import count_bits

WORK_A_CALL = 20_000_000  # words looked at; keeps Ctrl-C prompt


class Stack(Layout):
    """An entry for each level, and one more."""

    words: Annotated[Uint32, "levels, count"]  # those still usable
    parts: int  # of a set of letters, which has a bit for each
    length: Annotated[Int64, "levels"] = ZEROS  # of `words`
    cursor: Annotated[Int64, "levels"] = ZEROS  # the next word to try
    limit: Annotated[Int64, "levels"] = ZEROS  # words from the cursor up to here have the letter
    letter: Annotated[Int64, "levels"] = ZEROS  # -1 at first; the alphabet's size means any word
    used: Annotated[Int64, "levels, parts"] = ZEROS  # the letters of the words chosen above
    waste: Annotated[Int64, "levels"] = ZEROS  # how many more tiles may bring no new letter
    skips: Annotated[Int64, "levels"] = ZEROS  # how many more letters may be done without


@kernel
def find_letter_sets(
    bits: Annotated[Int64, "count, parts"],
    tiles: int,
    alphabet: int,
    stack: Stack,
    level: int,
    found: Annotated[Int64, "room, levels - 1"],
) -> tuple[int, int]:
    """Fill rows of `found`; `bits[word]` are a word's letters, 64 to a number.

    Returns how many were found, and the level to go on from, which is -1 at the end.
    """
    count, work, last = 0, 0, found.shape[1] - 1
    while level >= 0 and count < len(found) and work < WORK_A_CALL:
        work += 1
        if level == last and stack.cursor[level] < stack.length[level]:
            stack.cursor[level] += 1  # whatever is left fits
            for above in range(last + 1):
                found[count, above] = stack.words[above, stack.cursor[above] - 1]
            count += 1
        elif level < last and stack.cursor[level] < stack.limit[level]:
            work += stack.length[level] - stack.cursor[level]
            level += _choose(bits, tiles, stack, level)
        elif level == last or not _next_letter(bits, alphabet, stack, level):
            level -= 1
    return count, level


@helper
def _choose(bits: Array, tiles: int, stack: Stack, level: int) -> bool:
    """Take the word at the cursor, and set up the next level. False if no word is left for it."""
    below, first = level + 1, stack.cursor[level]
    word, used, kept = stack.words[level, first], stack.used[below], stack.words[below]
    waste = stack.waste[level] - (tiles - _new_letters(bits, word, stack.used[level]))
    for part in range(len(used)):
        used[part] = stack.used[level, part] | bits[word, part]
    length = 0
    for other in stack.words[level, first : stack.length[level]]:  # itself too: it has anagrams
        kept[length] = other
        length += tiles - _new_letters(bits, other, used) <= waste
    stack.cursor[level] += 1
    stack.length[below], stack.cursor[below], stack.limit[below] = length, 0, 0
    stack.letter[below], stack.waste[below] = stack.letter[level], waste
    stack.skips[below] = stack.skips[level]
    return length > 0


@helper
def _next_letter(bits: Array, alphabet: int, stack: Stack, level: int) -> bool:
    """Move on to the next missing letter, and bring its words to the front. False at the end."""
    letter, used, words = stack.letter[level], stack.used[level], stack.words[level]
    if 0 <= letter < alphabet and not _has(used, letter):
        stack.skips[level] -= 1
    if stack.skips[level] < 0 or stack.cursor[level] == stack.length[level]:
        return False
    letter = min(letter + 1, alphabet)
    while letter < alphabet and _has(used, letter):
        letter += 1
    limit = stack.cursor[level]
    for place in range(limit, stack.length[level]):
        if letter == alphabet or _has(bits[words[place]], letter):
            words[limit], words[place] = words[place], words[limit]
            limit += 1
    stack.letter[level], stack.limit[level] = letter, limit
    return True


@helper
def _new_letters(bits: Array, word: int, used: Array) -> int:
    if len(used) == 1:  # most alphabets, and much quicker than the loop
        return count_bits(bits[word, 0] & ~used[0])
    count = 0
    for part in range(len(used)):
        count += count_bits(bits[word, part] & ~used[part])
    return count


@helper
def _has(bits: Array, letter: int) -> bool:
    return (bits[letter >> 6] >> (letter & 63)) & 1 == 1
