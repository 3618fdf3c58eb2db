"""Searching one board: with a table of the position's own, or with that of the whole game."""

from collections.abc import Callable, Sequence

from guesstree.play.advice.book import Book
from guesstree.play.advice.contest import Contest
from guesstree.play.advice.estimate import estimates
from guesstree.play.advice.scope import Scope
from guesstree.play.advice.search import Found, Search
from guesstree.play.value import WORK, Analysis, Value
from guesstree.runtime.budget import Budget

OPENING_WORK = 3 * WORK  # a first guess has the whole game below it


class Searching:
    """`search` gives None if the position is too large. If `rough`, it lacks some candidates."""

    def __init__(
        self, scope: Scope, book: Book, search: Callable[[], Search | None], rough: bool = False
    ) -> None:
        self.position, self.rough, self._book = scope.position, rough, book
        self._search = search
        self.work = WORK if self.position.rows else OPENING_WORK

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        if not (search := self._search()):
            return None
        contest = Contest(search, self.position)
        if openers := self._book.openers():  # a search of them all is far too dear
            for place, opener in enumerate(openers):
                value = contest.value(opener, budget.part(self.work, 1 / (len(openers) - place)))
                contest.standings.keep(value and Found(opener, value))
            analysis = self._analysis(contest, False, 1, budget)
            return analysis and self._book.improved(analysis._replace(shortlisted=True))
        optimal = contest.find(budget)
        analysis = self._analysis(contest, optimal, top, budget) or self._any_sure_win(
            contest.winner
        )
        return analysis and self._book.improved(analysis)

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value] | None:
        if not (search := self._search()):
            return None
        contest, values = Contest(search, self.position), []
        for place, guess in enumerate(guesses):
            part = budget.part(self.work, 1 / (len(guesses) - place))
            if not (value := contest.value(guess, part)):
                return None
            values.append(value)
        return values

    def _analysis(
        self, contest: Contest, optimal: bool, top: int, budget: Budget
    ) -> Analysis | None:
        if not (best := contest.standings.place(1)):
            return None
        if top > 1:
            contest.fill(top, optimal, budget)
        # The best is fixed by now, as it must not depend on `top`.
        others = [x for x in contest.standings.found if x.value.order >= best.value.order]
        values = dict([best]) | dict(others) | dict([best])
        if self.rough:
            return Analysis({word: x._replace(certainty="estimate") for word, x in values.items()})
        return Analysis(values, optimal)

    def _any_sure_win(self, winner: str | None) -> Analysis | None:
        """Where not even one strategy could be valued, a sure win is still kept."""
        if winner is None:
            return None
        [value] = estimates(self.position.unlimited(), [winner])
        return Analysis(
            {winner: Value(min(value.guesses, self.position.left), 0, True, "estimate")}
        )


class SharedSearch(Searching):
    """What a shared memo holds depends on earlier questions, so it ranks only by a proof.

    It tries for one if it `proves`. `patience` multiplies its work.
    """

    def __init__(
        self,
        scope: Scope,
        book: Book,
        search: Callable[[], Search | None],
        patience: int,
        proves: bool,
    ) -> None:
        super().__init__(scope, book, search)
        self.work, self._proves = self.work * patience, proves

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        if not (search := self._proves and self._search()):
            return None
        contest = Contest(search, self.position)
        proved = contest.prove(budget, self.work // 4)
        return self._analysis(contest, True, top, budget) if proved else None
