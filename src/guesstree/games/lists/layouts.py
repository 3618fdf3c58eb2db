"""Finding the words, and any weights, in a file's layout: JSON, a table, or running words."""

import csv
import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from guesstree.rules.spelling import is_equation, spell
from guesstree.runtime.errors import FileError

log = logging.getLogger(__name__)
T = TypeVar("T", bound=Hashable)

WORD_HEADING = re.compile(
    r"(word|answer|guess|solution|target|equation|term|lemma|prime|palabra|mot|wort|parola|palavra)"
    r"(s|es|list)?",
    re.IGNORECASE,
)
WEIGHT_HEADING = re.compile(r"weight|freq|count|prob|prior|chance|occur|likel", re.IGNORECASE)
MAX_TITLE_LINES = 5

_COMMENT = re.compile(r"""(^["']?|[ \t])(#(?![A-Z/0]{3})|//).*|^#.*|^sep=.$""")
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’ \xa0\u202f]*([eE][-+]?\d+)?\s*%?")
_FIGURE = re.compile(r"[-+−(]?[.,]?\d[^=]*")  # a number, a date, an ordinal
_PLAIN = re.compile(r"([^\W\d_]+)(/\w*)?")
_BULLET = re.compile(r"^([-*•]|\d+[.)])\s+(?=\S+$)")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")
_QUOTES = "\"'“”„‘’`"


class Entry(NamedTuple):
    place: str  # "line 3", or "item 3" in JSON
    text: str
    numbers: tuple[str | float, ...] = ()  # what may be its weight


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def place(self) -> str:
        return f"line {self.number}"

    @property
    def words(self) -> list[str]:
        if self.text.isalpha():
            return [self.text]
        return [word.strip(_QUOTES) for cell in self.cells for word in cell.split()]

    @property
    def delimited(self) -> bool:
        return any(mark in self.text for mark in "\t;|,")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def entries(text: str, source: str, any_length: bool) -> list[Entry]:
    """What stands for a word in the text. With `any_length`, words may differ in length."""
    text = re.sub(r"(?m)^```\w*$", "", text)  # pasted with its Markdown fence
    if re.match(r'\s*(\[\s*([]["{\d]|$)|\{\s*["}])', text):
        return _json_entries(text, source)
    lines = _lines(text, source)
    if not lines:
        return []
    if _is_table(lines):
        return _table_entries(lines, source)
    return _running_entries(lines, source, any_length)


def commonest(values: Iterable[T]) -> T:
    """The value met most often; of those, the first."""
    return Counter(values).most_common(1)[0][0]


