"""The search for one board's best guesses: proved if the budget allows, else the best found."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from heapq import nsmallest

from guesstree.games.familiar import familiar_guesses
from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE
from guesstree.play.advice.search import TIE, Found, Search
from guesstree.play.advice.standings import Standings
from guesstree.play.value import WORK, Value
from guesstree.runtime.budget import Budget, Stopped

WIDTHS = tuple(1 << power for power in range(16))
NARROW = 2  # a width; with weights, a wider search gains about a thousandth of a guess
LARGE = 500  # candidates, among which a weighted guess is valued at that width, with no proof tried
RIVALS = 32  # the guesses that are compared for the places after a proved best one
FLOORS = 256  # the promising guesses whose floors are looked up
RISKY_WORK = 2 * WORK  # more for a game that may be lost, where far more guesses are close
SCREENED = 64  # promising guesses of a tight position, which are first asked if they can win
WINNERS = 3  # of those are enough


class Contest:
    """Compares guesses in one position, and keeps their `standings`."""

    def __init__(self, search: Search, position: Position) -> None:
        self.search, self.position = search, position
        self.standings = Standings(position)
        self.winner: str | None = None  # a guess that keeps a sure win, if that had to be decided
        self._settled = self._refuted = False  # that was tried; and there is no sure win
        self._widths: dict[str, int] = {}  # at which the estimates were made
        self._losers: set[str] = set()  # guesses that are known to keep none

    def find(self, budget: Budget) -> bool:
        """Widen the search until the best guess is proved, or the budget is spent."""
        part = budget.part(WORK, 0.9)
        if self._deepen(partial(self._round, part, budget), part):
            return self._finish(budget)
        if not (self.standings.found or self._settled):
            self._settle(budget)
        self._confirm(1, budget.part(WORK))
        return False

    def prove(self, budget: Budget, work: int) -> bool:
        """Try only for a proof, and only where that is easy: of a sure win, or near the limit."""
        with suppress(Stopped):
            self._complete(budget.part(work, 0.5), sure_only=self.position.left > 2)
        return bool(self.standings.found) and self._finish(budget)

    def value(self, guess: str, budget: Budget) -> Value | None:
        """The best that is found for any word, as the search widens."""
        attempt, small = partial(self._keep, guess, budget), len(self.position) < LARGE
        if self.search.by_total or budget.seconds is not None:
            self._deepen(attempt, budget)
        elif not (small and budget.try_within(WORK // 8, lambda: attempt(COMPLETE))):
            budget.try_within(budget.work, lambda: attempt(NARROW))
        return self.standings.value(guess)

    def fill(self, top: int, proved: bool, budget: Budget) -> None:
        """Value runners-up: `top` guesses, a familiar one, and the likeliest to win now."""
        standings, search = self.standings, self.search
        likeliest = nsmallest(top, standings.winners, key=standings.preference)
        width, rivals = (COMPLETE, RIVALS) if proved else (NARROW, RIVALS // 4)
        with suppress(Stopped):
            part = budget.part(WORK // 4, 0.5)
            self._compare_familiar(rivals, width, part)
            known = [each.guess for each in standings.found]
            self._compare([*known, *self._promising(top + rivals), *likeliest], top, width, part)
        self._losers.clear()
        wanted = [likeliest[0], *self._promising(top), *self._promising(1, familiar=True)]
        with suppress(Stopped):  # even guesses that give up a sure win
            part = budget.part(WORK // 2)
            for guess in filter(partial(standings.lacks, top), wanted):
                asked = self.position, guess, 1, math.inf, part
                standings.keep(search.sure(*asked) or search.risky(*asked, self._refuted))
                if proved:
                    part.try_within(WORK // 16, partial(self._keep, guess, part, COMPLETE))
        self._confirm(top, budget.part(WORK // 2))

    def _keep(self, guess: str, budget: Budget, width: int) -> None:
        self.standings.keep(Found(guess, self.search.value(self.position, guess, width, budget)))

    # The loop.

    def _deepen(self, attempt: Callable[[int], None], budget: Budget) -> bool:
        """Alternate a complete search with narrowed ones of width 1, 2, 4 and so on.

        Each try at the complete search gets a share of the budget, and resumes from the memo.
        True if it finishes.
        """
        with suppress(Stopped):
            for width in WIDTHS:
                share = self._proof_work(width, budget)
                if share and budget.try_within(share, lambda: attempt(COMPLETE)):
                    return True
                attempt(width)
        return False

    def _proof_work(self, width: int, budget: Budget) -> int:
        if self.search.by_total and not self._risky:
            return min(budget.work * 3 // 4, WORK // 4 * width**2)
        return WORK // (64 if self._risky else 16) * width * (len(self.position) <= 128 * width)

    def _round(self, part: Budget, request: Budget, width: int) -> None:
        if width == COMPLETE:
            return self._complete(part)
        self._compare(self._promising((8 if self._risky else 4) * width), 1, width, part)
        if not self._settled and (self._risky or not self.standings.found):
            self._settle(request)
            part.work += RISKY_WORK * self._risky
        self._compare_familiar(2 * width, width, part)

    def _settle(self, budget: Budget) -> None:
        """Decide whether there is a sure win, which is far cheaper than finding the best one."""
        search, position, self._settled = self.search, self.position, True
        winners: list[str] = []  # promising ones: the first that is found is safe, but often slow
        with suppress(Stopped):
            if not self._refuted:
                part = budget.part(2 * WORK, 0.4)
                self.winner, self._refuted = search.decide(position, part, part.work)
                for guess in self._promising(SCREENED) if self.winner else ():
                    won, lost = search.decide(position, part, WORK // 16, guess)
                    if lost:
                        self._losers.add(guess)
                    elif won:
                        winners.append(guess)
                    if len(winners) == WINNERS:
                        break
        with suppress(Stopped):
            part = budget.part(WORK, 0.4)
            if self.winner:
                self.standings.keep(search.best(position, 1, part))
                for guess in winners:
                    self._keep(guess, part, 1)
            else:
                self.standings.keep(search.risky(position, None, 1, math.inf, part, self._refuted))
                self.standings.keep(search.fewest_lost(position, part) if self._refuted else None)

    @property
    def _risky(self) -> bool:
        best = self.standings.place(1)
        return not best.value.sure if best else self._refuted

    def _complete(self, budget: Budget, sure_only: bool = False) -> None:
        """Leaves the best guess first."""
        search, position, best = self.search, self.position, self.standings.place(1)
        if not self._refuted:
            sure = best if best and best.value.sure else None
            below = sure.value.cost if sure else math.inf
            if sure := search.sure(position, None, COMPLETE, below, budget) or sure:
                return self.standings.keep(sure)
            self._refuted = True
        if sure_only:
            return
        found = search.risky(position, None, COMPLETE, math.inf, budget, refuted=True)
        self.standings.found = list(filter(None, [found]))

    def _finish(self, budget: Budget) -> bool:
        """After a complete search, break ties. True unless a guess that it lacks may be better."""
        guess, value = self.standings.found[0]
        proved = not self.search.sampled or self._beats_any_other_guess(value)
        if proved:
            self.standings.keep(Found(guess, value._replace(certainty="proved")))
        with suppress(Stopped):
            self._break_tie(budget.part(WORK // 16, 0.5))
        return proved

    # Comparing guesses.

    def _compare(self, guesses: Iterable[str], top: int, width: int, budget: Budget) -> None:
        """Value each guess, but give it up once it cannot be among the `top` best."""
        for guess in dict.fromkeys(guesses):
            self._challenge(guess, self.standings.place(top), width, budget)

    def _compare_familiar(self, count: int, width: int, budget: Budget) -> None:
        """If the best guess is obscure, look for the best of a few promising familiar ones."""
        if self.standings.best_familiar() != self.standings.place(1):
            for guess in self._promising(count, familiar=True):
                self._challenge(guess, self.standings.best_familiar(), width, budget)

    def _challenge(self, guess: str, rival: Found | None, width: int, budget: Budget) -> None:
        """Keep the guess's value if it beats the rival's, or ties with it and is preferred."""
        search, position, own = self.search, self.position, self.standings.value(guess)
        if own and own.certainty == "proved":
            return
        rival = None if own and width == COMPLETE else rival  # to correct its figure
        if not self._refuted:
            below = self._to_beat(guess, rival if rival and rival.value.sure else None)
            if below and (found := search.sure(position, guess, width, below, budget)):
                return self.standings.keep(found)
        if self._risky and (below := self._to_beat(guess, rival)):
            found = search.risky(position, guess, width, below, budget, self._refuted)
            self._widths |= {guess: width} if found else {}
            self.standings.keep(found)

    def _confirm(self, top: int, budget: Budget) -> None:
        """Replace the estimates among the `top` best by figures that the hints can reach."""
        tried: set[str] = set()
        with suppress(Stopped):
            for _ in self.standings.found:
                for guess, value in self.standings.found[:top]:
                    if value.certainty == "estimate" and guess not in tried:
                        tried.add(guess)
                        self._keep(guess, budget, self._widths.get(guess, NARROW))

    def _to_beat(self, guess: str, rival: Found | None) -> float:
        """The cost that the guess must stay under; 0 if its floor is too high for that."""
        if rival is None:
            return math.inf
        preference = self.standings.preference
        below = rival.value.cost + TIE * (preference(guess) < preference(rival.guess))
        return below if self._floors.get(guess, 0.0) < below - TIE / 2 else 0.0

    def _break_tie(self, budget: Budget) -> None:
        """Find the most preferred of the guesses that are as good as the proved best."""
        standings, search, index = self.standings, self.search, self.position.game.index
        (best, value), preference = standings.found[0], standings.preference
        preferred = filter(preference(best).__gt__, map(preference, standings.winners))
        winners = [key[-1] for key in sorted(preferred)]
        first_tie = partial(search.first_tie, self.position, value=value, budget=budget)
        if not (tie := first_tie(index.numbers(winners))) and best not in standings.winners:
            tie = first_tie(search.near(self.position, value, best))
        standings.keep(tie)

    def _beats_any_other_guess(self, value: Value) -> bool:
        """Whether the value is so good that no guess outside the sample can beat it.

        The next guess wins at most the likeliest class, and all other candidates take two guesses
        or more. If each candidate is won only by itself, a guess outside the sample wins nothing,
        so a strategy that plays one takes a further guess for at least one candidate.
        """
        chances = list(self.standings.winners.values())
        further = min(chances) if math.isclose(math.fsum(chances), 1, abs_tol=1e-8) else 0
        return bool(value.sure) and value.cost <= 2 - max(chances) + further + TIE

    def _promising(self, count: int, familiar: bool = False) -> list[str]:
        """Less those that are known to give up a sure win."""
        game, guesses = self.position.game, self._listing[0]
        guesses = guesses[familiar_guesses(game)[guesses]] if familiar else guesses
        words = game.index.words(guesses[: count + len(self._losers)])
        return [word for word in words if word not in self._losers][:count]

    @cached_property
    def _listing(self) -> tuple[Numbers, Floats]:
        return self.search.listing(self.position, self._refuted)

    @cached_property
    def _floors(self) -> dict[str, float]:
        """No strategy that starts with the guess costs less. Later guesses are seldom compared."""
        guesses, floors = self._listing[0][:FLOORS], self._listing[1][:FLOORS]
        return dict(zip(self.position.game.index.words(guesses), floors.tolist(), strict=True))
