"""A solve that runs in the background, to be watched and cancelled."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from guesstree.games.game import Game
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import GuesstreeError
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress
from guesstree.search.methods import Method, by_exact, by_greedy
from guesstree.search.question import Question
from guesstree.search.solve import answer
from guesstree.strategy.explorer import Claim
from guesstree.strategy.tree import Strategy
from guesstree.web.schema import SolveRequest, SolveState
from guesstree.web.shelf import new_id

log = logging.getLogger(__name__)


class Solve(threading.Thread):
    """`keep` takes the strategy found and what is claimed for it, and gives the strategy's id.

    `starter` is the secret of the visitor who may cancel it; if None, anyone may.
    """

    def __init__(
        self,
        game: Game,
        request: SolveRequest,
        keep: Callable[[Strategy, Claim], str],
        starter: str | None,
    ) -> None:
        super().__init__(daemon=True)
        self.state = SolveState(new_id(), "running", 0.0, Progress("Starting", 0, 0))
        self._game, self._request, self._keep, self._starter = game, request, keep, starter
        self._began = time.monotonic()
        self._budget = Budget()

    def belongs_to(self, visitor: str) -> bool:
        starter = self._starter
        return starter is None or secrets.compare_digest(starter.encode(), visitor.encode())

    def as_seen_by(self, visitor: str) -> SolveState:
        return replace(self.state, yours=self.belongs_to(visitor))

    def cancel(self) -> None:
        self._budget.cancel()

    def run(self) -> None:
        try:
            self.state = self._outcome()
        except GuesstreeError as error:
            self.state = replace(self.state, state="failed", error=str(error))
        except Exception as error:  # the page must not wait for ever
            log.exception("a solve failed: %r", error)
            self.state = replace(self.state, state="failed", error=f"the solve failed: {error!r}")

    def _outcome(self) -> SolveState:
        request = self._request
        question = Question.read(self._game, (), request.start, request.objective)
        threads = max(1, Limits().cores - 1)  # one core stays free for hints
        limits = Limits(request.time_limit, threads, progress=self._report)
        method: Method = by_exact if request.method == "exact" else by_greedy
        solution = answer(question, method, limits, self._budget)
        claim = Claim.of(solution, self._game, request.objective, request.start)
        return replace(
            self.state,
            state="cancelled" if solution.interrupted else "done",
            seconds=solution.seconds,
            status=solution.status,
            timed_out=solution.timed_out,
            strategy=self._keep(solution.strategy, claim) if solution.strategy else None,
        )

    def _report(self, progress: Progress) -> None:
        self.state = replace(self.state, seconds=time.monotonic() - self._began, progress=progress)
