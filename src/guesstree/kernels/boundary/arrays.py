"""The types of array that kernels take, and where such arrays come from."""

import math
from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from guesstree.kernels.simd import LANES

Array = np.ndarray[Any, Any]

CODE_TYPES: dict[int, np.dtype[Any]] = {8: np.dtype(np.uint8), 16: np.dtype(np.uint16)}
STRIDED = "strided"  # after a shape: the array may lie in memory in any order

Codes = Annotated[Array, None]  # of colours: a kernel is compiled for each of the CODE_TYPES
Uint8 = Annotated[Array, np.uint8]
Uint16 = Annotated[Array, np.uint16]
Uint32 = Annotated[Array, np.uint32]
Int32 = Annotated[Array, np.int32]
Int64 = Annotated[Array, np.int64]
Float32 = Annotated[Array, np.float32]
Float64 = Annotated[Array, np.float64]


def record(*names: str, of: type = np.int64) -> np.dtype[np.void]:
    return np.dtype([(name, of) for name in names], align=True)


def padded(count: int) -> int:
    """The count, rounded up to whole vectors."""
    return -(-count // LANES) * LANES


def aligned(make: Callable[..., Array], shape: tuple[int, ...], dtype: Any) -> Array:
    """`np.zeros` or `np.empty`, starting on a cache line so that no vector straddles two."""
    block = make(math.prod(shape) * np.dtype(dtype).itemsize + LANES, np.uint8)
    return np.ndarray(shape, dtype, block, -block.ctypes.data % LANES)
