"""`history`: reading the stored history, after adding to it if asked."""

import logging
from contextlib import closing
from os import PathLike as FsPath

from guesstree.games.history.days import Day, History, spans
from guesstree.games.history.store import add, read_stored
from guesstree.runtime.errors import OptionError, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.progress import Progress, ProgressCallback, Ticker

log = logging.getLogger(__name__)


def history(
    *,
    update: bool | PathLike = False,
    source: str | None = None,
    date: Day | str | None = None,
    progress: ProgressCallback | None = None,
    encoding: str | None = None,
) -> History:
    """Wordle's stored answers before `date`, or before today, as `past=` takes them.

    `update=True` first fetches the missing days from `source`, and `update=FILE` imports a dated
    list, in `encoding` if it is not Unicode. A day that fails is logged and stays missing. Without
    a file, the history is empty.
    """
    if source is not None and update is not True:
        raise OptionError(f"{option('source')} is only for {option('update')} without a file")
    known = History.of(read_stored(), date)
    if isinstance(update, str | FsPath):
        _import(update, encoding)
    elif update:
        _fetch(known.missing_days, source, progress)
    else:
        return known
    return History.of(read_stored(), known.date)


def _import(path: PathLike, encoding: str | None) -> None:
    from guesstree.games.history.dated import read_dated
    from guesstree.games.presets import load

    listed, game = read_dated(path, encoding), load("wordle")
    over = History.of(listed).answers
    if len(over) < len(listed):
        log.warning("%s: skipped today and later, so as to spoil no game", path)
    if odd := [day for day, word in over.items() if not game.is_guess(word)]:
        log.warning("%s: skipped words that Wordle does not accept, on %s", path, spans(odd))
    sound = {day: word for day, word in over.items() if game.is_guess(word)}
    stored = add(sound)
    if differing := [day for day, word in sound.items() if stored[day] != word]:
        log.warning("%s differs from the history, which is kept, on %s", path, spans(differing))


def _fetch(days: list[Day], source: str | None, progress: ProgressCallback | None) -> None:
    from guesstree.games.history.fetch import fetch

    found: dict[Day, str] = {}
    add(found)  # fails now if nothing could be saved
    ticker = Ticker()
    try:
        with closing(fetch(days, source)) as results:
            for done, (day, word) in enumerate(results, 1):
                if word:
                    found[day] = word
                if ticker.due():
                    add(found)
                    if progress:
                        progress(Progress("Fetching answers", done, len(days)))
    finally:
        add(found)
