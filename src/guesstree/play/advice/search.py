"""The engine's searches, in values. A spent budget raises Stopped."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE, LOST
from guesstree.kernels.weighted.screen import LOSS_COST, NEVER, PENALTY
from guesstree.play.following import tree_value
from guesstree.play.value import WORK, Certainty, Value, after
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine, Verdict
from guesstree.search.exact.objectives import LOSSES
from guesstree.search.exact.trees import best_tree
from guesstree.search.exact.weights import Stakes

NEAR = 32  # guesses
WIDER = 8  # a width at which a sure win is seldom missed
TIE = 1e-10  # added to a cost, it lets an equal one pass for less; a unit of weight is far more


class Found(NamedTuple):
    guess: str
    value: Value


class Search:
    """Values positions below the engine's root. If `sampled`, it has only some of the guesses.

    A search with a `width` tries only so many guesses in each position: its values can be reached,
    but it proves nothing. Given no guess, a method looks for the best one.
    """

    def __init__(self, engine: Engine, sampled: bool) -> None:
        self.engine, self.sampled = engine, sampled
        # Sure wins over equally likely answers have a search of their own, which is far quicker.
        self.by_total = engine.root.weights is None and not engine.root.widened and not sampled

    def best(self, position: Position, width: int, budget: Budget) -> Found:
        """A sure win if there is one, even where the narrowed search misses it."""
        if found := self.sure(position, None, width, math.inf, budget):
            return found
        winner, lost = (
            (None, True) if width == COMPLETE else self.decide(position, budget, WORK // 3)
        )
        if winner:
            found = self.sure(position, None, WIDER, math.inf, budget) if width < WIDER else None
            found = found or self.sure(position, winner, 4 * WIDER, math.inf, budget)
            return found or Found(winner, self._by_groups(position, winner, width, budget))
        found = self.risky(position, None, width, math.inf, budget, lost)
        assert found, "any position has some strategy"
        if lost and found.value.certainty == "estimate":
            return Found(found.guess, self._by_groups(position, found.guess, width, budget))
        return found

    def value(self, position: Position, guess: str, width: int, budget: Budget) -> Value:
        """Of any word, whether or not it keeps a sure win."""
        held = self.engine.table.column(guess) is not None
        found = self.sure(position, guess, width, math.inf, budget) if held else None
        return found.value if found else self._by_groups(position, guess, width, budget)

    def sure(
        self, position: Position, guess: str | None, width: int, below: float, budget: Budget
    ) -> Found | None:
        """The best sure win, if it costs less than `below`."""
        if not self.by_total:
            return self._weighted(position, guess, Stakes.SURE, width, below, budget)
        engine, limit = self.engine, _in_units(below, len(position), LOST)
        if guess is None:
            total, guess = engine.least_total(position, below=limit, width=width, budget=budget)
        else:
            total = engine.guess_total(position, guess, below=limit, width=width, budget=budget)
        if guess is None or total >= limit:
            return None
        return Found(guess, Value(total / len(position), certainty=self._certainty(width)))

    def risky(
        self,
        position: Position,
        guess: str | None,
        width: int,
        below: float,
        budget: Budget,
        refuted: bool,
    ) -> Found | None:
        """The same where no sure win was found, or one was `refuted`.

        A narrowed search may take a later risk where a hint would keep a sure win that it missed.
        So it gives only an estimate, which `value` can confirm.
        """
        found = self._weighted(position, guess, Stakes.ANY, width, below, budget)
        if not (found and found.value.lose):
            return found
        sure = False if refuted and not self.sampled else None
        certainty = found.value.certainty if width == COMPLETE else "estimate"
        return Found(found.guess, found.value._replace(sure=sure, certainty=certainty))

    def decide(
        self, position: Position, budget: Budget, work: int, guess: str | None = None
    ) -> tuple[str | None, bool]:
        """A guess that keeps a sure win, and whether there is none. Neither, if that is hard."""
        listed = position.only_listed()
        verdict = Verdict(None if len(listed) else guess or position.words[0], None)
        ask = partial(self.engine.decide_guess, guess=guess) if guess else self.engine.decide

        def attempt(width: int) -> None:
            nonlocal verdict
            verdict = ask(listed, width=width, budget=budget)

        for width, share in ((WIDER, work // 4), (COMPLETE, work)):
            if verdict.guess is None and verdict.lost is None:
                budget.try_within(share, partial(attempt, width))
        return verdict.guess, verdict.lost is not None

    def fewest_lost(self, position: Position, budget: Budget) -> Found | None:
        """The search that counts only losses gets much further than one that counts guesses too."""
        engine = self.engine
        if not (
            self.by_total and (guess := engine.least_total(position, "losses", budget=budget)[1])
        ):
            return None
        tree = best_tree(engine, position, guess, LOSSES, COMPLETE, budget)[1]
        return Found(guess, tree_value(tree, position))

    def near(self, position: Position, value: Value, best: str) -> Numbers:
        """Commoner guesses than `best` that might tie with it. With weights, only a few."""
        if self.by_total and value.sure:
            below = round(value.cost * len(position)) + 1
            guesses = self.engine.ordered_guesses(position, below).guesses
        else:
            guesses, floors = self.listing(position, not value.sure)
            guesses = guesses[floors <= value.cost + TIE][:NEAR]
        table = self.engine.table
        columns = np.sort(table.column_of[guesses])
        return table.guesses[columns[columns < (table.column(best) or 0)]]

    def first_tie(
        self, position: Position, guesses: Numbers, value: Value, budget: Budget
    ) -> Found | None:
        """The first of the guesses that is as good as this proved value."""
        guesses, below = guesses[self.engine.table.column_of[guesses] >= 0], value.cost + TIE
        if self.by_total and value.sure:
            limit = _in_units(below, len(position), LOST)
            tie = self.engine.first_under(position, guesses, limit, budget)
            return Found(tie, value) if tie else None
        search = self.sure if value.sure else partial(self.risky, refuted=True)
        for guess in position.game.index.words(guesses):
            if found := search(position, guess, COMPLETE, below, budget):
                return Found(guess, found.value._replace(certainty=value.certainty))
        return None

    def listing(self, position: Position, risky: bool) -> tuple[Numbers, Floats]:
        """The useful guesses, the most promising first, and a floor on the cost of each."""
        if self.by_total and position.left > 2 and not risky:
            guesses, bounds = self.engine.ordered_guesses(position)
            return guesses, bounds / len(position)
        stakes = Stakes.ANY if risky else Stakes.SURE
        guesses, bounds = self.engine.ordered_guesses(position, NEVER, "expected", stakes=stakes)
        return guesses, bounds % PENALTY / self._weight(position)

    def _weighted(
        self,
        position: Position,
        guess: str | None,
        stakes: Stakes,
        width: int,
        below: float,
        budget: Budget,
    ) -> Found | None:
        engine, whole = self.engine, self._weight(position)
        limit = _in_units(below, whole, PENALTY if stakes == Stakes.SURE else NEVER)
        if guess is None:
            it = engine.least_cost(position, stakes, below=limit, width=width, budget=budget)
        else:
            it = engine.guess_cost(position, guess, stakes, below=limit, width=width, budget=budget)
        if it is None:
            return None
        guesses = (it.cost - LOSS_COST * it.late) / whole
        return Found(it.guess, Value(guesses, it.late / whole, True, self._certainty(width)))

    def _by_groups(self, position: Position, guess: str, width: int, budget: Budget) -> Value:
        groups, whole = self.engine.table.branches(position, guess), self._weight(position)
        return after(
            [(self._weight(x) / whole, self._rest(x, width, budget)) for x in groups.values()]
        )

    def _rest(self, group: Position, width: int, budget: Budget) -> Value:
        if group.left < 1:
            return Value(1.0, 1.0, group.widened)
        return Value(1.0) if len(group) == 1 else self.best(group, width, budget).value

    def _weight(self, position: Position) -> int:
        return int(self.engine.weight(position).sum())

    def _certainty(self, width: int) -> Certainty:
        return "proved" if width == COMPLETE and not self.sampled else "reachable"


def _in_units(below: float, whole: int, most: int) -> int:
    """The least whole cost that is not under `below`, in a position that weighs `whole`."""
    return most if below == math.inf else min(math.ceil((below - TIE / 2) * whole), most)
