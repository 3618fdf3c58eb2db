"""Advice that looks one guess ahead: greedy on request, and estimated where search is too dear."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from guesstree.games.familiar import commonest_first
from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.play.advice.contest import some_guesses
from guesstree.play.advice.prospects import Advice, Prospect, familiar_choice
from guesstree.rules.colours import winning_code
from guesstree.search.greedy.measures import entropy, measure
from guesstree.search.table import LANES, word_codes

WHOLE_ENTRIES = 400_000_000  # greedy advice is on a sample past this many candidates x guesses
SAMPLE, LARGER_SAMPLE = 1_500, 100_000  # candidates, for all guesses and for the best few
MOST_GUESSES = 20_000


def greedy(position: Position, by: str, top: int, threads: int) -> Advice:
    sampled = len(position) * len(position.legal) > WHOLE_ENTRIES
    if sampled:
        guesses = _shortlist(position, by, top, threads)
    else:
        guesses = _ranked(position, position.legal, by, len(position), threads)
    game = position.game
    prospects = [Prospect(guess) for guess in game.index.words(guesses[:top])]
    familiar = familiar_choice(game, (Prospect(game.guesses[number]) for number in guesses))
    return Advice(prospects, "greedy", sampled=sampled, familiar=familiar)


def estimated(position: Position, top: int, threads: int) -> Advice:
    guesses = position.game.index.words(_shortlist(position, "entropy", top, threads)[: top + 10])
    prospects = sorted(estimates(position, guesses), key=lambda prospect: prospect.expected or 0)
    familiar = familiar_choice(position.game, prospects)
    return Advice(prospects[:top], "search", sampled=True, familiar=familiar)


def estimates(position: Position, guesses: Sequence[str]) -> list[Prospect]:
    """Rough expected guesses. The first guess should be a good one: it sets the pace for all."""
    chances, codes = position.chances, word_codes(position, guesses)
    pace = max(entropy(np.bincount(codes[0], chances)), 1.0)
    information = -chances * np.log2(chances)
    return [
        Prospect(guess, _estimate(position, its_codes, information, pace))
        for guess, its_codes in zip(guesses, codes, strict=True)
    ]


def _estimate(
    position: Position, codes: NDArray[np.uint16], information: Floats, pace: float
) -> float:
    """A group that holds h bits takes 2 - 2^-h guesses if one guess can split it completely.

    That holds up to about half the bits of a good guess; each `pace` bits more cost a guess.
    """
    won = winning_code(position.game.tiles)
    chances = np.bincount(codes, position.chances, won + 1)[:won]
    groups = np.flatnonzero(chances)
    chances = chances[groups]
    bits = np.bincount(codes, information)[groups] / chances + np.log2(chances)
    return 1 + float((chances * (2 - 2**-bits + np.maximum(bits / pace - 0.5, 0))).sum())


def _shortlist(position: Position, by: str, top: int, threads: int) -> Numbers:
    best = _ranked(position, some_guesses(position, MOST_GUESSES), by, SAMPLE, threads)
    return _ranked(position, best[: max(top, 2 * LANES)], by, LARGER_SAMPLE, threads)


def _ranked(position: Position, guesses: Numbers, by: str, sample: int, threads: int) -> Numbers:
    candidates, weights = _sample(position, sample)
    guesses = commonest_first(position.game, guesses)
    measures = measure(position.game, candidates, guesses, weights, threads)
    return guesses[measures.order(by, position.chances_to_win(guesses))]


def _sample(position: Position, size: int) -> tuple[Numbers, Floats | None]:
    """Candidates at even steps of probability, weighted by the steps that land on each."""
    weighted = position.weights is not None
    if len(position) <= size:
        return position.candidates, position.chances if weighted else None
    hits = np.searchsorted(position.chances.cumsum(), (np.arange(size) + 0.5) / size)
    places, counts = np.unique(hits, return_counts=True)
    return position.candidates[places], counts / size if weighted else None
