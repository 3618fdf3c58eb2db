"""Running many short jobs on threads, in order, until a budget is spent."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import islice
from typing import TypeVar

from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, Ticker
from guesstree.runtime.threads import new_pool

Item = TypeVar("Item")
Result = TypeVar("Result")


class Jobs:
    """`cut_short` says whether some run has ended with work undone."""

    def __init__(self, limits: Limits, budget: Budget) -> None:
        self.limits, self.budget = limits, budget
        self.cut_short = False
        self._ticker = Ticker()

    def run(
        self,
        job: Callable[[Item], Result],
        items: Iterable[Item],
        take: Callable[[Item, Result], Progress],
    ) -> None:
        """Call `job` on each item, and hand the results to `take` in order, in this thread.

        The first item is always run, so that there is a result however short the time.
        """
        waiting, threads = iter(items), self.limits.cores
        running: deque[tuple[Item, Future[Result]]] = deque()
        with self.budget.until_spent(), ExitStack() as stack:
            pool = new_pool(threads)
            stack.callback(pool.shutdown, cancel_futures=True)
            for item in islice(waiting, 1):
                self._report(take(item, job(item)))
            while True:
                for item in islice(waiting, 2 * threads - len(running)):
                    running.append((item, pool.submit(job, item)))
                if not running:
                    return
                self.budget.check()
                item, future = running.popleft()
                self._report(take(item, future.result()))
        self.cut_short = True

    def insist(self, step: Callable[[], Result]) -> Result:
        """Call a step that must end, and may be begun again. Only a second Ctrl-C gets through."""
        try:
            return step()
        except KeyboardInterrupt:
            if self.budget.cancelled:
                raise
            self.budget.cancel()
            self.cut_short = True
            return step()

    def _report(self, now: Progress) -> None:
        if self.limits.progress and self._ticker.due():
            self.limits.progress(now)
