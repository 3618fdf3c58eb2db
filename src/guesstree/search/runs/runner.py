"""Running parts on workers, while this thread watches the clock and reports progress."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any, Protocol

from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import deadline_after, thread_count
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.exact.engine import MEMO_BYTES, Engine
from guesstree.search.runs.journal import Journal, describe
from guesstree.search.runs.parts import Outcome, Part, answer

TICK_SECONDS = 0.1
DEFAULT_MEMO = 1 << 30  # bytes, at most
MEMO_A_PAIR = 16  # bytes for each pair of an answer and a guess, at most


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """Parts at a time."""

    def submit(self, part: Part) -> Future[Outcome]: ...

    def cancel(self) -> None:
        """Stop the parts submitted so far, without waiting for them."""

    def close(self) -> None: ...


class Threads:
    def __init__(self, engine: Engine, threads: int | None) -> None:
        self.capacity = thread_count(threads)
        self._engine, self._budget = engine, Budget()
        self._pool = ThreadPoolExecutor(self.capacity)

    def submit(self, part: Part) -> Future[Outcome]:
        return self._pool.submit(answer, self._engine, part, self._budget)

    def cancel(self) -> None:
        self._budget.stop()
        self._budget = Budget()

    def close(self) -> None:
        self.cancel()
        self._pool.shutdown(cancel_futures=True)


class Runner:
    """Raises Stopped at the deadline. `best` gives the best guess and value so far, to report."""

    def __init__(
        self,
        engine: Engine,
        workers: Workers,
        deadline: float,
        progress: ProgressCallback | None,
        journal: Journal | None = None,
    ) -> None:
        self.engine, self.workers, self.journal = engine, workers, journal
        self.deadline, self.progress = deadline, progress
        self.best: Callable[[], tuple[str | None, int | None]] = lambda: (None, None)
        self.nodes = 0
        self._runs = 0
        self._next_tick = 0.0

    def run(self, stage: str, parts: Iterable[Part], count: int) -> Iterator[tuple[Part, Outcome]]:
        """Yield parts as they end. Each is made only when a worker is free, with the latest bound.

        The caller may leave early; the next run then cancels what was still running. What the
        journal knows comes first, and even past the deadline.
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
                    self._check_clock()
                    running[self.workers.submit(part)] = numbered
            if not running:
                return
            self._check_clock()
            if not (ended := wait(running, TICK_SECONDS, FIRST_COMPLETED).done):
                yield None
            for future in sorted(ended, key=lambda future: running[future][0]):
                (place, part), outcome = running.pop(future), future.result()
                self.nodes += outcome.nodes
                if self.journal:
                    self.journal.record(run, place, stage, part, outcome)
                yield part, outcome

    def _check_clock(self) -> None:
        if time.monotonic() >= self.deadline:
            raise Stopped

    def _tick(self, now: Progress) -> None:
        """Write the journal first, so that whatever has been reported is on the disk."""
        if time.monotonic() < self._next_tick:
            return
        if self.journal:
            self.journal.file.write()
        self._next_tick = time.monotonic() + TICK_SECONDS
        if self.progress:
            guess, value = self.best()
            self.progress(replace(now, guess=guess, value=value))


@contextmanager
def running(
    game: Game,
    rows: tuple[Row, ...],
    *,
    objective: str = "total",
    start: Sequence[str] = (),
    journal: PathLike | None = None,
    scheduler: str | None = None,
    client: Any = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Iterator[Runner]:
    """A runner for the position after `rows`. Its clock starts once the kernels are compiled.

    `objective` and `start` only serve to tell one search's journal from another's.
    """
    deadline_after(time_limit)  # refuse a bad limit before any work
    memo = max(MEMO_A_PAIR * len(game.answers) * len(game.guesses), MEMO_BYTES)
    memo = min(memo, DEFAULT_MEMO) if memory is None else 8 * memo
    engine = Engine(game, rows, threads=threads, memory=memory, memo_bytes=memo)
    with ExitStack() as stack:
        workers: Workers
        if scheduler is None and client is None:
            workers = Threads(engine, threads)
        else:
            from guesstree.search.runs.cluster import Cluster, connected
            from guesstree.search.runs.remote import pack

            client = stack.enter_context(connected(scheduler, client))
            workers = Cluster(client, pack(game, rows, memory, memo))
        stack.enter_context(closing(workers))
        opened = None
        if journal is not None:
            search = describe(game, rows, objective, start)
            opened = stack.enter_context(closing(Journal(journal, engine, search)))
        if client is None:
            engine.warm_up()
        yield Runner(engine, workers, deadline_after(time_limit), progress, opened)
