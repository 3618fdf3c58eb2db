"""Check a guesstree certificate: `python certificate.py FILE.proof`.

This file stands alone, so copy it anywhere; it needs only NumPy. It trusts nothing in the
certificate but the game on its first line. docs/certificates.md gives the format, and proves each
rule that is named below.

A *position* is some words that may be the secret, the clues that a guess must obey, and the guesses
left. Its *total* is the least sum of the guesses that its words take, and is infinite if no
strategy wins them all in time. A *lemma* says that a position's total is at least some number.
A guess wins the words of its *class*, which is the guess alone unless the game says otherwise.
"""

import gzip
import json
import math
import os
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain, compress, islice, product
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

FORMAT, VERSIONS = "guesstree certificate", (1, 2)  # the second has classes
MAX_BYTES, MAX_LINES, MAX_LINE_BYTES, MAX_BRACKETS = 512 << 20, 8_000_000, 64 << 20, 1_000_000
LIMITS = "512 MB, 8 million lines, and 64 MB or a million brackets in a line"  # when unpacked
MAX_TABLE_BYTES = 2 << 30  # every word is a guess, so a count of words fits in 16 bits
MAX_WORDS, MAX_TILES, MAX_GUESSES, MAX_PEELED, MAX_CLASS = 4_000_000, 10, 100, 20, 256
LOST = math.inf
BINDING = {"normal": (), "hard": (True,), "strict": (True, False)}  # the clues a guess must obey
CLAIMS = [*product(["optimal", "impossible"], ["total", "depth"]), ("impossible", "win")]
JSON_TYPES = {list: "a list", dict: "an object", bool: "true or false"}
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
# These change no verdict: the numbers in one array, the lemmas scored together, the bytes held.
BLOCK, BATCH, HELD = 1 << 17, 2048, 256 << 20

Array = NDArray[Any]
Fact = tuple[str, str, int]  # ("e", "at", 0): e comes first; ("e", "copies", 2): two e or more
Clues = frozenset[tuple[Fact, bool]]
Floors = dict[int, float]  # of a guess's groups, by their colours


class Unreadable(Exception):
    """The file is no certificate that can be checked."""


class Fault(Exception):
    """A step that does not hold. Its arguments are the reason, and any guess that is to blame."""


class Position(NamedTuple):
    words: Array  # rows of the table, each once
    clues: Clues
    left: int


class Lemma(NamedTuple):
    position: Position
    total: float


class Failure(NamedTuple):
    line: int
    reason: str
    guess: str | None = None


def require(condition: object, reason: str, *guess: str) -> None:
    if not condition:
        raise Fault(reason, *guess)


def whole(number: Any, least: int, most: int, what: str) -> int:
    require(type(number) is int and least <= number <= most, f"{what} must be {least} to {most}")
    return cast(int, number)


def typed(value: Any, kind: type, what: str) -> Any:
    if type(value) is not kind:
        raise Fault(f"{what} must be {JSON_TYPES[kind]}")
    return value


# Arrays.


def blocks(items: Array, width: int) -> Iterator[Array]:
    """The items, a few at a time, so that `width` numbers for each stay in the cache."""
    step = BLOCK // max(width, 1) + 1
    return (items[first : first + step] for first in range(0, len(items), step))


def runs(labels: Array) -> tuple[Array, Array]:
    """Where each run of equal labels starts, and how long it is."""
    edges = np.ones(len(labels) + 1, np.bool_)
    edges[1:-1] = labels[1:] != labels[:-1]
    places = edges.nonzero()[0]
    return places[:-1], places[1:] - places[:-1]


def ranks(lengths: Array) -> Array:
    """Counts from 0 in each run: the lengths 2 and 3 give 0, 1, 0, 1, 2."""
    return np.arange(lengths.sum()) - (lengths.cumsum() - lengths).repeat(lengths)


def fronts(items: Array, first: Array, lengths: Array, width: int) -> Array:
    """[place, run]: the first items of each run. A short run repeats its last."""
    return items.take(np.minimum(np.arange(width)[:, None], lengths - 1) + first)


