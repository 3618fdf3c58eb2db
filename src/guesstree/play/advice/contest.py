"""The search for a position's best guesses: proved if the budget allows, else the best found."""

from collections.abc import Callable, Iterable, KeysView
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from guesstree.games.position import Position, allows
from guesstree.play.means import WORK, Means, within
from guesstree.play.weighted import NEVER, PENALTY, Outlook, WeightedSearch, whole_weights
from guesstree.runtime.budget import Budget, Stopped
from guesstree.search import board
from guesstree.search.exact.engine import LOST, UNLIMITED, Engine
from guesstree.search.table import code_type

FEWEST_GUESSES, MOST_GUESSES = 1 << 14, 1 << 18  # a longer list is sampled, as the table needs
WIDTHS = tuple(1 << power for power in range(16))
RIVALS = 32  # the guesses that are compared for the places after a proved best one


class Search:
    """Values guesses in one position, and keeps the best outlook `found` for each.

    Sure wins over equally likely answers are the exact engine's job, which may be a shared
    `engine`. The weighted search does the rest. An `extra` guess need not be legal or listed.
    A search is `sampled` if it leaves out some guesses, and not `possible` if its table is too big.
    """

    def __init__(
        self,
        position: Position,
        means: Means,
        engine: Engine | None = None,
        extra: str | None = None,
    ) -> None:
        self.position, self.means, self._extra = position, means, extra
        self.found: dict[str, Outlook] = {}
        game = position.game
        room = means.table_bytes // (len(position) * np.dtype(code_type(game.tiles)).itemsize)
        self._most_guesses = min(max(room, FEWEST_GUESSES), MOST_GUESSES)
        self._shared = engine
        alike = position.odds.weights is None and not position.widened
        self._by_engine = alike and (bool(engine) or len(game.guesses) <= min(room, MOST_GUESSES))
        self.sampled = not self._by_engine and len(position.legal) > self._most_guesses
        fits = min(len(position.legal), self._most_guesses) <= room
        holds_candidates = not self.sampled or len(position) <= self._most_guesses // 2
        self.possible = self._by_engine or (fits and holds_candidates)
        weights = whole_weights(position)
        self._unit, self.whole = int(weights[0]), int(weights.sum())

    @cached_property
    def candidates(self) -> KeysView[str]:
        """Likeliest first."""
        return dict.fromkeys(self.position.words(self.position.numbers)).keys()

    def knows(self, guess: str) -> bool:
        """Whether the guess can be valued without being the `extra` one."""
        if self._by_engine and not self.position.left:
            return True
        return not self.sampled and allows(self.position.game, guess, self.position.rows)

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
            if width:
                guesses = [*filter(None, [first]), *self._promising[: max(top, 4 * width)]]
                self.compare(guesses, top, width, below, budget)
            else:
                self._keep(self.outlook(None, 0, min(below, self._bar(1)), budget))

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
                self.compare(rivals, top, 0, NEVER, budget)

    def value(self, guess: str, budget: Budget) -> bool:
        """Look for the best strategy that starts with `guess`. True if it is proved best."""
        proved = self._deepen(lambda width: self.compare([guess], 0, width, NEVER, budget), budget)
        return proved and not self.sampled

    def sure_guess(self, guess: str | None, budget: Budget) -> str | None:
        """This guess, or else any, if a sure win starts with it. Raises Stopped if unsettled."""
        if not self._by_engine:
            outlook = self.outlook(guess, 0, PENALTY, budget)
            if not outlook and self.sampled:
                raise Stopped
            return outlook.guess if outlook else None
        if guess is None:
            return self._engine.winning_guess(self._node, budget=budget)
        return guess if self._engine.guess_wins(self._node, guess, budget=budget) else None

    def compare(
        self, guesses: Iterable[str], top: int, width: int, below: int, budget: Budget
    ) -> None:
        """Value each guess, as far as is needed to tell whether it is among the `top` best."""
        for guess in dict.fromkeys(guesses):
            known = self.found[guess].cost if guess in self.found else NEVER
            bar = self._bar(top) + (guess in self.candidates)  # one that could win takes a tie
            self._keep(self.outlook(guess, width, min(known, bar, below), budget))

    def outlook(self, guess: str | None, width: int, below: int, budget: Budget) -> Outlook | None:
        """The best strategy that starts with this guess, or any, if it costs less than `below`."""
        if self._by_engine:
            sure = self._by_total(guess, width, below, budget)
        else:
            sure = self._weighted.least(guess, width, min(below, PENALTY), budget, sure=True)
        if sure or below <= PENALTY or not self.position.left:
            return sure
        return self._weighted.least(guess, width, below, budget, sure=False)

    def _beats_any_other_guess(self) -> bool:
        """Whether the best outlook is too cheap for a guess outside the sample to better it.

        A strategy that needs such a guess takes two guesses for every candidate but one, and makes
        at least one of them wait for a further guess.
        """
        weights = whole_weights(self.position)
        return self._bar(1) <= 2 * self.whole - int(weights[0] - weights[-1])

    def _deepen(self, attempt: Callable[[int], None], budget: Budget) -> bool:
        """Take turns at a proof (width 0), which resumes from the memo, and at a wider search."""
        with suppress(Stopped):
            for width in WIDTHS:
                share = self._proof_work(width, budget)
                if share and within(budget, share, lambda: attempt(0)):
                    return True
                attempt(width)
        return False

    def _proof_work(self, width: int, budget: Budget) -> int:
        if self._by_engine:
            return min(budget.work * 3 // 4, WORK // 4 * width**2)
        return WORK // 16 * width if len(self.position) <= 128 * width else 0

    def _bar(self, top: int) -> int:
        """The cost to beat for a place among the `top` best; there is none for 0."""
        costs = sorted(outlook.cost for outlook in self.found.values())
        return costs[top - 1] if 0 < top <= len(costs) else NEVER

    def _keep(self, outlook: Outlook | None) -> None:
        if outlook:
            self.found[outlook.guess] = outlook

    def _by_total(
        self, guess: str | None, width: int, below: int, budget: Budget
    ) -> Outlook | None:
        engine, node = self._engine, self._node
        limit = LOST if below >= PENALTY else -(-below // self._unit)
        if guess is None:
            total, guess = engine.least_total(node, below=limit, width=width, budget=budget)
        else:
            total = engine.guess_total(node, guess, below=limit, width=width, budget=budget)
        return Outlook(total * self._unit, 0, guess) if guess and total < limit else None

    @cached_property
    def _engine(self) -> Engine:
        game, means = self.position.game, self.means
        return self._shared or Engine(
            game, self.position.rows, threads=means.threads, memory=means.memory
        )

    @cached_property
    def _node(self) -> board.Position:
        return self._engine.position(self.position.rows, self.position.left or UNLIMITED)

    @cached_property
    def _weighted(self) -> WeightedSearch:
        pool = self.position.some_guesses(self._most_guesses)
        return WeightedSearch(self.position, pool, self._extra, self.means.threads)

    @cached_property
    def _promising(self) -> list[str]:
        if not self._by_engine or self.position.left in (1, 2):  # the engine would drop risky ones
            return self._weighted.promising()
        return [guess for guess, _ in self._engine.ordered_guesses(self._node)]
