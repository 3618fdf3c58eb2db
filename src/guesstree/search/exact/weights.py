"""The units of the weighted search. They are whole numbers, so that its sums and ties are exact."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels.weighted.screen import WHOLE

ROUND_NUMBERS = (25_200, 100, 1)


class Stakes(IntEnum):
    """Which candidates should be won in time."""

    LISTED = 0  # each listed answer, all alike; or each candidate, if none is listed
    WEIGHTS = 1  # each candidate, by its weight


class Outlook(NamedTuple):
    """A strategy that starts with `guess`. `late` is the weight that it does not win in time.

    Its `cost` is the weighted sum of guesses, plus PENALTY for each unit of stake that is late.
    So of two outlooks the cheaper is the better, and one that costs under PENALTY is a sure win.
    """

    cost: int
    late: int
    guess: str


def whole_weights(position: Position) -> Numbers:
    """The chances as whole numbers, all above 0, that sum to at most WHOLE.

    The least is made a round number, so that ratios such as 2:1 survive and ties stay ties.
    """
    scale, least = float(WHOLE - len(position)), position.chances[-1]
    if step := next((step for step in ROUND_NUMBERS if step <= least * scale), 0):
        scale = least * scale // step * step / least
    return np.maximum(np.rint(position.chances * scale), 1).astype(np.int64)
