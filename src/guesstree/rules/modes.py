"""What each mode asks of a guess, beyond being in the guess list."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from guesstree.rules.colours import BLACK, GREEN, Row, fits

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)


class Breach(NamedTuple):
    """What a guess ignores of an earlier row: a `letter`'s `place` or `copies`, or another clue."""

    guess: str
    earlier: str
    colours: str
    letter: str | None = None
    place: int | None = None  # from 1
    copies: int = 1

    def __str__(self) -> str:
        guess, earlier, colours, letter, place, copies = self
        row = Row(earlier, colours)
        if letter is None:
            return f"{guess} does not fit {row}"
        if place:
            return f"{guess} must keep {letter} in place {place} after {row}"
        return f"{guess} must hold {letter}{f' {copies} times' * (copies > 1)} after {row}"


def broken_rule(mode: Mode, guess: str, rows: Iterable[Row]) -> Breach | None:
    """Why the mode forbids `guess` after `rows`, or None if it is legal."""
    if mode == "normal":
        return None
    for row in rows:
        if breach := _unused_clue(guess, row):
            return breach
        if mode == "strict" and not fits(guess, row):
            return Breach(guess, *row)
    return None


def reused_letter(guess: str, played: Iterable[str], equations: bool) -> str | None:
    """Why `guess` does not have fresh letters only, or None. Every equation needs its =."""
    for earlier in played:
        for letter in guess:
            if letter in earlier and not (equations and letter == "="):
                return f"{guess} may not play {letter} again after {earlier}"
    return None


def _unused_clue(guess: str, row: Row) -> Breach | None:
    tiles = list(zip(row.guess, row.colours, strict=True))
    for place, (letter, colour) in enumerate(tiles):
        if colour == GREEN and guess[place] != letter:
            return Breach(guess, *row, letter, place + 1)
    for letter, copies in Counter(letter for letter, colour in tiles if colour != BLACK).items():
        if guess.count(letter) < copies:
            return Breach(guess, *row, letter, copies=copies)
    return None
