"""Looking only one guess ahead: by one measure for `--by`, and where a search is too large."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from guesstree.games.familiar import commonest_first
from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.simd import LANES
from guesstree.play.advice.scope import Scope
from guesstree.play.value import Analysis, Value
from guesstree.rules.colours import winning_code
from guesstree.runtime.budget import Budget
from guesstree.search.greedy.measures import entropy, measure
from guesstree.search.table import word_codes

WHOLE_ENTRIES = 400_000_000  # greedy advice is on a sample past this many candidates x guesses
SAMPLE, LARGER_SAMPLE = 1_500, 100_000  # candidates, for all guesses and for the best few
MOST_GUESSES, SHORTLIST, FINALISTS = 20_000, 2 * LANES, 15


class Estimate:
    """The last resort on one board. It answers at once, whatever the budget."""

    rough = True

    def __init__(self, scope: Scope, threads: int) -> None:
        self._scope, self._threads = scope, threads

    def rank(self, top: int, budget: Budget) -> Analysis:
        position = self._scope.position
        shortlist = _shortlist(self._scope, "entropy", self._threads)
        guesses = position.game.index.words(shortlist[: max(top, FINALISTS)])
        ranked = list(zip(guesses, estimates(position, guesses), strict=True))
        ranked[:FINALISTS] = sorted(ranked[:FINALISTS], key=lambda each: each[1].order)
        return Analysis(dict(ranked))

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value]:
        return estimates(self._scope.position, guesses)


def greedy(scope: Scope, by: str, threads: int) -> tuple[Numbers, bool]:
    """Guesses in the order of one measure, and whether it was taken on a sample."""
    if len(scope.position) * len(scope.guesses) > WHOLE_ENTRIES:
        return _shortlist(scope, by, threads), True
    return _ranked(scope.position, scope.guesses, by, len(scope.position), threads), False


def estimates(position: Position, guesses: Sequence[str]) -> list[Value]:
    """Rough values, from the sizes of each guess's groups alone.

    Put a good guess first: every later turn is assumed to do as well as that one does.
    """
    codes = word_codes(position, guesses)
    shares = np.bincount(codes[0], position.chances)
    peeled = (1 - shares.max()) * 2 ** entropy(position.chances) if shares.max() > 0.5 else None
    return [_estimate(position, its_codes, entropy(shares), peeled) for its_codes in codes]


def _estimate(
    position: Position, codes: NDArray[np.uint16], pace: float, peeled: float | None
) -> Value:
    """One guess now, and those that each group will need."""
    won = winning_code(position.game.tiles)
    chances = np.bincount(codes, position.chances, won + 1)[:won]
    groups = np.flatnonzero(chances)
    chances = chances[groups]
    information = -position.chances * np.log2(_won_together(position, codes))
    bits = np.bincount(codes, information)[groups] / chances + np.log2(chances)
    left = position.left - 1
    guesses, lose = _halving(bits, pace, left) if peeled is None else _peeling(bits, peeled, left)
    if left < 1:
        guesses = lose = np.ones(len(bits))
    return Value(1 + float(chances @ guesses), min(float(chances @ lose), 1.0), None, "estimate")


def _halving(bits: Floats, pace: float, left: int) -> tuple[Floats, Floats]:
    """The guesses that groups take and their chances to lose, if each guess tells `pace` bits.

    A small group of h bits takes 2 - 2^-h guesses: of 4 equally likely words (2 bits), the next
    guess wins one and tells the rest apart, which makes 1.75. A group of more than half of `pace`
    bits is too large for that, and takes a further guess for every `pace` bits beyond.
    """
    guesses = 2 - 2**-bits + np.maximum(bits / pace - 0.5, 0)
    return np.minimum(guesses, left + 1), np.clip(guesses - left, 0, 1)


def _peeling(bits: Floats, peeled: float, left: int) -> tuple[Floats, Floats]:
    """The same where even a good guess leaves most words together, and only peels a few off.

    So it goes in a long family. Of m words, 1 + (t - 1) * `peeled` are won within t guesses.
    """
    size, peeled = 2**bits, max(peeled, 1.0)
    turns = np.minimum(np.ceil((size - 1) / peeled), left)  # after which some word is still open
    still_open = turns * (size - 1 - peeled * (turns - 1) / 2) / size
    return 1 + still_open, np.clip(1 - (1 + (left - 1) * peeled) / size, 0, 1)


def _won_together(position: Position, codes: NDArray[np.uint16]) -> Floats:
    """Each candidate's chance, plus those of its reorderings that fall in the same group."""
    if not position.game.commutative:
        return position.chances
    classes = position.game.index.classes[position.candidates]
    _, kinds = np.unique(classes.astype(np.int64) << 16 | codes, return_inverse=True)
    return np.asarray(np.bincount(kinds, position.chances)[kinds], np.float64)


def _shortlist(scope: Scope, by: str, threads: int) -> Numbers:
    best = _ranked(scope.position, scope.some_guesses(MOST_GUESSES), by, SAMPLE, threads)
    return _ranked(scope.position, best[:SHORTLIST], by, LARGER_SAMPLE, threads)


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
