"""Advice that looks only one guess ahead.

`greedy` ranks guesses by one measure, for `--by`. `estimated` stands in for the search in a
position that is too large for it.
"""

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
    """Rough expected guesses for each guess, from the sizes of its groups alone.

    Put a good guess first: every later turn is assumed to tell as many bits as that one does.
    """
    codes = word_codes(position, guesses)
    pace = max(entropy(np.bincount(codes[0], position.chances)), 1.0)
    return [
        Prospect(guess, _estimate(position, its_codes, pace))
        for guess, its_codes in zip(guesses, codes, strict=True)
    ]


def _estimate(position: Position, codes: NDArray[np.uint16], pace: float) -> float:
    """One guess now, plus those that each group will need, if a guess tells `pace` bits.

    A small group of h bits takes 2 - 2^-h guesses: of 4 equally likely words (2 bits), the next
    guess wins one and tells the rest apart, which makes 1.75. A group of more than half of `pace`
    bits is too large for that, and takes a further guess for every `pace` bits beyond.
    """
    won = winning_code(position.game.tiles)
    chances = np.bincount(codes, position.chances, won + 1)[:won]
    groups = np.flatnonzero(chances)
    chances = chances[groups]
    information = -position.chances * np.log2(_won_together(position, codes))
    bits = np.bincount(codes, information)[groups] / chances + np.log2(chances)
    return 1 + float((chances * (2 - 2**-bits + np.maximum(bits / pace - 0.5, 0))).sum())


def _won_together(position: Position, codes: NDArray[np.uint16]) -> Floats:
    """Each candidate's chance, plus those of its reorderings that fall in the same group."""
    if not position.game.commutative:
        return position.chances
    classes = position.game.index.classes[position.candidates]
    _, kinds = np.unique(classes << 16 | codes, return_inverse=True)
    return np.asarray(np.bincount(kinds, position.chances)[kinds], np.float64)


def _shortlist(position: Position, by: str, top: int, threads: int) -> Numbers:
    best = _ranked(position, some_guesses(position, MOST_GUESSES), by, SAMPLE, threads)
    return _ranked(position, best[: max(top, 2 * LANES)], by, LARGER_SAMPLE, threads)


def _ranked(position: Position, guesses: Numbers, by: str, sample: int, threads: int) -> Numbers:
    candidates, weights = sample_of(position, sample)
    guesses = commonest_first(position.game, guesses)
    measures = measure(position.game, candidates, guesses, weights, threads)
    return guesses[measures.order(by, position.chances_to_win(guesses))]


def sample_of(position: Position, size: int) -> tuple[Numbers, Floats | None]:
    """Up to `size` candidates that stand for them all, with their weights.

    Lay the chances end to end, and pick the candidate under each of `size` evenly spaced points.
    One that lies under three points is taken once, and weighs three times as much.
    """
    weighted = position.weights is not None
    if len(position) <= size:
        return position.candidates, position.chances if weighted else None
    hits = np.searchsorted(position.chances.cumsum(), (np.arange(size) + 0.5) / size)
    places, counts = np.unique(hits, return_counts=True)
    return position.candidates[places], counts / size if weighted else None
