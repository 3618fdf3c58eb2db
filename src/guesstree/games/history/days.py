"""A history: one answer a day, on days that are over."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from guesstree.runtime.errors import OptionError, option

Day = datetime.date
Answers = Mapping[Day, str]

FIRST_DAY = Day(2021, 6, 19)
ONE_DAY = datetime.timedelta(1)


def today() -> Day:
    """By the user's own clock, as the puzzle changes at local midnight."""
    return Day.today()


def cutoff(date: Day | str | None) -> Day:
    """The first day that does not count: `date`, but never later than today."""
    if date is None or str(date).lower() == "today":
        return today()
    if str(date).lower() == "yesterday":
        return today() - ONE_DAY
    wanted = f"{option('date')} must be a day written as 2025-03-31, or yesterday"
    return min(day_of(date, wanted), today())


def day_of(date: Day | str, wanted: str) -> Day:
    try:
        return datetime.datetime.fromisoformat(str(date)).date()
    except ValueError:
        raise OptionError(f"{wanted}, not {date!r}") from None


@dataclass(frozen=True, repr=False)
class History:
    """The answers that are known for the days before `date`. It iterates over their words."""

    entries: tuple[tuple[Day, str], ...]  # oldest first
    date: Day

    @staticmethod
    def of(answers: Answers | Mapping[str, str], date: Day | str | None = None) -> "History":
        end, wanted = cutoff(date), "a history's days must be dates, or written as 2025-03-31"
        entries = ((day_of(day, wanted), word.lower()) for day, word in answers.items())
        return History(tuple(sorted(entry for entry in entries if entry[0] < end)), end)

    def __iter__(self) -> Iterator[str]:
        return (word for _, word in self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"<History before {self.date}: {self.days:,} known, {self.missing:,} missing>"

    @property
    def answers(self) -> Answers:
        return dict(self.entries)

    @property
    def days(self) -> int:
        return len(self)

    @property
    def first(self) -> Day | None:
        return self.entries[0][0] if self else None

    @property
    def last(self) -> Day | None:
        return self.entries[-1][0] if self else None

    @property
    def missing(self) -> int:
        return len(self.missing_days)

    @property
    def missing_days(self) -> list[Day]:
        """The days since Wordle began that have no answer here."""
        known = self.answers
        every = map(Day.fromordinal, range(FIRST_DAY.toordinal(), self.date.toordinal()))
        return [day for day in every if day not in known]

    def before(self, date: Day) -> "History":
        return History(tuple(x for x in self.entries if x[0] < date), min(date, self.date))

    def last_day_of(self, answer: str | None) -> Day | None:
        return max((day for day, word in self.entries if word == answer), default=None)


def spans(days: list[Day], most: int = 5) -> str:
    """Sorted days as the first few of their runs: `2024-01-01 to 2024-01-09, 2024-02-01`."""
    runs: list[tuple[Day, Day]] = []
    for day in days:
        first = runs.pop()[0] if runs and runs[-1][1] + ONE_DAY == day else day
        runs.append((first, day))
    shown = [f"{first}" if first == last else f"{first} to {last}" for first, last in runs[:most]]
    rest = sum((last - first).days + 1 for first, last in runs[most:])
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")
