"""Check a guesstree certificate: `python certificate.py FILE.proof`.

This file stands alone, so copy it anywhere; it needs only NumPy and Numba. It trusts nothing in the
certificate but the game on its first line. docs/certificates.md gives the format, and proves each
rule that is named below.

A *position* is some words that may be the secret, the clues that a guess must obey, and the guesses
left. Its *total* is the least sum of the guesses that its words take, and is infinite if no
strategy wins them all in time. A *lemma* says that a position's total is at least some number.
"""

import gzip
import json
import math
import os
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, islice, product
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np

FORMAT, VERSION = "guesstree certificate", 1
MAX_BYTES, MAX_LINES, MAX_LINE_BYTES, MAX_BRACKETS = 512 << 20, 8_000_000, 64 << 20, 1_000_000
LIMITS = "512 MB, 8 million lines, and 64 MB or a million brackets in a line"  # when unpacked
MAX_TABLE_BYTES, MAX_WORDS, MAX_TILES, MAX_GUESSES, MAX_PEELED = 2 << 30, 4_000_000, 10, 100, 20
LOST = math.inf
BINDING = {"normal": (), "hard": (True,), "strict": (True, False)}  # the clues a guess must obey
CLAIMS = [*product(["optimal", "impossible"], ["total", "depth"]), ("impossible", "win")]
LANES = 64  # guesses whose groups are counted side by side; MAX_WORDS / LANES fits 16 bits

Array = np.typing.NDArray[Any]
Fact = tuple[str, str, int]  # ("e", "at", 0): e comes first; ("e", "copies", 2): two e or more
Clues = frozenset[tuple[Fact, bool]]
Loop = TypeVar("Loop", bound=Callable[..., Any])
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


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


def compiled(loop: Loop) -> Loop:
    return cast(Loop, numba.njit(nogil=True)(loop))


# Colours, and the loops over them. Colours are a number in base 3, the first tile lowest.


@compiled
def fill_colours(answers: Array, guesses: Array, table: Array) -> None:
    """Greens first, then yellows from left to right while the answer has a spare copy."""
    spare = np.zeros(max(answers.max(), guesses.max()) + 1, np.int64)
    for row, answer in enumerate(answers):
        for column, guess in enumerate(guesses):
            for letter in guess:
                spare[letter] = 0
            for place, letter in enumerate(answer):
                spare[letter] += letter != guess[place]
            code, power = 0, 1
            for place, letter in enumerate(guess):
                green = letter == answer[place]
                yellow = (not green) & (spare[letter] > 0)
                spare[letter] -= yellow
                code, power = code + power * (2 * green + yellow), 3 * power
            table[row, column] = code


@compiled
def count_groups(table: Array, words: Array, guesses: Array, win: int) -> Array:
    """For each guess, how many different colours the words give it, besides the win."""
    counts, seen = np.zeros(len(guesses), np.int64), np.zeros((win + 1, LANES), np.uint16)
    for first in range(0, len(guesses), LANES):
        block, count, mark = guesses[first : first + LANES], counts[first:], first // LANES + 1
        seen[win] = mark
        for word in words:
            colours = table[word]
            for lane in range(len(block)):
                code = colours[block[lane]]
                count[lane] += seen[code, lane] != mark
                seen[code, lane] = mark
    return counts


@compiled
def floor(table: Array, columns: Array, words: Array, left: int) -> float:
    """Rule 1: n words total 2n - 1, and 2n unless one of them tells all the others apart."""
    if left < min(len(words), 2):
        return LOST
    for word in words:
        if len(words) < 3 or tells_apart(table, words, columns[word]):
            return 2 * len(words) - 1
    return 2 * len(words)


@compiled
def tells_apart(table: Array, words: Array, guess: int) -> bool:
    for later in range(len(words)):
        for earlier in range(later):
            if table[words[later], guess] == table[words[earlier], guess]:
                return False
    return True


@compiled
def group_floors(
    table: Array, columns: Array, words: Array, left: int, guess: int, win: int
) -> tuple[Array, Array]:
    """The colours of each of the guess's groups besides the win, and the floor of each."""
    codes = table[:, guess][words]
    order = np.argsort(codes)[: np.count_nonzero(codes != win)]  # the win is the highest code
    words, codes = words[order], codes[order]
    shown, floors, count, start = np.empty(len(words), np.int64), np.empty(len(words)), 0, 0
    for end in range(1, len(words) + 1):
        if end == len(words) or codes[end] != codes[start]:
            shown[count] = codes[start]
            floors[count] = floor(table, columns, words[start:end], left - 1)
            count, start = count + 1, end
    return shown[:count], floors[:count]


