"""Copied into the checked build: a switch that breaks one rule, and a counter for each rule.

They live outside the workspace, under a symbol of their own, so that kernels can still be cached.
"""

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic

from guesstree.kernels.compiler.jit import helper

SYMBOL = "guesstree_probes"
PROBES = np.zeros(256, np.int64)  # [0] is the number of the broken rule; rules count from 1
binding.add_symbol(SYMBOL, PROBES.ctypes.data)


@intrinsic
def _probes(_):
    def generate(context, builder, signature, arguments):
        known = builder.module.globals.get(SYMBOL)
        return known or ir.GlobalVariable(builder.module, ir.IntType(64), SYMBOL)

    return types.CPointer(types.int64)(), generate


@helper
def is_broken(rule):
    return _probes()[0] == rule


@helper
def counted(rule, value):
    _probes()[rule] += value != 0
    return value
