"""Numba's compiler, arranged so that a kernel and all its helpers are optimised once, together.

By itself Numba optimises each function twice and makes machine code of it, and does all that
again inside every caller. It also runs passes for features that kernels do not use. From an empty
cache, the searches of tests/support/stock_compiler.py take 24 s, and with the stock compiler 85 s.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager

from guesstree.kernels.compiler.inference import InferTypes

PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.InlineInlinables,
    untyped_passes.DeadBranchPrune,
    untyped_passes.ReconstructSSA,
    InferTypes,
    typed_passes.PreLowerStripPhis,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def add_linking_library(self, library: Any) -> None:
        callees = library._linking_libraries if isinstance(library, _HelperLibrary) else []
        for needed in (library, *callees):
            super().add_linking_library(needed)


class _HelperLibrary(_Library):
    """Keeps the helper's code for kernels to link, and makes no machine code of its own."""

    codegen = SimpleNamespace(set_env=lambda *_: None)  # only a call from Python needs that

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def finalize(self) -> None:
        self._shared_module, self._finalized = self._final_module, True
        for function in self._shared_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.weak_odr


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.weak_odr:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class HelperCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), "helper")
        return [_pipeline()]


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()
        return [_pipeline()]


def _pipeline() -> Any:
    pipeline = PassManager("guesstree")
    for step in PASSES:
        pipeline.add_pass(step)
    pipeline.finalize()
    return pipeline
