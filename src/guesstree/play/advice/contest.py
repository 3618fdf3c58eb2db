"""The search for a position's best guesses: proved if the budget allows, else the best found.

Guesses are compared by the cost of an `Outlook`: first what is not won in time, then the guesses
used. So `below=PENALTY` asks for sure wins only, and `below=NEVER` takes any strategy.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from guesstree.games.familiar import (
    UNRANKED,
    commonest_first,
    commonness,
    familiar_guesses,
    is_familiar,
)
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE, LOST
from guesstree.kernels.weighted.screen import NEVER, PENALTY
from guesstree.runtime.budget import WORK_A_SECOND, Budget, Stopped
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import MEMO_BYTES, Engine, Listing
from guesstree.search.exact.objectives import LOSSES
from guesstree.search.exact.trees import best_tree, total_of
from guesstree.search.exact.weights import Outlook, Stakes
from guesstree.search.table import code_type

WORK = WORK_A_SECOND // 4  # the default budget of one search
TABLE_BYTES = 48 << 20
FEWEST_GUESSES, MOST_GUESSES = 1 << 14, 1 << 18  # a longer list is sampled, as the table needs
DOUBLING_WIDTHS = tuple(1 << power for power in range(16))
RIVALS = 32  # the guesses that are compared for the places after a proved best one
FLOORS = 200  # the promising guesses whose bounds are kept


class Contest:
    """Compares guesses in one position. `found` holds the best outlook so far for each guess.

    The searches run in the `shared` engine if one is given, and otherwise in a new one whose table
    takes at most `table_bytes`. If that table can hold only some of the legal guesses, `sampled` is
    true. If it cannot hold enough of them to search at all, `possible` is false.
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
        self._ranking: list[Outlook] = []
        self._commonness = commonness(position.game)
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
    def winners(self) -> dict[str, float]:
        """The guesses that could win now, with their chances, in the order of `_preference`."""
        game, table = self.position.game, self._engine.table
        guesses = table.guesses if game.commutative else self.position.candidates
        chances = self.position.chances_to_win(guesses)
        places = np.flatnonzero(chances)
        words = game.index.words(guesses[places])
        pairs = zip(words, chances[places].tolist(), strict=True)
        return dict(sorted(pairs, key=lambda x: (-x[1], self._strangeness(x[0]), x[0])))

    @cached_property
    def whole(self) -> int:
        """The weight of all candidates."""
        return int(self._weights.sum())

    def expected(self, outlook: Outlook) -> float:
        penalty = PENALTY * outlook.late if outlook.cost >= PENALTY else 0
        return (outlook.cost - penalty) / self.whole

    def best(self) -> list[Outlook]:
        """What was found, best first. Of equals, the likelier to win now, and then the commoner."""
        return self._ranking

    def find(self, top: int, below: int, budget: Budget, first: str | None = None) -> bool:
        """Look for the `top` best guesses that cost less than `below`, trying `first` first.

        True if it is proved that nothing beats the best one found, or that there is none.
        """

        def attempt(width: int) -> None:
            if width == COMPLETE:
                self._keep(self.outlook(None, COMPLETE, min(below, self._least()), budget))
            else:
                guesses = [*filter(None, [first]), *self._promising(max(top, 4 * width))]
                self.compare(guesses, top, width, below, budget)
                if top > 1:
                    self._compare_familiar(2 * width, width, below, budget)

        proved = self._deepen(attempt, budget)
        if proved and self.found:
            with suppress(Stopped):
                self._break_tie(Budget(WORK // 16))
        return proved and (not self.sampled or self._beats_any_other_guess())

    def lose_fewest(self, budget: Budget) -> None:
        """If the answers are equally likely, look for the strategy that wins the most in time.

        This search does not count guesses, so it gets much further than `find` does. Its result
        is then the one for `find` to beat.
        """
        if self._by_total:
            self._deepen(lambda width: self._keep(self._fewest_lost(width, budget)), budget)

    def fill(self, top: int, proved: bool, budget: Budget) -> None:
        """Value more guesses, even risky ones, so that a hint can show `top` and a familiar one.

        If the best guess is `proved`, these runners-up are searched completely too.
        """
        with suppress(Stopped):
            if len(self.found) < top:
                self.compare(self._promising(top), top, 1, NEVER, budget)
            if not self._best_familiar():
                self._compare_familiar(2, 1, NEVER, budget)
            if proved:
                self._compare_familiar(RIVALS, COMPLETE, NEVER, budget)
                likeliest = islice(self.winners, top)
                rivals = [*self.found, *likeliest, *self._promising(top + RIVALS)]
                self.compare(rivals, top, COMPLETE, NEVER, budget)

    def value(self, guess: str, budget: Budget) -> bool:
        """Look for the best strategy that starts with `guess`. True if it is proved best."""
        proved = self._deepen(lambda width: self.compare([guess], 0, width, NEVER, budget), budget)
        return proved and not self.sampled

    def sure_guess(self, guess: str | None, budget: Budget) -> str | None:
        """`guess` if it keeps a sure win, and None if it does not; given None, any guess that does.

        Raises Stopped if the search cannot tell.
        """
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
        """Value each guess, but give it up once it cannot be among the `top` best (0 for all)."""
        for guess in dict.fromkeys(guesses):
            rival = self.best()[top - 1] if 0 < top <= len(self.found) else None
            self._challenge(rival, guess, width, below, budget)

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

    def _challenge(
        self, rival: Outlook | None, guess: str, width: int, below: int, budget: Budget
    ) -> None:
        """Keep the guess's outlook if it beats the rival's, or ties with it and is preferred."""
        if guess in self.found:
            below = min(below, self.found[guess].cost)
        if rival:
            preferred = self._preference(guess) < self._preference(rival.guess)
            below = min(below, rival.cost + preferred)
        if not rival or self._floors.get(guess, 0) < below:
            self._keep(self.outlook(guess, width, below, budget))

    def _compare_familiar(self, count: int, width: int, below: int, budget: Budget) -> None:
        """If the best guess is obscure, look for the best of a few promising familiar ones."""
        if self.found and not self._is_familiar(self.best()[0].guess):
            game, guesses = self.position.game, self._listing.guesses
            for guess in game.index.words(guesses[familiar_guesses(game)[guesses]][:count]):
                self._challenge(self._best_familiar(), guess, width, below, budget)

    def _best_familiar(self) -> Outlook | None:
        return next((each for each in self.best() if self._is_familiar(each.guess)), None)

    def _is_familiar(self, guess: str) -> bool:
        return is_familiar(self.position.game, guess)

    def _break_tie(self, budget: Budget) -> None:
        """Find the most preferred of the guesses that are as good as the proved best."""
        best = self.best()[0]
        rivals = self.winners if best.guess in self.winners else self._near(best.cost, budget)
        for guess in sorted(rivals, key=self._preference):
            if self._preference(guess) >= self._preference(self.best()[0].guess):
                return
            self._keep(self.outlook(guess, COMPLETE, best.cost + 1, budget))

    def _near(self, cost: int, budget: Budget) -> list[str]:
        """The guesses that might tie with this cost. The weighted search offers only a few."""
        if not self._by_total or cost >= PENALTY:
            return [*islice(self.winners, RIVALS), *self._promising(RIVALS)]
        below = cost // int(self._weights[0]) + 1
        near = self._engine.ordered_guesses(self._in_time, below, budget=budget)
        return self.position.game.index.words(near.guesses)

    def _promising(self, count: int) -> list[str]:
        return self.position.game.index.words(self._listing.guesses[:count])

    def _preference(self, guess: str) -> tuple[float, tuple[bool, int]]:
        """The key that orders equally good guesses: the likeliest to win now comes first."""
        return -self.winners.get(guess, 0.0), self._strangeness(guess)

    def _strangeness(self, guess: str) -> tuple[bool, int]:
        """Least for common words. A candidate comes before a reordering that merely wins it."""
        return guess not in self._candidates, self._commonness.get(guess, UNRANKED)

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

    def _fewest_lost(self, width: int, budget: Budget) -> Outlook | None:
        """A strategy that loses fewer answers than any found so far."""
        engine, position, unit = self._engine, self.position, int(self._weights[0])
        below = self._least() // (PENALTY * unit) if self.found else LOST
        _, guess = engine.least_total(position, "losses", below=below, width=width, budget=budget)
        if not guess:
            return None
        lost, tree = best_tree(engine, position, guess, LOSSES, width, budget)
        cost = PENALTY * lost + total_of(engine.table, position, tree)
        return Outlook(cost * unit, lost * unit, guess)

    def _least_cost(
        self, guess: str | None, stakes: Stakes, width: int, below: int, budget: Budget
    ) -> Outlook | None:
        engine, position = self._engine, self.position
        if guess is None:
            return engine.least_cost(position, stakes, below=below, width=width, budget=budget)
        return engine.guess_cost(position, guess, stakes, below=below, width=width, budget=budget)

    def _beats_any_other_guess(self) -> bool:
        """Whether the best outlook is so cheap that no guess outside the sample can beat it.

        The next guess wins at most the heaviest class, and all other candidates take two guesses
        or more. If each candidate is won only by itself, a guess outside the sample wins nothing,
        so a strategy that plays one takes a further guess for at least one candidate.
        """
        position, weights = self.position, self._weights
        heaviest = np.bincount(position.game.index.classes[position.candidates], weights).max()
        won_only_by_itself = np.isclose(position.chances_to_win(position.legal).sum(), 1, 0, 1e-12)
        return bool(self._least() <= 2 * self.whole - heaviest + weights[-1] * won_only_by_itself)

    def _deepen(self, attempt: Callable[[int], None], budget: Budget) -> bool:
        """Alternate a complete search with narrowed ones of width 1, 2, 4 and so on.

        Each try at the complete search gets a share of the budget, and resumes from the memo.
        True if it finishes.
        """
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

    def _least(self) -> int:
        return min((outlook.cost for outlook in self.found.values()), default=NEVER)

    def _keep(self, outlook: Outlook | None) -> None:
        if outlook and outlook.cost <= self.found.get(outlook.guess, outlook).cost:
            self.found[outlook.guess] = outlook
            self._ranking = list(self.found.values())
            if len(self._ranking) > 1:  # the preferences are dear to work out
                self._ranking.sort(key=lambda x: (x.cost, self._preference(x.guess)))

    @cached_property
    def _engine(self) -> Engine:
        if self._shared:
            return self._shared
        guesses = None
        if self._commonness or not self._by_total:
            guesses = commonest_first(self.position.game, some_guesses(self.position, self._most))
        memo = min(MEMO_BYTES, self.limits.bytes // 3, 1 << len(self.position) + 13)
        return Engine(self.position, guesses, threads=self.limits.cores, memo_bytes=memo)

    @cached_property
    def _candidates(self) -> frozenset[str]:
        return frozenset(self.position.words)

    @cached_property
    def _in_time(self) -> Position:
        """The position to search: once no guess is left, play goes on without a limit."""
        return self.position if self.position.limited else self.position.unlimited()

    @cached_property
    def _weights(self) -> Numbers:
        return self._engine.weight(self.position)

    @cached_property
    def _listing(self) -> Listing:
        """The useful guesses, with bounds on their costs that leave the penalty aside."""
        if not self._by_total or self.position.left in (1, 2):  # so that risky ones are ranked too
            listing, unit = self._engine.ordered_guesses(self.position, NEVER, "expected"), 1
        else:
            listing, unit = self._engine.ordered_guesses(self._in_time), int(self._weights[0])
        return Listing(listing.guesses, listing.bounds % PENALTY * unit)

    @cached_property
    def _floors(self) -> dict[str, int]:
        """No strategy that starts with the guess costs less. Later guesses are seldom compared."""
        bounds = self._listing.bounds[:FLOORS].tolist()
        return dict(zip(self._promising(FLOORS), bounds, strict=True))


def some_guesses(position: Position, most: int) -> Numbers:
    """The legal guesses or, if there are more than `most`, candidates and an even sample."""
    if len(legal := position.legal) <= most:
        return legal
    candidates = _evenly(position.candidates, most // 2)
    return np.union1d(candidates, _evenly(legal, most - len(candidates)))


def _evenly(numbers: Numbers, most: int) -> Numbers:
    return numbers if len(numbers) <= most else numbers[np.arange(most) * len(numbers) // most]
