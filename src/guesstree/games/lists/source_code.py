"""Word lists in source code: the file's one array of quoted words, or one text of words."""

import re
from pathlib import PurePath

from guesstree.games.lists.entries import Entry
from guesstree.games.lists.json_lists import several_lists
from guesstree.runtime.errors import FileError

_SUFFIX = re.compile(
    r"\.([cm]?js|[jt]sx|ts|py|rb|go|rs|java|kt|swift|dart|cs|[ch](pp)?|php|lua|r)", re.IGNORECASE
)
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)"""
_ITEM = f"[buL]?{_STRING}"
_COMMENT = r"/\*[\s\S]*?\*/|(?://|#|--\s).*+"
_GAP = rf"(?:[\s,]|{_COMMENT})*+"
_PIECE = re.compile(rf"({_STRING})|{_COMMENT}")
_BRACKETED = rf"[\[({{]{_GAP}(?:{_ITEM}{_GAP})++[])}}]"
_ARRAY = re.compile(rf"({_BRACKETED})|{_STRING}|{_COMMENT}")
# An array that does not stand in a table's cell.
_OPENING = re.compile(
    rf"""^[ \t]*+[^"'\t,;|\n]{{0,200}}?[\[({{]{_GAP}{_ITEM}\s*+,{_GAP}{_ITEM}""", re.MULTILINE
)
_TEXT = re.compile(
    r"""["'`]([^"'`]++)["'`]++(?:\s*\.(?:trim|strip)\(\))?\s*\.split\b"""
    r'|=\s*(?:`|""")(\s*+(?:\w++[ \t]*+\n\s*+){2,}+\w*+)["`]'  # one word a line
    r"|%w[\[(]([\w\s]++)[\])]"  # Ruby's
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")


def is_literal(text: str) -> bool:
    """Whether the text is one array that only looks like JSON, as `["a", "b",]` or `{"a", "b"}`."""
    not_json = text.lstrip().startswith("{") or re.search(r"(,\s*]|;)$", text.rstrip()[-80:])
    return bool(not_json and re.fullmatch(rf"\s*{_BRACKETED}[;\s]*", text))


def is_code(text: str, source: str) -> bool:
    code = re.sub(r"(?m)^[ \t]*+(#|//).*", "", text)
    named = _SUFFIX.fullmatch(PurePath(source).suffix) and re.search(r"[=({[]", code)
    return bool(named or _OPENING.search(code[:100_000]) or _TEXT.search(code))


def entries(text: str, source: str) -> list[Entry]:
    arrays = (match for match in _ARRAY.finditer(text) if match[1] and _is_list(match[1]))
    lists = {array.start(): _strings(array[1]) for array in arrays}
    texts = {match.start(): _parts("".join(match.groups(""))) for match in _TEXT.finditer(text)}
    lists |= {start: words for start, words in texts.items() if words}
    if not lists:
        raise FileError(
            f"{source} is source code with no array that holds only quoted words; save one a line"
        )
    if len(lists) > 1:
        raise several_lists(source, [_label(text, at, lists[at]) for at in sorted(lists)[:4]])
    [words] = lists.values()
    return [Entry(f"item {number}", word) for number, word in enumerate(words, 1)]


def _is_list(array: str) -> bool:
    """`require("fs")` is not."""
    return array.startswith("[") or len(_strings(array)) > 1


def _strings(array: str) -> list[str]:
    return [_ESCAPE.sub(_unescaped, quoted[1:-1]) for quoted in _PIECE.findall(array) if quoted]


def _parts(string: str) -> list[str]:
    return re.findall(r"[^\s,;|]+", _ESCAPE.sub(_unescaped, string.replace("\\n", " ")))


def _unescaped(escape: re.Match[str]) -> str:
    return escape[3] or chr(int(escape[1] or escape[2], 16))


def _label(text: str, start: int, words: list[str]) -> str:
    line = text.count("\n", 0, start) + 1
    return f"from {words[0][:20]!r} in line {line}"
