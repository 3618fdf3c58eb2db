"""Dates as people write them. Which number is the month is settled by the whole list."""

import re
from collections import Counter

from guesstree.games.history.days import FIRST_DAY, ONE_DAY, Day
from guesstree.runtime.tables import most

MONTHS = "january february march april may june july august september october november december"
ORDERS = ("ymd", "dmy", "mdy")

_SHORT = [name[:3] for name in MONTHS.split()]
_MONTH = rf"({'|'.join([*MONTHS.split(), 'sept', *_SHORT])})\.?"
_DAY = r"(\d\d?)(?:st|nd|rd|th|\.)?"
_COMMA = r'[\s,;"]+'  # a spreadsheet may have taken the comma before the year for its own
_MONTH_FIRST = rf"{_MONTH}\s+{_DAY}{_COMMA}(\d{{4}})"
_DAY_FIRST = rf"{_DAY}\s+(?:of\s+)?{_MONTH}{_COMMA}(\d{{4}})"
_FORMS = {  # each with the order of its three parts, if it shows it
    re.compile(rf"(?<![^\W_]){pattern}(?!\d)(T\d[\d:.+-]*Z?)?", re.IGNORECASE): order
    for pattern, order in (
        (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", "ymd"),
        (r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", None),
        (_MONTH_FIRST, "mdy"),
        (_DAY_FIRST, "dmy"),
        (rf"(\d\d?)[-/]{_MONTH}[-/](\d{{4}}|\d\d)", "dmy"),
        (rf"(20\d\d)[-/ ]{_MONTH}[-/ ](\d\d?)", "ymd"),
        (r"(20\d\d)([01]\d)([0-3]\d)", "ymd"),
    )
}

WEEKDAY = re.compile(r"\b(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\b", re.IGNORECASE)
_SPELLED = re.compile(rf"(?i)({WEEKDAY.pattern}\.?,? +)?\b({_MONTH_FIRST}|{_DAY_FIRST})(?!\d)")

Written = re.Match[str]


def find_date(text: str) -> Written | None:
    return next(filter(None, (pattern.search(text) for pattern in _FORMS)), None)


def date_in_cell(text: str | None) -> Written | None:
    serial = re.fullmatch(r"(\d{5})(\.\d*)?", text := text or "")  # as spreadsheets count days
    return find_date(str(Day(1899, 12, 30) + int(serial[1]) * ONE_DAY) if serial else text)


def with_plain_dates(text: str) -> str:
    """If most lines spell a date out, each becomes a figure, so that no month passes for a word."""
    lines = text.split("\n")
    spelled = most([line for line in lines if line.strip()], _SPELLED.search)
    return "\n".join(_SPELLED.sub("0/0/0", line) for line in lines) if spelled else text


class Calendar:
    """Reads dates in the order of parts that fits most of those it has seen."""

    def __init__(self) -> None:
        self._misfits = Counter[str]()

    def see(self, date: Written | None) -> None:
        self._misfits.update(order for order in ORDERS if date and not _day(date, order))

    def days(self, date: Written) -> list[Day | None]:
        """What it may mean. None stands for what is no day since Wordle began."""
        fewest = min(self._misfits[order] for order in ORDERS)
        return list(dict.fromkeys(_day(date, x) for x in ORDERS if self._misfits[x] == fewest))

    def doubt(self, date: Written | None) -> str:
        """Why it is not just one day; empty if it is."""
        if (days := self.days(date) if date else [None]) == [None]:
            return f"is not a day since Wordle began, on {FIRST_DAY}"
        either = " or ".join(str(day or "no day") for day in days)
        return f"is ambiguous, as it may be {either}; write dates as YYYY-MM-DD" if days[1:] else ""


def _day(date: Written, order: str) -> Day | None:
    """The day that the date means if its parts come in this order, unless it shows its own."""
    parts = dict(zip(_FORMS[date.re] or order, date.groups(), strict=False))
    if len(parts["y"]) == 1 or len(parts["d"]) > 2:
        return None
    year, month = int(parts["y"]), parts["m"].lower()
    number = month if month.isdecimal() else _SHORT.index(month[:3]) + 1
    try:
        day = Day(year + 2000 * (year < 100), int(number), int(parts["d"]))
    except ValueError:
        return None
    return day if day >= FIRST_DAY else None
