"""The dates of a log's games. Which number is the month is settled by the others."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from guesstree.games.history.dates import Written, find_date, read_dates
from guesstree.games.history.days import ONE_DAY, Day
from guesstree.games.logs.reading import Logged
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import Unreadable

AHEAD, CLUES = 1000, 32  # games that are read on, and dates that are kept, to settle that
SPREADSHEET_DAY_0 = Day(1899, 12, 30)


def with_days(games: Iterable[Logged | Unreadable]) -> Iterator[Logged | Unreadable]:
    """The games, each with any date as a day. One whose date stays unclear is unreadable."""
    waiting, clues = deque[Logged | Unreadable](), dict[str, Written]()
    for game in games:
        waiting.append(game)
        if isinstance(game, Logged) and game.entry.date and len(clues) < CLUES:
            with suppress(FileError):
                read_dates([("", written := _written(game.entry.date))])
                clues[written[0]] = written
        while waiting:
            first = _dated(waiting[0], clues.values())
            if first is not waiting[0] and isinstance(first, Unreadable) and len(waiting) < AHEAD:
                break
            waiting.popleft()
            yield first
    yield from (_dated(game, clues.values()) for game in waiting)


def _dated(game: Logged | Unreadable, clues: Iterable[Written]) -> Logged | Unreadable:
    if isinstance(game, Unreadable) or not game.entry.date:
        return game
    try:
        dates = [_written(game.entry.date), *clues]
        day = read_dates([("its date", written) for written in dates])[0]
    except FileError as error:
        return Unreadable(game.number, str(error))
    return game._replace(entry=game.entry._replace(date=str(day)))


def _written(text: str) -> Written:
    if serial := re.fullmatch(r"(\d{5})(\.\d*)?", text):
        text = str(SPREADSHEET_DAY_0 + int(serial[1]) * ONE_DAY)
    if not (written := find_date(text)):
        raise FileError(f"its date, {text[:40]!r}, cannot be read; write it as 2025-03-31")
    return written
