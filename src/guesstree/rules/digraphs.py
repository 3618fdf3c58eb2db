"""Letters that are written with several characters but fill one tile, as Welsh ll does."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from guesstree.runtime.errors import OptionError, option

OWN_DIGRAPHS = {"cy": "ch,dd,ff,ng,ll,ph,rh,th", "nl": "ij"}


class Tiled(str):
    """A word with a digraph. It prints, compares and is stored as the text that people write.

    Its length, items, slices, `in` and `count` are of tiles, so no rule need know of digraphs.
    Other methods see characters. Text from a file or a user is plain, until its game spells it.
    """

    tiles: tuple[str, ...]

    def __new__(cls, tiles: Iterable[str]) -> "Tiled":
        word = super().__new__(cls, "".join(tiles := tuple(tiles)))
        word.tiles = tiles
        return word

    def __reduce__(self) -> tuple[Any, ...]:
        return Tiled, (self.tiles,)

    def __len__(self) -> int:
        return len(self.tiles)

    def __iter__(self) -> Iterator[str]:
        return iter(self.tiles)

    def __getitem__(self, at: Any) -> str:
        return joined(self.tiles[at]) if isinstance(at, slice) else self.tiles[at]

    def __contains__(self, tile: object) -> bool:
        return tile in self.tiles

    def count(self, tile: str, start: Any = None, end: Any = None) -> int:
        return self.tiles[start:end].count(tile)


def joined(tiles: Iterable[str]) -> str:
    """The word of these tiles."""
    text = "".join(tiles := tuple(tiles))
    return text if len(text) == len(tiles) else Tiled(tiles)


def in_tiles(text: str, digraphs: tuple[str, ...]) -> str:
    """Digraphs are taken from the left, the longest first. Spaces may part a word's tiles."""
    if not digraphs:
        return text
    if all(len(part) == 1 or part in digraphs for part in text.split()):
        text = "".join(text.split())
    return joined(_tile(digraphs).findall(text.replace("ĳ", "ij")))


@cache
def _tile(digraphs: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join([*digraphs, "."]), re.DOTALL)


def digraphs_of(
    given: Iterable[str] | None, language: str | None, spell: Callable[[str], str]
) -> tuple[str, ...]:
    """From a list, or from text such as `ch,dd` or `none`; the longest first."""
    given = OWN_DIGRAPHS.get(language or "", ()) if given is None else given
    if isinstance(given, str):
        given = [] if given.lower() == "none" else re.findall(r"[^\s,]+", given)
    for text in (listed := list(given) if isinstance(given, Iterable) else [given]):
        if not (isinstance(text, str) and spell(text).isalpha() and 2 <= len(spell(text)) <= 3):
            wanted = "groups of two or three letters, such as ch,dd,ll, or none"
            raise OptionError(f"{option('digraphs')} must be {wanted}, not {text!r}")
    return tuple(sorted(set(map(spell, listed)), key=lambda text: (-len(text), text)))
