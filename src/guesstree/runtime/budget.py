"""The one way in which a search is told to stop."""

import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

WORK_A_SECOND = 2_000_000_000  # kernels count their work in rough processor cycles
ENDLESS = 1 << 62


class Stopped(Exception):
    """The budget was spent before the search ended."""


class Budget:
    """Spent when its work is done, when its clock runs out, or when any thread cancels it.

    An amount of work, unlike one of time, gives the same result on every machine.
    """

    def __init__(self, work: int = ENDLESS) -> None:
        self.work = work
        self.flag = np.zeros(1, np.int64)  # kernels poll this
        self.cancelled = False

    def start_clock(self, seconds: float | None) -> None:
        if seconds is not None and seconds <= 0:
            self.flag[0] = 1
        elif seconds is not None and seconds < threading.TIMEOUT_MAX:
            timer = threading.Timer(seconds, self.flag.fill, [1])
            timer.daemon = True
            timer.start()
            weakref.finalize(self, timer.cancel)

    def cancel(self) -> None:
        self.cancelled = True
        self.flag[0] = 1

    @property
    def spent(self) -> bool:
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

    def at_least(self, work: int) -> "Budget":
        """The rest of this budget or, if that is less than `work`, a new one."""
        return Budget(work) if self.spent or self.work < work else self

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
