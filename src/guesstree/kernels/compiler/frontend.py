"""From the kernels of one module to LLVM bitcode that is not optimised, and suits any processor."""

from functools import cache
from importlib import import_module
from typing import Any

import numba
from llvmlite import binding as llvm

from guesstree.kernels import language, simd
from guesstree.kernels.compiler import intrinsics, slots
from guesstree.kernels.compiler.pipeline import Compiler
from guesstree.kernels.compiler.units import Unit, kernel_modules

CHECK_BOUNDS = False  # the tests turn it on, in a copy
SETTINGS = {
    "pipeline_class": Compiler,
    "boundscheck": CHECK_BOUNDS,
    "_nrt": False,  # without the runtime a kernel cannot allocate, and counts no references
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}


def bitcode(unit: Unit) -> bytes:
    """Its only public functions are the entry points."""
    _introduce_helpers()
    whole, libraries = llvm.parse_assembly(""), dict[Any, None]()
    for kernel in unit.kernels:
        _hide_folder(kernel.function)
        dispatcher = numba.njit(**SETTINGS)(kernel.function)
        dispatcher.compile(tuple(slots.type_of(field, unit.code_bits) for field in kernel.fields))
        (compiled,) = dispatcher.overloads.values()
        entry = slots.entry(dispatcher.targetctx, kernel, unit.code_bits, compiled)
        whole.link_in(llvm.parse_assembly(str(entry)))
        libraries |= dict.fromkeys([compiled.library, *compiled.library._linking_libraries])
    for library in libraries:
        whole.link_in(library._get_module_for_linking(), preserve=True)
    for function in whole.functions:
        if function.linkage in (llvm.Linkage.weak_odr, llvm.Linkage.linkonce_odr):
            function.linkage = llvm.Linkage.internal
    for variable in whole.global_variables:
        if variable.linkage == llvm.Linkage.common:
            variable.linkage = llvm.Linkage.internal
    return whole.as_bitcode()


def _hide_folder(function: Any) -> None:
    """Each `assert` holds its file's name, which should not show where the library was built."""
    name = f"{function.__module__.replace('.', '/')}.py"
    function.__code__ = function.__code__.replace(co_filename=name)


@cache
def _introduce_helpers() -> None:
    """Tell Numba of every helper, and put its own objects in place of those that need one."""
    modules = [import_module(name) for name in kernel_modules()]
    for function in (*language.HELPERS, *language.RECURSIVE, *language.INLINED):
        _hide_folder(function)
    for function in language.HELPERS:
        numba.extending.register_jitable(**SETTINGS)(function)
    meanings: dict[int, Any] = {
        id(function): getattr(intrinsics, name)
        for name, function in vars(simd).items()
        if getattr(function, "__module__", None) == simd.__name__
    }
    for inline, functions in (("never", language.RECURSIVE), ("always", language.INLINED)):
        meanings |= {id(each): numba.njit(inline=inline, **SETTINGS)(each) for each in functions}
    for names in map(vars, modules):
        names |= {name: meanings[id(old)] for name, old in names.items() if id(old) in meanings}
