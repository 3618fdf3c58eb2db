"""A solve that runs in the background, to be watched and cancelled."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from guesstree.runtime.errors import GuesstreeError
from guesstree.runtime.limits import thread_count
from guesstree.runtime.progress import Progress
from guesstree.search.solve import solve
from guesstree.strategy.tree import Strategy
from guesstree.web.schema import Claim, SolveRequest, SolveState
from guesstree.web.shelf import new_id

log = logging.getLogger(__name__)


class Solve(threading.Thread):
    """`keep` takes the strategy found and what is claimed for it, and gives the strategy's id."""

    def __init__(self, request: SolveRequest, keep: Callable[[Strategy, Claim], str]) -> None:
        super().__init__(daemon=True)
        self.state = SolveState(new_id(), "running", 0.0, Progress("Starting", 0, 0))
        self._request, self._keep = request, keep
        self._began = time.monotonic()
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def run(self) -> None:
        try:
            self.state = self._outcome()
        except KeyboardInterrupt:
            self.state = replace(self.state, state="cancelled")
        except GuesstreeError as error:
            self.state = replace(self.state, state="failed", error=str(error))
        except Exception as error:  # the page must not wait for ever
            log.exception("a solve failed: %r", error)
            self.state = replace(self.state, state="failed", error=f"the solve failed: {error!r}")

    def _outcome(self) -> SolveState:
        request = self._request
        solution = solve(
            request.load(),
            objective=request.objective,
            method=request.method,
            start=request.start,
            time_limit=request.time_limit,
            threads=max(1, thread_count(None) - 1),  # one core stays free for hints
            progress=self._report,
        )
        claim = Claim(solution.status, request.objective, request.start)
        return replace(
            self.state,
            state="cancelled" if solution.interrupted else "done",
            seconds=solution.seconds,
            status=solution.status,
            strategy=self._keep(solution.strategy, claim) if solution.strategy else None,
        )

    def _report(self, progress: Progress) -> None:
        self.state = replace(self.state, seconds=time.monotonic() - self._began, progress=progress)
        if self._cancelled.is_set():
            self._cancelled.clear()  # one Ctrl-C: a second would lose the best so far
            raise KeyboardInterrupt
