"""Word lists in source code: the quoted words of the file's one array, in any language."""

import re
from pathlib import PurePath

from guesstree.games.lists.entries import Entry
from guesstree.games.lists.json_lists import several_lists
from guesstree.runtime.errors import FileError

_SUFFIX = re.compile(
    r"\.([cm]?js|[jt]sx|ts|py|rb|go|rs|java|kt|swift|dart|cs|[ch](pp)?|php|lua|r)", re.IGNORECASE
)
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)"""
_COMMENT = r"/\*[\s\S]*?\*/|(?://|#|--\s).*+"
_GAP = rf"(?:[\s,]|{_COMMENT})*+"
_PIECE = re.compile(rf"({_STRING})|{_COMMENT}")
_ARRAY = re.compile(rf"([\[({{]{_GAP}(?:{_STRING}{_GAP})++[])}}])|{_STRING}|{_COMMENT}")
# An array that does not stand in a table's cell.
_OPENING = re.compile(
    rf"""^[ \t]*+[^"'#\t,\n]{{0,200}}?[\[({{]{_GAP}{_STRING}\s*+,{_GAP}{_STRING}""", re.MULTILINE
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")


def is_code(text: str, source: str) -> bool:
    named = _SUFFIX.fullmatch(PurePath(source).suffix) and re.search(r"[=({]", text)
    return bool(named or _OPENING.search(text[:100_000]))


def entries(text: str, source: str) -> list[Entry]:
    arrays = [match for match in _ARRAY.finditer(text) if match[1] and _is_list(match[1])]
    if not arrays:
        raise FileError(f"{source} is source code with no array of quoted words; save one a line")
    if len(arrays) > 1:
        raise several_lists(source, [_label(array) for array in arrays[:4]])
    return [Entry(f"item {n}", word) for n, word in enumerate(_strings(arrays[0][1]), 1)]


def _is_list(array: str) -> bool:
    """`require("fs")` is not."""
    return array.startswith("[") or len(_strings(array)) > 1


def _strings(array: str) -> list[str]:
    return [_ESCAPE.sub(_unescaped, quoted[1:-1]) for quoted in _PIECE.findall(array) if quoted]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[3] or chr(int(escape[1] or escape[2], 16))


def _label(array: re.Match[str]) -> str:
    line = array.string.count("\n", 0, array.start()) + 1
    return f"from {_strings(array[1])[0][:20]!r} in line {line}"
