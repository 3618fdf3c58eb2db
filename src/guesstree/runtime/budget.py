"""The one way in which a search is told to stop."""

import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import numpy as np
from numpy.typing import NDArray

from guesstree.runtime.threads import after, run_timers

WORK_A_SECOND = 2_000_000_000  # kernels count their work in rough processor cycles
ENDLESS = 1 << 62


class Stopped(Exception):
    """The budget was spent before the search ended."""


class Budget:
    """Spent when its work is done, when its clock runs out, or when any thread cancels it.

    An amount of work, unlike one of time, gives the same result on every machine.
    """

    def __init__(self, work: int = ENDLESS, flag: NDArray[np.int64] | None = None) -> None:
        self.work = work
        self.flag = np.zeros(1, np.int64) if flag is None else flag  # kernels poll this
        self.cancelled = False
        self._deadline: float | None = None
        self._parts: list[Budget] = []  # those with a clock of their own

    def part(self, work: int = ENDLESS, share: float = 1.0) -> "Budget":
        """For one step: this much work or, under a clock, this share of the time that is left."""
        if (seconds := self.seconds) is None:
            return Budget(work, self.flag)
        self._parts.append(part := Budget())
        part.start_clock(0 if self.spent else share * seconds)
        return part

    @property
    def seconds(self) -> float | None:
        """The time that is left, if there is a clock."""
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0.0)

    def start_clock(self, seconds: float | None) -> None:
        self._deadline = None if seconds is None else time.monotonic() + seconds
        if seconds is not None and seconds <= 0:
            self.flag[0] = 1
        elif seconds is not None and seconds < threading.TIMEOUT_MAX:
            weakref.finalize(self, after(seconds, partial(self.flag.fill, 1)))

    def cancel(self) -> None:
        self.cancelled = True
        self.flag[0] = 1
        for part in self._parts:
            part.cancel()

    @property
    def spent(self) -> bool:
        run_timers()
        return bool(self.flag[0]) or self.work < 0

    def check(self) -> None:
        if self.spent:
            raise Stopped

    @contextmanager
    def until_spent(self) -> Iterator[None]:
        """A block that ends quietly if the budget is spent. Ctrl-C cancels the budget."""
        try:
            yield
        except Stopped:
            pass
        except KeyboardInterrupt:
            self.cancel()

    def try_within(self, work: int, task: Callable[[], None]) -> bool:
        """Whether the task ends within this much of the budget's work."""
        reserve = max(self.work - work, 0)
        self.work -= reserve
        try:
            task()
        except Stopped:
            return False
        finally:
            self.work += reserve
        return True
