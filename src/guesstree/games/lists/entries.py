"""A word list's entries. In a table or in JSON, each record has one word in a field of its own."""

import json
import logging
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from guesstree.games.history.dates import find_date
from guesstree.rules.spelling import is_equation, spell
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import SUM, Heading, Line, Record, commonest, header_among, most

log = logging.getLogger(__name__)

WORD_HEADING = re.compile(
    r"(?i)(word|answer|guess|solution|target|equation|term|lemma|prime|palabra|mot|wort|parola"
    r"|palavra)(s|es|list)?"
)
WEIGHT_HEADING = re.compile(r"weight|freq|count|prob|prior|chance|occur|likel", re.IGNORECASE)
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’ \xa0\u202f]*([eE][-+]?\d+)?\s*%?")
FIGURE = re.compile(r"[-+−(#]?[.,]?\d[^=]*")  # a number, a date, an ordinal
DOUBTFUL = "may be a header or a word; put # before a header, or move a word further down"
QUOTES = "\"'“”„‘’`"


class Entry(NamedTuple):
    place: str  # "line 3", or "item 3" in JSON
    text: str
    beside: Mapping[Heading, Any] = {}  # which may hold its weight

    def error(self, source: str, cause: str) -> FileError:
        return FileError(f"{source}, {self.place}: {self.text[:30]!r} {cause}")


def unquoted(cell: str) -> str:
    """Spreadsheets keep a cell as text by an apostrophe, or by writing `="..."`."""
    return (cell[1:] if cell.startswith('="') else cell).strip(QUOTES).strip()


def skip(lines: Iterable[Line], source: str) -> None:
    for line in lines:
        log.warning("%s, %s: skipped %r as a title or note", source, line.place, line.text[:60])


def style(word: str) -> tuple[bool, bool, bool]:
    return word.islower(), word.isupper(), word.isalpha()


def is_table(lines: list[Line]) -> bool:
    """Whether a header names the words' column, or most lines hold both a word and a figure."""
    if _header(lines) is not None:
        return True
    rows = [[cell for cell in line.cells if cell] for line in lines[-500:]]
    if len(rows) > 1 and any(map(WEIGHT_HEADING.match, rows[0])):
        rows = rows[1:]
    if most(rows, lambda cells: is_equation(spell("".join(cells))) and "=" in cells):  # 2 + 3 = 5
        return False
    if most(rows, lambda cells: all(map(FIGURE.fullmatch, cells))):  # a game of numbers
        return most(rows, lambda cells: len(cells) == len(set(map(len, cells))) == 2)
    return most(rows, lambda cells: len(set(map(_is_figure, cells))) == 2)


def in_table(lines: list[Line], source: str) -> list[Entry]:
    header, width = _header(lines), _width(lines)
    start = header_among(lines, lambda line: _is_row(line, width)) if header is None else header + 1
    above, body = lines[: start or 0], lines[start:]
    names = above[-1].cells if above else []
    column = _word_column(body, names, source)
    if header is None and above and _may_be_a_word(above[-1], body[0], column):
        raise Entry(above[-1].place, above[-1].cell(column)).error(source, DOUBTFUL)
    skip(above, source)
    while len(body) > 1 and _is_footer(body[-1], body[-2], column):
        skip([body.pop()], source)
    return [_entry(line, column, names, source) for line in body]


def _is_figure(cell: str) -> bool:
    """Whether the cell is a number or a date, rather than a word like `1st` or `4x4`."""
    return bool(NUMBER.fullmatch(cell) or (FIGURE.fullmatch(cell) and not cell.isalnum()))


def _width(lines: list[Line]) -> int:
    return commonest(len(line.cells) for line in reversed(lines[-500:]))


def _header(lines: list[Line]) -> int | None:
    def names_columns(line: Line) -> bool:
        names = [cell for cell in line.cells if cell]
        if len(names) < 2 or not any(map(WORD_HEADING.fullmatch, names)):
            return False
        below = lines[lines.index(line) + 1].cells
        # A line of words may hold "guess" too, but they and those below are of one length.
        unlike = len({len(cell) for cell in names + below if cell}) > 1
        parted = line.delimiter != " " or any(map(_is_figure, below))
        return unlike and parted and len(line.cells) in (_width(lines), len(below))

    return header_among(lines[:-1], names_columns)


def _is_row(line: Line, width: int) -> bool:
    fills = len(line.cells) == width or (len(line.cells) > width and line.delimiter != " ")
    return fills and any(map(_is_figure, line.cells))


def _word_column(body: list[Line], names: list[str], source: str) -> int:
    columns = [[line.cell(place) for line in body] for place in range(_width(body))]
    found = [at for at, name in enumerate(names[: len(columns)]) if WORD_HEADING.fullmatch(name)]
    found = found or [at for at, cells in enumerate(columns) if most(cells, _is_word)]
    if len(found) > 1:  # a label, as in "Wordle #1: CIGAR", is the same on most lines
        found = [at for at in found if not most(columns[at], commonest(columns[at]).__eq__)]
    elif not found:  # the words are numbers, all of one length
        found = [at for at, cells in enumerate(columns) if len(set(map(len, cells))) == 1]
        found = [at for at in found if columns[at][0].isdigit() and len(columns[at][0]) > 1]
    if len(found) != 1:
        cause = "cannot tell which column holds the words; put 'word' above that one column"
        raise FileError(f"{source}, {body[0].place}: {cause}")
    return found[0]


def _is_word(cell: str) -> bool:
    return bool(cell) and not _is_figure(cell)


def _may_be_a_word(line: Line, below: Line, column: int) -> bool:
    """Whether a line that has no figures looks like the others, and names no weights."""
    one, other = line.cell(column), below.cell(column)
    alike = len(one) == len(other) and style(one) == style(other)
    return alike and len(line.cells) <= len(below.cells) and not WEIGHT_HEADING.search(line.text)


def _is_footer(line: Line, above: Line, column: int) -> bool:
    """A remark under a table, or a spreadsheet's sum."""
    word = line.cell(column)
    prose = line.delimiter == " " and len(line.cells) > len(above.cells) + (above.delimiter == " ")
    summed = SUM.fullmatch(word) and above.cell(column).islower()
    return bool(not word or (" " in word and "=" not in word) or prose or summed)


def _entry(line: Line, column: int, names: list[str], source: str) -> Entry:
    if not (word := unquoted(line.cell(column)).removesuffix(":")):
        raise FileError(f"{source}, {line.place}: column {column + 1} holds no word")
    fields = enumerate(line.under(names).fields.items())
    return Entry(line.place, word, {name: unquoted(x) for at, (name, x) in fields if at != column})


def in_record(record: Record, source: str) -> Entry:
    """The word is in the field that is named so, or else is the first that is no number or date."""
    if len(fields := record.fields) == 1 and type(word := fields.get(1)) is str:
        return Entry(record.place, word)
    named = [name for name in fields if WORD_HEADING.fullmatch(str(name))]
    cells = {at: cell for at, cell in fields.items() if isinstance(at, int)}
    texts = [at for at, x in cells.items() if type(x) is str and _is_word(x) and not find_date(x)]
    word = fields.get(at := (named or texts or [1])[0])
    if len(named) > 1 or len(texts) > 2 or type(word) not in (str, int):
        shown = ", ".join(map(json.dumps, fields.values()))
        raise FileError(f"{source}, {record.place}: {shown[:60]} is not a word")
    keys = cells if named else range(int(at))  # which number or date the word, and are no weights
    beside = {name: x for name, x in fields.items() if name != at and name not in keys}
    return Entry(record.place, str(word), beside)
