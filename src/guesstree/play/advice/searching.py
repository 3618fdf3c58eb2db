"""Searching one board: with a table of the position's own, or with that of the whole game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from guesstree.games.position import Position
from guesstree.play.advice.book import Book
from guesstree.play.advice.contest import Contest
from guesstree.play.advice.estimate import estimates
from guesstree.play.advice.search import Search
from guesstree.play.value import WORK, Analysis, Value
from guesstree.runtime.budget import Budget

OPENING_WORK = 3 * WORK  # a first guess has the whole game below it


@dataclass
class Searching:
    """`search` gives None if the position is too large. If `rough`, it lacks some candidates."""

    position: Position
    book: Book
    search: Callable[[], Search | None]
    rough: bool = False
    patience: int = 1  # multiplies the work

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        if not (search := self.search()):
            return None
        contest, openers = Contest(search, self.position), list(self.book.openers())
        self._each(contest, openers, budget)
        optimal = not openers and contest.find(budget)  # a search of all openers is far too dear
        analysis = self._analysis(contest, optimal, 1 if openers else top, budget)
        if not analysis and contest.winner:  # no strategy could be valued, but this one is sure
            guesses = estimates(self.position.unlimited(), [contest.winner])[0].guesses
            value = Value(min(guesses, self.position.left), 0, True, "estimate")
            analysis = Analysis({contest.winner: value})
        return analysis and self.book.improved(analysis._replace(shortlisted=bool(openers)))

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value] | None:
        search = self.search()
        values = self._each(Contest(search, self.position), guesses, budget) if search else [None]
        return list(filter(None, values)) if all(values) else None

    def _each(self, contest: Contest, guesses: Sequence[str], budget: Budget) -> list[Value | None]:
        work = self.patience * (WORK if self.position.rows else OPENING_WORK)
        shares = (1 / later for later in range(len(guesses), 0, -1))
        return [contest.value(guess, budget.part(work, next(shares))) for guess in guesses]

    def _analysis(
        self, contest: Contest, optimal: bool, top: int, budget: Budget
    ) -> Analysis | None:
        if not (best := contest.standings.place(1)):
            return None
        if top > 1:  # the best is fixed by now, as it must not depend on `top`
            contest.fill(top, optimal, budget)
        others = [x for x in contest.standings.found if x.value.order >= best.value.order]
        values = dict([best, *others, best])
        if self.rough:
            return Analysis({word: x._replace(certainty="estimate") for word, x in values.items()})
        return Analysis(values, optimal)


class SharedSearch(Searching):
    """What a shared memo holds depends on earlier questions, so it ranks only by a proof.

    It tries for one where a hint is all but sure to find it too, or if it is patient.
    """

    SMALL = 100  # candidates

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        tries = len(self.position) <= self.SMALL or (self.position.rows and self.patience > 1)
        if not (tries and (search := self.search())):
            return None
        contest = Contest(search, self.position)
        proved = contest.prove(budget, self.patience * WORK // 4)
        return self._analysis(contest, True, top, budget) if proved else None
