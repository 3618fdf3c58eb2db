"""`history`: reading the stored history, after adding to it if asked."""

import logging
from contextlib import closing
from os import PathLike as FsPath

from guesstree.games.history.days import Day, History, cutoff, spans
from guesstree.games.history.known import KNOWN, first_astray
from guesstree.games.history.store import add, read_stored
from guesstree.runtime.errors import FileError, OptionError, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.progress import Progress, ProgressCallback, Ticker

log = logging.getLogger(__name__)


def history(
    *,
    update: bool | PathLike = False,
    replace: bool = False,
    source: str | None = None,
    date: Day | str | None = None,
    progress: ProgressCallback | None = None,
    encoding: str | None = None,
) -> History:
    """Wordle's stored answers before `date`, or before today, as `past=` takes them.

    `update=True` first fetches the missing days from `source`, and `update=FILE` imports a dated
    list, in `encoding` if it is not Unicode; with `replace`, it corrects the stored days. A day
    that fails is logged and stays missing. Without a file, the history is empty.
    """
    if source is not None and update is not True:
        raise OptionError(f"{option('source')} is only for {option('update')} without a file")
    if replace and isinstance(update, bool):
        raise OptionError(f"{option('replace')} is only for {option('update')} with a file")
    date = cutoff(date)
    if isinstance(update, str | FsPath):
        _import(update, encoding, replace)
    elif update:
        _fetch(History.of(read_stored(), date).missing_days, source, progress)
    return History.of(read_stored(), date)


def _import(path: PathLike, encoding: str | None, replace: bool) -> None:
    from guesstree.games.history.dated import read_dated
    from guesstree.games.presets import load

    listed, game = read_dated(path, encoding, numbers=True), load("wordle")
    over, stored = History.of(listed).answers, {} if replace else read_stored()
    sound = {day: word for day, word in over.items() if game.is_guess(word)}
    mend = f"if the list is right, {option('replace')} mends the history"
    shifted = "it may be shifted, or follow a schedule that was changed (puzzle 0 is on 2021-06-19)"
    for right, was, advice in ((KNOWN, "was", shifted), (stored, "is stored as", mend)):
        if day := first_astray(sound, right):
            cause = f"{day} {was} {right[day]}, not {sound[day]}"
            raise FileError(f"{path} is refused: {cause}; {advice}")
    if len(over) < len(listed):
        log.warning("%s: skipped today and later, so as to spoil no game", path)
    sound = {day: word for day, word in sound.items() if KNOWN.get(day, word) == word}
    if odd := sorted(over.keys() - sound.keys()):
        log.warning("%s: skipped what cannot have been Wordle's answer, on %s", path, spans(odd))
    stored = add(sound, replace)
    if differing := [day for day, word in sound.items() if stored[day] != word]:
        log.warning("%s differs from the history, kept on %s; %s", path, spans(differing), mend)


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