@compiled
def guess_floors(
    table: Array, columns: Array, words: Array, left: int, guesses: Array, win: int
) -> Array:
    """For each guess: every word takes that guess, and then each group takes its floor."""
    totals = np.empty(len(guesses))
    for index, guess in enumerate(guesses):
        totals[index] = len(words) + group_floors(table, columns, words, left, guess, win)[1].sum()
    return totals


@compiled
def leave_whole(table: Array, words: Array, guesses: Array, win: int) -> Array:
    """For each guess, whether all the words give it the same colours, and not the win."""
    whole = np.empty(len(guesses), np.bool_)
    for index, guess in enumerate(guesses):
        alike, code = 1, table[words[0], guess]
        while alike < len(words) and table[words[alike], guess] == code:
            alike += 1
        whole[index] = alike == len(words) and code != win
    return whole


@compiled
def peeled_off(table: Array, words: Array, guesses: Array, win: int) -> Array:
    """For each guess, the words that are outside its first largest group, as bits."""
    peels, sizes = np.zeros(len(guesses), np.int64), np.zeros(win + 1, np.int64)
    for index, guess in enumerate(guesses):
        codes = table[:, guess][words]
        for code in codes:
            sizes[code] += code != win
        reply = codes[np.argmax(sizes[codes])]
        for bit, code in enumerate(codes):
            peels[index] |= (code != reply) << bit
            sizes[code] = 0
    return peels


@compiled
def leaves_one(peels: Array, size: int, turns: int) -> bool:
    """Whether this many peels can take away all the words but one."""
    remains = np.zeros(1 << size, np.bool_)
    remains[-1] = True
    for _ in range(turns):
        for rest in np.flatnonzero(remains):
            for peel in peels:
                remains[rest & ~peel] = True
    rests = np.flatnonzero(remains)
    return bool(np.any(rests & (rests - 1) == 0))


def colour_table(answers: Sequence[str], guesses: Sequence[str]) -> Array:
    table = np.empty((len(answers), len(guesses)), np.min_scalar_type(3 ** len(answers[0])))
    fill_colours(letters_of(answers), letters_of(guesses), table)
    return table


def letters_of(words: Sequence[str]) -> Array:
    return np.array([[*map(ord, word)] for word in words], np.uint32)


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


