"""The limits that Linux's control groups put on this process, as Docker, Slurm or systemd set them.

A limit may be on the process's own group or on any above it. joblib, loky and Dask miss those.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

OWN_GROUPS = Path("/proc/self/cgroup")
MOUNT = Path("/sys/fs/cgroup")


def core_limits() -> Iterator[int]:
    for folder in _folders("cpu"):
        match _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"):
            case [quota, period]:
                yield math.ceil(quota / period)


def memory_limits() -> Iterator[int]:
    for folder in _folders("memory"):
        yield from _numbers(folder, "memory.max", "memory.high", "memory.limit_in_bytes")


def _folders(controller: str) -> Iterator[Path]:
    """Version 1 has a tree for each controller; version 2 has one tree, and names none."""
    for line in _text(OWN_GROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            tree, own = MOUNT / controller if controllers else MOUNT, Path(path.lstrip("/"))
            yield from (tree / group for group in (own, *own.parents))


def _numbers(folder: Path, *names: str) -> list[int]:
    """The numbers in those files. No limit is written as `max` or -1."""
    fields = (field for name in names for field in _text(folder / name).split())
    return [int(field) for field in fields if field.isdecimal()]


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("utf-8", "surrogateescape")
    return ""
