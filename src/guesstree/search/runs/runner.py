"""Running parts on workers, while this thread watches the budget and reports progress."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import chain
from typing import Protocol

from guesstree.runtime.budget import Budget
from guesstree.runtime.progress import TICK_SECONDS, Progress, ProgressCallback, Ticker
from guesstree.runtime.threads import AtOnce
from guesstree.search.runs.journal import Journal
from guesstree.search.runs.parts import Answerer, Outcome, Part
from guesstree.search.table import Table


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """Parts at a time."""

    def submit(self, part: Part) -> Future[Outcome]: ...

    def cancel(self) -> None:
        """Stop the parts submitted so far, without waiting for them."""

    def close(self) -> None: ...


class Threads:
    def __init__(self, answer: Answerer, threads: int) -> None:
        self.capacity = threads
        self._answer, self._budget = answer, Budget()
        self._pool = ThreadPoolExecutor(self.capacity)

    def submit(self, part: Part) -> Future[Outcome]:
        return self._pool.submit(self._answer, part, self._budget)

    def cancel(self) -> None:
        self._budget.cancel()
        self._budget = Budget()

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown(cancel_futures=True)


class InTurn:
    """Without threads, a part is searched as it is submitted, and the budget stops it."""

    capacity = 1

    def __init__(self, answer: Answerer, budget: Budget) -> None:
        self._answer, self._flag = answer, budget.flag

    def submit(self, part: Part) -> Future[Outcome]:
        return AtOnce().submit(self._answer, part, Budget(flag=self._flag))

    def cancel(self) -> None:
        """Every part has ended."""

    close = cancel


class Runner:
    """Hands parts to workers, and raises Stopped once the budget is spent.

    A driver sets `best` to give the best guess and value so far, for reports of progress.
    """

    def __init__(
        self,
        table: Table,
        workers: Workers,
        budget: Budget,
        progress: ProgressCallback | None,
        journal: Journal | None = None,
    ) -> None:
        self.table, self.workers, self.journal = table, workers, journal
        self.budget, self.progress = budget, progress
        self.best: Callable[[], tuple[str | None, float | None]] = lambda: (None, None)
        self.nodes = 0
        self._runs = 0
        self._ticker = Ticker()
        self._now: Progress | None = None

    @property
    def reached(self) -> Progress | None:
        """How far the latest run has come, whether or not a report was due."""
        guess, value = self.best()
        return self._now and replace(self._now, guess=guess, value=value)

    def run(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[tuple[Part, Outcome]]:
        """Yield parts as they end. Each is made only when a worker is free, with the latest bound.

        The caller may leave early; the next run then cancels what was still running. What the
        journal knows comes first, and even if the budget is spent.
        """
        self.workers.cancel()
        self._runs += 1
        waiting, done = enumerate(parts), 0
        skipped: dict[int, Part] = {}
        replayed = self.journal.replay(self._runs, waiting, skipped) if self.journal else ()
        self._tick(Progress(stage, done, count))
        for ended in chain(replayed, self._search(self._runs, stage, skipped, waiting)):
            if ended:
                done += 1
                yield ended
            self._tick(Progress(stage, done, count))

    def one(self, stage: str, part: Part) -> Outcome:
        return next(self.run(stage, [part], 1))[1]

    def _search(
        self, run: int, stage: str, skipped: dict[int, Part], rest: Iterator[tuple[int, Part]]
    ) -> Iterator[tuple[Part, Outcome] | None]:
        """Yield each part that ends, and None for each tick in which none does."""
        waiting = chain(skipped.items(), rest)
        running: dict[Future[Outcome], tuple[int, Part]] = {}
        while True:
            while len(running) < self.workers.capacity and (numbered := next(waiting, None)):
                part = numbered[1]
                if self.journal and (known := self.journal.recall(part)):
                    yield part, known
                else:
                    self.budget.check()
                    running[self.workers.submit(part)] = numbered
            if not running:
                return
            self.budget.check()
            if not (ended := wait(running, TICK_SECONDS, FIRST_COMPLETED).done):
                yield None
            for future in sorted(ended, key=lambda future: running[future][0]):
                (place, part), outcome = running.pop(future), future.result()
                self.nodes += outcome.nodes
                if self.journal:
                    self.journal.record(run, place, stage, part, outcome)
                yield part, outcome

    def _tick(self, now: Progress) -> None:
        """Write the journal first, so that whatever has been reported is on the disk."""
        self._now = now
        if not self._ticker.due():
            return
        if self.journal:
            self.journal.file.write()
        if self.progress and (reached := self.reached):
            self.progress(reached)
