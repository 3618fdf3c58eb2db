"""A function that Python calls. Its annotations declare its arguments, as those of a layout do."""

import array
import ctypes
from collections.abc import Callable
from functools import update_wrapper
from typing import Any, cast, get_args

from guesstree.kernels.boundary.layout import CODE_BITS, Sizes, field_of
from guesstree.kernels.boundary.library import entry_point
from guesstree.kernels.language import Function


class Kernel:
    """Its entry point takes the slots of the arguments, and then one for each number returned."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function, annotations = function, dict(function.__annotations__)
        self.returns = annotations.pop("return")
        self.results = get_args(self.returns) or ((self.returns,) if self.returns else ())
        self.fields = [field_of(*each, function.__module__) for each in annotations.items()]

    def symbol(self, code_bits: int) -> str:
        return f"{self.function.__name__}_{code_bits}"

    def __call__(self, *arguments: Any) -> Any:
        sizes, numbers = Sizes(), list[int]()
        for field, argument in zip(self.fields, arguments, strict=True):
            numbers += field.slots(argument, sizes)
        slots = array.array("q", numbers + [0] * len(self.results))
        if failure := entry_point(self.symbol(sizes.get(CODE_BITS, 0)))(slots.buffer_info()[0]):
            raise _error(failure)
        results = [kind(n) for kind, n in zip(self.results, slots[len(numbers) :], strict=True)]
        return tuple(results) if len(results) > 1 else results[0] if results else None


def kernel(function: Function) -> Function:
    return cast(Function, Kernel(function))


class _Failure(ctypes.Structure):
    """How Numba describes an exception, such as that of an `assert`."""

    _fields_ = (("pickled", ctypes.c_void_p), ("length", ctypes.c_int32))


def _error(address: int) -> Exception:
    import pickle

    failure = _Failure.from_address(address)
    kind, reasons, place = pickle.loads(ctypes.string_at(failure.pickled, failure.length))
    where = f"{place[0]}, line {place[2]}" if place else "a kernel"
    return kind(" ".join(map(str, (*reasons, f"in {where}"))))
