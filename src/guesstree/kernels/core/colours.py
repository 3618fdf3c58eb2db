"""The colours of every guess against every answer, 64 guesses at a time."""

from typing import Annotated, Any

from guesstree.kernels.boundary.arrays import (
    Array,
    Codes,
    Uint8,
    Uint16,
)
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, equal, less, load, splat, store

# What a green tile's letter is replaced by, so that it matches nothing.
USED_IN_ANSWER, USED_IN_GUESS = 0xFFFF, 0xFFFE
GREEN_BYTE = 0xFF


@kernel
def fill_colours(
    answers: Annotated[Uint16, "rows, tiles"],
    guesses: Annotated[Uint16, "tiles, columns"],
    spare: Annotated[Uint16, "tiles, LANES"],
    asked: Annotated[Uint16, "tiles, LANES"],
    table: Annotated[Codes, "rows, columns"],
) -> None:
    """table[a, g] = the code of the colours of guesses[:, g] against answers[a].

    `spare` and `asked` are scratch.
    """
    assert guesses.shape[1] % LANES == 0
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
def renumber(
    table: Annotated[Uint16, "rows, columns"],
    green: int,
    numbers: Annotated[Uint8, "green + 1"],
    narrow: Annotated[Uint8, "rows, columns"],
) -> None:
    """Fill `narrow` with codes that group the answers as those of `table` do.

    A group's code is its last row, but that of the win is GREEN_BYTE. `numbers` is scratch.
    """
    assert len(table) <= GREEN_BYTE
    for guess in range(table.shape[1]):
        for answer in range(len(table)):
            numbers[table[answer, guess]] = answer
        numbers[green] = GREEN_BYTE
        for answer in range(len(table)):
            narrow[answer, guess] = numbers[table[answer, guess]]