def _most(lines: Sequence[Line], test: Callable[[Line], object]) -> bool:
    sample = lines[:: len(lines) // 500 + 1]
    return 2 * sum(bool(test(line)) for line in sample) > len(sample)


def _skip(lines: Iterable[Line], source: str) -> None:
    for line in lines:
        log.warning("%s, %s: skipped %r as a title or note", source, line.place, line.text[:60])


# JSON


def _json_entries(text: str, source: str) -> list[Entry]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is not valid JSON: {error}") from error
    if isinstance(items, dict):
        lists = [key for key, value in items.items() if isinstance(value, list)]
        if len(lists) > 1:
            names = ", ".join(map(repr, lists[:4]))
            raise FileError(f"{source} holds several lists ({names}); save the one you want alone")
        items = items[lists[0]] if lists else [list(pair) for pair in items.items()]
    return [_json_entry(item, f"item {number}", source) for number, item in enumerate(items, 1)]


def _json_entry(item: Any, place: str, source: str) -> Entry:
    if isinstance(item, dict):
        headings = WORD_HEADING.fullmatch, WEIGHT_HEADING.search
        parts = [value for heading in headings for key, value in item.items() if heading(key)]
    else:
        parts = item if isinstance(item, list) else [item]
    match parts:
        case [str() | int() as word] if not isinstance(word, bool):
            return Entry(place, str(word))
        case [str() | int() as word, str() | int() | float() as weight]:
            return Entry(place, str(word), (weight,))
    raise FileError(f"{source}, {place}: {json.dumps(item)[:60]} is not a word")


# Lines and cells


def _lines(text: str, source: str) -> list[Line]:
    lines = []
    for number, whole in enumerate(_INVISIBLE.sub("", text).split("\n"), 1):
        if plain := _PLAIN.fullmatch(whole):  # most lines of a long dictionary
            lines.append(Line(number, plain[1], [plain[1]]))
            continue
        kept = _BULLET.sub("", _COMMENT.sub("", whole).strip(" []"))
        try:
            cells = _cells(kept)
        except csv.Error as error:
            raise FileError(f"{source}, line {number}: {error}") from error
        if any(cell.strip("-=_*:") for cell in cells):  # not blank, nor a rule under a title
            lines.append(Line(number, kept.strip(), cells))
    return lines


def _cells(text: str) -> list[str]:
    if flagged := re.match(r"([^\s,;/=]*[^\W\d])/[^\s/=;]*(\s+\w\w:.*|\t.*)?$", text):
        return [flagged[1]]  # Hunspell's word/FLAGS
    delimiter = next((mark for mark in "\t;|" if mark in text), None)
    if not delimiter and "," in text and not re.fullmatch(r"[^\s,]+\s+\d[\d.,]*%?", text):
        delimiter = ","
    if not delimiter:
        cells = [text] if is_equation(spell(text)) else re.sub(r":\s+(?=\d)", " ", text).split()
    elif '"' in text:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = text.split(delimiter)
    return [re.sub(r'^=(?=")', "", cell.strip()).strip(_QUOTES).strip() for cell in cells]


# Tables: one word a line, in a column of its own


def _is_table(lines: list[Line]) -> bool:
    if _header(lines) is not None:
        return True
    filled = [line._replace(cells=list(filter(None, line.cells))) for line in lines[-500:]]
    if any(map(WEIGHT_HEADING.match, filled[0].cells)) and len(filled) > 1:
        filled = filled[1:]
    if _most(filled, lambda line: all(map(_FIGURE.fullmatch, line.cells))):  # a game of numbers
        return _most(
            filled, lambda line: len(line.cells) == 2 and len(set(map(len, line.cells))) > 1
        )
    return _most(filled, lambda line: len({_is_figure(cell) for cell in line.cells}) == 2)


def _is_figure(cell: str) -> bool:
    """Whether the cell is a number or a date, rather than a word like `1st` or `4x4`."""
    return bool(_NUMBER.fullmatch(cell) or (_FIGURE.fullmatch(cell) and not cell.isalnum()))


def _header(lines: list[Line]) -> int | None:
    """Which line names the columns, one of them as the words."""
    width = _width(lines)
    for index, (line, below) in enumerate(pairwise(lines[: MAX_TITLE_LINES + 2])):
        names = [cell for cell in line.cells if cell]
        if len(names) < 2 or not any(map(WORD_HEADING.fullmatch, names)):
            continue
        # A line of words may hold "guess" too, but they and those below are of one length.
        unlike = len({len(cell) for cell in line.cells + below.cells if cell}) > 1
        delimited = line.delimited or any(map(_is_figure, below.cells))
        if unlike and delimited and len(line.cells) in (width, len(below.cells)):
            return index
    return None


def _width(lines: list[Line]) -> int:
    return commonest(len(line.cells) for line in reversed(lines[-500:]))


def _table_entries(lines: list[Line], source: str) -> list[Entry]:
    header = _header(lines)
    start = _first_with_figures(lines) if header is None else header + 1
    names, body = lines[start - 1].cells if start else [], lines[start:]
    width = _width(body)
    column = _word_column(body, range(width), names, source)
    if header is None and start and not any(map(WEIGHT_HEADING.search, names)):
        above, word = lines[start - 1], body[0].cell(column)
        like = len(above.cell(column)) == len(word) and _style(above.cell(column)) == _style(word)
        if like and len(above.cells) <= width:
            raise _header_or_word(above, above.cell(column), source)
    _skip(lines[:start], source)
    while len(body) > 1 and _is_footer(body[-1], column, body[-2]):
        _skip([body.pop()], source)

    others = [i for i in range(width) if i != column]
    named = [i for i in others if i < len(names) and WEIGHT_HEADING.search(names[i])]
    numeric = named or [i for i in others if _most(body, _holds_number(i))]
    # A decimal comma in a file of commas spills a weight into a cell that has no column.
    spill = min(width, len(names)) if named else width
    found = []
    for line in body:
        if not line.cell(column):
            raise FileError(f"{source}, {line.place}: column {column + 1} holds no word")
        numbers = *map(line.cell, numeric), *filter(_NUMBER.fullmatch, line.cells[spill:])
        found.append(Entry(line.place, line.cell(column), numbers))
    return found


def _first_with_figures(lines: list[Line]) -> int:
    width = _width(lines)
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        fills = len(line.cells) == width or (len(line.cells) > width and line.delimited)
        if fills and any(map(_is_figure, line.cells)):
            return index
    return 0


def _holds_number(column: int) -> Callable[[Line], object]:
    return lambda line: _NUMBER.fullmatch(line.cell(column))


def _word_column(body: list[Line], columns: range, names: list[str], source: str) -> int:
    def holds_words(column: int) -> bool:
        return _most(body, lambda line: line.cell(column) and not _is_figure(line.cell(column)))

    found = [i for i in columns if i < len(names) and WORD_HEADING.fullmatch(names[i])]
    found = found or list(filter(holds_words, columns))
    if not found:  # the words are numbers, all of one length
        found = [i for i in columns if len({len(line.cell(i)) for line in body}) == 1]
        found = [i for i in found if body[0].cell(i).isdigit() and len(body[0].cell(i)) > 1]
    if len(found) != 1:
        raise FileError(
            f"{source}, {body[0].place}: cannot tell which column holds the words; "
            "put 'word' above that one column in a header line"
        )
    return found[0]


def _is_footer(line: Line, column: int, above: Line) -> bool:
    """A remark under a table, or a spreadsheet's sum."""
    word = line.cell(column)
    if (" " in word and "=" not in word) or (not word and any(line.cells)):
        return True
    if len(line.cells) > len(above.cells) + 1 and not line.delimited:
        return True
    return word in ("Total", "TOTAL", "Sum") and above.cell(column).islower()


# Running words: any number a line


def _running_entries(lines: list[Line], source: str, any_length: bool) -> list[Entry]:
    start, end = 0, len(lines)
    while start < min(MAX_TITLE_LINES, end - 1) and _is_title(lines[start], lines[start + 1 :]):
        start += 1
    if end - start > 2 and _is_prose(lines[-1], lines[start:-1]):
        end -= 1
    body = lines[start:end]
    if len(body) > 1 and _is_heading(body[0], body[1:], source, any_length):
        start, body = start + 1, body[1:]
    _skip(lines[:start] + lines[end:], source)
    if any_length and _most(body, lambda line: len(line.cells) == 1):
        return [Entry(line.place, word) for line in body for word in _words_or_phrase(line)]
    return [Entry(line.place, word) for line in body for word in _words(line)]


def _words(line: Line) -> list[str]:
    if "=" in line.text and all(is_equation(spell(cell)) for cell in line.cells if cell):
        return [cell for cell in line.cells if cell]
    return line.words


def _words_or_phrase(line: Line) -> list[str]:
    """In a dictionary of one entry a line, `ice cream` is a phrase, not two words."""
    words = _words(line)
    spaced = len(words) > 1 and not line.delimited
    return [line.text] if spaced and len(set(map(len, words))) > 1 else words


def _is_title(line: Line, below: list[Line]) -> bool:
    if len(words := _words(line)) > 1:
        return _is_prose(line, below)
    word, others = words[0], _sample(below)
    if word.isdecimal():  # a Hunspell file opens with its count
        return not any(map(str.isdecimal, others[-20:]))
    stands_out = word.endswith(":") or (not word.islower() and all(map(str.islower, others)))
    lengths = {len(spell(other)) for other in others}
    return stands_out and len(lengths) == 1 and len(spell(word)) not in lengths


def _is_prose(line: Line, others: list[Line]) -> bool:
    """Whether a line of several words is unlike the list's own lines."""
    words, listed = _words(line), _sample(others)
    if len(words) < 2:
        return False
    tiles = commonest(len(spell(word)) for word in reversed(listed))
    fitting = sum(len(spell(word)) == tiles for word in words)
    titled = words[0].istitle() and not listed[-1].istitle()
    if line.text.endswith(":") or (titled and any(map(WORD_HEADING.fullmatch, words))):
        return True
    if _most(others, lambda other: len(_words(other)) == 1):
        return fitting < len(words) and (titled or len(words) > len(line.text.split(",")))
    return titled and fitting < len(words)


def _is_heading(line: Line, below: list[Line], source: str, any_length: bool) -> bool:
    """Whether a first line such as `word` names the list. `words` and `guess` may belong to it."""
    if len(line.words) != 1 or not WORD_HEADING.fullmatch(word := line.words[0]):
        return False
    others = _sample(below)
    if all(len(spell(other)) != len(word) for other in others) and not any_length:
        return True
    if not any(_style(other) == _style(word) for other in others):
        return True
    if others == sorted(others) and (word <= others[0] or len(others) > 3):
        return word > others[0]
    if any(word in other.words for other in below):
        return True
    if any_length and not word.endswith("s"):
        return True
    raise _header_or_word(line, word, source)


def _header_or_word(line: Line, word: str, source: str) -> FileError:
    return FileError(
        f"{source}, {line.place}: {word!r} may be a header or a word; "
        "put # before a header, or move a word further down"
    )


def _style(word: str) -> tuple[bool, bool, bool]:
    return word.islower(), word.isupper(), word.isalpha()


def _sample(lines: list[Line]) -> list[str]:
    return [word for line in lines[:200] for word in _words(line)]
