"""Pools of threads and timers, and what stands in for them in a browser, which has no threads."""

import sched
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 64  # items a thread, so that one slow search does not leave the others idle
HAS_THREADS = sys.platform != "emscripten"

_timers = sched.scheduler()


class AtOnce(Executor):
    """A task runs, or fails, as it is submitted."""

    def submit(self, task: Callable[..., Result], /, *given: Any, **named: Any) -> Future[Result]:
        future = Future[Result]()
        future.set_result(task(*given, **named))
        return future


def new_pool(threads: int) -> Executor:
    return ThreadPoolExecutor(threads) if HAS_THREADS else AtOnce()


def after(seconds: float, call: Callable[[], object]) -> Callable[[], None]:
    """Set a timer. Gives the function that cancels it."""
    if not HAS_THREADS:
        return partial(_cancel, _timers.enter(seconds, 0, call))
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()
    return timer.cancel


def run_timers() -> None:
    """Without threads, timers ring only here. Budgets and kernels call it often."""
    if not HAS_THREADS:
        _timers.run(blocking=False)


def _cancel(timer: sched.Event) -> None:
    if timer in _timers.queue:
        _timers.cancel(timer)


def side_by_side(
    task: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> list[Result]:
    """As `map`. One item, or one thread, needs no pool."""
    return list(
        map(task, items) if min(len(items), threads) < 2 else in_order(task, items, threads)
    )


def in_order(
    task: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """As `map`. Unlike a pool's own, it reads only a little ahead, so any number of items fit."""
    pool, waiting = new_pool(threads), deque[Future[Result]]()
    try:
        for item in items:
            waiting.append(pool.submit(task, item))
            while waiting and (len(waiting) > AHEAD * threads or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
