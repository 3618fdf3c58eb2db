"""The kinds of function that only kernels call. Python never runs them: the build compiles them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

HELPERS: list[Callable[..., Any]] = []
RECURSIVE: list[Callable[..., Any]] = []
INLINED: list[Callable[..., Any]] = []


def helper(function: Function) -> Function:
    HELPERS.append(function)
    return function


def recursive(function: Function) -> Function:
    """A helper that calls itself. Pass it no literal, so that it only has one signature."""
    RECURSIVE.append(function)
    return function


def inlined(function: Function) -> Function:
    """A helper that calls its caller. Numba has no such recursion, so it is pasted in instead."""
    INLINED.append(function)
    return function


def variable(number: int) -> int:
    """A constant that Numba does not take for a literal."""
    return cast(int, np.int64(number))
