"""A guess seen as a set of questions, which is how the SAT route sees it.

A fact about a word is "has this letter in this place" or "holds at least this many copies of this
letter". A guess asks all the facts that are true of itself, and its colours say exactly which of
them are true of the answer. So it tells two answers apart if it asks a fact true of only one.

With commutative wins, "is of this class" is a fact too, since the win tells it. No mode minds it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import and_
from typing import NamedTuple

from guesstree.games.game import Game

Fact = tuple[str, int]  # a letter, with its place from 0 up, or with its copies negated
CLASS = 1 << 10  # in place of those, after the first candidate of a class
Questions = frozenset[int]


class Choice(NamedTuple):
    """A guess, its questions, and its groups of two or more as bit sets, largest first."""

    guess: str
    asked: Questions
    groups: list[int]


def facts(word: str) -> list[Fact]:
    places = [(letter, place) for place, letter in enumerate(word)]
    return places + [(letter, -word.count(letter, 0, place + 1)) for letter, place in places]


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def useful_choices(
    game: Game, candidates: Sequence[str], legal: Sequence[str], watch: Callable[[], None]
) -> tuple[list[int], list[Choice], set[int]]:
    """The questions that matter, the guesses worth playing, and the questions that are clues.

    Each question comes as the candidates that it is true of. `watch` may raise to stop this.
    """

    def all_facts(word: str) -> list[Fact]:
        won = (other for other in candidates if game.commutative and game.row(word, other).won)
        return [*facts(word), *((first, CLASS) for first in islice(won, 1))]

    mode, everyone = game.mode, (1 << len(candidates)) - 1
    # A fact true of no candidate tells none apart, and only strict mode minds that it was asked.
    true_of = {fact: 0 for word in (legal if mode == "strict" else ()) for fact in facts(word)}
    for place, candidate in enumerate(candidates):
        for fact in all_facts(candidate):
            true_of[fact] = true_of.get(fact, 0) | 1 << place
    if mode == "normal":
        truths, numbers = _distinct_splits(true_of, everyone)
    else:
        truths, numbers = list(true_of.values()), {fact: n for n, fact in enumerate(true_of)}
    guesses: dict[Questions, str] = {}
    for guess in (*candidates, *legal):
        watch()
        asked = frozenset(numbers[fact] for fact in all_facts(guess) if fact in numbers)
        guesses.setdefault(asked, guess)  # guesses that ask the same are interchangeable
    choices = []
    for asked in _widest(guesses) if mode == "normal" else guesses:
        watch()
        choices.append(Choice(guesses[asked], asked, _groups(everyone, (truths[q] for q in asked))))
    return truths, choices, {number for fact, number in numbers.items() if fact[1] != CLASS}


def _distinct_splits(true_of: dict[Fact, int], everyone: int) -> tuple[list[int], dict[Fact, int]]:
    """Where every guess stays legal, a fact matters only for how it splits the candidates."""
    splits = {fact: min(bits, everyone ^ bits) for fact, bits in true_of.items()}
    truths = sorted(set(splits.values()) - {0})
    return truths, {fact: truths.index(bits) for fact, bits in splits.items() if bits}


def _widest(choices: Iterable[Questions]) -> Iterator[Questions]:
    """Those not inside another: where every guess stays legal, asking more never hurts."""
    kept = 0
    askers: dict[int, int] = defaultdict(int)  # for each question, one bit for each one kept
    for asked in sorted(choices, key=len, reverse=True):
        if not reduce(and_, (askers[question] for question in asked), (1 << kept) - 1):
            for question in asked:
                askers[question] |= 1 << kept
            kept += 1
            yield asked


def _groups(everyone: int, truths: Iterable[int]) -> list[int]:
    groups = [everyone]
    for true in truths:
        parts = (part for group in groups for part in (group & true, group & ~true))
        groups = [part for part in parts if part.bit_count() > 1]
    return sorted(groups, key=int.bit_count, reverse=True)
