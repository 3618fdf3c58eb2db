"""Working through a stream of tasks on several threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 64  # items a thread, so that one slow search does not leave the others idle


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
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for item in items:
            waiting.append(pool.submit(task, item))
            while waiting and (len(waiting) > AHEAD * threads or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
