"""What each objective adds up over a strategy. The drivers call any such sum its *total*."""

import numpy as np

from guesstree.games.position import Position
from guesstree.search.exact.weights import whole_weights


class Total:
    """The guesses, summed over all answers."""

    name = "total"
    settles_ties = True  # so that the optimal tree is always the same one

    def charge(self, position: Position) -> int:
        """What reaching this position adds, whichever guess is played there."""
        return len(position)

    def floor(self, position: Position) -> int:
        """A first bound: all that the next guess does not win take a second."""
        return 2 * len(position) - position.top


class Expected(Total):
    """The guesses, each answer counting as often as its whole-number weight."""

    name, settles_ties = "expected", False

    def __init__(self, root: Position) -> None:
        self.weights = np.zeros(len(root.game.guesses), np.int64)
        self.weights[root.candidates] = whole_weights(root)

    def charge(self, position: Position) -> int:
        return int(self.weights[position.candidates].sum())

    def floor(self, position: Position) -> int:
        classes = position.game.index.classes[position.candidates]
        heaviest = np.bincount(classes, self.weights[position.candidates]).max()
        return 2 * self.charge(position) - int(heaviest)


class Losses(Total):
    """The answers that are still open when the guesses run out."""

    name, settles_ties = "losses", False

    def charge(self, position: Position) -> int:
        return len(position) if position.left == 0 else 0

    def floor(self, position: Position) -> int:
        return self.charge(position)


TOTAL, LOSSES = Total(), Losses()


def objective_named(name: str, root: Position) -> Total:
    """The searches for a win, a depth or a ranking count plain totals, and so do equal weights."""
    if name == "expected" and root.weights is not None:
        return Expected(root)
    return LOSSES if name == "losses" else TOTAL