def count_runs(held: Array, rows: Array, labels: Array, owners: Array, counts: Array) -> None:
    """Add 1 to counts[owner, bit] for each run of labels in which a row of `held` has the bit."""
    first, lengths = runs(labels)
    owners = owners[first]
    places, powers = ranks(runs(owners)[1]), np.frexp(lengths - 1)[1]
    met = np.zeros((places.max(initial=0) + 1, len(counts), held.shape[1]), held.dtype)
    for power in np.flatnonzero(np.bincount(powers)):  # runs of about one length go together
        alike = np.flatnonzero(powers == power)
        members = fronts(rows, first[alike], lengths[alike], lengths[alike].max())
        parts = blocks(members.T, len(members) * held.shape[1])
        joined = [np.bitwise_or.reduce(held.take(part.T, 0)) for part in parts]
        met[places[alike], owners[alike]] = np.vstack(joined)
    for top in range(0, len(met), 32):
        counts += np.unpackbits(met[top : top + 32].view(np.uint8), 2).sum(0, np.uint8)


# Colours are a number in base 3, the first tile lowest.


def colour_table(answers: Sequence[str], guesses: Sequence[str], heads: Mapping[str, str]) -> Array:
    """[answer, guess]. `heads` gives the first of a word's class, if it has others."""
    words = [*answers, *guesses]
    letters = np.array(words, f"U{len(words[0])}")[:, None].view(np.uint32).T  # [tile, word]
    letters = letters.astype(np.min_scalar_type(letters.max()), order="C")
    classes, played = class_numbers(words, heads), letters[:, None, len(answers) :]
    table = np.empty((len(answers), len(guesses)), np.min_scalar_type(3 ** len(letters)))
    for rows in blocks(np.arange(len(answers)), len(guesses)):
        secrets, codes = letters[:, rows, None], np.zeros_like(table[rows])
        missed = secrets != played
        for place, letter in reversed([*enumerate(played)]):
            spare = ((secrets == letter) & missed).sum(0, np.uint8)
            asked = ((played[:place] == letter) & missed[:place]).sum(0, np.uint8)
            codes = 3 * codes + ~missed[place] + (~missed[place] | (spare > asked))
        codes[classes[rows, None] == classes[len(answers) :]] = 3 ** len(letters) - 1
        table[rows] = codes
    return table


def class_numbers(words: Sequence[str], heads: Mapping[str, str]) -> Array:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(heads.get(w, w), len(numbers)) for w in words], np.int32)


def code_of(colours: str) -> int:
    return sum("BYG".index(colour) * 3**place for place, colour in enumerate(colours))


