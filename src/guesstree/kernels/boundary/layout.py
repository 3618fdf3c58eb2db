"""What a kernel is given, declared once for its allocation, its check and the compiler.

    class Tally(Layout):
        table: Annotated[Codes, "answers, guesses"]
        sizes: Annotated[Int64, "answers + 1"] = ZEROS

A shape is Python. It may use LANES, `padded`, its module's constants, and the *sizes*: the earlier
numbers, and the axes named so far. The first field that names a size sets it; the rest must agree.
Machine code reads each field from *slots* of 64 bits: a number, or an address and then a shape.
"""

import array
import operator
import sys
from collections.abc import Callable
from functools import cache, partial
from types import CodeType
from typing import Any, ClassVar, Self

import numpy as np

from guesstree.kernels.boundary.arrays import CODE_TYPES, STRIDED, Array, aligned, padded
from guesstree.kernels.simd import LANES

Sizes = dict[str, int]

CODE_BITS = "code_bits"  # the size that the first array of Codes sets
ZEROS: Any = np.zeros
SCRATCH: Any = np.empty  # for an array that is written before it is read: clearing it takes time


class NumberField:
    """`int` or `bool`. `Annotated[int, "answers + 1"]` is worked out from the earlier fields."""

    width, has_codes = 1, False

    def __init__(self, name: str, kind: type, names: dict[str, Any], formula: str = "") -> None:
        self.name, self.kind, self.names, self.formula = name, kind, names, formula

    def slots(self, value: Any, sizes: Sizes) -> tuple[int, ...]:
        number = int(value) if self.kind is bool else operator.index(value)
        if (wanted := sizes.setdefault(self.name, number)) != number:
            raise ValueError(f"{self.name} must be {wanted}, not {number}")
        return (number,)


class ArrayField:
    """With no `dtype` it holds Codes. With an empty shape, kernels see it as its one record."""

    def __init__(
        self, name: str, names: dict[str, Any], dtype: Any, shape: str, order: str = ""
    ) -> None:
        self.name, self.names, self.shape, self.strided = name, names, shape, order == STRIDED
        self.has_codes: bool = dtype is None
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.axes = shape.split(", ") if shape else []
        self.width = 1 + len(self.axes) * (2 if self.strided else 1)
        self._sizes = [
            (place, axis)
            for place, axis in enumerate(self.axes)
            if axis.isidentifier() and axis not in names
        ]

    def dtype_for(self, sizes: Sizes) -> np.dtype[Any]:
        return CODE_TYPES[sizes[CODE_BITS]] if self.has_codes else self.dtype

    def shape_for(self, sizes: Sizes) -> tuple[int, ...]:
        return eval(_compiled(f"(*[{self.shape}],)"), self.names, sizes)

    def new(self, make: Callable[..., Array], sizes: Sizes) -> Array:
        make = partial(aligned, make) if len(self.axes) > 1 else make
        return make(self.shape_for(sizes), self.dtype_for(sizes))

    def slots(self, value: Any, sizes: Sizes) -> tuple[int, ...]:
        if not isinstance(value, np.ndarray) or value.ndim != len(self.axes):
            raise TypeError(f"{self.name} must be an array of the shape ({self.shape})")
        if self.has_codes:
            sizes.setdefault(CODE_BITS, 8 if value.itemsize == 1 else 16)
        if value.dtype != (dtype := self.dtype_for(sizes)):
            raise TypeError(f"{self.name} must hold {dtype}, not {value.dtype}")
        for place, size in self._sizes:
            sizes.setdefault(size, value.shape[place])
        if value.shape != (shape := self.shape_for(sizes)):
            raise ValueError(f"{self.name} must be ({self.shape}) = {shape}, not {value.shape}")
        if not (value.flags.behaved if self.strided else value.flags.carray):
            raise ValueError(f"{self.name} must be writable, and lie in memory row by row")
        return (value.size and value.ctypes.data, *shape, *(value.strides if self.strided else ()))


class LayoutField:
    """A whole layout, as an argument of a kernel. Its sizes must agree with the others."""

    width = 1

    def __init__(self, name: str, kind: type["Layout"]) -> None:
        self.name, self.kind = name, kind
        self.has_codes: bool = any(field.has_codes for field in kind.fields.values())

    def slots(self, value: Any, sizes: Sizes) -> tuple[int, ...]:
        if type(value) is not self.kind:
            raise TypeError(f"{self.name} must be a {self.kind.__name__}")
        for size in sizes.keys() & value._sizes.keys():
            if sizes[size] != value._sizes[size]:
                raise ValueError(f"{self.name} must have {sizes[size]} as its {size}")
        sizes |= value._sizes
        return value._slots.buffer_info()[:1]


Field = NumberField | ArrayField | LayoutField


def field_of(name: str, annotation: Any, module: str) -> Field:
    names, facts = _constants(module), getattr(annotation, "__metadata__", ())
    kind = annotation.__origin__ if facts else annotation
    if kind in (int, bool):
        return NumberField(name, kind, names, *facts)
    return ArrayField(name, names, *facts) if facts else LayoutField(name, kind)


class Layout:
    """Arrays and numbers that belong together. It is checked when it is made, and never changes.

    The fields that are not given are worked out, or allocated as their defaults say.
    """

    fields: ClassVar[dict[str, Field]]
    places: ClassVar[dict[str, int]]  # of each field's first slot
    _sizes: Sizes
    _slots: "array.array[int]"

    def __init_subclass__(cls) -> None:
        cls.fields, cls.places, place = {}, {}, 0
        for name, annotation in cls.__annotations__.items():
            field = cls.fields[name] = field_of(name, annotation, cls.__module__)
            cls.places[name], place = place, place + field.width

    def __init__(self, **given: Any) -> None:
        if unknown := given.keys() - self.fields.keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)}")
        sizes, slots = Sizes(), list[int]()
        for name, field in self.fields.items():
            if isinstance(field, NumberField) and field.formula:
                sizes[name] = eval(_compiled(field.formula), field.names, sizes)
                given.setdefault(name, sizes[name])
            if name in given:
                slots += field.slots(given[name], sizes)
            elif isinstance(field, ArrayField) and (make := getattr(type(self), name, None)):
                new = given[name] = field.new(make, sizes)
                slots += (new.ctypes.data, *new.shape)
            else:
                raise TypeError(f"{type(self).__name__} needs its {name}")
        vars(self).update(given, _sizes=sizes, _slots=array.array("q", slots))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"the {name} of a {type(self).__name__} cannot be changed")

    def __reduce__(self) -> Any:
        """A copy has addresses of its own."""
        return _remade, (type(self), {name: getattr(self, name) for name in self.fields})

    def replace(self, **arrays: Array) -> Self:
        """The same, with other arrays of the same shapes. It shares the rest."""
        twin, slots = object.__new__(type(self)), self._slots[:]
        for name, value in arrays.items():
            new = array.array("q", self.fields[name].slots(value, self._sizes))
            slots[self.places[name] : self.places[name] + len(new)] = new
        vars(twin).update(vars(self), **arrays, _slots=slots)
        return twin


def _remade(kind: type[Layout], fields: dict[str, Any]) -> Layout:
    return kind(**fields)


@cache
def _constants(module: str) -> dict[str, Any]:
    own = {name: value for name, value in vars(sys.modules[module]).items() if name.isupper()}
    return own | {"LANES": LANES, "padded": padded}


@cache
def _compiled(formula: str) -> CodeType:
    return compile(formula, "<layout>", "eval")
