"""Copied into the checked build: a switch that breaks one rule, and a counter for each rule.

They are one global array of the library, as not every rule has a workspace at hand.
"""

import ctypes
from functools import cache

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.language import helper

SIZE = 256


@intrinsic
def _probes(_):
    def generate(context, builder, signature, arguments):
        if not (array := builder.module.globals.get("probes")):
            array = ir.GlobalVariable(builder.module, ir.ArrayType(ir.IntType(64), SIZE), "probes")
            array.linkage, array.initializer = "weak", ir.Constant(array.value_type, None)
        return builder.bitcast(array, ir.IntType(64).as_pointer())

    return types.CPointer(types.int64)(), generate


@intrinsic
def _as_number(_, pointer):
    return types.int64(pointer), lambda _, builder, __, x: builder.ptrtoint(x[0], ir.IntType(64))


@kernel
def probes_address() -> int:
    return _as_number(_probes())


@cache
def probes():
    """[0] is the number of the broken rule; rules count from 1."""
    return np.ctypeslib.as_array((ctypes.c_int64 * SIZE).from_address(probes_address()))


@helper
def is_broken(rule):
    return _probes()[0] == rule


@helper
def counted(rule, value):
    _probes()[rule] += value != 0
    return value
