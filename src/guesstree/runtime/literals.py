"""Data in JSON or in source code, as values, and as records like a table's."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import WHOLE_COMMENT, Heading, Record, most

is_json = re.compile(r"""\s*(//.*\s+)*(\[\s*([]["{]|\d(?![\d+*/-]*=)|$)|\{\s*["'}])""").match

_BETWEEN_VALUES = re.compile(r"(\s|//.*)*+")
_SUFFIX = r"(?i)\.([cm]?js|[jt]sx|ts|py|rb|go|rs|java|kt|swift|dart|cs|[ch](pp)?|php|lua|r)$"
_STRING = r"""[buL]?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)"""
_COMMENT = r"/\*[\s\S]*?\*/|(?://|#|--\s).*+"
_GAP = rf"(?:[\s,]|{_COMMENT})*+"
_OPENING = re.compile(  # of data that does not stand in a table's cell
    rf"""(?m)^[ \t]*+[^"'\t,;|\n]{{0,200}}?"""
    rf"(?:[\[({{]{_GAP}{_STRING}\s*+[,:]|\{{{_GAP}\w+:){_GAP}(?:{_STRING}|[\[{{\d]|new )"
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


def _json(text: str) -> list[Any]:
    """One value, or one a line."""
    decoder, values, end = json.JSONDecoder(object_pairs_hook=_object), [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
            value, end = decoder.raw_decode(text, gap.end())
            values.append(value)
    except (ValueError, RecursionError) as error:  # it may be code that looks so, as `["a",]` is
        if not (values := literals(f"[{text.rstrip().removesuffix(';')}\n]").get(0, [])):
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
        except (FileError, RecursionError) as error:
            items = [FileError(error)]
        for count, item in enumerate(items, 1):
            yield f"item {count}" if items[1:] else f"line {number}", item


def literals(code: str, inner: bool = False) -> dict[int, Any]:
    """The arrays and objects that hold only data, some of it text, by where they start."""
    found: dict[int, Any] = {}
    opened: list[tuple[int, list[Any]]] = [(0, [])]
    for token in _TOKEN.finditer(code):
        if token["open"]:
            opened.append((token.start(), []))
        elif token["close"] and len(opened) > 1:
            start, items = opened.pop()
            if (value := _bracketed(items, code[start])) is not _CODE:
                while not inner and found and next(reversed(found)) > start:  # a part of this
                    found.popitem()
                found[start] = value
            opened[-1][1].append(value)
        elif token["key"]:
            opened[-1][1].extend([_value(token["value"], is_key=True), _KEY])
        elif token.lastgroup:
            opened[-1][1].append(_value(token[0], is_key=False) if token["value"] else _CODE)
    kept = {at: x for at, x in found.items() if isinstance(x, list | dict)}
    return {at: x for at, x in kept.items() if "'" in repr(x)}  # any text, however deep, prints one


def _value(text: str, is_key: bool) -> Any:
    if text[-1] in "\"'`":
        return _unescaped(text.lstrip("buL")[1:-1])
    if re.fullmatch(r"\d{1,99}(\.\d+)?", text) and not is_key:
        return float(text) if "." in text else int(text)
    return text if is_key else _CONSTANTS.get(text.lower(), _CODE)


def _bracketed(items: list[Any], bracket: str) -> Any:
    """An object's items come in threes: a key, its mark and a value."""
    keys, marks, values = items[::3], items[1::3], items[2::3]
    paired = len(keys) == marks.count(_KEY) == len(values)
    if _CODE in items or (_KEY in items and not paired):
        return _CODE
    if _KEY in items:
        return _object(list(zip(keys, values, strict=True)))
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
        whole = values if values[1:] else values[0]
        whole = _unwrapped(whole, word, one_list) if isinstance(whole, dict) else whole
        items = map(list, whole.items()) if isinstance(whole, dict) else whole
        found = (fields for item in items for fields in _fields(item, []))
        return [Record(f"item {number}", fields) for number, fields in enumerate(found, 1)]
    except (FileError, RecursionError) as error:
        cause = error if isinstance(error, FileError) else "it is nested too deeply"
        raise FileError(f"{source}: {cause}") from error


def _values(text: str, source: str, one_list: bool) -> list[Any] | None:
    if is_json(text):
        return _json(text)
    code = re.sub(r"(?m)^[ \t]*+(#|//).*", "", text)
    named = re.search(_SUFFIX, source) and re.search(r"[=({[]", code)
    if not (named or _OPENING.search(code[:100_000]) or _TEXT.search(code)):
        return None
    arrays = (pair for pair in literals(text, inner=True).items() if type(pair[1]) is list)
    found, strings = {at: x for at, x in arrays if {*map(type, x)} == {str}}, {}
    for match in _TEXT.finditer(text):
        words = _unescaped("".join(match.groups("")).replace("\\n", " "))
        strings[match.start()] = re.findall(r"[^\s,;|]+", words)
    if not (one_list and len(found := found | strings) == 1):  # beside it, all else is settings
        found = literals(text) | strings
    if not found:
        raise FileError("it is source code with no array that holds only quoted words")
    if one_list:
        lines = {at: text.count("\n", 0, at) + 1 for at in sorted(found)[:4]}
        _check_one([f"{str(found[at])[:20]} in line {line}" for at, line in lines.items()])
    return list(found.values())


def _unwrapped(whole: dict[str, Any], word: re.Pattern[str], one_list: bool) -> Any:
    """An object may be a single record, or hold the list beside some facts about it."""
    by_word = len(whole) >= 10 or (len(whole) > 2 and len({*map(len, whole)}) == 1)
    named = [] if by_word else [value for key, value in whole.items() if word.fullmatch(key)]
    if any(isinstance(value, str) and value.isalpha() for value in named):
        return [whole]
    lists: dict[str, Any] = {repr(key): x for key, x in whole.items() if isinstance(x, list)}
    _check_one(list(lists) if one_list else [])
    inner = [*lists.values()] or [x for x in named if type(x) is dict]
    return inner[0] if len(inner) == 1 else whole


def _check_one(lists: list[str]) -> None:
    if len(lists) > 1:
        raise FileError(f"it holds several lists ({', '.join(lists[:4])}); save one of them alone")


def _fields(item: Any, key: list[Any]) -> Iterator[dict[Heading, Any]]:
    """The fields of each record in an item. The key that a record stands under is its first."""
    match item:
        case str() if not key:  # most items of a long list
            yield {1: item}
        case [str() as name, list() | dict() as inner]:
            yield from _fields(inner, [name])
        case dict() if all(re.search(r"\d", name) for name in item):  # keyed by date or number
            yield from (fields for pair in item.items() for fields in _fields(list(pair), []))
        case dict():
            yield dict(enumerate(key, 1)) | item
        case list() if any(isinstance(inner, list | dict) for inner in item):
            yield from (fields for inner in item for fields in _fields(inner, key))
        case _:
            yield dict(enumerate([*key, *(item if isinstance(item, list) else [item])], 1))
