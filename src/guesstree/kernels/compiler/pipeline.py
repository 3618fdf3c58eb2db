"""Numba's compiler, arranged so that a kernel and all its helpers are optimised once, together.

By itself Numba optimises each function twice and makes machine code of it, and does all that
again inside every caller, which takes several times as long.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import register_pass
from numba.core.typed_passes import NopythonTypeInference, type_inference_stage


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def add_linking_library(self, library: Any) -> None:
        callees = library._linking_libraries if isinstance(library, _HelperLibrary) else []
        for needed in (library, *callees):
            super().add_linking_library(needed)


class _HelperLibrary(_Library):
    """Keeps the helper's code for kernels to link, and makes no machine code of its own."""

    def finalize(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.available_externally
        for function in self._shared_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.weak_odr
        self._codegen._add_module(self._final_module)  # for the variable that Numba expects
        self._finalize_specific()
        self._finalized = True


class _KernelLibrary(_Library):
    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == Linkage.weak_odr:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


@register_pass(mutates_CFG=True, analysis_only=False)
class _HelperTypeInference(NopythonTypeInference):  # type: ignore[misc]
    """Lets a helper return a slice of an array: the kernel's arguments outlive it."""

    _name = "guesstree_type_inference"

    def run_pass(self, state: Any) -> bool:
        state.typemap, state.return_type, state.calltypes, state.typing_errors = (
            type_inference_stage(
                state.typingctx, state.targetctx, state.func_ir, state.args, state.return_type
            )
        )
        return True


class HelperCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), "helper")
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_HelperTypeInference if step is NopythonTypeInference else step, description)
            for step, description in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), "kernel")
        self.state.library.enable_object_caching()
        return [DefaultPassBuilder.define_nopython_pipeline(self.state)]
