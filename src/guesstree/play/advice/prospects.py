"""Advice as each of its sources gives it, and the figures that make it a suggestion."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.games.position import Position
from guesstree.play.results import Candidate, Source, Suggestion
from guesstree.rules.colours import code_count
from guesstree.search.greedy.measures import entropy
from guesstree.search.table import word_codes


class Prospect(NamedTuple):
    """How the game goes on after a guess, as in a `Suggestion`."""

    guess: str
    expected: float | None = None
    win_probability: float | None = None
    risky: bool | None = None


class Advice(NamedTuple):
    prospects: Sequence[Prospect]  # best first
    source: Source
    exact: bool = False
    sampled: bool = False


def suggestions(position: Position, prospects: Sequence[Prospect]) -> tuple[Suggestion, ...]:
    codes = word_codes(position, [prospect.guess for prospect in prospects])
    return tuple(_suggestion(position, *pair) for pair in zip(prospects, codes, strict=True))


def _suggestion(position: Position, prospect: Prospect, codes: NDArray[np.uint16]) -> Suggestion:
    chances = np.bincount(codes, position.chances, code_count(position.game.tiles))
    return Suggestion(
        guess=prospect.guess,
        expected_guesses=prospect.expected,
        win_probability=prospect.win_probability,
        worst=int(np.bincount(codes).max()),
        entropy=entropy(chances),
        probability=float(chances[-1]),
        risky=prospect.risky,
    )


def candidates_of(position: Position, most: int | None = None) -> tuple[Candidate, ...]:
    words = position.game.index.words(position.candidates[:most])
    return tuple(
        map(Candidate, words, position.chances[:most].tolist(), position.listed[:most].tolist())
    )
