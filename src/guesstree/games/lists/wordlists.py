"""Word lists as people save them. What is skipped is logged; what is ambiguous is refused."""

import logging
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from guesstree.games.game import MAX_TILES, MIN_TILES, is_tile
from guesstree.games.lists.entries import Entry
from guesstree.games.lists.formats import Content, read_list
from guesstree.games.lists.weights import number_columns, weights_of
from guesstree.rules.spelling import has_jamo, spell
from guesstree.runtime.errors import FileError, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.tables import commonest, most

log = logging.getLogger(__name__)

Listed = list[tuple[str, Entry]]

NOUNS_IN_CAPITALS = ("de", "lb")


def read_words(
    path: PathLike,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
    skip_names: bool = False,
) -> list[str]:
    """A file's words, spelled, each once. They must be of one length, unless `length` picks it."""
    content = read_list(path, encoding, any_length=length is not None)
    listed = _spelled(content, str(path), length, language, fold_accents)
    if number_columns(content.entries)[0]:
        log.warning("%s: skipped the numbers; only %s reads weights", path, option("prior"))
    words = list(dict.fromkeys(word for word, _ in listed))
    if names := names_among([(word, entry.text) for word, entry in listed]):
        fate = "skipped them" if skip_names else f"{option('skip_names')} skips them"
        share = f"{len(names):,} of {_count(len(words))}"
        kinds = "names, acronyms or nouns" if language in NOUNS_IN_CAPITALS else "names or acronyms"
        log.warning("%s: capitals mark %s as %s; %s", path, share, kinds, fate)
    return [word for word in words if not (skip_names and word in names)]


def read_weights(
    path: PathLike,
    length: int,
    language: str | None = None,
    fold_accents: bool = False,
    encoding: str | None = None,
) -> dict[str, float]:
    """A file's words of one length with their weights. Those of a repeated word add up."""
    content = read_list(path, encoding, any_length=True)
    listed = _spelled(content, str(path), length, language, fold_accents)
    entries = [entry for _, entry in listed]
    given = weights_of(entries, content.entries, str(path), semicolons=";" in content.text)
    weights: dict[str, float] = defaultdict(float)
    for (word, entry), weight in zip(listed, given, strict=True):
        weights[word] += weight
        if weights[word] == math.inf:
            raise FileError(f"{path}, {entry.place}: the weights of {word!r} add up to too much")
    return dict(weights)


def names_among(written: Sequence[tuple[str, str]]) -> set[str]:
    """The words that are only ever written with a capital; none if all are."""
    ordinary = {word for word, text in written if str(text) == str(text).lower()}
    return {word for word, _ in written} - ordinary if ordinary else set()


def some(words: Sequence[str]) -> str:
    """The first few, for a note."""
    more = f" and {len(words) - 5:,} more" if len(words) > 5 else ""
    return ", ".join(words[:5]) + more


def _spelled(
    content: Content, source: str, length: int | None, language: str | None, fold: bool
) -> Listed:
    if not content.entries:
        raise FileError(f"{source} holds no words")
    listed = [(spell(entry.text, language, fold), entry) for entry in content.entries]
    listed = _in_syllables(listed, length)
    listed = _of_one_length(listed, source) if length is None else _pick(listed, length, source)
    _check_tiles(listed, source)
    _note_repeats(listed, source, language, fold)
    _warn_if_few(listed, source, content.text)
    return listed


def _in_syllables(listed: Listed, length: int | None) -> Listed:
    """Korean in jamo has a tile for each, unless only its syllables have the length."""
    if not has_jamo(listed[0][0]):
        return listed
    composed = [(unicodedata.normalize("NFC", word), entry) for word, entry in listed]
    jamo, syllables = ({len(word) for word, _ in each} for each in (listed, composed))
    fits = syllables == {length} if length else len(syllables) == 1 < len(jamo)
    return composed if fits else listed


def _of_one_length(listed: Listed, source: str) -> Listed:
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
    return listed


def _pick(listed: Listed, length: int, source: str) -> Listed:
    """The words of one length. A dictionary's `don't` and `a.k.a` are not words to play."""
    picked = [(word, entry) for word, entry in listed if len(word) == length]
    if not picked:
        raise FileError(f"{source} holds no word of {length} tiles")
    if others := len(listed) - len(picked):
        log.warning("%s: skipped %s not of %d tiles", source, _count(others), length)
    if not most(listed, lambda pair: _is_letters(pair[0])):
        return picked
    playable = _is_letters if others else lambda word: all(map(is_tile, word))
    if odd := [word for word, _ in picked if not playable(word)]:
        log.warning("%s: skipped what is not all letters: %s", source, some(odd))
    if len(odd) == len(picked):
        raise FileError(f"{source} holds no word of {length} letters")
    return [(word, entry) for word, entry in picked if playable(word)]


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


def _warn_if_few(listed: Listed, source: str, text: str) -> None:
    """A format that was not understood leaves one word, or no more than it passes over."""
    words, taken = {word for word, _ in listed}, {entry.text for _, entry in listed}
    alike = re.findall(rf"\b[^\W\d_]{{{len(listed[0][0])}}}\b", text)
    left = sorted(set(alike) - taken)
    if len(left) >= len(words) or len(words) == 1:
        log.warning(
            "WARNING: %s gave only %s (%s)%s; if that is wrong, save the words one a line",
            *(source, _count(len(words)), some(sorted(words))),
            f", and not {some(left)}" * bool(left),
        )


def _count(words: int) -> str:
    return f"{words:,} word{'s' * (words != 1)}"
