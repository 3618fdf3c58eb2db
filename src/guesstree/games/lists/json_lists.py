"""Word lists in JSON: an array, an object that is keyed by word, date or number, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from guesstree.games.history.dates import find_date
from guesstree.games.lists.entries import FIGURE, WEIGHT_HEADING, WORD_HEADING, Entry
from guesstree.runtime.errors import FileError

_START = re.compile(r'\s*(//.*\s+)*(\[\s*([]["{\d]|$)|\{\s*["}])')
_GAP = re.compile(r"(\s|//.*)*+")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def values(text: str, source: str, decoder: json.JSONDecoder) -> Iterator[Any]:
    """One value, or one a line."""
    end = 0
    try:
        while (gap := _GAP.match(text, end)) and gap.end() < len(text):
            value, end = decoder.raw_decode(text, gap.end())
            yield value
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is not valid JSON: {error}") from error


def entries(text: str, source: str) -> list[Entry]:
    items = list(values(text, source, json.JSONDecoder()))
    if len(items) == 1:
        items = _items(items[0], source)
    return [_entry(item, f"item {number}", source) for number, item in enumerate(items, 1)]


def _items(whole: Any, source: str) -> list[Any]:
    if isinstance(whole, list):
        return whole
    lists = [key for key, value in whole.items() if isinstance(value, list)]
    if len(lists) > 1:
        raise several_lists(source, list(map(repr, lists)))
    if lists:
        return whole[lists[0]]
    named = [value for key, value in whole.items() if WORD_HEADING.fullmatch(key)]
    if len(named) == 1 and isinstance(named[0], dict) and not _is_record(named[0]):
        whole = named[0]  # as in a stored history
    return [list(pair) for pair in whole.items()]


def several_lists(source: str, names: list[str]) -> FileError:
    some = ", ".join(names[:4])
    return FileError(f"{source} holds several lists ({some}); save the one you want alone")


def _entry(item: Any, place: str, source: str) -> Entry:
    match item:
        case str() | int() if not isinstance(item, bool):
            return Entry(place, str(item))
        case dict() if _is_record(item):
            [key] = filter(WORD_HEADING.fullmatch, item)
            beside = {name: value for name, value in item.items() if _is_value(value)}
            return Entry(place, str(beside.pop(key)), beside)
        case [key, str() | dict() as value] if _is_label(key) and not _is_label(value):
            return _entry(value, place, source)
        case [str() | int() as word, value] if _is_value(value):
            return Entry(place, str(word), {2: value})
        case [str() as word, dict() as beside] if any(map(WEIGHT_HEADING.search, beside)):
            return _entry({**beside, "word": word}, place, source)
        case [str() | int() as word]:
            return _entry(word, place, source)
    raise FileError(f"{source}, {place}: {json.dumps(item)[:60]} is not a word")


def _is_record(item: dict[str, Any]) -> bool:
    """Whether exactly one key names the word."""
    words = [value for key, value in item.items() if WORD_HEADING.fullmatch(key)]
    return len(words) == 1 and type(words[0]) in (str, int)


def _is_value(value: object) -> bool:
    return isinstance(value, str | int | float)


def _is_label(key: object) -> bool:
    """A number or a date."""
    return _is_value(key) and bool(FIGURE.fullmatch(str(key)) or find_date(str(key)))
