"""The limit that `ulimit -v` sets on Linux. It counts all memory that is reserved, used or not."""

import sys

LEAST = 150 << 20  # NumPy maps 80 MB as it loads, and its OpenBLAS aborts or hangs if it cannot
M_ARENA_MAX = -8  # of glibc's mallopt
SYMPTOMS = ("failed to map segment", "cannot map zero-fill pages", "can't start new thread")


def limits() -> list[int]:
    """The limit in bytes, if there is one."""
    if sys.platform != "linux":
        return []
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return [] if limit == resource.RLIM_INFINITY else [limit]


def share_one_heap() -> None:
    """Or glibc reserves 64 MB for each thread."""
    import ctypes

    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def ran_out(error: Exception) -> bool:
    """A library that cannot be mapped, or a thread that gets no stack, raises no MemoryError."""
    return isinstance(error, MemoryError) or any(sign in str(error) for sign in SYMPTOMS)
