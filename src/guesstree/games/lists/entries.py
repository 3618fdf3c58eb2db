"""What each format of word list is read into, and the headings that they share."""

import logging
import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import Line

log = logging.getLogger(__name__)

WORD_HEADING = re.compile(
    r"(word|answer|guess|solution|target|equation|term|lemma|prime|palabra|mot|wort|parola|palavra)"
    r"(s|es|list)?",
    re.IGNORECASE,
)
WEIGHT_HEADING = re.compile(r"weight|freq|count|prob|prior|chance|occur|likel", re.IGNORECASE)
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’ \xa0\u202f]*([eE][-+]?\d+)?\s*%?")
FIGURE = re.compile(r"[-+−(#]?[.,]?\d[^=]*")  # a number, a date, an ordinal
QUOTES = "\"'“”„‘’`"

Heading = str | int  # a column's name or, if it has none, its number


class Entry(NamedTuple):
    place: str  # "line 3", or "item 3" in JSON
    text: str
    beside: Mapping[Heading, str | float] = MappingProxyType({})  # which may hold its weight


def unquoted(cell: str) -> str:
    """Spreadsheets keep a cell as text by an apostrophe, or by writing `="..."`."""
    return (cell[1:] if cell.startswith('="') else cell).strip(QUOTES).strip()


def skip(lines: Iterable[Line], source: str) -> None:
    for line in lines:
        log.warning("%s, %s: skipped %r as a title or note", source, line.place, line.text[:60])


def style(word: str) -> tuple[bool, bool, bool]:
    return word.islower(), word.isupper(), word.isalpha()


def header_or_word(line: Line, word: str, source: str) -> FileError:
    return FileError(
        f"{source}, {line.place}: {word!r} may be a header or a word; "
        "put # before a header, or move a word further down"
    )
