"""The LLVM code for each function of simd.py, and for the operators on vectors."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from guesstree.kernels.simd import LANES


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any) -> None:
        self.lane = lane
        super().__init__(name=f"Vector({lane})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, _llvm_vector(vector.lane.bitwidth))


def _llvm_vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), LANES)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A vector pointer to array[row, column], from the first three arguments."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    pointer = cgutils.get_item_pointer(context, builder, kind, array, arguments[1:3])
    return builder.bitcast(pointer, _llvm_vector(kind.dtype.bitwidth).as_pointer())


def _checked_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if context.enable_boundscheck:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        last = builder.add(arguments[2], arguments[2].type(LANES - 1))
        shape = cgutils.unpack_tuple(builder, array.shape)
        for index, length in zip((arguments[1], last), shape, strict=True):
            cgutils.do_boundscheck(context, builder, index, length)
    return _address(context, builder, signature, arguments)


def _resized(builder: Any, value: Any, bits: int) -> Any:
    resize = builder.zext if value.type.element.width < bits else builder.trunc
    return resize(value, _llvm_vector(bits))


def _call(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """A function of LLVM's, or of prelude.py."""
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return intrinsic(definition)


@_intrinsic
def load(_: Any, array: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_checked_address(context, builder, signature, arguments), align=1)

    return Vector(array.dtype)(array, types.intp, types.intp), generate


@_intrinsic
def store(_: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = _resized(builder, arguments[3], array.dtype.bitwidth)
        builder.store(value, _checked_address(context, builder, signature, arguments), align=1)

    return types.void(array, types.intp, types.intp, vector), generate


@_intrinsic
def prefetch(_: Any, array: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # for reading, keep close, data
        pointer = builder.bitcast(address, cgutils.voidptr_t)
        _call(builder, "llvm.prefetch", ir.VoidType(), pointer, *flags)

    return types.void(array, types.intp, types.intp), generate


@_intrinsic
def splat(_: Any, array: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty = ir.Constant(_llvm_vector(array.dtype.bitwidth), None)
        first = builder.insert_element(empty, arguments[1], cgutils.int32_t(0))
        return builder.shuffle_vector(first, empty, ir.Constant(_llvm_vector(32), None))

    return Vector(array.dtype)(array, array.dtype), generate


@_intrinsic
def lane_bits(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = builder.icmp_unsigned("!=", arguments[0], ir.Constant(arguments[0].type, None))
        return _call(builder, "pack_lanes", ir.IntType(LANES), lanes)

    return types.int64(vector), generate


@_intrinsic
def only_lanes(_: Any, bits: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = _call(builder, "unpack_lanes", _llvm_vector(1), arguments[0])
        return builder.select(lanes, arguments[1], ir.Constant(arguments[1].type, None))

    return vector(types.int64, vector), generate


@_intrinsic
def count_bits(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


@_intrinsic
def lowest_bit(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@_intrinsic
def pause(_: Any, work: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _call(builder, "pause", ir.VoidType(), arguments[0])

    return types.void(types.int64), generate


def _lanewise(emit: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    """An intrinsic on two vectors of one type."""

    def definition(_: Any, left: Any, right: Any) -> Any:
        if isinstance(left, Vector) and left == right:
            return left(left, right), lambda _, builder, __, values: emit(builder, *values)
        return None

    return _intrinsic(definition)


def _comparison(sign: str) -> Callable[..., Any]:
    return _lanewise(lambda builder, a, b: builder.zext(builder.icmp_unsigned(sign, a, b), a.type))


def _choice(sign: str) -> Callable[..., Any]:
    return _lanewise(lambda builder, a, b: builder.select(builder.icmp_unsigned(sign, a, b), a, b))


def _define_operator(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    @type_callable(function)  # type: ignore[untyped-decorator]
    def result_type(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, Vector) and left == right else None

    lower_builtin(function, Vector, Vector)(lambda _, builder, __, values: emit(builder, *values))


equal, less = _comparison("=="), _comparison("<")
minimum, maximum = _choice("<"), _choice(">")
for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    for _operator in (_name, "i" + _name.rstrip("_")):
        _define_operator(getattr(operator, _operator), getattr(ir.IRBuilder, _name))
