"""The history file in the user's data folder. Days are only ever added to it."""

import json
import re
from pathlib import Path

from guesstree.games.history.days import Answers, Day
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import data_folder, locked, read_own_text, write_whole

FORMAT, VERSION = "guesstree-history", 1
MAX_BYTES = 4 * 2**20
ANSWER = re.compile("[a-z]{5}")


def history_path() -> Path:
    return data_folder() / "history.json"


def read_stored() -> dict[Day, str]:
    """Every day in the file; none if there is no file."""
    path = history_path()
    if not path.exists():
        return {}
    try:
        return _parse(read_own_text(path, MAX_BYTES), path)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is damaged ({error}); mend it, or move it away") from error


def add(answers: Answers) -> dict[Day, str]:
    """Store the days that the file lacks, and give all that it then holds."""
    with locked(history_path()):  # or another update's days would be written over
        stored = read_stored()
        merged = {**answers, **stored}
        if merged != stored:
            days = {str(day): merged[day] for day in sorted(merged)}
            content = {"format": FORMAT, "version": VERSION, "answers": days}
            write_whole(history_path(), json.dumps(content, indent=1) + "\n")
    return merged


def _parse(text: str, path: Path) -> dict[Day, str]:
    content = json.loads(text)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    version, answers = content.get("version"), content.get("answers")
    if isinstance(version, int) and version > VERSION:
        raise FileError(f"{path} has version {version}, which needs a newer guesstree")
    if version != VERSION or not isinstance(answers, dict):
        raise ValueError("it lacks its version or its answers")
    return {_day(day, word): word for day, word in answers.items()}


def _day(text: str, word: object) -> Day:
    if not (isinstance(word, str) and ANSWER.fullmatch(word)):
        raise ValueError(f"the answer of {text} is not five small letters")
    try:
        return Day.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a day") from None
