"""Run many short jobs on threads, while watching the clock and Ctrl-C."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from guesstree.runtime.limits import thread_count
from guesstree.runtime.progress import Progress, ProgressCallback

Part = TypeVar("Part")
Result = TypeVar("Result")

SECONDS_BETWEEN_REPORTS = 0.1


class Watch:
    """`stopped` once the deadline or Ctrl-C has cut a run short; `interrupted` if it was Ctrl-C."""

    def __init__(
        self, deadline: float, threads: int | None, progress: ProgressCallback | None
    ) -> None:
        self.deadline, self.threads, self.progress = deadline, thread_count(threads), progress
        self.stopped = self.interrupted = False
        self._next_report = 0.0

    @property
    def late(self) -> bool:
        return time.monotonic() >= self.deadline

    def interrupt(self) -> None:
        self.stopped = self.interrupted = True

    def run(
        self,
        job: Callable[[Part], Result],
        parts: Iterable[Part],
        take: Callable[[Part, Result], Progress],
    ) -> None:
        """Call `job` on each part, and hand the results to `take` in order, in this thread.

        The first part is always run, so that there is a result however short the time.
        """
        waiting = iter(parts)
        running: deque[tuple[Part, Future[Result]]] = deque()
        pool = ThreadPoolExecutor(self.threads)
        try:
            for part in islice(waiting, 1):  # any compiling happens here, where Ctrl-C is heard
                self._report(take(part, job(part)))
            while True:
                for part in islice(waiting, 2 * self.threads - len(running)):
                    running.append((part, pool.submit(job, part)))
                if not running:
                    return
                if self.late:
                    self.stopped = True
                    return
                part, future = running.popleft()
                self._report(take(part, future.result()))
        except KeyboardInterrupt:
            self.interrupt()
        finally:
            pool.shutdown(cancel_futures=True)

    def insist(self, step: Callable[[], Result]) -> Result:
        """Call a step that must end, and may be begun again. Only a second Ctrl-C gets through."""
        try:
            return step()
        except KeyboardInterrupt:
            if self.interrupted:
                raise
            self.interrupt()
            return step()

    def _report(self, now: Progress) -> None:
        if self.progress and time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + SECONDS_BETWEEN_REPORTS
            self.progress(now)
