"""What the records of a list of past answers mean: a word, with its date or its puzzle's number.

No message quotes a word, as the list may run on to today.
"""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, dropwhile
from typing import NamedTuple

from guesstree.games.history.dates import WEEKDAY, Calendar, Written, date_in_cell, find_date
from guesstree.games.history.days import FIRST_DAY, ONE_DAY, Answers, Day, spans
from guesstree.games.history.known import KNOWN
from guesstree.games.history.store import MAX_BYTES
from guesstree.games.lists.entries import WORD_HEADING
from guesstree.rules.spelling import narrowed
from guesstree.runtime.errors import FileError, some
from guesstree.runtime.files import PathLike, read_text
from guesstree.runtime.literals import read_records
from guesstree.runtime.tables import Line, Record, bare, commonest, header_among, read_table

log = logging.getLogger(__name__)

DATE_HEADING = re.compile(r"(print|puzzle|game)?[ _]?date", re.IGNORECASE)
NUMBER_HEADING = re.compile(r"(?i)(puzzle|wordle|game|day|problem)?[ _]?(n[or]\.?|num(ber)?|#)?")
MAX_LINE = 1000
NO_WORD = "the answer is not a word of five letters"
SEVERAL_WORDS = "cannot tell which word is the answer; put 'date' and 'word' above their columns"

_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"(?<!\w)[A-Za-z]{5}(?!\w)")
_NUMBER = re.compile(r"(?<![\w.])(?:[12][,. ]\d{3}|\d{1,4})(?!\w)")


class UndatedError(FileError):
    """A list that is no history, as most of its words have no date."""


class Listed(NamedTuple):
    place: str
    date: Written | None
    number: int | None
    words: tuple[str, ...]  # that may be the answer
    size: int  # how many words, of any length, stand where the answer should


def read_dated(path: PathLike, encoding: str | None = None, numbers: bool = False) -> Answers:
    """What is ambiguous is refused. Check any days that `numbers` give: they may be no puzzles'."""
    text, calendar = bare(read_text(path, MAX_BYTES, encoding)), Calendar()
    items = list(map(_listed, read_records(text, str(path), WORD_HEADING) or _rows(text, path)))
    days = _by_date(items, calendar)
    worded = [item for item in items if item.words and (item in days or not item.date)]
    if numbers and 2 * len(days) <= len(worded):
        days = _by_number([item for item in items if item.size == 1 or item.words])
    one_date = 3 * len({day for day, *_ in days.values()}) < len(days)  # as of the list's making
    if 2 * len(days) <= len(worded) or one_date:
        raise UndatedError(f"{path} does not give its words dates, as 2024-01-31,word does")
    given, faults = defaultdict[Day, set[str]](set), []
    for item, (day, *other_days) in days.items():
        if other_days or not day:
            faults.append(f"{item.place}: {item.date and item.date[0]} {calendar.doubt(item.date)}")
        elif len(item.words) == 1:
            given[day].add(item.words[0].lower())
        else:
            faults.append(f"{item.place}: {SEVERAL_WORDS if item.words else NO_WORD}")
        if other_days or 2 * len(faults) > len(days):
            raise FileError(f"{path}, {faults[-1]}")
    if faults := faults + [item.place for item in items if item not in days]:
        log.warning("%s: skipped what is not a day and a word: %s", path, some(faults))
    if split := sorted(day for day in given if len(given[day]) > 1):
        log.warning("%s has two answers on %s; kept one only if it is known", path, spans(split))
    return {day: x for day in given for x in given[day] if given[day] == {x} or KNOWN.get(day) == x}


def _rows(text: str, path: PathLike) -> Iterator[Record]:
    """A line is taken whole if it overflows the header, as with the comma of "March 1, 2022"."""
    lines = [line for line in read_table(text, str(path)) if any(map(str.isalnum, line.text))]
    header = header_among(lines, _names_columns)
    names, body = ([], lines) if header is None else (lines[header].cells, lines[header + 1 :])
    for line in body:
        if len(line.text) > MAX_LINE:
            raise UndatedError(f"{path}, {line.place} is too long; give each day a line of its own")
        whole = any(line.cells[len(names) :])
        yield Record(line.place, {1: line.text}) if whole else line.under(names)


def _names_columns(line: Line) -> bool:
    named = any(map(WORD_HEADING.fullmatch, line.cells))
    return named and line.delimiter != " " and not find_date(line.text)


def _listed(record: Record) -> Listed:
    """Each part is looked for under its heading first, and then in the fields that have none."""
    fields = {str(name): narrowed(str(x)) for name, x in record.fields.items() if x is not None}
    dates, numbers, named, loose = (
        [text for name, text in fields.items() if heading.fullmatch(name)]
        for heading in (DATE_HEADING, NUMBER_HEADING, WORD_HEADING, _NUMBER)
    )
    rest = " ".join(loose)
    found = chain(map(date_in_cell, dates), map(find_date, [rest, *fields.values()]))
    date = next(filter(None, found), None)
    rest = WEEKDAY.sub(" ", rest.replace(date[0], " ") if date else rest)
    words = _WORD.findall(text := " ".join(named) or rest)
    words = list(filter(str.isupper, words)) or words  # as in "Today's Wordle: CIGAR"
    numbers = _NUMBER.findall(" ".join(numbers) or rest)
    number = int(re.sub("[,. ]", "", numbers[0])) if len(numbers) == 1 else None
    return Listed(record.place, date, number, tuple(words), len(_LETTERS.findall(text)))


def _by_date(items: list[Listed], calendar: Calendar) -> dict[Listed, list[Day | None]]:
    """A title or closing remark may hold a date too, but it is wordier than the list's lines."""
    dated = [(item, item.date) for item in items if item.date and item.size]
    usual = commonest(sorted(item.size for item, _ in dated) or [0])
    remarks = [item for item, _ in dated[:1] + dated[-1:] if item.size > usual]
    dated = [(item, date) for item, date in dated if item not in remarks]
    for _, date in dated:
        calendar.see(date)
    return {item: calendar.days(date) for item, date in dated}


def _by_number(items: list[Listed]) -> dict[Listed, list[Day | None]]:
    """Bare words, typos too, are numbered by their order, if the first answer stands at one end."""
    numbers = {item: item.number for item in items if item.number is not None}
    for order in (items, items[::-1]):
        order = list(dropwhile(lambda item: not item.words, order))  # a header
        if not numbers and order and order[0].words[0].lower() == KNOWN[FIRST_DAY]:
            numbers = {item: number for number, item in enumerate(order)}
    return {item: [FIRST_DAY + number * ONE_DAY] for item, number in numbers.items()}
