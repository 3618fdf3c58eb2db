"""Hunspell dictionaries, by the manual hunspell(5): the stems that are words by themselves.

Affixes are not applied. Without its `.aff` file, a dictionary's flags have no known meaning.
"""

import logging
import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from guesstree.games.lists.entries import Entry
from guesstree.runtime.errors import FileError, OptionError
from guesstree.runtime.files import PathLike, check_encoding, read_bytes
from guesstree.runtime.tables import COMMENT, most

log = logging.getLogger(__name__)

_COUNT = re.compile(r"\s*\d+[ \t]*(#.*)?\n")
_FIELDS = re.compile(r"\t| +[^\s:]{2}:")  # where the morphological fields start
_SLASH = re.compile(r"(?<!\\)/")
_STEM = re.compile(r"[^\W\d][^\s,;/=]*(?P<flags>/[^\s/=]*(\t.*)?)?(?P<fields>\s+\w\w:.*)?")
_UNDECODED = re.compile("[\udc80-\udcff]")
_ENCODINGS = {"microsoft-cp1251": "cp1251", "TIS620-2533": "tis-620"}


class Affixes:
    """What an `.aff` file says of the stems."""

    def __init__(self, data: bytes = b"") -> None:
        named = re.search(rb"(?m)^(?:\xef\xbb\xbf)?SET[ \t]+(\S+)", data)
        name = named[1].decode("latin-1") if named else ""
        self.encoding = _ENCODINGS.get(name, name)
        self._data = data
        self.flags = cache(self._flags)  # many stems have the same

    def read(self, path: PathLike, max_bytes: int) -> str:
        return self._decoded(read_bytes(path, max_bytes))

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
        table, longest = self._conversions
        shown, at = "", 0
        while table and at < len(stem):
            parts = (stem[at : at + size] for size in range(longest, 0, -1))
            part = next((part for part in parts if part in table), stem[at])
            shown, at = shown + table.get(part, part), at + len(part)
        return shown if table else stem

    @cached_property
    def forbidden(self) -> set[str]:
        return self._marks("FORBIDDENWORD")

    @cached_property
    def _virtual(self) -> set[str]:
        return self._marks("NEEDAFFIX", "PSEUDOROOT")

    @cached_property
    def _in_compounds(self) -> set[str]:
        return self._marks("ONLYINCOMPOUND")

    @cached_property
    def _conversions(self) -> tuple[dict[str, str], int]:
        table = {letter: "" for letters, *_ in self._options["IGNORE"] for letter in letters}
        table |= {rule[0]: rule[1] for rule in self._options["OCONV"] if len(rule) > 1}
        return table, max(map(len, table), default=0)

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

    @cached_property
    def _options(self) -> dict[str, list[list[str]]]:
        options = defaultdict(list)
        for line in self._decoded(self._data).split("\n"):
            if len(fields := line.split()) > 1:
                options[fields[0]].append(fields[1:])
        return options

    def _marks(self, *names: str) -> set[str]:
        return {
            mark for name in names for flag, *_ in self._options[name] for mark in self._split(flag)
        }

    def _split(self, field: str) -> set[str]:
        """By default a flag is one byte, even in UTF-8."""
        kind = self._options["FLAG"][0][0] if self._options["FLAG"] else ""
        if kind == "num":
            return {flag.lstrip("0") for flag in field.split(",")}
        if kind != "UTF-8":
            field = field.encode(self.encoding or "utf-8", "surrogateescape").decode("latin-1")
        return set(re.findall("..?" if kind == "long" else ".", field))

    def _decoded(self, data: bytes) -> str:
        """Flags and comments need not be text in the file's encoding."""
        text = data.removeprefix(b"\xef\xbb\xbf").decode(
            self.encoding or "utf-8", "surrogateescape"
        )
        return re.sub("\r\n?", "\n", text)


def affixes_beside(path: PathLike, max_bytes: int) -> Affixes | None:
    if Path(path).suffix.lower() != ".dic":
        return None
    names = (Path(path).with_suffix(suffix) for suffix in (".aff", ".AFF"))
    if not (beside := next(filter(Path.is_file, names), None)):
        return None
    affixes = Affixes(read_bytes(beside, max_bytes))
    try:
        check_encoding(affixes.encoding or None)
    except OptionError as error:
        raise FileError(f"{beside} names the unknown encoding {affixes.encoding!r}") from error
    return affixes


def is_dictionary(text: str, source: str) -> bool:
    """Whether a count, flags or fields show it. Only a `.dic` file may be mostly phrases."""
    counted = _COUNT.match(text)
    lines = text[counted.end() if counted else 0 :].split("\n")
    stems = [_STEM.fullmatch(line.strip()) for line in lines[:: len(lines) // 500 + 1] if line]
    marked = counted or any(stem and stem.lastgroup for stem in stems)
    named = source.lower().endswith(".dic")
    return bool(marked) and (most(stems, bool) or (named and any(stems)))


def entries(text: str, source: str, affixes: Affixes) -> list[Entry]:
    counted = _COUNT.match(text)
    count_line = counted[0].count("\n") if counted else 0
    if counted and not source.lower().endswith(".dic"):
        log.warning("%s, line %d: skipped %r as a count", source, count_line, counted[0].strip())
    found, forbidden, bound = [], set(), set()
    for number, line in enumerate(text.split("\n")[count_line:], count_line + 1):
        stem, flags = (line, set()) if line.isalpha() else _stem_and_flags(line, affixes)
        if not stem.isalpha() and _UNDECODED.search(stem):
            raise FileError(f"{source}, line {number} is not in {affixes.encoding}, as SET says")
        if stem.startswith("*") or flags & affixes.forbidden:  # * is a personal dictionary's mark
            forbidden.add(stem.removeprefix("*"))
        elif not affixes.stands_alone(stem, flags):
            bound.add(stem)
        elif stem:
            found.append((number, stem))
    if lost := forbidden | bound.difference(stem for _, stem in found):
        log.warning(
            "%s: skipped stems that are forbidden or no whole word: %s", source, f"{len(lost):,}"
        )
    return [
        Entry(f"line {number}", affixes.converted(stem))
        for number, stem in found
        if stem not in forbidden
    ]


def _stem_and_flags(line: str, affixes: Affixes) -> tuple[str, set[str]]:
    """Comments start with a tab, a slash or #, and give no stem."""
    stem, *flags = _SLASH.split(_FIELDS.split(line, maxsplit=1)[0], maxsplit=1)
    stem = "" if stem.startswith("#") else COMMENT.sub("", stem).replace("\\/", "/").strip()
    return stem, affixes.flags(flags[0].partition(" ")[0]) if flags else set()


def _pattern(condition: str) -> str:
    """A condition knows only `.`, `[...]` and `[^...]`."""
    parts = re.findall(r"\[(\^?+)([^]]+)\]|(.)", condition)
    return "".join(
        f"[{negated}{re.escape(among)}]" if among else "." if one == "." else re.escape(one)
        for negated, among, one in parts
    )
