"""How machine code reads the slots of boundary/layout.py, and the entry point of a kernel.

To Numba a layout is one pointer, with attributes. As a tuple it would be passed as hundreds of
separate arguments, which is slow to compile and to call.
"""

from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model
from numba.np.arrayobj import populate_array

from guesstree.kernels.boundary.kernel import Kernel
from guesstree.kernels.boundary.layout import (
    CODE_BITS,
    ArrayField,
    Field,
    Layout,
    LayoutField,
    NumberField,
)

SLOT = ir.IntType(64)


class Slots(types.Type):  # type: ignore[misc]
    def __init__(self, layout: type[Layout], code_bits: int) -> None:
        self.layout, self.code_bits = layout, code_bits
        super().__init__(name=f"{layout.__module__}.{layout.__name__}{code_bits}")


@register_model(Slots)
class _SlotsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Slots) -> None:
        super().__init__(manager, kind, SLOT.as_pointer())


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = Slots

    def generic_resolve(self, kind: Slots, name: str) -> Any:
        return type_of(kind.layout.fields[name], kind.code_bits)


@lower_getattr_generic(Slots)  # type: ignore[untyped-decorator]
def _attribute(context: Any, builder: Any, kind: Slots, slots: Any, name: str) -> Any:
    field, place = kind.layout.fields[name], kind.layout.places[name]
    return _read(context, builder, field, kind.code_bits, slots, place)


def type_of(field: Field, code_bits: int) -> Any:
    if isinstance(field, NumberField):
        return types.boolean if field.kind is bool else types.int64
    if isinstance(field, LayoutField):
        return Slots(field.kind, code_bits)
    item = numba.from_dtype(field.dtype_for({CODE_BITS: code_bits}))
    return types.Array(item, len(field.axes), "A" if field.strided else "C") if field.axes else item


def entry(context: Any, kernel: Kernel, code_bits: int, compiled: Any) -> ir.Module:
    """The C function that boundary/kernel.py calls."""
    module = context.create_module(kernel.symbol(code_bits))
    signature = ir.FunctionType(cgutils.voidptr_t, [SLOT.as_pointer()])
    function = ir.Function(module, signature, kernel.symbol(code_bits))
    builder, (slots,) = ir.IRBuilder(function.append_basic_block()), function.args
    arguments, place, returned = [], 0, compiled.signature.return_type
    for field in kernel.fields:
        arguments.append(_read(context, builder, field, code_bits, slots, place))
        place += field.width
    callee = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(
        builder, callee, returned, compiled.signature.args, arguments
    )
    with builder.if_then(status.is_error):
        builder.ret(builder.bitcast(status.excinfoptr, cgutils.voidptr_t))
    several = isinstance(returned, types.BaseTuple)
    results = cgutils.unpack_tuple(builder, result) if several else [result] * len(kernel.results)
    for offset, value in enumerate(results):
        assert value.type in (SLOT, cgutils.bool_t), f"{function.name} returns a {value.type}"
        builder.store(builder.zext(value, SLOT), builder.gep(slots, [SLOT(place + offset)]))
    builder.ret(cgutils.voidptr_t(None))
    return module


def _read(context: Any, builder: Any, field: Field, code_bits: int, slots: Any, place: int) -> Any:
    kind, unchanging = type_of(field, code_bits), builder.module.add_metadata([])
    first, *rest = values = [
        builder.load(builder.gep(slots, [SLOT(place + offset)], inbounds=True))
        for offset in range(field.width)
    ]
    for value in values:  # so that no store to an array makes a loop read them again
        value.set_metadata("invariant.load", unchanging)
    if isinstance(field, NumberField):
        return builder.trunc(first, context.get_value_type(kind))
    if not isinstance(field, ArrayField) or not field.axes:
        return builder.inttoptr(first, context.get_value_type(kind))
    itemsize, axes = field.dtype_for({CODE_BITS: code_bits}).itemsize, len(field.axes)
    shape = [_length(field, *each) for each in zip(field.axes, rest[:axes], strict=True)]
    strides = rest[axes:] or [SLOT(itemsize)]
    while len(strides) < axes:
        strides.insert(0, builder.mul(strides[0], shape[-len(strides)]))
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(first, array.data.type)
    populate_array(array, data, shape, strides, itemsize, meminfo=None)
    return array._getvalue()


def _length(field: ArrayField, axis: str, slot: Any) -> Any:
    """An axis that names no size is a constant, which makes indexing cheaper."""
    try:
        return SLOT(eval(axis, field.names))
    except NameError:
        return slot
