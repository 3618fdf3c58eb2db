"""Sorting in place."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.language import helper


@helper
def sort(keys: Array) -> None:
    """Shell sort, as NumPy's would allocate."""
    gap = len(keys)
    while gap > 1:
        gap = max(gap * 4 // 9, 1)
        for end in range(gap, len(keys)):
            key, place = keys[end], end
            while place >= gap and keys[place - gap] > key:
                keys[place], place = keys[place - gap], place - gap
            keys[place] = key
