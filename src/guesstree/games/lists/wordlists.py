"""Word lists as people save them. What is skipped is logged; what is ambiguous is refused."""

import logging
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from guesstree.games.game import MAX_TILES, MIN_TILES, is_tile
from guesstree.games.history.dates import with_plain_dates
from guesstree.games.lists import hunspell, plain
from guesstree.games.lists.entries import WORD_HEADING, Entry, in_record, in_table, is_table
from guesstree.games.lists.weights import number_columns, weights_of
from guesstree.rules.spelling import PLAIN, Spelling, has_jamo, spell
from guesstree.runtime.errors import FileError, counted, option, some
from guesstree.runtime.files import PathLike, as_text, read_bytes, read_text
from guesstree.runtime.literals import read_records
from guesstree.runtime.tables import bare, commonest, most, read_table

log = logging.getLogger(__name__)

Listed = list[tuple[str, Entry]]

MAX_BYTES = 32 * 2**20
_HASH_AND_NUMBER = re.compile(r"(^|[ \t])#\d.*", re.MULTILINE)


def read_words(
    path: PathLike,
    length: int | None = None,
    spelling: Spelling = PLAIN,
    encoding: str | None = None,
    skip_names: bool = False,
) -> list[str]:
    """A file's words, spelled, each once. They must be of one length, unless `length` picks it."""
    entries, text = _entries(path, encoding, any_length=length is not None)
    listed = _spelled(entries, text, str(path), length, spelling)
    if number_columns(entries)[0]:
        log.warning("%s: skipped the numbers; only %s reads weights", path, option("prior"))
    words = list(dict.fromkeys(word for word, _ in listed))
    if names := names_among([(word, entry.text) for word, entry in listed]):
        fate = "skipped them" if skip_names else f"{option('skip_names')} skips them"
        share = f"{len(names):,} of {counted(len(words), 'word')}"
        nouns = spelling.language in ("de", "lb")  # which have capitals too
        kinds = "names, acronyms or nouns" if nouns else "names or acronyms"
        log.warning("%s: capitals mark %s as %s; %s", path, share, kinds, fate)
    return [word for word in words if not (skip_names and word in names)]


def read_weights(
    path: PathLike, length: int, spelling: Spelling = PLAIN, encoding: str | None = None
) -> dict[str, float]:
    """A file's words of one length with their weights. Those of a repeated word add up."""
    entries, text = _entries(path, encoding, any_length=True)
    listed = _spelled(entries, text, str(path), length, spelling)
    given = weights_of([x for _, x in listed], entries, str(path), ";" in text)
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


def _entries(path: PathLike, encoding: str | None, any_length: bool) -> tuple[list[Entry], str]:
    """With the text in which any other word is one that the parser passed over."""
    source, affixes = str(path), hunspell.affixes_beside(path, MAX_BYTES)
    if affixes and affixes.encoding:
        stems = as_text(read_bytes(path, MAX_BYTES), affixes.encoding, "surrogateescape")
        return hunspell.entries(stems, source, affixes), ""
    text = bare(read_text(path, MAX_BYTES, encoding))
    if (records := read_records(text, source, WORD_HEADING, one_list=True)) is not None:
        return [in_record(record, source) for record in records], text
    if affixes or hunspell.is_dictionary(text, source):
        return hunspell.entries(text, source, affixes or hunspell.Affixes()), ""
    if not most(re.findall(".+", text), _HASH_AND_NUMBER.search):  # it numbers no puzzles
        text = _HASH_AND_NUMBER.sub("", text)
    table = read_table(with_plain_dates(text), source)
    lines = [line for line in table if line.text.strip("-=_*:|[] ")]  # not a rule under a title
    tabular = lines and is_table(lines)
    entries = in_table(lines, source) if tabular else plain.entries(lines, source, any_length)
    return entries, "\n".join(line.text for line in lines)


def _spelled(
    entries: list[Entry], text: str, source: str, length: int | None, spelling: Spelling
) -> Listed:
    if not entries:
        raise FileError(f"{source} holds no words")
    listed = _in_syllables([(spelling(entry.text), entry) for entry in entries], length)
    listed = _of_one_length(listed, source) if length is None else _pick(listed, length, source)
    _check_tiles(listed, source)
    _note_repeats(listed, source, spelling)
    _warn_if_few(listed, source, text)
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
    like = next(entry for word, entry in listed if len(word) == tiles)
    for word, entry in listed:
        if len(word) != tiles:
            cause = f"has {len(word)} tiles, but {like.text[:30]!r} has {tiles}"
            raise entry.error(source, f"{cause}; {option('length')} picks the words of one length")
    if not MIN_TILES <= tiles <= MAX_TILES:
        raise like.error(source, f"is no word of {MIN_TILES} to {MAX_TILES} tiles")
    return listed


def _pick(listed: Listed, length: int, source: str) -> Listed:
    """The words of one length. A dictionary's `don't` and `a.k.a` are not words to play."""
    picked = [(word, entry) for word, entry in listed if len(word) == length]
    if not picked:
        raise FileError(f"{source} holds no word of {length} tiles")
    if others := len(listed) - len(picked):
        log.warning("%s: skipped %s not of %d tiles", source, counted(others, "word"), length)
    if not most(listed, lambda pair: _is_letters(pair[0])):
        return picked
    playable = _is_letters if others else lambda word: all(map(is_tile, word))
    if odd := [word for word, _ in picked if not playable(word)]:
        log.warning("%s: skipped what is not all letters: %s", source, some(odd))
    if len(odd) == len(picked):
        raise FileError(f"{source} holds no word of {length} letters")
    return [(word, entry) for word, entry in picked if playable(word)]


def _is_letters(word: str) -> bool:
    return word.isalpha() or all(unicodedata.category(letter)[0] in "LM" for letter in str(word))


def _check_tiles(listed: Listed, source: str) -> None:
    if bad := {tile for tile in set("".join(word for word, _ in listed)) if not is_tile(tile)}:
        word, entry = next(pair for pair in listed if not bad.isdisjoint(pair[0]))
        raise entry.error(source, f"holds {min(bad.intersection(word))!r}, which cannot be a tile")


def _note_repeats(listed: Listed, source: str, spelling: Spelling) -> None:
    counts, forms = Counter(word for word, _ in listed), defaultdict[str, list[str]](list)
    for word, entry in (pair for pair in listed if counts[pair[0]] > 1):
        forms[word].append(spell(entry.text, spelling.language) if spelling.fold_accents else word)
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
        gave = f"{counted(len(words), 'word')} ({some(sorted(words))})"
        gave += f", and not {some(left)}" if left else ""
        log.warning(f"WARNING: {source} gave only {gave}; if that is wrong, save one word a line")
