"""Hunspell dictionaries, by the manual hunspell(5): the stems that are words by themselves.

Affixes are not applied. Without its `.aff` file, a dictionary's flags have no known meaning.
"""

import logging
import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from guesstree.games.lists.entries import Entry
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import PathLike, as_text, read_bytes
from guesstree.runtime.tables import COMMENT, most

log = logging.getLogger(__name__)

_COUNT = re.compile(r"\s*\d+[ \t]*(#.*)?\n")
_FIELDS = re.compile(r"\t| +[^\s:]{2}:")  # where the morphological fields start
_SLASH = re.compile(r"(?<!\\)/")
_STEM = re.compile(r"[^\W\d][^\s,;/=]*(?P<flags>/[^\s/=]*(\t.*)?)?(?P<fields>\s+\w\w:.*)?")
_UNDECODED = re.compile("[\udc80-\udcff]")
_SET = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+(\S+)")
_ENCODINGS = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis-620"}
_is_dic = re.compile(r"(?i)\.dic$").search


class Affixes:
    """What an `.aff` file says of the stems."""

    def __init__(self, text: str = "", encoding: str = "") -> None:
        self.encoding, self._options = encoding, defaultdict[str, list[list[str]]](list)
        for name, *fields in (x for x in map(str.split, text.split("\n")) if len(x) > 1):
            self._options[name].append(fields)
        self.flags = cache(self._flags)  # many stems have the same
        self.forbidden = self._marks("FORBIDDENWORD")
        self._virtual = self._marks("NEEDAFFIX", "PSEUDOROOT")
        self._in_compounds = self._marks("ONLYINCOMPOUND")
        self._shown = {letter: "" for letters, *_ in self._options["IGNORE"] for letter in letters}
        self._shown |= {rule[0]: rule[1] for rule in self._options["OCONV"] if len(rule) > 1}
        self._sizes = sorted({*map(len, self._shown)}, reverse=True)

    def stands_alone(self, stem: str, flags: set[str]) -> bool:
        if flags & self._in_compounds:
            return False
        return not flags & self._virtual or any(
            condition.search(stem) for flag in flags for condition in self._empty_affixes[flag]
        )

    def _flags(self, field: str) -> set[str]:
        """Those of a stem or an affix, which may give the number of an alias instead."""
        aliases = self._options["AF"]  # the first only counts the others
        if field.isdecimal() and 0 < int(field[:9]) < len(aliases):
            field = aliases[int(field[:9])][0]
        return self._split(field)

    def converted(self, stem: str) -> str:
        """The stem as Hunspell shows it: Korean is stored in jamo, and Dutch has ĳ for ij."""
        shown, at = "", 0
        while self._shown and at < len(stem):
            parts = (stem[at : at + size] for size in self._sizes)
            part = next(filter(self._shown.__contains__, parts), stem[at])
            shown, at = shown + self._shown.get(part, part), at + len(part)
        return shown + stem[at:]

    @cached_property
    def _empty_affixes(self) -> dict[str, list[re.Pattern[str]]]:
        """For each flag, the conditions under which its affix leaves a stem as it is."""
        unfinished = self._virtual | self._in_compounds | self._marks("CIRCUMFIX")
        conditions = defaultdict(list)
        for kind, anchored in (("PFX", "^{}"), ("SFX", "{}$")):
            for flag, strip, affix, *rest in (rule for rule in self._options[kind] if rule[2:]):
                added, _, further = affix.partition("/")
                if strip == added and not self.flags(further) & unfinished:
                    pattern = anchored.format(_pattern(rest[0] if rest else "."))
                    conditions[min(self._split(flag))].append(re.compile(pattern))
        return conditions

    def _marks(self, *names: str) -> set[str]:
        return {x for name in names for flag, *_ in self._options[name] for x in self._split(flag)}

    def _split(self, field: str) -> set[str]:
        """By default a flag is one byte, even in UTF-8."""
        kind = self._options["FLAG"][0][0] if self._options["FLAG"] else ""
        if kind == "num":
            return {flag.lstrip("0") for flag in field.split(",")}
        if kind != "UTF-8":
            field = field.encode(self.encoding or "utf-8", "surrogateescape").decode("latin-1")
        return set(re.findall("..?" if kind == "long" else ".", field))


def affixes_beside(path: PathLike, max_bytes: int) -> Affixes | None:
    names = (Path(path).with_suffix(suffix) for suffix in (".aff", ".AFF"))
    if not (_is_dic(str(path)) and (beside := next(filter(Path.is_file, names), None))):
        return None
    named = _SET.search(data := read_bytes(beside, max_bytes))
    encoding = _ENCODINGS.get(name := as_text(named[1]) if named else "", name)
    try:  # flags and comments need not be text in that encoding
        return Affixes(as_text(data, encoding or "utf-8", "surrogateescape"), encoding)
    except (LookupError, ValueError) as error:
        raise FileError(f"{beside} names the unknown encoding {encoding!r}") from error


def is_dictionary(text: str, source: str) -> bool:
    """Whether a count, flags or fields show it. Only a `.dic` file may be mostly phrases."""
    counted = _COUNT.match(text)
    lines = text[counted.end() if counted else 0 :].split("\n")
    stems = [_STEM.fullmatch(line.strip()) for line in lines[:: len(lines) // 500 + 1] if line]
    marked = counted or any(stem and stem.lastgroup for stem in stems)
    return bool(marked and (most(stems, bool) or (_is_dic(source) and any(stems))))


def entries(text: str, source: str, affixes: Affixes) -> list[Entry]:
    counted = _COUNT.match(text)
    count_line = counted[0].count("\n") if counted else 0
    if counted and not _is_dic(source):
        log.warning("%s, line %d: skipped %r as a count", source, count_line, counted[0].strip())
    found, forbidden, bound = [], set(), set()
    for number, line in enumerate(text.split("\n")[count_line:], count_line + 1):
        stem, flags = _stem_and_flags(line, affixes)
        if not stem.isalpha() and _UNDECODED.search(stem):
            raise FileError(f"{source}, line {number} is not in {affixes.encoding}, as SET says")
        if stem.startswith("*") or flags & affixes.forbidden:  # * is a personal dictionary's mark
            forbidden.add(stem.removeprefix("*"))
        elif not affixes.stands_alone(stem, flags):
            bound.add(stem)
        elif stem:
            found.append((number, stem))
    if lost := forbidden | bound.difference(stem for _, stem in found):
        log.warning(f"{source}: skipped stems that are forbidden or no whole word: {len(lost):,}")
    return [Entry(f"line {at}", affixes.converted(x)) for at, x in found if x not in forbidden]


def _stem_and_flags(line: str, affixes: Affixes) -> tuple[str, set[str]]:
    """Comments start with a tab, a slash or #, and give no stem."""
    stem, _, flags = line.partition("/")
    if not (stem.isalpha() and (flags.isalnum() or not flags)):  # most lines are no more than that
        stem, flags, *_ = *_SLASH.split(_FIELDS.split(line, maxsplit=1)[0], maxsplit=1), ""
        stem = "" if stem.startswith("#") else COMMENT.sub("", stem).replace("\\/", "/").strip()
    return stem, affixes.flags(flags.partition(" ")[0]) if flags else set()


def _pattern(condition: str) -> str:
    """A condition knows only `.`, `[...]` and `[^...]`."""
    parts = re.findall(r"\[(\^?+)([^]]+)\]|(.)", condition)
    return "".join("." if y == "." else f"[{no}{re.escape(x + y)}]" for no, x, y in parts)
