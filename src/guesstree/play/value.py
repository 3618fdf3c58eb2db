"""What a guess is worth. Hints, reviews and grades all deal in this one currency."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from guesstree.kernels.weighted.screen import LOSS_COST
from guesstree.runtime.budget import WORK_A_SECOND, Budget

# The one scale, surest first: nothing does better; some strategy does this well; it is only judged.
Certainty = Literal["proved", "reachable", "estimate"]
SCALE: tuple[Certainty, ...] = ("proved", "reachable", "estimate")

DECIMALS = 9  # figures that agree this far are tied: sums in another order round differently
WORK = WORK_A_SECOND // 4  # for one search, unless there is a time limit


class Value(NamedTuple):
    """How the game goes on from a guess, if the hints are followed afterwards.

    `guesses` are those expected, this one included. A lost game takes one more than the limit,
    however far from solved it is, so nothing is worth less than a certain defeat. `sure` says
    whether every listed answer is won in time, and is None if that is not settled.
    """

    guesses: float
    lose: float = 0.0
    sure: bool | None = True
    certainty: Certainty = "proved"

    @property
    def cost(self) -> float:
        return self.guesses + LOSS_COST * self.lose

    @property
    def order(self) -> tuple[bool, float, float]:
        """A sort key: sure wins first, then the least cost, and then the least risk."""
        return not self.sure, round(self.cost, DECIMALS), round(self.lose, DECIMALS)

    def beside(self, rough: "Value", best: "Value", left: int) -> "Value":
        """This value on the scale of `best`, for which its own method gave `rough`."""
        if self.lose == 1:
            return self
        guesses = min(max(best.guesses + self.guesses - rough.guesses, 1.0), left + 1)
        lose = min(max(best.lose + self.lose - rough.lose, 0.0), 1.0)
        return Value(guesses, lose, self.sure, "estimate")


def defeat(left: int) -> Value:
    """A position that is sure to be lost."""
    return Value(left + 1.0, 1.0, False)


def after(groups: Sequence[tuple[float, Value]]) -> Value:
    """A guess's value, from the chance and the value of each group that it leaves open."""
    sure = {value.sure for _, value in groups}
    lose = math.fsum(chance * value.lose for chance, value in groups)
    return Value(
        1 + math.fsum(chance * value.guesses for chance, value in groups),
        1.0 if round(lose, 12) == 1 else lose,
        False if False in sure else None if None in sure else True,
        least_sure(value.certainty for _, value in groups),
    )


def least_sure(certainties: Iterable[Certainty]) -> Certainty:
    return max(certainties, key=SCALE.index, default="proved")


class Analysis(NamedTuple):
    """Guesses with their values, the best first. It is `optimal` if that is proved.

    An opener that is not was chosen among a few good ones, if `shortlisted`. No sure win costs less
    than the `lower_bound`.
    """

    values: dict[str, Value]
    optimal: bool = False
    from_book: bool = False
    shortlisted: bool = False
    lower_bound: float | None = None

    @property
    def best(self) -> str:
        return next(iter(self.values))

    @property
    def value(self) -> Value:
        return self.values[self.best]

    @property
    def certainty(self) -> Certainty:
        return "proved" if self.optimal else least_sure(["reachable", self.value.certainty])


class Method(Protocol):
    """One way to work out the values of one position. The analyst asks the next if it gives none.

    The values of a `rough` one are only fair against each other.
    """

    rough: bool

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        """The best guess, whatever `top` is, and enough others to show so many."""

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value] | None:
        """Those of any words. If there are several, the first is the best guess."""
