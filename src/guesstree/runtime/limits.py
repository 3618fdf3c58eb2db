"""The threads, memory and time that a search may use."""

import os
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from guesstree.runtime import address_space, cgroups
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, TooLargeError
from guesstree.runtime.progress import ProgressCallback
from guesstree.runtime.threads import HAS_THREADS

Result = TypeVar("Result")

MAX_THREADS = 1024
DEFAULT_SHARE = 0.6  # of the machine's memory, or of the process's limit
IN_BROWSER, BROWSER_BYTES = sys.platform == "emscripten", 2 << 30  # half of what it can address
UNITS = "BKMGT"


@dataclass(frozen=True)
class Limits:
    """What a caller allows one search, and where it hears of progress. None means the default."""

    time_limit: float | None = None
    threads: int | None = None
    memory: int | str | None = None
    progress: ProgressCallback | None = None

    def __post_init__(self) -> None:
        if self.time_limit is not None and not self.time_limit >= 0:
            raise OptionError(f"the time limit must be 0 seconds or more, not {self.time_limit}")
        if self.threads is not None and not 1 <= self.threads <= MAX_THREADS:
            raise OptionError(f"threads must be from 1 to {MAX_THREADS}, not {self.threads}")
        if self.memory is not None:
            _read_size(self.memory)

    @cached_property
    def cores(self) -> int:
        """The threads asked for; by default, the cores that this process may use."""
        if self.threads:
            return self.threads
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min([cores or 1, *cgroups.core_limits()])

    @cached_property
    def bytes(self) -> int:
        """The memory asked for; by default, a share of what there is."""
        if self.memory is not None:
            return _read_size(self.memory)
        if IN_BROWSER:
            return BROWSER_BYTES
        ceilings = *cgroups.memory_limits(), *address_space.limits()
        return int(DEFAULT_SHARE * min([_machine_memory(), *ceilings]))

    def check_memory(self, what: str, needed: int) -> None:
        if needed > self.bytes:
            allowed = f"{size_text(self.bytes)} is allowed"
            raise TooLargeError(f"{what} needs {size_text(needed)} of memory, but {allowed}")

    def spend(self, task: Callable[[Budget], Result]) -> Result:
        """Give the task the one budget of a request, whose clock is the time limit."""
        budget = Budget()
        budget.start_clock(self.time_limit)
        hears_ctrl_c = HAS_THREADS and threading.current_thread() is threading.main_thread()
        if self.time_limit is None or not hears_ctrl_c:
            return task(budget)
        with ThreadPoolExecutor(1) as pool:  # kernels are deaf to Ctrl-C; this thread is not
            future = pool.submit(task, budget)
            try:
                while not future.done():
                    wait([future], timeout=0.1)
            finally:
                budget.cancel()
        return future.result()


def _machine_memory() -> int:
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def _read_size(memory: int | str) -> int:
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*(?:([KMGT])I?)?B?\s*", str(memory).upper())
    if not match:
        raise OptionError(f"cannot read the memory size {memory!r}; write it like 500MB or 2GB")
    return int(float(match[1]) * 1024 ** UNITS.index(match[2] or "B"))


def size_text(size: float) -> str:
    power = min(max(int(size).bit_length() - 1, 0) // 10, len(UNITS) - 1)
    return f"{size / 1024**power:,.1f} {UNITS[power]}B" if power else f"{size:.0f} bytes"
