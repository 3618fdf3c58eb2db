"""The JIT settings, and the cache of compiled kernels.

Numba's own cache misses changes in callees from other files, and two processes that write its
index at once can cross their signatures. This one keeps a file for each kernel and signature,
named by a hash of every kernel's source, the compiler and the processor.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from guesstree.kernels.compiler.pipeline import HelperCompiler, KernelCompiler
from guesstree.runtime.files import cache_folder, keep_in_cache, source_digest
from guesstree.runtime.progress import WHILE_BUSY

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS = Path(__file__).parents[1]

# Without the runtime (`_nrt`) a kernel cannot allocate, and counts no references.
SETTINGS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INNER_SETTINGS = {**SETTINGS, "no_cpython_wrapper": True, "pipeline_class": HelperCompiler}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep it on disk."""
    dispatcher = numba.njit(pipeline_class=_AnnouncedCompiler, **SETTINGS)(function)
    dispatcher._cache = _KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as part of them."""
    return cast(Function, numba.extending.register_jitable(**INNER_SETTINGS)(function))


def recursive(function: Function) -> Function:
    """A helper that calls itself. Pass it no literal, so that it only has one signature."""
    return cast(Function, numba.njit(**INNER_SETTINGS)(function))


def inlined(function: Function) -> Function:
    """A helper that calls its caller. Numba has no such recursion, so it is pasted in instead."""
    return cast(Function, numba.njit(inline="always", **INNER_SETTINGS)(function))


def variable(number: int) -> int:
    """A constant that Numba does not take for a literal."""
    return cast(int, np.int64(number))


class _AnnouncedCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        _announce_compiling()
        with WHILE_BUSY.get()("Compiling"):
            return super().compile_extra(function)


class _KernelCache(NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = f"{function.__module__}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            content = self._path(signature, context).read_bytes()
        except OSError:
            content = b""
        if hashlib.sha256(content[32:]).digest() != content[:32]:  # absent or damaged
            return None
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(content[32:]))

    def save_overload(self, signature: Any, result: Any) -> None:
        content = dumps(result._reduce())
        path = self._path(signature, result.target_context)
        keep_in_cache(path, hashlib.sha256(content).digest() + content)

    def _path(self, signature: Any, context: Any) -> Path:
        compiler = (sys.version, numba.__version__, numba.config.BOUNDSCHECK)
        key = (source_digest(KERNELS), compiler, context.codegen().magic_tuple(), str(signature))
        digest = hashlib.sha256(repr(key).encode()).hexdigest()
        return cache_folder() / "kernels" / f"{self.name}.{digest[:32]}"


@cache
def _announce_compiling() -> None:
    logging.getLogger(__name__).warning(
        "Compiling a search for this processor, and keeping it for next time. "
        "Other commands and games may need a search of their own."
    )
