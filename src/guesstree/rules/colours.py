"""The reply to a guess."""

from functools import lru_cache
from typing import NamedTuple

from guesstree.runtime.errors import WordError

GREEN, YELLOW, BLACK = "G", "Y", "B"
DIGITS = BLACK + YELLOW + GREEN


class Row(NamedTuple):
    """A guess with its colours."""

    guess: str
    colours: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.colours}"

    @property
    def won(self) -> bool:
        """A guess wins exactly when the game gives it all green."""
        return not self.colours.strip(GREEN)


def colours(guess: str, answer: str) -> str:
    """Greens first, then yellows from left to right while the answer has unmatched copies."""
    if len(guess) != len(answer):
        raise WordError(f"{guess!r} has {len(guess)} tiles, but {answer!r} has {len(answer)}")
    unmatched = [held for played, held in zip(guess, answer, strict=True) if played != held]
    reply = ""
    for played, held in zip(guess, answer, strict=True):
        if played == held:
            reply += GREEN
        elif played in unmatched:
            reply += YELLOW
            unmatched.remove(played)
        else:
            reply += BLACK
    return reply


def fits(word: str, row: Row) -> bool:
    """Whether `word`, as the answer, would give this row."""
    return colours(row.guess, word) == row.colours


def colours_to_code(reply: str) -> int:
    """Colours as a number in base 3, first tile lowest; all green is the largest."""
    return sum(DIGITS.index(colour) * 3**place for place, colour in enumerate(reply))


def code_count(tiles: int) -> int:
    return 3**tiles


def winning_code(tiles: int) -> int:
    return code_count(tiles) - 1


@lru_cache(1 << 14)
def code_to_colours(code: int, tiles: int) -> str:
    return "".join(DIGITS[code // 3**place % 3] for place in range(tiles))
