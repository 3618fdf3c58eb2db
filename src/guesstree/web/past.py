"""The stored history, as it is at the moment of a request."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from guesstree.games.history.days import Day, History, cutoff
from guesstree.games.history.store import history_path
from guesstree.games.history.update import history
from guesstree.runtime.errors import FileError


class Past(NamedTuple):
    """What weighs a request's words, and what the page says of it. Cached advice is keyed on it."""

    history: History | None = None
    notes: tuple[str, ...] = ()


def current_past(game: str, date: Day | None = None) -> Past:
    if game == "wordle":
        with suppress(OSError):
            file = history_path().stat()
            return _read(
                history_path(), (file.st_ino, file.st_mtime_ns, file.st_size), cutoff(date)
            )
    return Past()


@lru_cache(maxsize=8)
def _read(_path: Path, _stamp: tuple[int, ...], date: Day) -> Past:
    """The arguments change when the file does, and when the day turns."""
    try:
        known = history(date=date)
    except FileError:  # whose message would show every client a path
        return Past(notes=("not using the history, which cannot be read; see guesstree history",))
    return Past(known, (known.note,)) if known else Past()
