"""Text as lines of cells: the one reader under lists, logs, histories, strategies and graphs."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, tee, zip_longest
from typing import Any, NamedTuple, TypeVar

from guesstree.runtime.errors import FileError

T = TypeVar("T")

MAX_TITLE_LINES = 5
DELIMITERS = "\t;|,"  # the first that fits is taken, as a comma may be a decimal mark
# `#12`, the column heading `#` and a spreadsheet's `#N/A` after a word are no comments.
COMMENT = re.compile(r"""(^["']?|[ \t])(#(?![\d,;\t|]|[A-Z/0]{3})|//).*|^#[A-Z].*""")
WHOLE_COMMENT = re.compile(r"""^[\s,;"]*#( .*|$)""")  # for files in which # may be a tile
SUM = re.compile(r"(Grand )?(Total|TOTAL|Sum):?")

_WRAPPING = re.compile(r"^(```\w*|sep=.)[ \t]*$", re.MULTILINE)  # from Markdown or Excel
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_OPENS = '[{0}] *"(?![{0}])|^"[^{0}]*$'  # a quoted cell; the mark in `"cigar,5` is only astray
_UNPARTED = re.compile(r'"[^"]*"|#\d,\d{3}\b|\d,\d{3}:')  # quoted, or as in "Wordle #1,000"
_WORD_AND_NUMBER = re.compile(r"[^\s,;|]+ +\d[\d.,]*%?")  # whose comma parts nothing

Heading = str | int  # a field's name or, if it has none, its number


class Record(NamedTuple):
    place: str  # "line 3", or "item 3" in JSON
    fields: dict[Heading, Any]


class Line(NamedTuple):
    number: int
    cells: list[str]
    delimiter: str = " "
    fault: str = ""  # why it has no cells

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def text(self) -> str:
        return self.delimiter.join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def under(self, names: Sequence[str]) -> Record:
        columns = enumerate(zip_longest(names, self.cells, fillvalue=""), 1)
        return Record(self.place, {name or number: cell for number, (name, cell) in columns})


def read_table(
    text: str, source: str, delimiters: str = DELIMITERS, comment: re.Pattern[str] = COMMENT
) -> list[Line]:
    """The lines that hold anything. One that lacks the file's delimiter is parted by its own."""
    typed = bare(text).split("\n")
    last = [kept for line in typed[-200:] if (kept := comment.sub("", line)).strip()]
    lines = list(stream_table(typed, _delimiter_of(last[-20:], delimiters), delimiters, comment))
    if bad := next((line for line in lines if line.fault), None):
        raise FileError(f"{source}, {bad.place}: {bad.fault}")
    return [line for line in lines if any(line.cells)]


def stream_table(
    lines: Iterable[str], usual: str, others: str = "", comment: re.Pattern[str] = WHOLE_COMMENT
) -> Iterator[Line]:
    """All lines but comments. A quoted cell may run on, but a stray mark costs only its line."""
    numbered: Iterator[tuple[int, str]] = enumerate(lines, 1)
    while first := next(numbered, None):
        number, typed = first
        if typed.isalpha():  # most lines of a long dictionary
            yield Line(number, [typed])
        elif (line := comment.sub("", typed)).strip() or line == typed:
            odd = line.count('"') % 2  # so that a quoted cell may go on in the lines below
            as_usual = not others or (usual != " " and (usual in line or odd))
            mark = usual if as_usual else _delimiter_of([line], others)
            runs_on = bool(odd and mark != " " and re.search(_OPENS.format(mark), line))
            numbered, below = tee(numbered) if runs_on else (numbered, iter(()))  # to go back to
            whole = chain([" ".join(line.split()) if mark == " " else line], (x for _, x in below))
            ended = (f"{part}\n" for part in whole)
            try:
                rows = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=runs_on)
                yield Line(number, [cell.strip() for cell in next(rows)], mark)
                numbered = below if runs_on else numbered
            except csv.Error:
                yield Line(number, [], mark, "a quotation mark is astray, or a cell is too long")


def bare(text: str) -> str:
    """The text without what copying adds to it. Lines keep their numbers."""
    return _WRAPPING.sub("", _INVISIBLE.sub("", text))


def header_among(lines: Sequence[Line], names_columns: Callable[[Line], object]) -> int | None:
    """The place of the header, which may stand below a title."""
    top = enumerate(lines[: MAX_TITLE_LINES + 1])
    return next((place for place, line in top if names_columns(line)), None)


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    """Whether more than half pass, judged by a few hundred."""
    sample = items[:: len(items) // 500 + 1]
    return 2 * sum(bool(test(item)) for item in sample) > len(sample)


def commonest(values: Iterable[T]) -> T:
    """The value met most often; of those, the first."""
    return Counter(values).most_common(1)[0][0]


def _delimiter_of(lines: list[str], delimiters: str) -> str:
    """The first that half of the lines hold; else a space."""
    texts = ["" if _WORD_AND_NUMBER.fullmatch(line) else _UNPARTED.sub("", line) for line in lines]
    held = (mark for mark in delimiters if 2 * sum(mark in text for text in texts) >= len(texts))
    return next(held, " ")
