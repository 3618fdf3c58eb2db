"""Text as lines of cells: the one reader under lists, priors, histories, strategies and graphs."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from guesstree.runtime.errors import FileError

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

MAX_TITLE_LINES = 5
DELIMITERS = "\t;|,"  # the first that fits is taken, as a comma may be a decimal mark
# `#12`, the column heading `#` and a spreadsheet's `#N/A` after a word are no comments.
COMMENT = re.compile(r"""(^["']?|[ \t])(#(?![\d,;\t|]|[A-Z/0]{3})|//).*|^#[A-Z].*""")
WHOLE_COMMENT = re.compile(r"""^[\s,;"]*#( .*|$)""")  # for files in which # may be a tile
SUM = re.compile(r"(Grand )?(Total|TOTAL|Sum):?")

_WRAPPING = re.compile(r"^(```\w*|sep=.)[ \t]*$", re.MULTILINE)  # from Markdown or Excel
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_UNPARTED = re.compile(r'"[^"]*"|#\d,\d{3}\b|\d,\d{3}:')  # quoted, or as in "Wordle #1,000"
_WORD_AND_NUMBER = re.compile(r"[^\s,;|]+ +\d[\d.,]*%?")  # whose comma parts nothing


class Line(NamedTuple):
    number: int
    cells: list[str]
    delimiter: str = " "

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def text(self) -> str:
        return self.delimiter.join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Unreadable(NamedTuple):
    number: int
    cause: str


def read_table(
    text: str, source: str, delimiters: str = DELIMITERS, comment: re.Pattern[str] = COMMENT
) -> list[Line]:
    """The lines that hold anything. One that lacks the file's delimiter is parted by its own."""
    typed = [line if line.isalpha() else comment.sub("", line) for line in bare(text).split("\n")]
    usual = delimiter_of([line for line in typed[-200:] if line.strip()][-20:], delimiters)
    numbered, lines = enumerate(typed, 1), []
    for number, line in numbered:
        if line.isalpha():  # most lines of a long dictionary
            lines.append(Line(number, [line]))
            continue
        as_usual = usual != " " and (usual in line or line.count('"') % 2)  # its cell may run on
        delimiter = usual if as_usual else delimiter_of([line], delimiters)
        try:
            cells = _cells(line, delimiter, (below for _, below in numbered))
        except csv.Error as error:
            raise FileError(f"{source}, line {number}: {error}") from error
        if any(cells):
            lines.append(Line(number, cells, delimiter))
    return lines


def stream_table(lines: Iterable[str], delimiter: str) -> Iterator[Line | Unreadable]:
    """As `read_table`, a line at a time. A stray quotation mark costs only its own line."""
    numbered, again = enumerate(lines, 1), deque[tuple[int, str]]()

    def feed(taken: list[tuple[int, str]]) -> Iterator[str]:
        while line := again.popleft() if again else next(numbered, None):
            taken.append(line)
            yield line[1]

    while first := again.popleft() if again else next(numbered, None):
        (number, text), below = first, list[tuple[int, str]]()
        text = WHOLE_COMMENT.sub("", bare(text))
        whole = chain([" ".join(text.split()) if delimiter == " " else text], feed(below))
        try:
            cells = next(csv.reader(whole, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            again.extendleft(reversed(below))
            yield Unreadable(number, "a quotation mark is out of place, or a cell is far too long")
        else:
            if any(cells := [cell.strip() for cell in cells]):
                yield Line(number, cells, delimiter)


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


def commonest(values: Iterable[H]) -> H:
    """The value met most often; of those, the first."""
    return Counter(values).most_common(1)[0][0]


def delimiter_of(lines: list[str], delimiters: str) -> str:
    """The first that half of the lines hold; else a space."""
    texts = ["" if _WORD_AND_NUMBER.fullmatch(line) else _UNPARTED.sub("", line) for line in lines]
    held = (mark for mark in delimiters if 2 * sum(mark in text for text in texts) >= len(texts))
    return next(held, " ")


def _cells(line: str, delimiter: str, below: Iterator[str]) -> list[str]:
    """A quoted cell may run on into the lines below. The mark in `"cigar,5` is only astray."""
    if delimiter == " ":
        line = " ".join(line.split())
    if '"' not in line:
        return [cell.strip() for cell in line.split(delimiter)]
    opens = f'[{delimiter}] *"(?![{delimiter}])|^"[^{delimiter}]*$'
    runs_on = delimiter != " " and re.search(opens, line)
    whole = (f"{part}\n" for part in chain([line], below, _never_closed())) if runs_on else [line]
    cells = next(csv.reader(whole, delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _never_closed() -> Iterator[str]:
    yield from ()
    raise csv.Error("a quotation mark is never closed")
