"""The history file in the user's data folder. Only a mending changes a stored day."""

import json
import logging
import re
from itertools import count, groupby
from pathlib import Path

from guesstree.games.history.days import Answers, Day, day_of, spans
from guesstree.games.history.known import KNOWN
from guesstree.runtime.errors import FileError, OptionError
from guesstree.runtime.files import as_text, data_folder, locked, read_bytes, write_whole

log = logging.getLogger(__name__)

FORMAT, VERSION = "guesstree-history", 1
MAX_BYTES = 4 * 2**20
ANSWER = re.compile("[a-z]{5}")
SHIFT = 3  # wrong days with no right one between them, which are more than a slip or a swap


def history_path() -> Path:
    return data_folder() / "history.json"


def read_stored() -> dict[Day, str]:
    """Every day in the file; none if there is no file."""
    path = history_path()
    if not path.exists():
        return {}
    try:
        return _parse(as_text(read_bytes(path, MAX_BYTES)), path)
    except (ValueError, OptionError, RecursionError) as error:
        raise FileError(f"{path} is damaged ({error}); mend it, or move it away") from error


def add(answers: Answers, replace: bool = False) -> dict[Day, str]:
    """Store the days that the file lacks, and give all that it then holds."""
    with locked(history_path()):  # or another update's days would be written over
        stored = read_stored()
        merged = {**answers, **(_mended(stored, answers) if replace else stored)}
        if merged != stored:
            write_whole(history_path(), stored_text(merged))
    return merged


def stored_text(answers: Answers) -> str:
    days = {str(day): answers[day] for day in sorted(answers)}
    return json.dumps({"format": FORMAT, "version": VERSION, "answers": days}, indent=1) + "\n"


def _mended(stored: Answers, listed: Answers) -> Answers:
    """The stored days, corrected once a copy is safe. A shift reaches to the nearest right days."""
    right = {day: word for day, word in {**KNOWN, **listed}.items() if day in stored}
    if not (wrong := {day for day in right if stored[day] != right[day]}):
        return stored
    copies = (history_path().with_stem(f"history-old-{number}") for number in count(1))
    write_whole(copy := next(x for x in copies if not x.exists()), read_bytes(history_path()))
    log.warning("corrected %s; the old history is in %s", spans(sorted(wrong)), copy)
    stretches = ({*run} for _, run in groupby(sorted(stored), lambda x: right.get(x) == stored[x]))
    shifted = (x for x in stretches if len(x & wrong) >= SHIFT or x & wrong.difference(listed))
    if doubted := {day for days in shifted for day in days - wrong}:
        log.warning("dropped %s, which the list lacks and may be wrong too", spans(sorted(doubted)))
    return {day: right.get(day, stored[day]) for day in stored.keys() - doubted}


def _parse(text: str, path: Path) -> dict[Day, str]:
    content = json.loads(text)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    version, answers = content.get("version"), content.get("answers")
    if isinstance(version, int) and version > VERSION:
        raise FileError(f"{path} has version {version}, which needs a newer guesstree")
    if version != VERSION or not isinstance(answers, dict):
        raise ValueError("it lacks its version or its answers")
    for day, word in answers.items():
        if not (isinstance(word, str) and ANSWER.fullmatch(word)):
            raise ValueError(f"the answer of {day} is not five small letters")
    return {day_of(day, "it may only hold days"): word for day, word in answers.items()}
