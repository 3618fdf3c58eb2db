"""The exact searches as one object: a table, a memo, and a workspace for each calling thread."""

import threading
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels import entries
from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import COMPLETE, HARD, LOST, REFUTED, STRICT, WON, Workspace
from guesstree.kernels.weighted.screen import NEVER
from guesstree.rules.colours import colours_to_code, winning_code
from guesstree.runtime.budget import Budget, Stopped
from guesstree.search.exact.weights import Outlook, Stakes
from guesstree.search.exact.workspaces import (
    FEWEST_LEVELS,
    empty_memo,
    new_workspace,
    shared_arrays,
)
from guesstree.search.table import Table

KERNELS = {
    "total": entries.ask,
    "expected": entries.ask_weighted,
    "losses": entries.ask_losses,
    "priced": entries.ask_priced,
}
NONE = np.zeros(0, np.int64)  # no guess is given
MOST_LEFT = 200  # guesses; a position with no limit gets this many, twice the highest limit
LOOSER_FROM = 1000  # candidates, from which a strict guess is first tried in hard mode
MEMO_BYTES = 16 << 20


class Best(NamedTuple):
    """A total with the guess that reaches it, or a lower bound with no guess."""

    total: int
    guess: str | None


class Verdict(NamedTuple):
    """A guess that wins in time, or candidates that are lost; neither, if the search gave up."""

    guess: str | None
    lost: Numbers | None


class Listing(NamedTuple):
    """Guesses, the most promising first, and a lower bound for each."""

    guesses: Numbers
    bounds: Array


class GroupBound(NamedTuple):
    """Lower bounds on a group's total: the best known, and one that one ply is sure to give."""

    candidates: Numbers
    bound: int
    by_one_ply: int


