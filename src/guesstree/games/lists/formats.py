"""Deciding a word list's format, once, and handing it to that format's parser."""

import re
from typing import NamedTuple

from guesstree.games.history.dates import with_plain_dates
from guesstree.games.lists import columns, hunspell, json_lists, plain, source_code
from guesstree.games.lists.entries import Entry
from guesstree.runtime.files import PathLike, read_text
from guesstree.runtime.tables import bare, most, read_table

MAX_BYTES = 32 * 2**20

_HASH_AND_NUMBER = re.compile(r"(^|[ \t])#\d.*", re.MULTILINE)


class Content(NamedTuple):
    entries: list[Entry]
    text: str = ""  # in which any other word is one that the parser passed over


def read_list(path: PathLike, encoding: str | None, any_length: bool) -> Content:
    """What stands for a word in the file. With `any_length`, words may differ in length."""
    source, affixes = str(path), hunspell.affixes_beside(path, MAX_BYTES)
    if affixes and affixes.encoding:
        return Content(hunspell.entries(affixes.read(path, MAX_BYTES), source, affixes))
    text = bare(read_text(path, MAX_BYTES, encoding))
    if json_lists.is_json(text) and not source_code.is_literal(text):
        return Content(json_lists.entries(text, source), text)
    if source_code.is_code(text, source):
        return Content(source_code.entries(text, source), text)
    if affixes or hunspell.is_dictionary(text, source):
        return Content(hunspell.entries(text, source, affixes or hunspell.Affixes()))
    if not most(re.findall(".+", text), _HASH_AND_NUMBER.search):  # it numbers no puzzles
        text = _HASH_AND_NUMBER.sub("", text)
    table = read_table(with_plain_dates(text), source)
    lines = [line for line in table if line.text.strip("-=_*:|[] ")]  # not a rule under a title
    around = "\n".join(line.text for line in lines)
    if lines and columns.is_table(lines):
        return Content(columns.entries(lines, source), around)
    return Content(plain.entries(lines, source, any_length), around)
