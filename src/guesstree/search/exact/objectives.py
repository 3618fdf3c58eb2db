"""What each objective adds up over a strategy. The drivers call any such sum its *total*."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.rules.colours import code_count
from guesstree.search.exact.weights import whole_weights
from guesstree.search.prices import in_units, search_price
from guesstree.search.question import Question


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

    def within(self, position: Position) -> "Total":
        """The objective that serves this position."""
        return self


class Expected(Total):
    """The guesses, each answer counting as often as its whole-number weight."""

    name, settles_ties = "expected", False

    def __init__(self, root: Position) -> None:
        self.weights = np.zeros(len(root.game.guesses), np.int64)
        self.weights[root.candidates] = whole_weights(root)

    def charge(self, position: Position) -> int:
        return int(self.weights[position.candidates].sum())

    def floor(self, position: Position) -> int:
        return _weighted_floor(position, self.weights)

    def within(self, position: Position) -> Total:
        return TOTAL if position.weights is None else self  # as in a layer

    def layer(self, position: Position) -> tuple[Position, int, int]:
        """The heaviest answers, the weight that they all have, and the floor of all other weight.

        They are as many as make the layer weigh the most.
        """
        answers = position.only_listed().candidates
        answers = answers[np.argsort(-self.weights[answers], stable=True)]
        answers = answers[: np.argmax(self.weights[answers] * np.arange(1, len(answers) + 1)) + 1]
        weight, rest = int(self.weights[answers[-1]]), self.weights.copy()
        rest[answers] -= weight
        layer = replace(position, candidates=answers, weights=None)
        return layer, weight, _weighted_floor(position, rest)


class Losses(Total):
    """The answers that are still open when the guesses run out."""

    name, settles_ties = "losses", False

    def charge(self, position: Position) -> int:
        return len(position) if position.left == 0 else 0

    def floor(self, position: Position) -> int:
        return self.charge(position)


class Priced(Total):
    """The total plus a price for each answer lost, times the price's denominator."""

    name, settles_ties = "priced", False

    def __init__(self, price: Fraction) -> None:
        self.price = price

    def charge(self, position: Position) -> int:
        return in_units(self.price, TOTAL.charge(position), LOSSES.charge(position))

    def floor(self, position: Position) -> int:
        return in_units(self.price, TOTAL.floor(position), LOSSES.floor(position))


TOTAL, LOSSES = Total(), Losses()


def _weighted_floor(position: Position, weights: Numbers) -> int:
    """The first guess wins one class at most, and the second one for each of its other colours."""
    classes = np.unique_inverse(position.game.index.classes[position.candidates]).inverse_indices
    heaviest = np.sort(np.bincount(classes, weights[position.candidates]))[::-1]
    second = heaviest[1 : code_count(position.game.tiles)]
    return int(3 * heaviest.sum() - 2 * heaviest[0] - second.sum())


def objective_of(question: Question) -> Total:
    """The searches for a win, a depth or a ranking count plain totals, and so do equal weights."""
    if question.loss_cost is not None:
        return Priced(search_price(question.loss_cost, question.position))
    if question.objective == "expected" and question.position.weights is not None:
        return Expected(question.position)
    return LOSSES if question.objective == "losses" else TOTAL