class Game:
    """The game on the first line. A guess is a column of the table, and a word a row."""

    def __init__(self, header: dict[str, Any]) -> None:
        self.guesses, self.mode = header["guesses"], header["mode"]
        self.tiles, self.column = len(self.guesses[0]), {w: n for n, w in enumerate(self.guesses)}
        self.win, self.answers, clues = 3**self.tiles - 1, header["answers"], Clues()
        for guess, colours in map(self.row, header["after"]):
            fits = colour_table(self.answers, [guess])[:, 0] == code_of(colours)
            self.answers = list(compress(self.answers, fits))
            require(
                self.answers and colours.strip("G"), "the rows played have won, or fit no answer"
            )
            clues |= clues_of(guess, colours, self.mode)
        size = table_bytes(len(self.answers), len(self.guesses), self.tiles)
        require(size <= MAX_TABLE_BYTES, f"its colours take over {MAX_TABLE_BYTES >> 30} GB")
        self.table = colour_table(self.answers, self.guesses)
        self.number = {word: row for row, word in enumerate(self.answers)}
        self.columns = np.array([self.column[word] for word in self.answers], np.uint32)
        left = header["max_guesses"] - len(header["after"])
        self.root = Position(np.arange(len(self.answers), dtype=np.uint32), clues, left)
        self.having = lru_cache(400)(lambda f: np.array([holds(f, w) for w in self.guesses]))
        self.codes = lru_cache(1024)(lambda guess: self.table[:, guess].copy())

    def row(self, text: str) -> tuple[str, str]:
        guess, colours = text.split(":")
        sized = len(guess) == len(colours) == self.tiles
        require(sized and not colours.strip("BYG"), f"{text!r:.40} is not a row")
        return guess, colours

    def legal(self, position: Position) -> Array:
        obeys = np.ones(len(self.guesses), np.bool_)
        for fact, truth in position.clues:
            obeys &= self.having(fact) == truth
        return np.flatnonzero(obeys).astype(np.uint32)

    def playable(self, position: Position, words: Sequence[str]) -> Sequence[str]:
        """The words, from the first that is legal here."""
        while words and any(holds(fact, words[0]) != truth for fact, truth in position.clues):
            words = words[1:]
        return words

    def after(self, position: Position, guess: str, code: int) -> Position:
        """The group that gives the guess these colours."""
        words = position.words[self.codes(self.column[guess])[position.words] == code]
        clues = clues_of(guess, colours_of(code, self.tiles), self.mode)
        return Position(words, position.clues | clues, position.left - 1)

    def floors(self, position: Position, guess: str) -> dict[int, float]:
        """The floor of each of the guess's groups, by its colours."""
        words, _, left = position
        found = group_floors(self.table, self.columns, words, left, self.column[guess], self.win)
        return dict(zip(*(part.tolist() for part in found), strict=True))

    def open_guesses(self, position: Position, total: float) -> Array:
        """The legal guesses that may fall short of the total, those with the most groups first."""
        words, left, guesses = position.words, position.left, self.legal(position)
        size, wins = len(words), np.zeros(len(self.guesses), np.int64)
        wins[self.columns[words]] = 1
        groups, wins = count_groups(self.table, words, guesses, self.win), wins[guesses]
        if by_capacity(size, int(groups.max(initial=0)), left) >= total:  # rule 5
            return guesses[:0]
        useful = (groups > 1) | (wins == 1)  # rule 2
        short = size + 2 * (size - wins) - groups < total  # rule 1 by sizes alone, to save time
        if left <= 2:
            short &= groups == size - wins
        return guesses[useful & short][np.argsort(-groups[useful & short], stable=True)]

    def below(self, position: Position, total: float, guesses: Array) -> Array:
        """Those of the open guesses whose floors fall short of the total. Theirs are all finite."""
        if total == LOST:
            return guesses
        words, _, left = position
        floors = guess_floors(self.table, self.columns, words, left, guesses, self.win)
        return guesses[floors < total]

    def outlasts(self, position: Position) -> bool:
        """Rule 6: whether two words remain for the last guess, if each reply is the commonest."""
        words, _, left = position
        if not 2 <= len(words) <= MAX_PEELED:
            return False
        peels = np.unique(peeled_off(self.table, words, self.legal(position), self.win))
        return not leaves_one(peels, len(words), left - 1)

    def trapped(self, position: Position, lemma: Lemma, guesses: Array) -> Array:
        """Rule 4: whether each guess leaves a group to which the lost lemma applies."""
        lost, word = lemma.position, self.answers[lemma.position.words[0]]
        reached = Position(position.words, position.clues | lost.clues, position.left - 1)
        trapped = leave_whole(self.table, lost.words, guesses, self.win)
        trapped &= lemma.total == LOST and applies(lemma, reached)
        for fact, truth in lost.clues - position.clues:  # the guess's own row must give this clue
            given = truth in BINDING[self.mode] and holds(fact, word) == truth
            trapped &= self.having(fact)[guesses] & given
        return trapped


def table_bytes(answers: int, guesses: int, tiles: int) -> int:
    return answers * guesses * np.min_scalar_type(3**tiles).itemsize


def applies(lemma: Lemma, position: Position) -> bool:
    """Rule 3: more words, more clues or fewer guesses left never lower a total."""
    words, clues, left = lemma.position
    harder = clues <= position.clues and left >= position.left
    return harder and set(position.words.tolist()).issuperset(words.tolist())


