"""Data in JSON or in source code, as values, and as records like a table's."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import WHOLE_COMMENT, Heading, Record, most

_JSON = re.compile(r'\s*(//.*\s+)*(\[\s*([]["{]|\d(?![\d+*/-]*=)|$)|\{\s*["}])')
_BETWEEN_VALUES = re.compile(r"(\s|//.*)*+")
_SUFFIX = r"(?i)\.([cm]?js|[jt]sx|ts|py|rb|go|rs|java|kt|swift|dart|cs|[ch](pp)?|php|lua|r)$"
_STRING = r"""[buL]?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)"""
_COMMENT = r"/\*[\s\S]*?\*/|(?://|#|--\s).*+"
_GAP = rf"(?:[\s,]|{_COMMENT})*+"
_OPENING = re.compile(  # of data that does not stand in a table's cell
    rf"""(?m)^[ \t]*+[^"'\t,;|\n]{{0,200}}?[\[({{]{_GAP}"""
    rf"(?:{_STRING}\s*+[,:]|\w+: *){_GAP}(?:{_STRING}|[\[{{\d])"
)
_TEXT = re.compile(
    r"""["'`]([^"'`]++)["'`]++(?:\s*\.(?:trim|strip)\(\))?\s*\.split\b"""
    r'|=\s*(?:`|""")(\s*+(?:\w++[ \t]*+\n\s*+){2,}+\w*+)["`]'  # one word a line
    r"|%w[\[(]([\w\s]++)[\])]"  # Ruby's
)
_TOKEN = re.compile(  # comments, and names such as that of `new Date("...")`, count for nothing
    rf"{_COMMENT}|(?:new )?[\w.]++(?=\()|(?P<open>[\[({{])|(?P<close>[])}}])"
    rf"|(?P<value>{_STRING}|[\w.]++)(?P<key>\s*(?::(?!:)|=>))?|(?P<code>[^\s,])"
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
_CONSTANTS = dict.fromkeys(("none", "null", "na", "nan")) | {"true": True, "false": False}
_CODE, _KEY = object(), object()  # in brackets: what is no data, and the mark after a key


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def _json(text: str) -> list[Any]:
    """One value, or one a line."""
    decoder, values, end = json.JSONDecoder(object_pairs_hook=_object), [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
            value, end = decoder.raw_decode(text, gap.end())
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise FileError(f"it is not valid JSON: {error}") from error
    return values


def stream_json(
    lines: Iterable[str], head: list[str], items_of: Callable[[Any], list[Any]]
) -> Iterator[tuple[str, Any]]:
    """Each item with its place, or an error in its stead. `head` shows if each line is whole."""
    lines, whole = (WHOLE_COMMENT.sub("", line) for line in lines), re.compile(r"[\[{].*[]}]")
    by_line = whole.fullmatch(head[0]) or (most(head, whole.fullmatch) and head[0] != "[")
    for number, text in enumerate(lines if by_line else ["\n".join(lines)], 1):
        try:
            items = [item for value in _json(text) for item in items_of(value)]
        except FileError as error:
            items = [error]
        for count, item in enumerate(items, 1):
            yield f"line {number}" + f", item {count}" * (len(items) > 1), item


def literals(code: str) -> dict[int, Any]:
    """The arrays and objects that hold only data, some of it text, by where they start."""
    found: dict[int, Any] = {}
    opened: list[tuple[int, list[Any]]] = [(0, [])]
    for token in _TOKEN.finditer(code):
        if token["open"]:
            opened.append((token.start(), []))
        elif token["close"] and len(opened) > 1:
            start, items = opened.pop()
            if (value := _bracketed(items, code[start])) is not _CODE:
                while found and next(reversed(found)) > start:  # it is a part of this one
                    found.popitem()
                found[start] = value
            opened[-1][1].append(value)
        elif token.lastgroup:
            opened[-1][1].extend(_items(token))
    return {at: x for at, x in found.items() if isinstance(x, list | dict) and "'" in repr(x)}


def _items(token: re.Match[str]) -> list[Any]:
    text = token["value"] or ""
    value = _unescaped(text.lstrip("buL")[1:-1]) if text.endswith(tuple("\"'`")) else None
    if token["key"]:
        return [value or text, _KEY]
    if re.fullmatch(r"\d{1,99}(\.\d+)?", text):
        return [float(text) if "." in text else int(text)]
    return [_CONSTANTS.get(text.lower(), _CODE) if value is None else value]


def _bracketed(items: list[Any], bracket: str) -> Any:
    if _CODE in items or (_KEY in items and items[1::3] * 3 != [_KEY] * len(items)):
        return _CODE
    if _KEY in items:
        return _object(list(zip(items[::3], items[2::3], strict=True)))
    return items[0] if len(items) == 1 and bracket != "[" else items  # as in `require("fs")`


def _object(pairs: list[tuple[str, Any]]) -> Any:
    """A key that is given twice is kept twice, in an array of pairs."""
    return named if len(named := dict(pairs)) == len(pairs) else list(map(list, pairs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: code[3] or chr(int(code[1] or code[2], 16)), text)


def read_records(
    text: str, source: str, word: re.Pattern[str], one_list: bool = False
) -> list[Record] | None:
    """None if the text is neither JSON nor code. `word` matches the name of a word's field."""
    try:
        if (values := _values(text, source, one_list)) is None:
            return None
        whole = _unwrapped(values[0], word, one_list) if len(values) == 1 else values
        items = whole if isinstance(whole, list) else list(map(list, whole.items()))
        found = (fields for item in items for fields in _fields(item, []))
        return [Record(f"item {number}", fields) for number, fields in enumerate(found, 1)]
    except (FileError, RecursionError) as error:
        cause = error if isinstance(error, FileError) else "it is nested too deeply"
        raise FileError(f"{source}: {cause}") from error


def _values(text: str, source: str, one_list: bool) -> list[Any] | None:
    if is_json(text):
        try:
            return _json(text)
        except FileError:  # it may only look like JSON, as `["a", "b",]` does
            if list(literals(text.lstrip())) != [0]:
                raise
    code = re.sub(r"(?m)^[ \t]*+(#|//).*", "", text)
    named = is_json(text) or (re.search(_SUFFIX, source) and re.search(r"[=({[]", code))
    if not (named or _OPENING.search(code[:100_000]) or _TEXT.search(code)):
        return None
    found = literals(text)
    for match in _TEXT.finditer(text):
        words = _unescaped("".join(match.groups("")).replace("\\n", " "))
        found[match.start()] = re.findall(r"[^\s,;|]+", words)
    if not found:
        raise FileError("it is source code with no array that holds only quoted words")
    if one_list:  # beside an array, an object is more likely to hold settings
        found = {at: value for at, value in found.items() if isinstance(value, list)} or found
        lines = {at: text.count("\n", 0, at) + 1 for at in sorted(found)[:4]}
        _check_one([f"{str(found[at])[:20]} in line {line}" for at, line in lines.items()])
    return list(found.values())


def _unwrapped(whole: Any, word: re.Pattern[str], one_list: bool) -> Any:
    """An object may be a single record, or hold the list beside some facts about it."""
    if isinstance(whole, list):
        return whole
    named = [value for key, value in whole.items() if word.fullmatch(key)]
    if any(isinstance(value, str) and value.isalpha() for value in named):
        return [whole]
    lists: dict[str, Any] = {repr(key): x for key, x in whole.items() if isinstance(x, list)}
    _check_one(list(lists) if one_list else [])
    inner = [*lists.values()] or [x for x in named if type(x) is dict and len(whole) < 10]
    return inner[0] if len(inner) == 1 else whole


def _check_one(lists: list[str]) -> None:
    if len(lists) > 1:
        raise FileError(f"it holds several lists ({', '.join(lists[:4])}); save one of them alone")


def _fields(item: Any, key: list[Any]) -> Iterator[dict[Heading, Any]]:
    """The fields of each record in an item. The key that a record stands under is its first."""
    match item:
        case [str() as name, list() | dict() as inner]:
            yield from _fields(inner, [name])
        case dict() if all(
            re.search(r"\d", name) for name in item
        ):  # its keys are dates or numbers
            yield from (fields for pair in item.items() for fields in _fields(list(pair), []))
        case dict():
            yield dict(enumerate(key, 1)) | item
        case list() if any(isinstance(inner, list | dict) for inner in item):
            yield from (fields for inner in item for fields in _fields(inner, key))
        case _:
            yield dict(enumerate([*key, *(item if isinstance(item, list) else [item])], 1))
