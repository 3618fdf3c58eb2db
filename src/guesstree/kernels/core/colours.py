"""The colours of every guess against every answer, 64 guesses at a time."""

from typing import Any

from numpy.typing import NDArray

from guesstree.kernels.compiler.jit import helper, kernel
from guesstree.kernels.compiler.simd import LANES, equal, less, load, splat, store

Array = NDArray[Any]

# What a green tile's letter is replaced by, so that it matches nothing.
USED_IN_ANSWER, USED_IN_GUESS = 0xFFFF, 0xFFFE
GREEN_BYTE = 0xFF


@kernel
def fill_colours(answers: Array, guesses: Array, spare: Array, asked: Array, table: Array) -> None:
    """table[a, g] = the code of the colours of guesses[:, g] against answers[a].

    `spare` and `asked` are scratch: a vector for each tile.
    """
    for answer in range(len(answers)):
        for first in range(0, guesses.shape[1], LANES):
            greens = _greens(answers[answer], guesses, first, spare, asked)
            store(table, answer, first, greens + _yellows(spare, asked))


@helper
def _greens(answer: Array, guesses: Array, first: int, spare: Array, asked: Array) -> Any:
    """The greens' share of the code. Leaves the unmatched letters in `spare` and `asked`."""
    code = splat(spare, 0)
    for place in range(len(answer) - 1, -1, -1):
        held, played = splat(spare, answer[place]), load(guesses, place, first)
        green = equal(held, played)
        store(spare, place, 0, held + green * (splat(spare, USED_IN_ANSWER) - held))
        store(asked, place, 0, played + green * (splat(spare, USED_IN_GUESS) - played))
        code = code * splat(spare, 3) + green + green
    return code


@helper
def _yellows(spare: Array, asked: Array) -> Any:
    """A tile is yellow if the answer has more spare copies than earlier tiles have asked for."""
    code = splat(spare, 0)
    for place in range(len(asked) - 1, -1, -1):
        letter = load(asked, place, 0)
        copies = taken = splat(spare, 0)
        for other in range(len(spare)):
            copies += equal(load(spare, other, 0), letter)
        for earlier in range(place):
            taken += equal(load(asked, earlier, 0), letter)
        code = code * splat(spare, 3) + less(taken, copies)
    return code


@kernel
def renumber(table: Array, green: int, numbers: Array, narrow: Array) -> None:
    """Fill `narrow` with codes that group the answers as those of `table` do.

    A group's code is its last row, but that of the win is GREEN_BYTE. `numbers` is scratch.
    """
    for guess in range(table.shape[1]):
        for answer in range(len(table)):
            numbers[table[answer, guess]] = answer
        numbers[green] = GREEN_BYTE
        for answer in range(len(table)):
            narrow[answer, guess] = numbers[table[answer, guess]]
