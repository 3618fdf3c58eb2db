"""Lists of answers with their dates, as people save them: tables, lines of text, or JSON.

No message quotes a word, as the list may run on to today.
"""

import csv
import json
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from guesstree.games.history.dates import find_date, read_dates
from guesstree.games.history.days import Day
from guesstree.games.history.store import MAX_BYTES
from guesstree.games.lists.layouts import MAX_TITLE_LINES, WORD_HEADING, commonest
from guesstree.games.lists.wordlists import some
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import PathLike, read_text

log = logging.getLogger(__name__)

DATE_HEADING = re.compile(r"(print|puzzle|game)?[ _]?date", re.IGNORECASE)
MAX_LINE = 1000

_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"(?<!\w)[A-Za-z]{5}(?!\w)")
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b", re.IGNORECASE)
_REMARK = re.compile(r"^[ \t]*(#(?![\d,;\t|])|//|```|sep=.$).*", re.MULTILINE)


class Record(NamedTuple):
    """The text in which to look for one date, and that in which to look for its word."""

    place: str
    when: str
    what: str


def read_dated(path: PathLike) -> dict[Day, str]:
    """Each day's answer. What is skipped is logged; what is ambiguous is refused."""
    text = _REMARK.sub("", read_text(path, MAX_BYTES))
    is_json = re.match(r'\s*(\[\s*[]["{]|\{\s*["}])', text)
    records = _json_records(text, str(path)) if is_json else _line_records(text, str(path))
    dates = {record: find_date(record.when) for record in records}
    dated = [(record, date) for record, date in dates.items() if date and record.what.strip()]
    if 2 * len(dated) <= sum(bool(_WORD.search(record.what)) for record in records):
        raise FileError(f"{path} does not give its words dates; write lines like 2024-01-31,word")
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
    lines = [
        (f"line {number}", line)
        for number, line in enumerate(text.split("\n"), 1)
        if any(map(str.isalnum, line))
    ]
    for place, line in lines:
        if len(line) > MAX_LINE:
            raise FileError(f"{source}, {place} is too long; give each day a line of its own")
    for index, (_, header) in enumerate(lines[: MAX_TITLE_LINES + 1]):
        for delimiter in "\t;|,":
            names = _cells(header, delimiter)
            if len(names) > 1 and any(map(WORD_HEADING.fullmatch, names)) and not find_date(header):
                rows = lines[index + 1 :]
                return [_row(place, names, _cells(line, delimiter)) for place, line in rows]
    return _without_titles([_free(place, line) for place, line in lines])


def _cells(line: str, delimiter: str) -> list[str]:
    [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in cells]


def _row(place: str, names: list[str], cells: list[str]) -> Record:
    if any(cells[len(names) :]):  # as when the comma of "March 1, 2022" is not quoted
        return _free(place, ", ".join(cells))
    return _named(place, zip(names, cells, strict=False))


def _named(place: str, fields: Iterable[tuple[str, Any]]) -> Record:
    """A date is looked for under its heading first, and then in any other field."""
    ordered = sorted(fields, key=lambda field: not DATE_HEADING.fullmatch(field[0]))
    words = [str(value or "") for name, value in ordered if WORD_HEADING.fullmatch(name)]
    when = next((str(value) for _, value in ordered if find_date(str(value))), "")
    return Record(place, when, " ".join(words))


def _free(place: str, line: str) -> Record:
    """Of a line without headings, the word is in whatever is not the date."""
    date = find_date(line)
    rest = _WEEKDAY.sub(" ", line.replace(date[0], " ") if date else line)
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
    """One value, or one a line."""
    records: list[Record] = []
    decoder, end = json.JSONDecoder(object_pairs_hook=tuple), 0
    try:
        while start := re.compile(r"\S").search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            records += _found_in(value, "")
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is not valid JSON: {error}") from error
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