class Engine:
    """Answers questions about a `root` position, and any below it. Threads may share one engine.

    It plays the given `guesses` and prefers earlier ones; by default, all that are legal. They must
    include every candidate. A guess that a question names may be another word, unless its method
    says otherwise, and is not checked against the mode.

    A total or cost is exact if it is less than `below`, and otherwise a lower bound. A search with
    a `width` tries only that many guesses in each position, so it finds strategies but proves
    nothing. A spent budget raises Stopped. `price` is that of a lost answer, for "priced".
    """

    def __init__(
        self,
        root: Position,
        guesses: Numbers | None = None,
        *,
        threads: int = 1,
        memo_bytes: int = MEMO_BYTES,
        price: Fraction = Fraction(0),
    ) -> None:
        self.root, self.game, self.price = root, root.game, price
        self.table = Table(root, _by_promise(root) if guesses is None else guesses, threads)
        prices = {"loss_price": price.numerator, "guess_price": price.denominator}
        self._start(shared_arrays(self.table, memo_bytes) | prices)

    def _start(self, shared: dict[str, Any]) -> None:
        self._shared, self._local = shared, threading.local()
        self.looser: Engine | None = None
        if shared["mode"] == STRICT:  # hard mode refutes far sooner, as it can use dominance
            looser = copy(self)
            looser._start(shared | {"mode": HARD})
            self.looser = looser

    def afresh(self, memo_bytes: int) -> "Engine":
        """An engine with the same table, and an empty memo of its own."""
        fresh = copy(self)
        fresh._start(self._shared | empty_memo(memo_bytes))
        return fresh

    @property
    def nodes(self) -> int:
        """The positions that the calling thread has searched so far."""
        return getattr(self._local, "nodes", 0) + (self.looser.nodes if self.looser else 0)

    # The least total of an objective: see objectives.py. LOST means that there is no sure win.

    def least_total(
        self,
        position: Position,
        objective: str = "total",
        *,
        below: int = LOST,
        width: int = COMPLETE,
        budget: Budget | None = None,
    ) -> Best:
        size, below = len(position), min(below, LOST)
        plain_pair = size < (2 if self.game.commutative else 3)  # guess one, then the other
        if objective == "total" and (plain_pair or position.left < 1):
            total = 2 * size - 1 if size <= position.left else LOST
            return Best(total, position.words[0] if total < below else None)
        total = self._ask(KERNELS[objective], entries.LEAST, position, budget, NONE, below, width)
        return Best(min(total, LOST), self._word(self._result["best"]) if total < below else None)

    def guess_total(
        self,
        position: Position,
        guess: str,
        objective: str = "total",
        *,
        below: int = LOST,
        width: int = COMPLETE,
        budget: Budget | None = None,
    ) -> int:
        """The least total that starts with this guess. Only "total" takes any word at all."""
        if position.left < 1 and objective == "total":
            return LOST
        if len(column := self._columns([guess])):
            question = KERNELS[objective], entries.GUESS, position, budget
            return min(self._ask(*question, column, min(below, LOST), width), LOST)
        groups = self.table.branches(position, guess).values()
        totals = [self.least_total(group, width=width, budget=budget).total for group in groups]
        return min(len(position) + sum(totals), LOST)

    def first_under(
        self, position: Position, guesses: Numbers, below: int, budget: Budget
    ) -> str | None:
        """The first of these guesses of its own that totals less than `below`."""
        columns = self.table.column_of[guesses].astype(np.int64)
        if (
            len(columns)
            and self._ask(entries.ask, entries.GUESS, position, budget, columns, below) < below
        ):
            return self._word(self._result["best"])
        return None

    def group_bounds(
        self, position: Position, guess: str, below: int, budget: Budget | None = None
    ) -> list[GroupBound]:
        """The groups that sizes do not settle, largest first, as `guess_total` bounds them."""
        self.guess_total(position, guess, below=below, budget=budget)
        sizes = np.bincount(self.table.codes_of(position, guess))[: winning_code(self.game.tiles)]
        nodes = self._space.nodes[
            2, : np.count_nonzero(sizes > (1 if self.game.commutative else 2))
        ]
        words = self.root.candidates[self._space.words[2, : nodes["size"].sum()]]
        return [
            GroupBound(words[start : start + size], min(bound, LOST), 3 * size - score)
            for start, size, bound, score in nodes[["start", "size", "bound", "score"]].tolist()
        ]

    def ordered_guesses(
        self,
        position: Position,
        below: int = LOST,
        objective: str = "total",
        budget: Budget | None = None,
        stakes: Stakes = Stakes.PLAY_ON,
    ) -> Listing:
        """The legal, useful guesses that might total less than `below`."""
        question = KERNELS[objective], entries.LIST, position, budget
        count = self._ask(*question, below=below, stakes=stakes)
        order = self._space.order[1, :count]
        if objective == "expected":
            order = order[np.argsort(self._space.priorities[order], stable=True)]
        return Listing(self.table.guesses[order], self._space.guess_bounds[order])

    def screen(
        self,
        position: Position,
        guesses: Sequence[str],
        below: int,
        objective: str = "total",
        budget: Budget | None = None,
    ) -> list[int]:
        """Lower bounds for many legal guesses, raised towards `below` as far as is cheap."""
        columns, below = self._columns(guesses), min(below, LOST)
        self._ask(KERNELS[objective], entries.SCREEN, position, budget, columns.copy(), below)
        return np.minimum(self._space.guess_bounds[columns], LOST).tolist()

    # Whether all candidates can be won in time.

    def is_easy(self, position: Position) -> bool:
        """Whether there is time to play the candidates one by one."""
        return len(position) <= position.left

    def decide(
        self, position: Position, *, width: int = COMPLETE, budget: Budget | None = None
    ) -> Verdict:
        """Whether the position can be won in time. Even narrowed, it refutes only by proof."""
        return self._verdict(entries.DECIDE, position, NONE, width, budget)

    def suspect(self, position: Position, *, width: int, budget: Budget | None = None) -> Verdict:
        """As `decide`, but it only looks for lost subsets."""
        return self._verdict(entries.SUSPECT, position, NONE, width, budget)

    def decide_guess(
        self, position: Position, guess: str, *, width: int = COMPLETE, budget: Budget | None = None
    ) -> Verdict:
        """Whether a win in time is sure after this guess."""
        if self.looser and len(position) >= LOOSER_FROM:  # fewer legal guesses never help
            verdict = self.looser.decide_guess(position, guess, width=width, budget=budget)
            if verdict.lost is not None:
                return verdict
        if len(column := self._columns([guess])) or position.left < 1:
            return self._verdict(entries.DECIDE_GUESS, position, column, width, budget)
        for group in self.table.branches(position, guess).values():
            if not (verdict := self.decide(group, width=width, budget=budget)).guess:
                return verdict
        return Verdict(guess, None)

    def is_hopeless(self, position: Position, guess: str, below: int, budget: Budget) -> bool:
        """Whether the guess is lost, if that seems quicker to show than a total of `below`."""
        column = self._columns([guess])
        asked = entries.ask, entries.HOPELESS, position, budget, column, below
        return len(column) > 0 and position.left > 2 and bool(self._ask(*asked))

    # Weighted answers, of which some may be lost.

    def weight(self, position: Position) -> Numbers:
        """The candidates' weights, in the whole numbers that costs are made of."""
        return self._shared["weights"][self.table.row_of[position.candidates]]

    def least_cost(
        self,
        position: Position,
        stakes: Stakes,
        *,
        below: int = NEVER,
        width: int = COMPLETE,
        budget: Budget | None = None,
    ) -> Outlook | None:
        """The cheapest outlook, if it costs less than `below`."""
        question = entries.ask_weighted, entries.LEAST, position, budget
        if (cost := self._ask(*question, NONE, below, width, stakes)) >= below:
            return None
        return Outlook(cost, int(self._result["late"]), self._word(self._result["best"]))

    def guess_cost(
        self,
        position: Position,
        guess: str,
        stakes: Stakes,
        *,
        below: int = NEVER,
        width: int = COMPLETE,
        budget: Budget | None = None,
    ) -> Outlook | None:
        """The same, starting with this guess, which must be one of the engine's own."""
        question = entries.ask_weighted, entries.GUESS, position, budget
        cost = self._ask(*question, self._columns([guess]), below, width, stakes)
        return Outlook(cost, int(self._result["late"]), guess) if cost < below else None

    # Talking to the kernels.

    def _verdict(
        self, question: int, position: Position, column: Array, width: int, budget: Budget | None
    ) -> Verdict:
        if position.left < 1:
            return Verdict(None, position.candidates[:1])
        if not len(column) and self.is_easy(position):
            return Verdict(position.words[0], None)
        verdict = self._ask(
            self._decider(position), question, position, budget, column, width=width
        )
        if verdict == WON:
            return Verdict(self._word(column[0] if len(column) else self._result["winner"]), None)
        witness = self._space.witness[: self._space.state["witness_size"]]
        return Verdict(None, self.root.candidates[witness] if verdict == REFUTED else None)

    def _decider(self, position: Position) -> Callable[..., int]:
        return entries.ask

    def _ask(
        self,
        kernel: Callable[..., int],
        question: int,
        position: Position,
        budget: Budget | None,
        guesses: Array = NONE,
        below: int = LOST,
        width: int = COMPLETE,
        stakes: Stakes = Stakes.PLAY_ON,
    ) -> int:
        budget = budget or Budget()
        budget.check()
        left = min(position.left, len(position) + 1, MOST_LEFT)  # a given guess may waste a turn
        overtime = min(len(position), MOST_LEFT) if kernel is entries.ask_priced else 0
        if (space := self._workspace(max(left, 0) + overtime)).stop is not budget.flag:
            space = self._local.space = space.replace(stop=budget.flag)
        space.words[1, : len(position)] = self.table.row_of[position.candidates]
        state = space.state
        state["nodes"], state["work"], state["work_limit"] = 0, 0, budget.work
        state["width"], state["at_stake"] = width, stakes
        result = kernel(space, question, len(position), left, self._clues(position), guesses, below)
        self._local.nodes = getattr(self._local, "nodes", 0) + int(state["nodes"])
        budget.work -= int(state["work"])
        if state["work"] > state["work_limit"] or budget.flag[0]:
            raise Stopped
        return result

    def _workspace(self, left: int) -> Workspace:
        """This thread's workspace, deep enough for a group at every guess, and some families."""
        levels = max(left + 8, self.game.max_guesses + 8, FEWEST_LEVELS)
        if not hasattr(self._local, "space") or len(self._space.nodes) < levels:
            self._local.space = new_workspace(self._shared, levels)
        return self._space

    @property
    def _space(self) -> Workspace:
        return self._local.space

    @property
    def _result(self) -> np.void:
        """The node of the position last asked about."""
        return self._space.nodes[1, 0]

    def _clues(self, position: Position) -> Array:
        """The rows since the root that restrict the guesses, as the kernels take them."""
        rows = () if self.game.mode == "normal" else position.rows[len(self.root.rows) :]
        clues = np.empty((len(rows), self.game.tiles + 1), np.uint16)
        if rows:
            clues[:, :-1] = self.game.encode(row.guess for row in rows)
            clues[:, -1] = [colours_to_code(row.colours) for row in rows]
        return clues

    def _columns(self, guesses: Sequence[str]) -> Array:
        """Those of the guesses that the table holds."""
        columns = map(self.table.column, guesses)
        return np.array([column for column in columns if column is not None], np.int64)

    def _word(self, column: int) -> str:
        return self.game.guesses[self.table.guesses[column]]


def _by_promise(root: Position) -> Numbers:
    """The legal guesses, those with common letters first; whole numbers keep the order fixed."""
    letters, alphabet = root.game.index.letters, len(root.game.alphabet)
    frequency = np.bincount(letters[root.candidates].ravel(), minlength=alphabet)
    guesses = np.sort(letters[root.legal], axis=1)
    distinct = np.diff(guesses.astype(np.int64), axis=1, prepend=-1) != 0
    return root.legal[np.argsort(-(frequency[guesses] * distinct).sum(axis=1), stable=True)]
