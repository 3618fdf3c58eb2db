"""The search for a position's best guesses: proved if the budget allows, else the best found."""

from collections.abc import Callable, Iterable, KeysView
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE, LOST
from guesstree.kernels.weighted.screen import NEVER, PENALTY
from guesstree.runtime.budget import WORK_A_SECOND, Budget, Stopped
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import MEMO_BYTES, Engine
from guesstree.search.exact.weights import Outlook, Stakes
from guesstree.search.table import code_type

WORK = WORK_A_SECOND // 4  # the default budget of one search
TABLE_BYTES = 48 << 20
FEWEST_GUESSES, MOST_GUESSES = 1 << 14, 1 << 18  # a longer list is sampled, as the table needs
DOUBLING_WIDTHS = tuple(1 << power for power in range(16))
RIVALS = 32  # the guesses that are compared for the places after a proved best one


class Contest:
    """Values guesses in one position, and keeps the best outlook `found` for each.

    It asks a `shared` engine, or else builds its own, with a table of at most `table_bytes`. It is
    `sampled` if that table leaves out some guesses, and not `possible` if even a sample is too big.
    """

    def __init__(
        self,
        position: Position,
        limits: Limits,
        shared: Engine | None = None,
        table_bytes: int = TABLE_BYTES,
    ) -> None:
        self.position, self.limits, self._shared = position, limits, shared
        self.found: dict[str, Outlook] = {}
        column_bytes = len(position) * np.dtype(code_type(position.game.tiles)).itemsize
        room = min(table_bytes, limits.bytes // 3) // column_bytes
        self._most = min(max(room, FEWEST_GUESSES), MOST_GUESSES)
        legal = 0 if shared else len(position.legal)
        self.sampled = legal > self._most
        holds_candidates = not self.sampled or len(position) <= self._most // 2
        self.possible = min(legal, self._most) <= room and holds_candidates
        # Sure wins over equally likely answers have a search of their own, which is far quicker.
        self._by_total = position.weights is None and not position.widened and not self.sampled

    @cached_property
    def candidates(self) -> KeysView[str]:
        """Likeliest first."""
        return dict.fromkeys(self.position.words).keys()

    @cached_property
    def whole(self) -> int:
        """The weight of all candidates."""
        return int(self._weights.sum())

    def expected(self, outlook: Outlook) -> float:
        return outlook.cost % PENALTY / self.whole

    def best(self) -> list[Outlook]:
        """What was found, best first. Of equals, a guess that could win comes first."""
        return sorted(self.found.values(), key=lambda x: (x.cost, x.guess not in self.candidates))

    def find(self, top: int, below: int, budget: Budget, first: str | None = None) -> bool:
        """Look for the `top` best guesses that cost less than `below`, trying `first` first.

        True if it is proved that nothing beats the best one found, or that there is none.
        """

        def attempt(width: int) -> None:
            if width == COMPLETE:
                self._keep(self.outlook(None, COMPLETE, min(below, self._bar(1)), budget))
            else:
                guesses = [*filter(None, [first]), *self._promising[: max(top, 4 * width)]]
                self.compare(guesses, top, width, below, budget)

        proved = self._deepen(attempt, budget)
        return proved and (not self.sampled or self._beats_any_other_guess())

    def fill(self, top: int, proved: bool, budget: Budget) -> None:
        """Value runners-up, risky or not, until there are `top` guesses; exactly, if `proved`."""
        with suppress(Stopped):
            if len(self.found) < top:
                self.compare(self._promising[:top], top, 1, NEVER, budget)
            if proved:
                likeliest = islice(self.candidates, top)
                rivals = [*self.found, *likeliest, *self._promising[: top + RIVALS]]
                self.compare(rivals, top, COMPLETE, NEVER, budget)

    def value(self, guess: str, budget: Budget) -> bool:
        """Look for the best strategy that starts with `guess`. True if it is proved best."""
        proved = self._deepen(lambda width: self.compare([guess], 0, width, NEVER, budget), budget)
        return proved and not self.sampled

    def sure_guess(self, guess: str | None, budget: Budget) -> str | None:
        """This guess, or else any, if a sure win starts with it. Raises Stopped if unsettled."""
        if not self._by_total:
            outlook = self.outlook(guess, COMPLETE, PENALTY, budget)
            if not outlook and self.sampled:
                raise Stopped
            return outlook.guess if outlook else None
        if guess is None:
            return self._engine.decide(self.position, budget=budget).guess
        return self._engine.decide_guess(self.position, guess, budget=budget).guess

    def compare(
        self, guesses: Iterable[str], top: int, width: int, below: int, budget: Budget
    ) -> None:
        """Value each guess, as far as is needed to tell whether it is among the `top` best."""
        for guess in dict.fromkeys(guesses):
            known = self.found[guess].cost if guess in self.found else NEVER
            bar = self._bar(top) + (guess in self.candidates)  # one that could win takes a tie
            self._keep(self.outlook(guess, width, min(known, bar, below), budget))

    def outlook(self, guess: str | None, width: int, below: int, budget: Budget) -> Outlook | None:
        """The best strategy that starts with this guess, or any, if it costs less than `below`.

        That is a sure win if there is one, and otherwise the strategy with the best chance.
        """
        if self._by_total:
            sure = self._least_total(guess, width, below, budget)
        else:
            sure = self._least_cost(guess, Stakes.LISTED, width, min(below, PENALTY), budget)
        if sure or below <= PENALTY or not self.position.limited:
            return sure
        return self._least_cost(guess, Stakes.WEIGHTS, width, below, budget)

    def _least_total(
        self, guess: str | None, width: int, below: int, budget: Budget
    ) -> Outlook | None:
        engine, position, unit = self._engine, self._in_time, int(self._weights[0])
        limit = LOST if below >= PENALTY else -(-below // unit)
        if guess is None:
            total, guess = engine.least_total(position, below=limit, width=width, budget=budget)
        else:
            total = engine.guess_total(position, guess, below=limit, width=width, budget=budget)
        return Outlook(total * unit, 0, guess) if guess and total < limit else None

    def _least_cost(
        self, guess: str | None, stakes: Stakes, width: int, below: int, budget: Budget
    ) -> Outlook | None:
        engine, position = self._engine, self.position
        if guess is None:
            return engine.least_cost(position, stakes, below=below, width=width, budget=budget)
        return engine.guess_cost(position, guess, stakes, below=below, width=width, budget=budget)

    def _beats_any_other_guess(self) -> bool:
        """Whether the best outlook is too cheap for a guess outside the sample to better it.

        A strategy that needs such a guess takes two guesses for every candidate but one, and makes
        at least one of them wait for a further guess.
        """
        return self._bar(1) <= 2 * self.whole - int(self._weights[0] - self._weights[-1])

    def _deepen(self, attempt: Callable[[int], None], budget: Budget) -> bool:
        """Take turns at a proof, which resumes from the memo, and at an ever wider search."""
        with suppress(Stopped):
            for width in DOUBLING_WIDTHS:
                share = self._proof_work(width, budget)
                if share and budget.try_within(share, lambda: attempt(COMPLETE)):
                    return True
                attempt(width)
        return False

    def _proof_work(self, width: int, budget: Budget) -> int:
        if self._by_total:
            return min(budget.work * 3 // 4, WORK // 4 * width**2)
        return WORK // 16 * width if len(self.position) <= 128 * width else 0

    def _bar(self, top: int) -> int:
        """The cost to beat for a place among the `top` best; there is none for 0."""
        costs = sorted(outlook.cost for outlook in self.found.values())
        return costs[top - 1] if 0 < top <= len(costs) else NEVER

    def _keep(self, outlook: Outlook | None) -> None:
        if outlook:
            self.found[outlook.guess] = outlook

    @cached_property
    def _engine(self) -> Engine:
        if self._shared:
            return self._shared
        guesses = None if self._by_total else some_guesses(self.position, self._most)
        memo = min(MEMO_BYTES, self.limits.bytes // 3, 1 << len(self.position) + 13)
        return Engine(self.position, guesses, threads=self.limits.cores, memo_bytes=memo)

    @cached_property
    def _in_time(self) -> Position:
        """The position, but with no limit once that is past."""
        return self.position if self.position.limited else self.position.unlimited()

    @cached_property
    def _weights(self) -> Numbers:
        return self._engine.weight(self.position)

    @cached_property
    def _promising(self) -> list[str]:
        if not self._by_total or self.position.left in (1, 2):  # so that risky ones are ranked too
            return self._engine.promising_guesses(self.position)
        return [guess for guess, _ in self._engine.ordered_guesses(self._in_time)]


def some_guesses(position: Position, most: int) -> Numbers:
    """The legal guesses or, if there are more than `most`, candidates and an even sample."""
    if len(legal := position.legal) <= most:
        return legal
    candidates = _evenly(position.candidates, most // 2)
    return np.union1d(candidates, _evenly(legal, most - len(candidates)))


def _evenly(numbers: Numbers, most: int) -> Numbers:
    return numbers if len(numbers) <= most else numbers[np.arange(most) * len(numbers) // most]
