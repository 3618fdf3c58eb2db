"""Portable SIMD: a vector of 64 unsigned lanes, which LLVM maps to whatever the processor has.

Vectors take `+ - * & | ^`, lane by lane. Arrays are padded to whole vectors, as only the tests
check bounds. compiler/intrinsics.py has the code for each function here.
"""

from typing import Any

LANES = 64

Vector = Any
Number = Any  # of 64 bits


def load(array: Any, row: int, column: int) -> Vector:
    """array[row, column : column + LANES]"""


def store(array: Any, row: int, column: int, vector: Vector) -> None:
    """array[row, column : column + LANES] = vector, in the array's type."""


def prefetch(array: Any, row: int, column: int) -> None:
    """Start fetching array[row, column] into the cache. It may lie outside the array."""


def splat(array: Any, number: int) -> Vector:
    """The number in every lane, in the array's type."""


def equal(left: Vector, right: Vector) -> Vector:
    """1 in each lane where they are equal, and 0 in the others."""


def less(left: Vector, right: Vector) -> Vector:
    """1 in each lane where the left one is less, and 0 in the others."""


def minimum(left: Vector, right: Vector) -> Vector:
    """The lesser in each lane."""


def maximum(left: Vector, right: Vector) -> Vector:
    """The greater in each lane."""


def lane_bits(vector: Vector) -> Number:
    """A bit for each lane that is not zero."""


def only_lanes(bits: int, vector: Vector) -> Vector:
    """The vector, with zero in each lane whose bit is not set."""


def count_bits(number: int) -> Number:
    """How many bits are set."""


def lowest_bit(number: int) -> Number:
    """The place of the lowest set bit."""


def pause(work: int) -> None:
    """Where there are no threads, let Python's timers run now and then, as the work grows."""
