"""The units of the weighted search. They are whole numbers, so that its sums and ties are exact."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.weighted.screen import WHOLE

PRECISION = 1e-14  # what a few steps in floating point may cost a proportion


class Stakes(IntEnum):
    """What must be won in time, and what a candidate costs if it is not."""

    PLAY_ON = 0  # each listed answer must, or each candidate if none is listed; the rest play on
    SURE = 1  # each listed answer must; any other takes one guess past the limit, and LOSS_COST
    ANY = 2  # any may be lost at that price, but a position that has a sure win keeps it


class Outlook(NamedTuple):
    """A strategy that starts with `guess`. `late` is the weight that it does not win in time.

    Its `cost` is the weighted sum of guesses, plus PENALTY for each late word that must be won.
    """

    cost: int
    late: int
    guess: str


def whole_weights(position: Position) -> Numbers:
    """The chances as whole numbers, all above 0, that sum to at most WHOLE.

    They are in just the same proportions if those can be kept, and are rounded otherwise.
    """
    if (exact := _in_proportion(position.chances)) is not None:
        return exact * (WHOLE // exact.sum())
    return np.maximum(np.rint(position.chances * (WHOLE - len(position))), 1).astype(np.int64)


def least_mean(position: Position, total: int) -> float:
    """A bound on the true mean, if no strategy that wins in time totals less in whole weights."""
    weights = whole_weights(position)
    mean, shares = total / int(weights.sum()), weights / weights.sum()
    if not is_rounded(position):
        return mean
    most_guesses = position.left + np.where(position.listed, 0, len(position))
    excess = np.maximum(shares - position.chances, 0) @ most_guesses
    return float(max(mean - excess, mean * (position.chances / shares).min()))


def is_rounded(position: Position) -> bool:
    """Whether `whole_weights` had to change the proportions."""
    return _in_proportion(position.chances) is None


def _in_proportion(chances: Floats) -> Numbers | None:
    """The least whole numbers in these proportions, unless they sum to more than WHOLE."""
    scaled = chances / chances.min()
    while scaled.sum() <= WHOLE:
        errors = abs(scaled - np.rint(scaled)) / scaled
        if errors.max() < PRECISION:
            return np.rint(scaled).astype(np.int64)
        most = int(WHOLE / scaled.sum())
        factor = Fraction(scaled[errors.argmax()]).limit_denominator(most).denominator
        scaled = scaled * (factor if factor > 1 else WHOLE)
    return None
