"""Numba's compiler, cut down to make LLVM code and no more.

By itself Numba optimises each function twice and makes machine code of it, and does all that
again inside every caller. It also runs passes for features that kernels do not use. All that took
over three times as long.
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
    """Keeps one function's code, and the libraries of all that it calls, to be linked later."""

    codegen = SimpleNamespace(set_env=lambda *_: None)  # only a call from Python needs that

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def add_linking_library(self, library: Any) -> None:
        callees = library._linking_libraries if isinstance(library, _Library) else []
        for needed in (library, *callees):
            if needed not in self._linking_libraries:
                super().add_linking_library(needed)

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def finalize(self) -> None:
        self._shared_module, self._finalized = self._final_module, True
        for function in self._shared_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.weak_odr


class Compiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _Library(self.state.targetctx.codegen(), "function")
        pipeline = PassManager("guesstree")
        for step in PASSES:
            pipeline.add_pass(step)
        pipeline.finalize()
        return [pipeline]
