"""The stored history, as it is at the moment of a request."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from guesstree.games.history.days import Day, History, today
from guesstree.games.history.store import history_path
from guesstree.games.history.update import history
from guesstree.play.notes import note
from guesstree.runtime.errors import FileError
from guesstree.runtime.notes import Note


class Past(NamedTuple):
    """What weighs a request's words, and what the page says of it. Cached advice is keyed on it."""

    history: History | None = None
    notes: tuple[Note, ...] = ()


def current_past() -> Past:
    known = stored_history()
    return Past(known) if known is not None else Past(notes=(note("history-unreadable"),))


def stored_history() -> History | None:
    """None if the file cannot be read."""
    try:
        file = history_path().stat()
    except OSError:
        return History.of({})
    return _read(history_path(), (file.st_ino, file.st_mtime_ns, file.st_size), today())


@lru_cache(maxsize=8)
def _read(_path: Path, _stamp: tuple[int, ...], date: Day) -> History | None:
    """The arguments change when the file does, and when the day turns."""
    try:
        return history(date=date)
    except FileError:  # whose message would show every client a path
        return None
