"""Word lists as people save them. What is skipped is logged; what is ambiguous is refused."""

import logging
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from guesstree.games.game import MAX_TILES, MIN_TILES, is_tile
from guesstree.games.lists.layouts import Entry, commonest, entries
from guesstree.rules.spelling import spell
from guesstree.runtime.errors import FileError, option
from guesstree.runtime.files import PathLike, read_text

log = logging.getLogger(__name__)

MAX_BYTES = 32 * 2**20

Listed = list[tuple[str, Entry]]


def read_words(
    path: PathLike,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
) -> list[str]:
    """A file's words, spelled, each once. They must be of one length, unless `length` picks it."""
    listed = _read(read_text(path, MAX_BYTES), str(path), length, language, fold_accents)
    if listed[0][1].numbers:
        log.warning("%s: skipped the numbers; only %s reads weights", path, option("prior"))
    return list(dict.fromkeys(word for word, _ in listed))


def read_weights(
    path: PathLike, length: int, language: str | None = None, fold_accents: bool = False
) -> dict[str, float]:
    """A file's words of one length with their weights. Those of a repeated word add up."""
    text = read_text(path, MAX_BYTES)
    listed = _read(text, str(path), length, language, fold_accents)
    for word, entry in listed:
        if len(entry.numbers) > 1:
            raise FileError(
                f"{path}, {entry.place}: {word!r} has several numbers; put 'weight' above one "
                "column in a header line, and use semicolons with decimal commas"
            )
        if entry.numbers in ((), ("",)):
            raise FileError(f"{path}, {entry.place}: {word!r} has no weight")
    decimal = _decimal_mark([entry for _, entry in listed], str(path), semicolons=";" in text)
    weights: dict[str, float] = defaultdict(float)
    for word, entry in listed:
        weight = _number(entry.numbers[0], decimal)
        weights[word] += weight
        if not 0 <= weight <= weights[word] < math.inf:
            raise FileError(
                f"{path}, {entry.place}: the weight of {word!r} must be a number, 0 or more, "
                f"not {entry.numbers[0]!r}"
            )
    return dict(weights)


def some(words: Sequence[str]) -> str:
    """The first few, for a note."""
    more = f" and {len(words) - 5:,} more" if len(words) > 5 else ""
    return ", ".join(words[:5]) + more


def _read(text: str, source: str, length: int | None, language: str | None, fold: bool) -> Listed:
    found = entries(text, source, any_length=length is not None)
    listed = [(spell(entry.text, language, fold), entry) for entry in found]
    if not listed:
        raise FileError(f"{source} holds no words")
    if length is None:
        _check_lengths(listed, source)
    else:
        listed = _pick(listed, length, source)
    _check_tiles(listed, source)
    _note_repeats(listed, source, language, fold)
    return listed


def _check_lengths(listed: Listed, source: str) -> None:
    tiles = commonest(len(word) for word, _ in listed)
    for word, entry in listed:
        if len(word) != tiles:
            like = next(word for word, _ in listed if len(word) == tiles)
            raise FileError(
                f"{source}, {entry.place}: {word[:30]!r} has {len(word)} tiles, but {like[:30]!r} "
                f"has {tiles}; {option('length')} picks the words of one length"
            )
    if not MIN_TILES <= tiles <= MAX_TILES:
        word, entry = listed[0]
        raise FileError(
            f"{source}, {entry.place}: words must have {MIN_TILES} to {MAX_TILES} tiles, "
            f"but {word[:30]!r} has {tiles}"
        )


def _pick(listed: Listed, length: int, source: str) -> Listed:
    """The words of one length. A dictionary's `don't` and `a.k.a` are not words to play."""
    picked = [(word, entry) for word, entry in listed if len(word) == length]
    if not picked:
        raise FileError(f"{source} holds no word of {length} tiles")
    if len(picked) == len(listed):
        return picked
    log.warning("%s: skipped %s not of %d tiles", source, _count(len(listed) - len(picked)), length)
    others = [word for word, _ in picked if not _is_letters(word)]
    if others and 2 * sum(_is_letters(word) for word, _ in listed) > len(listed):
        log.warning("%s: skipped what is not all letters: %s", source, some(others))
        picked = [(word, entry) for word, entry in picked if _is_letters(word)]
    if not picked:
        raise FileError(f"{source} holds no word of {length} letters")
    return picked


def _is_letters(word: str) -> bool:
    return word.isalpha() or all(unicodedata.category(letter)[0] in "LM" for letter in word)


def _check_tiles(listed: Listed, source: str) -> None:
    if bad := {tile for tile in set("".join(word for word, _ in listed)) if not is_tile(tile)}:
        word, entry = next(pair for pair in listed if not bad.isdisjoint(pair[0]))
        tile = min(bad.intersection(word))
        raise FileError(f"{source}, {entry.place}: {tile!r} in {word!r} cannot be a tile")


def _note_repeats(listed: Listed, source: str, language: str | None, fold: bool) -> None:
    forms: dict[str, list[str]] = defaultdict(list)
    for word, entry in listed:
        forms[word].append(spell(entry.text, language) if fold else word)
    if repeated := [word for word, met in forms.items() if len(set(met)) < len(met)]:
        log.warning("%s: listed more than once: %s", source, some(repeated))
    if merged := [" = ".join(sorted(set(met))) for met in forms.values() if len(set(met)) > 1]:
        log.warning("%s: folding accents merged %s", source, some(merged))


def _count(words: int) -> str:
    return f"{words:,} word{'s' * (words != 1)}"


def _decimal_mark(found: list[Entry], source: str, semicolons: bool) -> str:
    """Whether a column's fractions follow a point or a comma. `1,234` alone does not tell."""
    texts = [(e, e.numbers[0].rstrip("% ")) for e in found if isinstance(e.numbers[0], str)]
    doubtful = []
    for entry, text in texts:
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
            doubtful.append((entry, text))
        elif marks := re.findall("[.,]", text):
            repeated = marks.count(marks[-1]) > 1  # as only a thousands mark can be
            return {".": ",", ",": "."}[marks[-1]] if repeated else marks[-1]
    marks = [text[-4] for _, text in doubtful]
    if len(marks) == len(texts) and len(set(marks)) == 1:
        return marks[0]  # either reading gives the same proportions
    if "," in marks or (marks and semicolons):
        entry, text = doubtful[0]
        whole = text[:-4] + text[-3:]
        raise FileError(f"{source}, {entry.place}: {text} is ambiguous; write {whole} or {text}0")
    return "."


def _number(text: str | float, decimal: str) -> float:
    """NaN if it is not one."""
    try:
        if not isinstance(text, str):
            return float(text)
        plain = re.sub(rf"(?<=\d)(?!\{decimal})[.,'’\s](?=\d{{3}}(\D|$))", "", text)
        if {".", ","} - {decimal} <= set(plain):
            return math.nan
        return float(plain.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except (ValueError, OverflowError):
        return math.nan
