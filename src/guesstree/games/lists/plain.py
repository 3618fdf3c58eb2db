"""Plain word lists: any number of words a line, perhaps under a title and above a remark."""

import logging
import re

from guesstree.games.lists.entries import DOUBTFUL, WORD_HEADING, Entry, skip, style, unquoted
from guesstree.rules.spelling import is_equation, spell
from guesstree.runtime.tables import MAX_TITLE_LINES, Line, commonest, most

log = logging.getLogger(__name__)

_BULLET = re.compile(r"^([-*•][ \t]|\d+[.)]( |(?=[^\W\d])))(?=\S+$)")
_IN_TILES = re.compile(r"(?=.*\b\w\b)[^\W\d]{1,2}( [^\W\d]{1,2})+")  # as in `ll a n w r`
_GLOSSED = re.compile(r"([^\s,;|:]+)(?:[\t;|,]|: | [-–—] )(.*)")


def entries(lines: list[Line], source: str, any_length: bool) -> list[Entry]:
    if len(lines) > 1 and most(lines, _is_glossed):
        log.warning("%s: skipped what follows each line's first word, as its meaning", source)
        lines = [Line(x.number, [m[1]]) if (m := _GLOSSED.match(x.text)) else x for x in lines]
    start, end = 0, len(lines)
    while start < min(MAX_TITLE_LINES, end - 1) and _is_title(lines[start], lines[start + 1 :]):
        start += 1
    if end - start > 2 and _is_prose(lines[-1], lines[start:-1]):
        end -= 1
    if end - start > 1 and _is_heading(lines[start], lines[start + 1 : end], source, any_length):
        start += 1
    skip(lines[:start] + lines[end:], source)
    body = lines[start:end]
    dictionary = any_length and most(body, lambda line: len(line.cells) == 1)
    parted = _words_or_phrase if dictionary else _words
    return [Entry(line.place, word) for line in body for word in parted(line)]


def _is_glossed(line: Line) -> bool:
    """As in `apple - a round fruit`."""
    parts = _GLOSSED.match(line.text)
    meaning = parts[2] if parts and " " in parts[2] and "=" not in parts[2] else ""
    return len(set(map(len, re.findall(r"\w+", meaning)))) > 1


def _words(line: Line) -> list[str]:
    if (text := line.text).isalpha() or _IN_TILES.fullmatch(text):
        return [text]
    text, bullets = _BULLET.subn("", text)
    cells = [text] if bullets or line.delimiter == " " else line.cells
    cells = [unquoted(cell.strip("[] ")) for cell in cells]
    parts = ([cell] if is_equation(spell(cell)) else cell.split() for cell in cells)
    return [word for words in parts for word in map(unquoted, words) if word]


def _words_or_phrase(line: Line) -> list[str]:
    """In a dictionary of one entry a line, `ice cream` is a phrase, not two words."""
    words = _words(line)
    spaced = len(words) > 1 and line.delimiter == " "
    return [line.text] if spaced and len(set(map(len, words))) > 1 else words


def _sample(lines: list[Line]) -> list[str]:
    return [word for line in lines[:200] for word in _words(line)]


def _is_title(line: Line, below: list[Line]) -> bool:
    if len(words := _words(line)) != 1:
        return _is_prose(line, below)
    word, others = words[0], _sample(below)
    if word.isdecimal():  # a count
        return not any(map(str.isdecimal, others[-20:]))
    stands_out = word.endswith(":") or (not word.islower() and all(map(str.islower, others)))
    lengths = {len(spell(other)) for other in others}
    return stands_out and len(lengths) == 1 and len(spell(word)) not in lengths


def _is_prose(line: Line, others: list[Line]) -> bool:
    """Whether a line of several words is unlike the list's own lines."""
    words, listed = _words(line), _sample(others)
    if len(words) < 2 or not listed:
        return False
    tiles = commonest(len(spell(word)) for word in reversed(listed))
    uneven = any(len(spell(word)) != tiles for word in words)
    titled = words[0].istitle() and not listed[-1].istitle()
    if line.text.endswith(":") or (titled and any(map(WORD_HEADING.fullmatch, words))):
        return True
    spaced = len(words) > len(line.text.split(","))
    return uneven and (titled or (spaced and most(others, lambda other: len(_words(other)) == 1)))


def _is_heading(line: Line, below: list[Line], source: str, any_length: bool) -> bool:
    """Whether a first line such as `word` names the list. `words` and `guess` may belong to it."""
    word, others = " ".join(_words(line)), _sample(below)
    if not WORD_HEADING.fullmatch(word):
        return False
    if all(len(spell(other)) != len(word) for other in others) and not any_length:
        return True
    if not any(style(other) == style(word) for other in others):
        return True
    if others == sorted(others) and (word <= others[0] or len(others) > 3):
        return word > others[0]
    if any(word in _words(other) for other in below) or (any_length and not word.endswith("s")):
        return True
    raise Entry(line.place, word).error(source, DOUBTFUL)
