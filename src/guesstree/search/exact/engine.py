"""The exact search as an object: one table, one memo, and a workspace for each calling thread."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from guesstree.games.game import Game
from guesstree.kernels.core.workspace import LOST as LOST
from guesstree.kernels.core.workspace import (
    NODES,
    REFUTED,
    WIDTH,
    WITNESS,
    WON,
    WORK,
    WORK_LIMIT,
    Workspace,
)
from guesstree.kernels.entries import DECIDE, LEAST_TOTAL, LIST, SCREEN, SUSPECT, ask
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.limits import check_memory, memory_allowed, thread_count
from guesstree.search.board import Array, Board, Position
from guesstree.search.exact.workspaces import bytes_needed, new_workspace, shared_arrays

ANY = np.zeros(0, np.int64)  # no guess is given
UNLIMITED = 200  # guesses left
MEMO_BYTES = 16 << 20


class Best(NamedTuple):
    """A total with the guess that reaches it, or a lower bound with no guess."""

    total: int
    guess: str | None


class Verdict(NamedTuple):
    """A guess that wins in time, or some of the candidates that are lost, or neither."""

    guess: str | None
    lost: Array | None


class Engine(Board):
    """Searches the position after `rows`, and any below it. Threads may share one engine.

    A total is exact if it is less than `below`, and otherwise a lower bound. A search with a
    `width` tries only that many guesses in each position, so it finds strategies but proves
    nothing. A spent budget raises Stopped.
    """

    def __init__(
        self,
        game: Game,
        rows: Sequence[Row] = (),
        *,
        threads: int | None = None,
        memory: int | str | None = None,
        memo_bytes: int | None = None,
    ) -> None:
        answers = game.candidates(rows)
        needed = bytes_needed(game, len(answers), thread_count(threads))
        what = f"a search of {len(answers):,} answers with {len(game.guesses):,} guesses"
        check_memory(what, needed, memory)
        super().__init__(game, answers, threads)
        spare = memory_allowed(memory) - needed
        self._shared = shared_arrays(self, min(memo_bytes or MEMO_BYTES, spare))
        self._local = threading.local()

    @property
    def nodes(self) -> int:
        """The positions that the calling thread has searched so far."""
        return getattr(self._local, "nodes", 0)

    def warm_up(self) -> None:
        """Compile or load the kernels now, in this thread."""
        self.screen(Position(np.zeros(1, np.uint32), (), 1), [], LOST)

    def least_total(
        self, position: Position, *, below: int = LOST, width: int = 0, budget: Budget | None = None
    ) -> Best:
        size, below = len(position), min(below, LOST)
        if size < 3 or position.left < 1:  # guess one, then the other
            total = 2 * size - 1 if size <= position.left else LOST
            return Best(total, self.answers[position.candidates[0]] if total < below else None)
        total, column = self._ask(LEAST_TOTAL, position, budget, below=below, width=width)
        return Best(total, self.guesses[column] if total < below else None)

    def guess_total(
        self,
        position: Position,
        guess: str,
        *,
        below: int = LOST,
        width: int = 0,
        budget: Budget | None = None,
    ) -> int:
        """The least total that starts with this guess, which need not be legal or listed."""
        if position.left < 1:
            return LOST
        if guess in self.columns:
            return self._ask(LEAST_TOTAL, position, budget, self._only(guess), below, width)[0]
        groups = self.branches(position, guess).values()
        totals = [self.least_total(group, width=width, budget=budget).total for group in groups]
        return min(len(position) + sum(totals), LOST)

    def ordered_guesses(
        self, position: Position, below: int = LOST, budget: Budget | None = None
    ) -> list[tuple[str, int]]:
        """The legal, useful guesses that might total less than `below`, with their bounds."""
        count, _ = self._ask(LIST, position, budget, below=below)
        space = self._local.space
        order = space.order[1, :count]
        bounds = (3 * len(position) - space.scores[order]).tolist()
        return list(zip([self.guesses[column] for column in order.tolist()], bounds, strict=True))

    def screen(
        self, position: Position, guesses: Sequence[str], below: int, budget: Budget | None = None
    ) -> list[int]:
        """Lower bounds for many guesses at once, raised as far towards `below` as is cheap."""
        bounds = self._only(*guesses)
        self._ask(SCREEN, position, budget, bounds, below)
        return np.minimum(bounds, LOST).tolist()

    def decide(
        self,
        position: Position,
        guess: str | None = None,
        *,
        deep: bool = True,
        width: int = 0,
        budget: Budget | None = None,
    ) -> Verdict:
        """Whether the position can be won in time, starting with `guess` if one is given.

        Unless `deep`, it only looks for lost subsets. Even narrowed, it refutes only by proof.
        """
        if position.left < 1:
            return Verdict(None, position.candidates[:1])
        if guess is None and len(position) <= position.left:  # guess them one by one
            return Verdict(self.answers[position.candidates[0]], None)
        only = self._only(guess) if guess else ANY
        verdict, column = self._ask(
            DECIDE if deep else SUSPECT, position, budget, only, width=width
        )
        space = self._local.space
        return Verdict(
            self.guesses[column] if verdict == WON else None,
            space.witness[: space.state[WITNESS]].copy() if verdict == REFUTED else None,
        )

    def winning_guess(
        self, position: Position, *, width: int = 0, budget: Budget | None = None
    ) -> str | None:
        return self.decide(position, width=width, budget=budget).guess

    def guess_wins(
        self, position: Position, guess: str, *, width: int = 0, budget: Budget | None = None
    ) -> bool:
        """Whether a win in time is sure after this guess, which need not be legal or listed."""
        if guess in self.columns:
            return self.decide(position, guess, width=width, budget=budget).guess is not None
        groups = self.branches(position, guess).values()
        return position.left > 0 and all(
            self.winning_guess(group, width=width, budget=budget) for group in groups
        )

    def _only(self, *guesses: str) -> Array:
        return np.array([self.columns[guess] for guess in guesses], np.int64)

    def _ask(
        self,
        question: int,
        position: Position,
        budget: Budget | None,
        guesses: Array = ANY,
        below: int = LOST,
        width: int = 0,
    ) -> tuple[int, int]:
        budget = budget or Budget()
        budget.check()
        left = min(position.left, len(position) + 1)
        space = self._workspace(left)._replace(stop=budget.flag)
        space.words[1, : len(position)] = position.candidates
        space.legal[0] = self.legal(position.rows)
        state = space.state
        state[NODES], state[WORK], state[WORK_LIMIT], state[WIDTH] = 0, 0, budget.work, width
        result = ask(space, question, len(position), left, guesses, min(below, LOST))
        self._local.nodes = self.nodes + int(state[NODES])
        budget.work -= int(state[WORK])
        if state[WORK] > state[WORK_LIMIT] or budget.flag[0]:
            raise Stopped
        return result

    def _workspace(self, left: int) -> Workspace:
        """This thread's workspace, deep enough for a group at every guess, and some families."""
        levels = max(left, self.game.max_guesses) + 8
        if not hasattr(self._local, "space") or len(self._local.space.nodes) < levels:
            self._local.space = new_workspace(self._shared, levels)
        return self._local.space