def by_capacity(size: int, branches: int, left: int) -> float:
    """Rule 5: if no guess leaves more than b groups, at most b^k words are won by guess k + 1."""
    total, won = 0, 1
    for _ in range(left):
        total, size, won = total + size, max(size - won, 0), min(won * branches, size)
    return LOST if size else total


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
        last = max(len(self.lines), 2)
        lines = [range(first, min(first + 100, last + 1)) for first in range(2, last + 1, 100)]
        with ThreadPool(threads) as pool:
            for some, failure in zip(lines, pool.imap(self.check_lines, lines), strict=True):
                if failure:
                    return failure
                report(some[-1], last)
        return None

    def check_lines(self, lines: Iterable[int]) -> Failure | None:
        for line in lines:
            try:
                step = json.loads(self.lines[line - 1])
                (self.check_lemma if line < len(self.lines) else self.check_claim)(step, line)
            except Fault as fault:
                return Failure(line, *fault.args)
            except MALFORMED:
                kind = "a lemma" if line < len(self.lines) else "the conclusion"
                return Failure(line, f"it cannot be read as {kind} of this game")
        return None

    def lemma(self, step: dict[str, Any]) -> Lemma:
        game, (words, clues, _) = self.game, self.game.root
        for guess, colours in map(game.row, step["rows"]):
            words = words[game.codes(game.column[guess])[words] == code_of(colours)]
            clues |= clues_of(guess, colours, step.get("mode", game.mode))
        if "words" in step:
            words = np.array(sorted({game.number[word] for word in step["words"]}), np.uint32)
        require(len(words), "it has no words")
        left = whole(step["left"], 0, MAX_GUESSES, "left")
        total = LOST if step["total"] == "lost" else whole(step["total"], 0, 1 << 40, "total")
        return Lemma(Position(words, clues, left), total)

    def cited(self, lines: Iterable[int]) -> Iterator[Lemma]:
        return (self.lemma(json.loads(self.lines[line - 1])) for line in dict.fromkeys(lines))

    def check_lemma(self, step: dict[str, Any], line: int) -> None:
        """Every legal guess must reach the total: by floors, by a trap, or by its own case."""
        position, total = self.lemma(step)
        traps, cases = step.get("traps", []), step.get("cases", {})
        require_earlier(chain(traps, *cases.values()), line)
        if step.get("peeled"):
            return require(self.game.outlasts(position), "its words can be peeled off in time")
        guesses = self.game.below(position, total, self.game.open_guesses(position, total))
        for lemma in self.cited(traps):
            guesses = guesses[~self.game.trapped(position, lemma, guesses)]
        for guess in map(self.game.guesses.__getitem__, guesses):
            shown = self.bound(position, [guess], self.cited(cases.get(guess, [])))
            require(shown >= total, f"the guess {guess} is not covered", guess)

    def bound(self, position: Position, first: Sequence[str], cited: Iterable[Lemma]) -> float:
        """What the lemmas show of the total, if the legal ones of the words `first` go first."""
        game, first = self.game, self.game.playable(position, first)
        if not first or position.left < 1:
            totals = (lemma.total for lemma in cited if applies(lemma, position))
            return max(totals, default=0) if position.left > 0 else LOST
        floors, lemmas = game.floors(position, first[0]), defaultdict(list)
        for lemma in islice(cited, len(position.words)):  # more are of no use, and take memory
            lemmas[int(game.table[lemma.position.words[0], game.column[first[0]]])].append(lemma)
        for code in floors.keys() if first[1:] else floors.keys() & lemmas.keys():
            group = game.after(position, first[0], code)
            floors[code] = max(floors[code], self.bound(group, first[1:], lemmas[code]))
        return len(position.words) + sum(floors.values())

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
        for code in set(game.table[position.words, game.column[guess]].tolist()):
            if code == game.win:
                yield 1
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


def require_earlier(cited: Iterable[Any], by: int) -> None:
    for line in cited:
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
    require(version == f"{VERSION}", f"its version is {version}, and this checker reads {VERSION}")
    answers, guesses, claim = header["answers"], header["guesses"], header["claim"]
    tiles = whole(len(guesses[0]), 1, MAX_TILES, "the tiles of a word")
    for words in (answers, guesses, header["start"]):
        alike = type(words) is list and all(type(w) is str and len(w) == tiles for w in words)
        require(alike, "its words must be lists of strings of one length")
    for words in (answers, guesses):
        whole(len(words), 1, MAX_WORDS, "the number of words")
        require(len(set(words)) == len(words), "it lists a word twice")
    require(type(header["after"]) is list, "its rows must be a list")
    require({*answers, *header["start"]} <= set(guesses), "an answer or start is not a guess")
    require(header["mode"] in BINDING, "its mode is unknown")
    whole(header["max_guesses"], 1, MAX_GUESSES, "max_guesses")
    require((claim["status"], claim["objective"]) in CLAIMS, "its claim is of an unknown kind")
    if claim["status"] == "optimal":
        whole(claim["value"], 1, 1 << 40, "the value claimed")
    return header


def main(path: str) -> int:
    try:
        certificate = Certificate(path)
    except Unreadable as error:
        print(f"cannot check {path}: {error}", file=sys.stderr)
        return 2
    header, failure = certificate.header, certificate.first_fault()
    lists = f"{len(header['answers']):,} answers, {len(header['guesses']):,} guesses"
    verdict = f"Not valid: line {failure.line}: {failure.reason}" if failure else "Valid"
    for line in (
        f"{lists}, {header['mode']} mode",
        f"Claim: {certificate.claim()}.",
        f"{verdict}.",
    ):
        print(line if line.isprintable() else ascii(line))  # a word must not steer the terminal
    return 1 if failure else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: python certificate.py FILE.proof")
