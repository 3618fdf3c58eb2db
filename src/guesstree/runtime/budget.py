"""How a search is told to stop."""

import threading
import weakref

import numpy as np

WORK_A_SECOND = 2_000_000_000  # kernels count their work in rough processor cycles
ENDLESS = 1 << 62


class Stopped(Exception):
    """The budget ran out before the search ended."""


class Budget:
    """An amount of work, which is the same on every machine, or of time, or neither."""

    def __init__(self, work: int | None = None, seconds: float | None = None) -> None:
        self.work = ENDLESS if work is None else int(work)
        self.flag = np.zeros(1, np.int64)  # kernels poll this
        if seconds is not None and seconds <= 0:
            self.stop()
        elif seconds is not None and seconds < threading.TIMEOUT_MAX:
            timer = threading.Timer(seconds, self.flag.fill, [1])
            timer.daemon = True
            timer.start()
            weakref.finalize(self, timer.cancel)

    def stop(self) -> None:
        self.flag[0] = 1

    @property
    def spent(self) -> bool:
        return bool(self.flag[0]) or self.work < 0

    def check(self) -> None:
        if self.spent:
            raise Stopped
