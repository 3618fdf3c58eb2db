"""Lists of answers with their dates, as people save them: tables, lines of text, or JSON.

No message quotes a word, as the list may run on to today.
"""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from guesstree.games.history.dates import WEEKDAY, find_date, read_dates
from guesstree.games.history.days import Day
from guesstree.games.history.store import MAX_BYTES
from guesstree.games.lists import json_lists
from guesstree.games.lists.entries import WORD_HEADING
from guesstree.games.lists.wordlists import some
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import PathLike, read_text
from guesstree.runtime.tables import Line, bare, commonest, header_among, read_table

log = logging.getLogger(__name__)

DATE_HEADING = re.compile(r"(print|puzzle|game)?[ _]?date", re.IGNORECASE)
MAX_LINE = 1000

_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"(?<!\w)[A-Za-z]{5}(?!\w)")


class UndatedError(FileError):
    """A list that is no history, as most of its words have no date."""


class Record(NamedTuple):
    """The text in which to look for one date, and that in which to look for its word."""

    place: str
    when: str
    what: str


def read_dated(path: PathLike, encoding: str | None = None) -> dict[Day, str]:
    """Each day's answer. What is skipped is logged; what is ambiguous is refused."""
    text = bare(read_text(path, MAX_BYTES, encoding))
    records = (_json_records if json_lists.is_json(text) else _line_records)(text, str(path))
    dates = {record: find_date(record.when) for record in records}
    dated = [(record, date) for record, date in dates.items() if date and record.what.strip()]
    if 2 * len(dated) <= sum(bool(_WORD.search(record.what)) for record in records):
        raise UndatedError(
            f"{path} does not give its words dates; write lines like 2024-01-31,word"
        )
    days = read_dates([(f"{path}, {record.place}", date) for record, date in dated])
    answers: dict[Day, str] = {}
    for day, (record, _) in zip(days, dated, strict=True):
        word = _word(record.what, f"{path}, {record.place}")
        if answers.setdefault(day, word) != word:
            raise FileError(f"{path}, {record.place}: {day} already has another answer")
    if skipped := [each.place for each, date in dates.items() if not (date and each.what.strip())]:
        log.warning("%s: skipped what is not a date and a word: %s", path, some(skipped))
    return answers


def _word(text: str, place: str) -> str:
    words = _WORD.findall(text)
    if len(words) > 1:
        words = list(filter(str.isupper, words)) or words  # as in "Today's Wordle: CIGAR"
    if len(words) > 1:
        advice = "keep one a line, or put 'date' and 'word' above their columns"
        raise FileError(f"{place}: cannot tell which word is the answer; {advice}")
    if not words:
        raise FileError(f"{place}: the answer is not a word of five letters")
    return words[0].lower()


# Text


def _line_records(text: str, source: str) -> list[Record]:
    lines = [line for line in read_table(text, source) if any(map(str.isalnum, line.text))]
    for line in lines:
        if len(line.text) > MAX_LINE:
            raise UndatedError(
                f"{source}, {line.place} is too long; give each day a line of its own"
            )
    if (header := header_among(lines, _names_columns)) is None:
        return _without_titles([_free(line.place, line.text) for line in lines])
    return [_row(line, lines[header].cells) for line in lines[header + 1 :]]


def _names_columns(line: Line) -> bool:
    named = any(map(WORD_HEADING.fullmatch, line.cells))
    return named and line.delimiter != " " and not find_date(line.text)


def _row(line: Line, names: list[str]) -> Record:
    if any(line.cells[len(names) :]):  # as when the comma of "March 1, 2022" is not quoted
        return _free(line.place, line.text)
    return _named(line.place, zip(names, line.cells, strict=False))


def _named(place: str, fields: Iterable[tuple[str, Any]]) -> Record:
    """A date is looked for under its heading first, and then in any other field."""
    ordered = sorted(fields, key=lambda field: not DATE_HEADING.fullmatch(field[0]))
    words = [str(value or "") for name, value in ordered if WORD_HEADING.fullmatch(name)]
    when = next((str(value) for _, value in ordered if find_date(str(value))), "")
    return Record(place, when, " ".join(words))


def _free(place: str, line: str) -> Record:
    """Of a line without headings, the word is in whatever is not the date."""
    date = find_date(line)
    rest = WEEKDAY.sub(" ", line.replace(date[0], " ") if date else line)
    return Record(place, line, rest if _LETTERS.search(rest) else "")


def _without_titles(records: list[Record]) -> list[Record]:
    """A title or closing remark may hold a date too, but it is wordier than the list's lines."""

    def size(record: Record) -> int:
        return len(_LETTERS.findall(record.what))

    if not (dated := [record for record in records if find_date(record.when)]):
        return records
    usual = commonest(sorted(map(size, dated)))
    titles = [end for end in (dated[0], dated[-1]) if size(end) > max(usual, 1)]
    return [record._replace(what="") if record in titles else record for record in records]


# JSON


def _json_records(text: str, source: str) -> list[Record]:
    values = json_lists.values(text, source, json.JSONDecoder(object_pairs_hook=tuple))
    try:
        records = [record for value in values for record in _found_in(value, "")]
    except RecursionError as error:
        raise FileError(f"{source} is nested too deeply") from error
    return [record._replace(place=f"item {number}") for number, record in enumerate(records, 1)]


def _found_in(value: Any, key: str) -> Iterator[Record]:
    """An object comes as a tuple of pairs, so that a key given twice is seen twice."""
    if isinstance(value, tuple):
        if any(WORD_HEADING.fullmatch(name) and isinstance(item, str) for name, item in value):
            yield _named("", [*value, ("", key)])
        else:
            for name, item in value:
                yield from _found_in(item, name)
    elif not isinstance(value, list):
        if find_date(key) or _WORD.fullmatch(key):  # the object is from dates, or from words
            yield _free("", f"{key} {value or ''}")
    elif any(isinstance(item, list | tuple) for item in value):
        for item in value:
            yield from _found_in(item, key)
    else:
        yield _free("", " ".join(map(str, [key if find_date(key) else "", *value])))
