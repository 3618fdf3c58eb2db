"""The threads, memory and time that a search may use."""

import math
import os
import re
import time
from contextlib import suppress
from pathlib import Path

import psutil

from guesstree.runtime.errors import OptionError, TooLargeError

MAX_THREADS = 1024
DEFAULT_SHARE = 0.6  # of the machine's or container's memory
UNITS = "BKMGT"


def thread_count(threads: int | None) -> int:
    """The threads asked for; by default, the cores that this process may use."""
    if threads is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        quota = _container_numbers("cpu.max")
        return min(cores or 1, math.ceil(quota[0] / quota[1]) if quota else MAX_THREADS)
    if not 1 <= threads <= MAX_THREADS:
        raise OptionError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
    return threads


def memory_allowed(memory: int | str | None) -> int:
    """Bytes, from a number or text such as "2GB"; by default, a share of what there is."""
    if memory is None:
        limits = _container_numbers("memory.max", "memory/memory.limit_in_bytes")
        return int(DEFAULT_SHARE * min([psutil.virtual_memory().total, *limits]))
    match = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*(?:([KMGT])I?)?B?\s*", str(memory).upper())
    if not match:
        raise OptionError(f"cannot read the memory size {memory!r}; write it like 500MB or 2GB")
    return int(float(match[1]) * 1024 ** UNITS.index(match[2] or "B"))


def check_memory(what: str, needed: int, memory: int | str | None) -> None:
    allowed = memory_allowed(memory)
    if needed > allowed:
        raise TooLargeError(
            f"{what} needs {size_text(needed)} of memory, but {size_text(allowed)} is allowed"
        )


def deadline_after(time_limit: float | None) -> float:
    """When the time limit ends, on the clock of `time.monotonic`."""
    if time_limit is None:
        return math.inf
    if not time_limit >= 0:
        raise OptionError(f"the time limit must be 0 seconds or more, not {time_limit}")
    return time.monotonic() + time_limit


def size_text(size: float) -> str:
    power = min(max(int(size).bit_length() - 1, 0) // 10, len(UNITS) - 1)
    return f"{size / 1024**power:,.1f} {UNITS[power]}B" if power else f"{size:.0f} bytes"


def _container_numbers(*names: str) -> list[int]:
    """The numbers in the first of these control-group files that sets a limit."""
    for name in names:
        with suppress(OSError, ValueError):
            return [int(field) for field in Path("/sys/fs/cgroup", name).read_text().split()]
    return []
