"""Dates as people write them. Which number is the month is settled by the whole list."""

import re
from collections.abc import Sequence

from guesstree.games.history.days import FIRST_DAY, Day
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import most

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
ORDERS = ("ymd", "dmy", "mdy")

_MONTH = f"({'|'.join(MONTHS)}|sept|{'|'.join(name[:3] for name in MONTHS)})\\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th|\.)?"
_COMMA = r'[\s,;"]+'  # a spreadsheet may have taken the comma before the year for its own
_FORMS = [  # each with the order of its three parts, if it shows it
    (re.compile(rf"(?<![^\W_]){pattern}(?!\d)(T\d[\d:.+-]*Z?)?", re.IGNORECASE), order)
    for pattern, order in (
        (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", "ymd"),
        (r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", None),
        (rf"{_MONTH}\s+{_DAY}{_COMMA}(\d{{4}})", "mdy"),
        (rf"{_DAY}\s+(?:of\s+)?{_MONTH}{_COMMA}(\d{{4}})", "dmy"),
        (rf"(\d\d?)[-/]{_MONTH}[-/](\d{{4}}|\d\d)", "dmy"),
        (rf"(20\d\d)[-/ ]{_MONTH}[-/ ](\d\d?)", "ymd"),
        (r"(20\d\d)([01]\d)([0-3]\d)", "ymd"),
    )
]
_ORDER_OF = dict(_FORMS)

WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b", re.IGNORECASE)
_SPELLED = re.compile(
    rf"({WEEKDAY.pattern}\.?,? +)?({_FORMS[2][0].pattern}|{_FORMS[3][0].pattern})", re.IGNORECASE
)

Written = re.Match[str]


def find_date(text: str) -> Written | None:
    return next(filter(None, (pattern.search(text) for pattern, _ in _FORMS)), None)


def with_plain_dates(text: str) -> str:
    """If most lines spell a date out, each becomes a figure, so that no month passes for a word."""
    lines = text.split("\n")
    if not most([line for line in lines if line.strip()], _SPELLED.search):
        return text
    return "\n".join(_SPELLED.sub("0/0/0", line) for line in lines)


def read_dates(written: Sequence[tuple[str, Written]]) -> list[Day]:
    """The day of each date, which comes with its place for messages."""
    readings = {order: [_day(date, order) for _, date in written] for order in ORDERS}
    best = min(readings.values(), key=lambda days: days.count(None))
    days = []
    for (place, date), day in zip(written, best, strict=True):
        if day is None:
            raise FileError(f"{place}: {date[0]} is not a day since Wordle began, on {FIRST_DAY}")
        days.append(day)
    for rival in (other for other in readings.values() if None not in other):
        for (place, date), one, other in zip(written, days, rival, strict=True):
            if one != other:
                raise FileError(
                    f"{place}: {date[0]} is ambiguous, as it may be {one} or {other}; "
                    "write the dates as YYYY-MM-DD"
                )
    return days


def _day(date: Written, order: str) -> Day | None:
    """The day that the date means if its parts come in this order, unless it shows its own."""
    parts = dict(zip(_ORDER_OF[date.re] or order, date.groups(), strict=False))
    if len(parts["y"]) == 1 or len(parts["d"]) > 2:
        return None
    year, month = int(parts["y"]), parts["m"].lower()
    number = month if month.isdecimal() else [name[:3] for name in MONTHS].index(month[:3]) + 1
    try:
        day = Day(year + 2000 * (year < 100), int(number), int(parts["d"]))
    except ValueError:
        return None
    return day if day >= FIRST_DAY else None
