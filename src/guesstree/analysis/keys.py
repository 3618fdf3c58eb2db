"""Sort many short rows of small numbers into classes of equal rows."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.index import Numbers


def row_keys(columns: Iterable[NDArray[Any]], rows: int) -> NDArray[np.int64]:
    """One number for each row, which compares as the row does."""
    keys = np.zeros(rows, np.int64)
    for column in columns:
        base = int(column.max(initial=0)) + 1
        if (int(keys.max(initial=0)) + 1) * base >= 1 << 63:
            keys = np.unique(keys, return_inverse=True)[1].astype(np.int64)
        keys = keys * base + column
    return keys


def classes(keys: NDArray[np.int64]) -> tuple[Numbers, Numbers, Numbers]:
    """The rows in order of key; and the start and size of each run of one key, largest first."""
    order = np.argsort(keys, stable=True)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    sizes = np.diff(starts, append=len(keys))
    largest = np.argsort(-sizes, stable=True)
    return order, starts[largest], sizes[largest]
