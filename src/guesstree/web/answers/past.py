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
from guesstree.web.refusals import Refusal
from guesstree.web.schema import HistoryState
from guesstree.web.site import Site

UNREADABLE = "the server cannot read its past answers, so they are not used"


class Past(NamedTuple):
    """What weighs a request's words, and what the page says of it. Cached advice is keyed on it."""

    history: History | None = None
    notes: tuple[Note, ...] = ()


def reach(site: Site) -> HistoryState:
    if not site.history:
        raise Refusal(404, "this server does not use past answers")
    if (known := stored_history()) is None:
        return HistoryState(0, None, None, 0, updatable=False, problems=(UNREADABLE,))
    return HistoryState(known.days, known.first, known.last, known.missing, site.updatable)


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
