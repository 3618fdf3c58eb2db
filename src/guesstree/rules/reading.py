"""Colours and rows as people type or paste them."""

import re
from collections.abc import Iterable

from guesstree.rules import colours as plain
from guesstree.rules.colours import BLACK, GREEN, YELLOW
from guesstree.rules.digraphs import Tiled
from guesstree.rules.spelling import narrowed, spell
from guesstree.runtime.errors import ColoursError

RowLike = str | tuple[str, str]

_MARKS = {
    **dict.fromkeys("Gg2🟩🟧", GREEN),
    **dict.fromkeys("YyPp1🟨🟪🟦", YELLOW),
    **dict.fromkeys("BbXx0.-_⬛⬜", BLACK),
}
_UNSEEN = re.compile(r"[\s\ufe0e\ufe0f\u200b]")
_SMART_PUNCTUATION = str.maketrans({"…": "...", "—": "--"})  # what phones make of ... and --


def colours(guess: str, answer: str) -> str:
    """The reply to `guess` when the secret is `answer`, in `G`, `Y` and `B`.

    Greens come first, then yellows from left to right while the answer has unmatched copies.
    Words may be in any letter case.
    """
    return plain.colours(*(x if isinstance(x, Tiled) else spell(x) for x in (guess, answer)))


def read_colours(text: str, tiles: int) -> str:
    """Letters, digits or squares, as `G`, `Y` and `B`."""
    marks = _marks(text)
    for mark in marks:
        if mark not in _MARKS:
            raise ColoursError(
                f"{mark!r} in {text!r} is not a colour; use G for green, Y for yellow "
                "or P for purple, and B for black"
            )
    if len(marks) != tiles:
        raise ColoursError(f"{text!r} gives {len(marks)} colours, but a word has {tiles} tiles")
    return "".join(_MARKS[mark] for mark in marks)


def is_colours(text: str, tiles: int) -> bool:
    """Whether `read_colours` would take the text. Some words pass too: gyppy is one."""
    marks = _marks(text)
    return len(marks) == tiles and all(mark in _MARKS for mark in marks)


def split_rows(rows: RowLike | Iterable[RowLike]) -> list[tuple[str, str]]:
    """The word and colours of each row, as typed.

    A row is a pair, `WORD:COLOURS` or `WORD COLOURS`. A string may hold several rows, and a row
    may span two strings, as it does when a shell has cut it at the space.
    """
    pairs: list[tuple[str, str]] = []
    texts: list[str] = []
    for row in [rows] if isinstance(rows, str) else rows:
        if isinstance(row, str):
            texts.append(row)
        else:
            pairs += [*_split_text(" ".join(texts)), _pair(row)]
            texts.clear()
    return pairs + _split_text(" ".join(texts))


def _pair(row: object) -> tuple[str, str]:
    match row:
        case (str(word), str(reply)):
            return word, reply
    raise ColoursError(f"{row!r} is not a row; give WORD:COLOURS, or a word and its colours")


def _split_text(text: str) -> list[tuple[str, str]]:
    if not text:  # as between two pairs, which bulk graders give by the million
        return []
    text = re.sub(r"(?<=[⬛⬜🟧🟦🟨🟩🟪\ufe0f]) +(?=[⬛⬜🟧🟦🟨🟩🟪])", "", narrowed(text))
    text = re.sub(r"(?<=[\d)²³]) ([-+*/=x×÷−]) (?=[-+\d(])", r"\1", text)  # 48 - 32 = 16
    parts = iter(re.findall(r"[^\s,]+", re.sub(r"\s*:\s*", ":", text)))
    pairs = []
    for part in parts:
        word, reply = part.rsplit(":", 1) if ":" in part else (part, next(parts, ""))
        if not reply or ":" in reply:
            raise ColoursError(f"{word!r} has no colours; type a row as WORD:COLOURS")
        pairs.append((word, reply))
    return pairs


def _marks(text: str) -> str:
    return _UNSEEN.sub("", narrowed(text)).translate(_SMART_PUNCTUATION)
