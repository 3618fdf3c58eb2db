"""Look words up, and find the families among them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from guesstree.analysis.checks import check_top
from guesstree.analysis.keys import classes, row_keys
from guesstree.games.game import Game
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import WordError


@dataclass(frozen=True)
class Words:
    """The guesses that match, in order, and those of them that are answers."""

    words: tuple[str, ...]
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Family:
    """Words that differ only where the pattern has its `?`, and the answers among them."""

    pattern: str
    size: int
    words: tuple[str, ...]
    answers: tuple[str, ...]


def words(
    game: Game,
    pattern: str | None = None,
    *,
    has: str = "",
    without: str = "",
    after: str | Iterable[RowLike] = (),
) -> Words:
    """The guesses that match the pattern and fit the rows `after`.

    In a pattern, `?` or `.` is any one tile and `*` is any run of tiles. A word must hold each
    letter of `has`, as often as it is given there, and none of `without`.
    """
    matches = None if pattern is None else _expression(game, pattern).fullmatch
    found: Sequence[str] = game.replace(answers=game.guesses).candidates(after)
    if matches:
        found = [word for word in found if matches(_parted(word) if game.digraphs else word)]
    for letter in _letters(game, without):
        found = [word for word in found if letter not in word]
    for letter, copies in _letters(game, has).items():
        found = [word for word in found if word.count(letter) >= copies]
    return Words(tuple(found), _answers_among(game, found))


def families(
    game: Game, among: Iterable[str] | None = None, *, top: int | None = 10
) -> tuple[Family, ...]:
    """The `top` largest families of words that differ in one tile; for None, all of them.

    They are sought `among` some of the game's guesses, such as its answers; by default, in all.
    """
    check_top(top)
    pool: Sequence[str] = game.guesses
    if among is not None and among is not pool:
        pool = sorted({word if game.is_guess(word) else game.word(word) for word in among})
    by_tile, found = np.ascontiguousarray(game.encode(pool).T), []
    for tile in range(game.tiles):
        order, starts, sizes = classes(row_keys(np.delete(by_tile, tile, axis=0), len(pool)))
        for start, size in zip(starts[:top], sizes[sizes > 1][:top].tolist(), strict=False):
            members = tuple(pool[number] for number in order[start : start + size])
            pattern = f"{members[0][:tile]}?{members[0][tile + 1 :]}"
            found.append(Family(pattern, size, members, _answers_among(game, members)))
    return tuple(sorted(found, key=lambda family: -family.size)[:top])


def _answers_among(game: Game, found: Sequence[str]) -> tuple[str, ...]:
    every_guess = len(game.answers) == len(game.guesses)
    return tuple(found if every_guess else filter(game.is_answer, found))


def _letters(game: Game, text: str) -> Counter[str]:
    return Counter(tile for part in re.split(r"[\s,]+", text) for tile in game.spell(part))


def _expression(game: Game, typed: str) -> re.Pattern[str]:
    text = typed.replace("…", "...")  # what phones make of three dots
    # A pattern of full length needs no run of tiles, so in an equation its stars multiply.
    whole = game.is_equations and len(game.spell(text)) == game.tiles
    pieces = [game.spell(piece) for piece in ([text] if whole else re.split(r"\*+", text))]
    tiles = sum(map(len, pieces))
    if tiles > game.tiles or (tiles < game.tiles and len(pieces) == 1):
        raise WordError(
            f"the pattern {typed!r} does not have {game.tiles} tiles; "
            "use ? for any one tile and * for any run, in quotes"
        )
    one, end = ("[^,]+", ",") if game.digraphs else (".", "")
    parts = ("".join((one if x in "?." else re.escape(x)) + end for x in piece) for piece in pieces)
    return re.compile(f"(?:{one}{end})*".join(parts))


def _parted(word: str) -> str:
    """A comma ends each tile, so that no pattern matches half of a digraph."""
    return ",".join(word) + ","
