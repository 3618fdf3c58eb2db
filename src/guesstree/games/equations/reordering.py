"""Nerdle's commutative wins: when one equation is another, reordered.

Two equations are of one *class* if they have the same tiles, and their left sides are equal when
each distinct number is taken for a variable. So 12-4-7=1 and 12-7-4=1 are, as a-b-c is a-c-b. But
1*8+2=10 and 1*2+8=10 are not, though their values agree.

Numbers may cancel, as in 12-12=0 and 21-21=0. Those are of one class, as in the real Midi. But the
real Maxi also wants the same numbers, and so do we in any equation longer than the classic ones.

Unequal expressions hardly ever agree at a random point, so each number gets a fixed random value.
"""

import hashlib
import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from guesstree.games.equations.arithmetic import evaluate
from guesstree.runtime.errors import WordError

TOLERANCE = 1e-11  # far above the rounding of a few steps, and far below any chance agreement
CLASSIC_TILES = 8


def same_class(one: str, other: str) -> bool:
    """The plain rule, in exact arithmetic."""
    return one == other or (sorted(one) == sorted(other) and _meaning(one) == _meaning(other))


@lru_cache(1 << 16)
def _meaning(equation: str) -> Hashable:
    left = equation.partition("=")[0]
    numbers = re.findall("[0-9]+", left) if len(equation) > CLASSIC_TILES else []
    try:
        value = evaluate(left, lambda digits: _variable(int(digits)))
    except (WordError, ZeroDivisionError):  # a list of one's own may hold anything
        return equation
    return value, *sorted(map(int, numbers))


def _variable(number: int) -> Fraction:
    """From 1 to 2, with 52 random bits, so that a float holds it exactly."""
    bits = int.from_bytes(hashlib.sha256(str(number).encode()).digest()[:7]) >> 4
    return 1 + Fraction(bits, 1 << 52)


def number_classes(letters: NDArray[np.uint16], alphabet: str) -> NDArray[np.intp]:
    """A number for each encoded equation, the same for those of one class.

    This is `same_class` for a whole list: all equations of one shape are evaluated together.
    """
    points = np.array([ord(letter) for letter in alphabet], np.uint8)[letters]
    tiles = _row_numbers(np.sort(letters, axis=1), len(alphabet))
    values = np.full(len(letters), np.nan)
    for shape, places in _by_shape(points):
        with suppress(WordError), np.errstate(all="ignore"):
            values[places] = _values(shape, points[places])
    order = np.lexsort((values, tiles))
    close = np.isclose(values[order][1:], values[order][:-1], TOLERANCE, TOLERANCE)
    joined = close & np.isfinite(values[order][1:]) & (np.diff(tiles[order]) == 0)
    classes = np.zeros(len(letters), np.intp)
    classes[order[1:]] = np.cumsum(~joined)
    return classes


def _by_shape(points: NDArray[np.uint8]) -> Iterator[tuple[str, NDArray[np.intp]]]:
    """Each left side with 0 for every digit, and the places of the equations that have it."""
    shapes = np.where((points >= ord("0")) & (points <= ord("9")), np.uint8(ord("0")), points)
    symbols = np.flatnonzero(np.bincount(shapes.ravel()))
    keys = _row_numbers(symbols.searchsorted(np.arange(256)).astype(np.uint8)[shapes], len(symbols))
    order = np.argsort(keys, stable=True)
    for places in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        yield shapes[places[0]].tobytes().decode("latin-1").partition("=")[0], places


def _values(shape: str, points: NDArray[np.uint8]) -> NDArray[np.float64]:
    columns = [_variables(points[:, slice(*run.span())]) for run in re.finditer("0+", shape)]
    unread = iter(columns)
    values = evaluate(shape, lambda _: next(unread))
    if points.shape[1] > CLASSIC_TILES:  # no expression can cancel a root, so each number shows
        return values + sum(map(np.sqrt, columns))
    return values


def _variables(digits: NDArray[np.uint8]) -> NDArray[np.float64]:
    numbers, of_each = np.unique(_row_numbers(digits - ord("0"), 10), False, True)
    return np.array([_float_variable(number) for number in numbers.tolist()])[of_each]


@lru_cache(1 << 16)
def _float_variable(number: int) -> float:
    return float(_variable(number))


def _row_numbers(digits: NDArray[np.unsignedinteger], base: int) -> NDArray[np.int64]:
    numbers = np.zeros(len(digits), np.int64)
    for column in digits.T:
        numbers = numbers * base + column
    return numbers
