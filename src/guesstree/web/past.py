"""The stored history, as it is at the moment of a request."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from guesstree.games.history.days import Day, History, cutoff
from guesstree.games.history.store import history_path
from guesstree.games.history.update import history
from guesstree.play.notes import Note, history_note, note
from guesstree.runtime.errors import FileError


class Past(NamedTuple):
    """What weighs a request's words, and what the page says of it. Cached advice is keyed on it."""

    history: History | None = None
    notes: tuple[Note, ...] = ()


def current_past(date: Day | None = None) -> Past:
    if (known := stored_history(date)) is None:
        return Past(notes=(note("history-unreadable"),))
    return Past(known, (history_note(known),)) if known else Past()


def stored_history(date: Day | None = None) -> History | None:
    """None if the file cannot be read."""
    try:
        file = history_path().stat()
    except OSError:
        return History.of({}, date)
    return _read(history_path(), (file.st_ino, file.st_mtime_ns, file.st_size), cutoff(date))


@lru_cache(maxsize=8)
def _read(_path: Path, _stamp: tuple[int, ...], date: Day) -> History | None:
    """The arguments change when the file does, and when the day turns."""
    try:
        return history(date=date)
    except FileError:  # whose message would show every client a path
        return None