def colours_of(code: int, tiles: int) -> str:
    return "".join("BYG"[code // 3**place % 3] for place in range(tiles))


# Which guesses are legal.


def holds(fact: Fact, word: str) -> bool:
    letter, kind, number = fact
    return word[number] == letter if kind == "at" else word.count(letter) >= number


@lru_cache(1 << 16)
def clues_of(guess: str, colours: str, mode: str) -> Clues:
    """A row shows which facts about the guess hold for the secret too. The mode makes some bind."""
    coloured = [letter for letter, colour in zip(guess, colours, strict=True) if colour != "B"]
    clues = []
    for place, letter in enumerate(guess):
        copies = guess[: place + 1].count(letter)
        clues.append(((letter, "at", place), colours[place] == "G"))
        clues.append(((letter, "copies", copies), coloured.count(letter) >= copies))
    return frozenset((fact, truth) for fact, truth in clues if truth in BINDING[mode])


def traits_of(words: Sequence[str]) -> Array:
    """Bits for each word, the commonest lowest: which of some facts hold, and which do not."""
    counts = Counter(fact for word in words for fact, _ in clues_of(word, "G" * len(word), "hard"))
    facts = sorted(counts, key=lambda fact: abs(2 * counts[fact] - len(words)))[:32]
    traits = np.array([[holds(fact, word) for word in words] for fact in facts])
    traits = np.vstack([traits, ~traits])
    return 2 ** np.arange(len(traits), dtype=np.uint64) @ traits[np.argsort(~traits.sum(1))]


class Game:
    """The game on the first line. A guess is a column of the table, and a word a row."""

    def __init__(self, header: dict[str, Any]) -> None:
        self.guesses, self.mode = header["guesses"], header["mode"]
        self.tiles, self.column = len(self.guesses[0]), {w: n for n, w in enumerate(self.guesses)}
        self.win, self.answers, clues = 3**self.tiles - 1, header["answers"], Clues()
        heads = {word: mates[0] for mates in classes_of(header) for word in mates}
        for guess, colours in map(self.row, header["after"]):
            fits = colour_table(self.answers, [guess], heads)[:, 0] == code_of(colours)
            self.answers = list(compress(self.answers, fits))
            require(
                self.answers and colours.strip("G"), "the rows played have won, or fit no answer"
            )
            clues |= clues_of(guess, colours, self.mode)
        size = table_bytes(len(self.answers), len(self.guesses), self.tiles)
        require(size <= MAX_TABLE_BYTES, f"its colours take over {MAX_TABLE_BYTES >> 30} GB")
        self.table = colour_table(self.answers, self.guesses, heads)
        self.number = {word: row for row, word in enumerate(self.answers)}
        classes = class_numbers(self.guesses, heads)
        self.class_of = classes[[self.column[word] for word in self.answers]]
        self.by_class, self.class_size = classes.argsort(), np.bincount(classes)
        self.class_start = self.class_size.cumsum() - self.class_size
        left = header["max_guesses"] - len(header["after"])
        self.root = Position(np.arange(len(self.answers), dtype=np.uint16), clues, left)
        self.having = lru_cache(400)(lambda f: np.array([holds(f, w) for w in self.guesses]))
        self.codes = lru_cache(1024)(lambda guess: self.table[:, guess].copy())

    def row(self, text: str) -> tuple[str, str]:
        guess, colours = text.rsplit(":", 1)
        sized = len(guess) == len(colours) == self.tiles
        require(sized and not colours.strip("BYG"), f"{text!r:.40} is not a row")
        return guess, colours

    def legal(self, position: Position) -> Array:
        """Whether each guess is legal."""
        obeys = np.ones(len(self.guesses), np.bool_)
        for fact, truth in position.clues:
            obeys &= self.having(fact) == truth
        return obeys

    def playable(self, position: Position, words: Sequence[str]) -> Sequence[str]:
        """The words, from the first that is legal here."""
        while words and any(holds(fact, words[0]) != truth for fact, truth in position.clues):
            words = words[1:]
        return words

    def after(self, position: Position, guess: str, code: int) -> Position:
        """The group that gives the guess these colours."""
        words = position.words[self.codes(self.column[guess]).take(position.words) == code]
        clues = clues_of(guess, colours_of(code, self.tiles), self.mode)
        return Position(words, position.clues | clues, position.left - 1)

    def entries(self, words: Array, guesses: Array) -> Array:
        """As `table[words, guesses]`, but quicker."""
        return self.table.take(words.astype(np.intp) * len(self.guesses) + guesses)

    def split(self, words: Array, guesses: Array) -> tuple[Array, Array]:
        """The words once for each guess, sorted by group and then by class, and their groups.

        A group is labelled `place << 16 | colours`, by its guess's place in `guesses`.
        """
        words = words[self.class_of[words].argsort(stable=True)].astype(np.intp)
        keys = self.entries(words, guesses[:, None]).astype(np.uint32) << 16
        keys = np.sort(keys | np.arange(len(words), dtype=np.uint32))
        groups = keys >> 16 | np.arange(len(guesses), dtype=np.int64)[:, None] << 16
        return words.take(keys.ravel() & 0xFFFF), groups.ravel()

    def mates(self, words: Array, groups: Array) -> tuple[Array, Array]:
        """After `split`, the runs of words that share both a group and a class."""
        return runs(groups * len(self.guesses) + self.class_of.take(words))

    def floors(self, position: Position, guesses: Array) -> tuple[Array, Array]:
        """Rule 1: the label of each group of each guess, and its floor."""
        words, groups = self.split(position.words, guesses)
        words, groups = words[unwon := groups & 0xFFFF != self.win], groups[unwon]
        (first, sizes), (heads, mates) = runs(groups), self.mates(words, groups)
        first_head, classes = runs(groups[heads])
        tops = np.maximum.reduceat(mates, first_head)
        if position.left <= 2:  # the groups have one guess at most
            return groups[first], np.where(classes < position.left, sizes, LOST)
        flawless, group = classes <= 2, np.arange(len(first)).repeat(classes)
        top = ~flawless[group] & (mates == tops[group])
        winners, count = self.winners(words[heads[top]])
        group = group[top].repeat(count)
        flawless[group[self.tell_apart(winners, words, first[group], sizes[group])]] = True
        return groups[first], 2 * sizes - tops + ~flawless

    def winners(self, words: Array) -> tuple[Array, Array]:
        """The guesses that win each word in turn, and how many those are."""
        classes = self.class_of[words]
        count = self.class_size[classes]
        return self.by_class[self.class_start[classes].repeat(count) + ranks(count)], count

    def tell_apart(self, guesses: Array, words: Array, first: Array, sizes: Array) -> Array:
        """Whether each guess gives no two classes the same colours, in its own run of the words."""
        apart, untold, width = np.ones(len(guesses), np.bool_), np.arange(len(guesses)), 4
        while len(untold):  # most fail on the first few words
            some = fronts(words, first[untold], sizes[untold], width)
            codes, classes = self.entries(some, guesses[untold]), self.class_of.take(some)
            clash = np.zeros(len(untold), np.bool_)
            for i in range(1, width):
                clash |= ((codes[:i] == codes[i]) & (classes[:i] != classes[i])).any(0)
            apart[untold[clash]] = False
            untold, width = untold[~clash & (sizes[untold] > width)], 2 * width
        return apart

    def below(self, lemma: Lemma, guesses: Array) -> Iterator[tuple[str, Floors]]:
        """Those of the guesses whose floors fall short of the lemma's total, with their floors."""
        size = len(lemma.position.words)
        for some in blocks(guesses, 4 * size):
            groups, floors = self.floors(lemma.position, some)
            totals = size + np.bincount(groups >> 16, floors, len(some))
            for place in np.flatnonzero(totals < lemma.total):
                own = slice(*groups.searchsorted([place << 16, place + 1 << 16]))
                pairs = zip((groups[own] & 0xFFFF).tolist(), floors[own].tolist(), strict=True)
                yield self.guesses[some[place]], dict(pairs)

    def screen(self, lemmas: Sequence[Lemma]) -> Iterator[Array]:
        """For each lemma, whether each guess is legal and scores enough to need a closer look."""
        needs = np.array([least_score(lemma) for lemma in lemmas], np.int32)
        held = np.zeros((len(self.answers), -(-len(lemmas) // 64) * 8), np.uint8)
        legal = np.zeros(len(self.guesses), np.bool_)
        for bit in np.flatnonzero(needs).tolist():
            held[lemmas[bit].position.words, bit // 8] |= 128 >> bit % 8
            legal |= self.legal(lemmas[bit].position)
        words = np.flatnonzero(held.any(1))
        enough = np.full((-(-len(lemmas) // 8), len(self.guesses)), 255, np.uint8)
        for some in blocks(np.flatnonzero(legal), 2 * len(words) + len(lemmas)):
            scores = self.scores(words, held.view(np.uint64), some)[:, : len(lemmas)]
            enough[:, some] = np.packbits(scores >= needs, 1).T
        for bit, lemma in enumerate(lemmas):
            yield self.legal(lemma.position) & (enough[bit // 8] & 128 >> bit % 8 > 0)

    def scores(self, words: Array, held: Array, guesses: Array) -> Array:
        """[guess, set], for many sets of the words at once. `held` has a row of bits for each word.

        A score is the sum of the groups' tops, plus twice the words won.
        """
        words, groups = self.split(words, guesses)
        scores, rows = np.zeros((len(guesses), 64 * held.shape[1]), np.int32), words
        won = np.flatnonzero(groups & 0xFFFF == self.win)
        count_runs(held, rows[won], won, groups[won] >> 16, scores)  # and again below, as a group
        while len(words):  # a top is how often a group can lose one word of each class
            count_runs(held, rows, groups, groups >> 16, scores)
            if len(self.class_size) == len(self.guesses):
                break
            rank = ranks(self.mates(words, groups)[1])
            later = np.flatnonzero(rank)
            follows = held.take(rows[later - 1], 0)  # the sets that have an earlier mate here
            for back in range(2, rank.max() + 1):
                far = np.flatnonzero(rank[later] >= back)
                follows[far] |= held.take(rows[later[far] - back], 0)
            held, rows = held.take(rows[later], 0) & follows, np.arange(len(later))
            words, groups = words[later], groups[later]
        return scores

    def together(self, words: Array) -> Array:
        """Whether each guess leaves all the words in one group."""
        codes = self.table[words[0]]
        alike = codes != self.win
        for some in blocks(words[1:], len(self.guesses) // 8):
            alike &= (self.table[some] == codes).all(0)
        return alike

    def trapped(self, position: Position, lemma: Lemma) -> Array:
        """Rule 4: whether each guess leaves a group to which the lost lemma applies."""
        lost, word = lemma.position, self.answers[lemma.position.words[0]]
        reached = Position(position.words, position.clues | lost.clues, position.left - 1)
        trapped = self.together(lost.words) & (lemma.total == LOST and applies(lemma, reached))
        for fact, truth in lost.clues - position.clues:  # the guess's own row must give this clue
            given = truth in BINDING[self.mode] and holds(fact, word) == truth
            trapped &= self.having(fact) & given
        return trapped

    def overfills(self, lemma: Lemma) -> bool:
        """Rule 5: whether the lemma holds, as no legal guess leaves enough groups."""
        (words, _, left), legal = lemma.position, np.flatnonzero(self.legal(lemma.position))
        top = int(np.unique_counts(self.class_of[words]).counts.max())
        sample = legal[:: len(legal) // 8 + 1]  # which nearly always shows that it does not
        for some in chain([sample], blocks(legal, len(words))):
            groups, _ = self.floors(Position(words, Clues(), 1), some)
            branches = int(np.bincount(groups >> 16).max(initial=0))
            if by_capacity(len(words), top, branches, left) < lemma.total:
                return False
        return True

    def outlasts(self, position: Position) -> bool:
        """Rule 6: whether two words remain for the last guess, if each reply is the commonest."""
        words, _, left = position
        if not 2 <= len(words) <= MAX_PEELED or len(set(self.class_of[words])) < len(words):
            return False
        peels, bit = set(), 1 << np.arange(len(words), dtype=np.int64)
        for some in blocks(np.flatnonzero(self.legal(position)), len(words)):
            codes = self.entries(words[:, None], some)
            sizes = (codes[:, None] == codes).sum(0, np.uint8) * (codes != self.win)
            replies = codes[sizes.argmax(0), np.arange(len(some))]
            peels.update(np.unique(bit @ (codes != replies)).tolist())
        return not leaves_one(np.array([*peels], np.int64), len(words), left - 1)


def table_bytes(answers: int, guesses: int, tiles: int) -> int:
    return answers * guesses * np.min_scalar_type(3**tiles).itemsize


def applies(lemma: Lemma, position: Position) -> bool:
    """Rule 3: more words, more clues or fewer guesses left never lower a total."""
    words, clues, left = lemma.position
    harder = clues <= position.clues and left >= position.left
    return harder and set(position.words.tolist()).issuperset(words.tolist())


def least_score(lemma: Lemma) -> int:
    """The floors cover any guess that scores less. See rule 1."""
    (words, _, left), total = lemma
    return int(max(3 * len(words) - total + 1, len(words) if left <= 2 else 0))


def by_capacity(size: int, top: int, branches: int, left: int) -> float:
    """If no guess leaves more than b groups, at most top × b^k words are won by guess k + 1."""
    total, won = 0, top
    for _ in range(left):
        total, size, won = total + size, max(size - won, 0), min(won * branches, size)
    return LOST if size else total


def leaves_one(peels: Array, size: int, turns: int) -> bool:
    """Whether this many peels, each a set of bits, can take away all the words but one."""
    rests, most = np.array([(1 << size) - 1]), int(np.bitwise_count(peels).max(initial=0))
    for later in reversed(range(min(turns, size))):
        reached = np.zeros(1 << size, np.bool_)
        for some in blocks(rests, len(peels)):
            reached[some[:, None] & ~peels] = True
        rests = np.flatnonzero(reached)
        rests = rests[np.bitwise_count(rests) <= 1 + later * most]  # the others cannot get there
    return bool(np.any(np.bitwise_count(rests) <= 1))


# The proof.


class Certificate:
    """A lemma is named by its line in the file. The first line is 1."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self.lines = read_lines(path)
            self.header = read_header(self.lines[0])
            self.game = Game(self.header)
        except (OSError, EOFError, zlib.error, Fault) as error:
            raise Unreadable(getattr(error, "strerror", None) or error) from error
        except MALFORMED as error:
            raise Unreadable("its first line is not that of a certificate") from error

    def first_fault(
        self, threads: int | None = None, report: Callable[[int, int], None] = lambda *_: None
    ) -> Failure | None:
        """None if the claim is proved. `report` hears how many lines are done, of how many."""
        done, last = 1, max(len(self.lines), 2)
        with ThreadPool(threads) as pool:
            while done + 1 < last:
                failures: list[Failure] = []
                lemmas = self.read_lemmas(done + 1, failures)
                batches = [*self.batches(lemmas)][::-1]  # the slowest first
                for batch, found in zip(batches, pool.imap(self.check_batch, batches), strict=True):
                    failures, done = failures + found, done + len(batch)
                    report(done, last)
                if failures:
                    return min(failures)
        failures = []
        with blame(last, "the conclusion", failures):
            self.check_claim(self.step(last), last)
        return min(failures, default=None)

    def step(self, line: int) -> dict[str, Any]:
        return json.loads(self.lines[line - 1])

    def lemma(self, line: int) -> Lemma:
        step, game, (words, clues, _) = self.step(line), self.game, self.game.root
        require((mode := step.get("mode", game.mode)) in BINDING, "its mode is unknown")
        for guess, colours in map(game.row, typed(step["rows"], list, "rows")):
            words = words[game.codes(game.column[guess]).take(words) == code_of(colours)]
            clues |= clues_of(guess, colours, mode)
        if "words" in step:
            listed = {game.number[word] for word in typed(step["words"], list, "words")}
            words = np.array(sorted(listed), np.uint16)
        require(len(words), "it has no words")
        left = whole(step["left"], 0, MAX_GUESSES, "left")
        total = LOST if step["total"] == "lost" else whole(step["total"], 0, 1 << 40, "total")
        return Lemma(Position(words, clues, left), total)

    def cited(self, lines: Iterable[int]) -> Iterator[Lemma]:
        return map(self.lemma, dict.fromkeys(lines))

    def read_lemmas(self, first: int, failures: list[Failure]) -> dict[int, Lemma]:
        """As many as may be held at once, up to any that cannot be read."""
        lemmas, size = {}, 0
        for line in range(first, len(self.lines)):
            with blame(line, "a lemma", failures):
                lemmas[line] = (words, clues, _), _ = self.lemma(line)
                size += 2 * len(words) + 100 * (len(clues) + 6)
            if failures or size > HELD:
                break
        return lemmas

    def batches(self, lemmas: dict[int, Lemma]) -> Iterator[dict[int, Lemma]]:
        """Scoring is quickest if a batch has few words in all, so its lemmas lack common traits."""
        traits, lines = traits_of(self.game.answers), np.array([*lemmas])
        found = np.array([np.bitwise_or.reduce(traits.take(at.words)) for at, _ in lemmas.values()])
        size = min(BATCH, HELD // len(self.game.guesses))
        while len(lines):
            some = np.arange(len(lines))
            for bit in range(64):
                lacking = some[found[some] >> bit & 1 == 0]
                some = lacking if len(lacking) >= size else some
            yield {line: lemmas[line] for line in lines[some[:size]].tolist()}
            lines, found = np.delete(lines, some[:size]), np.delete(found, some[:size])

    def check_batch(self, lemmas: dict[int, Lemma]) -> list[Failure]:
        failures: list[Failure] = []
        for line, open_ in zip(lemmas, self.game.screen([*lemmas.values()]), strict=True):
            with blame(line, "a lemma", failures):
                self.check_lemma(line, lemmas[line], open_)
        return failures

    def check_lemma(self, line: int, lemma: Lemma, open_: Array) -> None:
        """Each `open_` guess must reach the total: by floors, by a trap, or by its own case."""
        step, game, (position, total) = self.step(line), self.game, lemma
        traps, cases = step.get("traps", []), typed(step.get("cases", {}), dict, "cases")
        require_earlier(traps, line)
        for guess, lines in cases.items():
            require(guess in game.column, f"it has a case for {guess!r:.20}, which is no guess")
            require_earlier(lines, line)
        if typed(step.get("peeled", False), bool, "peeled"):
            return require(game.outlasts(position), "its words can be peeled off in time")
        if not open_.any() or position.left < 1 or game.overfills(lemma):
            return None
        open_ = open_ & ~game.together(position.words)  # rule 2
        for trap in self.cited(traps):
            open_ &= ~game.trapped(position, trap)
        for guess, floors in game.below(lemma, np.flatnonzero(open_)):
            shown = self.by_groups(position, [guess], floors, self.cited(cases.get(guess, [])))
            require(shown >= total, f"the guess {guess} is not covered", guess)

    def by_groups(
        self, position: Position, first: Sequence[str], floors: Floors, cited: Iterable[Lemma]
    ) -> float:
        """What the lemmas show of the total, if first[0] is played, and it has these floors."""
        game, lemmas = self.game, defaultdict(list)
        for lemma in islice(cited, len(position.words)):  # more are of no use, and take memory
            lemmas[int(game.table[lemma.position.words[0], game.column[first[0]]])].append(lemma)
        for code in floors.keys() if first[1:] else floors.keys() & lemmas.keys():
            group = game.after(position, first[0], code)
            floors[code] = max(floors[code], self.bound(group, first[1:], lemmas[code]))
        return len(position.words) + sum(floors.values())

    def bound(self, position: Position, start: Sequence[str], cited: Iterable[Lemma]) -> float:
        """What the lemmas show of the total, if the legal ones of the words `start` go first."""
        game, start = self.game, self.game.playable(position, start)
        if position.left < 1:
            return LOST
        if not start:
            return max((lemma.total for lemma in cited if applies(lemma, position)), default=0)
        codes, floors = game.floors(position, np.array([game.column[start[0]]]))
        by_code = dict(zip(codes.tolist(), floors.tolist(), strict=True))
        return self.by_groups(position, start, by_code, cited)

    def check_claim(self, step: dict[str, Any], line: int) -> None:
        """The strategy must reach the value claimed, and the lemmas must rule out any better."""
        root, start, claim = self.game.root, self.header["start"], self.header["claim"]
        value, needed = claim["value"], LOST
        if claim["status"] == "optimal":
            used = list(self.replay(root, step["strategy"], start))
            reached = sum(used) if claim["objective"] == "total" else max(used)
            require(reached == value, f"the strategy's {claim['objective']} is {reached}")
            if claim["objective"] == "total":
                needed = value
            else:
                root = root._replace(left=value - 1)
        require_earlier(step["lemmas"], line)
        shown = self.bound(root, start, self.cited(step["lemmas"]))
        require(shown >= needed, "the lemmas that it cites do not prove the claim")

    def replay(self, position: Position, node: Any, start: Sequence[str]) -> Iterator[int]:
        """The guesses that each word takes."""
        game, guess, start = self.game, node["guess"], self.game.playable(position, start)
        legal = guess in game.column and game.playable(position, [guess])
        require(legal and guess in (start[:1] or [guess]), f"it may not play {guess!r:.20}")
        require(position.left > 0, f"it plays {guess} past the limit", guess)
        for code, size in Counter(game.table[position.words, game.column[guess]].tolist()).items():
            if code == game.win:
                yield from [1] * size
                continue
            colours, branches = colours_of(code, game.tiles), node.get("branches", {})
            require(colours in branches, f"it plays nothing after {guess}:{colours}", guess)
            rest = self.replay(game.after(position, guess, code), branches[colours], start[1:])
            yield from (1 + used for used in rest)

    def claim(self) -> str:
        """The claim in words."""
        header, claim = self.header, self.header["claim"]
        after = f"after {' '.join(header['after'])}, " * bool(header["after"])
        start = f" that starts with {', '.join(header['start'])}" * bool(header["start"])
        limit = header["max_guesses"]
        wins = f"wins every answer within {limit} guess{'es' * (limit > 1)}"
        if claim["status"] == "impossible":
            return f"{after}no strategy{start} {wins}"
        which = f"{start} {'and' if start else 'that'} {wins}"
        which = which if claim["objective"] == "total" else start
        return f"{after}the least {claim['objective']} of a strategy{which} is {claim['value']:,}"


@contextmanager
def blame(line: int, kind: str, failures: list[Failure]) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        failures.append(Failure(line, *fault.args))
    except MALFORMED:
        failures.append(Failure(line, f"it cannot be read as {kind} of this game"))


def require_earlier(cited: Any, by: int) -> None:
    for line in typed(cited, list, "what it cites"):
        if type(line) is not int or not 1 < line < by:
            raise Fault(f"it cites {line!r:.20}, which is no earlier lemma")


def read_lines(path: str | os.PathLike[str]) -> list[bytes]:
    lines, size = list[bytes](), 0
    with gzip.open(path) as file:
        while line := file.readline(MAX_LINE_BYTES + 1):
            lines.append(line)
            size += len(line)
            if len(lines) > MAX_LINES or size > MAX_BYTES or is_too_long(line):
                raise Fault(f"it unpacks to more than the limits: {LIMITS}")
            if len(lines) == 1:
                read_header(line)
    return lines


def is_too_long(line: bytes) -> bool:
    return len(line) > MAX_LINE_BYTES or line.count(b"[") + line.count(b"{") > MAX_BRACKETS


def read_header(line: bytes) -> dict[str, Any]:
    header: dict[str, Any] = json.loads(line)
    require(header["format"] == FORMAT, f'its format is not "{FORMAT}"')
    version = f"{header['version']!r:.20}"
    require(
        version in map(str, VERSIONS), f"its version is {version}, and this checker reads 1 and 2"
    )
    answers, guesses, claim = header["answers"], header["guesses"], header["claim"]
    tiles = whole(len(guesses[0]), 1, MAX_TILES, "the tiles of a word")
    for words in (answers, guesses, header["start"], *classes_of(header)):
        alike = type(words) is list and all(type(w) is str and len(w) == tiles for w in words)
        require(alike, "its words must be lists of strings of one length")
    for words in (answers, guesses):
        whole(len(words), 1, MAX_WORDS, "the number of words")
        require(len(set(words)) == len(words), "it lists a word twice")
    classed = [*chain(*classes_of(header))]
    require(len(set(classed)) == len(classed), "its classes list a word twice")
    whole(max(map(len, classes_of(header)), default=0), 0, MAX_CLASS, "the words of a class")
    typed(header["after"], list, "its rows")
    require({*answers, *header["start"]} <= set(guesses), "an answer or start is not a guess")
    require(header["mode"] in BINDING, "its mode is unknown")
    whole(header["max_guesses"], 1, MAX_GUESSES, "max_guesses")
    require((claim["status"], claim["objective"]) in CLAIMS, "its claim is of an unknown kind")
    if claim["status"] == "optimal":
        whole(claim["value"], 1, 1 << 40, "the value claimed")
    return header


def classes_of(header: dict[str, Any]) -> list[list[str]]:
    return typed(header["classes"], list, "its classes") if header["version"] > 1 else []


def main(path: str) -> int:
    try:
        certificate = Certificate(path)
    except Unreadable as error:
        print(f"cannot check {path}: {error}", file=sys.stderr)
        return 2
    header, failure = certificate.header, certificate.first_fault()
    lists = f"{len(header['answers']):,} answers, {len(header['guesses']):,} guesses"
    wins = f", {len(classes_of(header)):,} classes of words that win each other" * (
        header["version"] > 1
    )
    verdict = f"Not valid: line {failure.line}: {failure.reason}" if failure else "Valid"
    for line in (
        f"{lists}, {header['mode']} mode{wins}",
        f"Claim: {certificate.claim()}.",
        f"{verdict}.",
    ):
        print(line if line.isprintable() else ascii(line))  # a word must not steer the terminal
    return 1 if failure else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: python certificate.py FILE.proof")
