"""Numba's type inference, made to remember what it has already worked out."""

from typing import Any

from numba.core import types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import NumbaWarning, WarningsFixer  # type: ignore[attr-defined]
from numba.core.typeinfer import TypeInferer

_SIGNATURES: dict[tuple[Any, ...], Any] = {}  # by the types of a function and its arguments


class _Inferer(TypeInferer):  # type: ignore[misc]
    """Numba goes over a function until no type changes, and resolves every call anew each time."""

    _returns = None

    def resolve_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or isinstance(function, types.RecursiveCall):
            return super().resolve_call(function, arguments, keywords)
        key = (function, *arguments)
        if key not in _SIGNATURES:
            _SIGNATURES[key] = super().resolve_call(function, arguments, keywords)
        return _SIGNATURES[key]

    def return_types_from_partial(self) -> Any:
        self._returns = self._returns or super().return_types_from_partial()
        return self._returns

    def copy(self, skip_recursion: bool = False) -> Any:
        clone = super().copy(skip_recursion)
        clone.__class__ = _Inferer
        return clone


@register_pass(mutates_CFG=False, analysis_only=False)
class InferTypes(FunctionPass):  # type: ignore[misc]
    """Unlike Numba's pass, it lets a helper return a slice: the kernel's arrays outlive it."""

    _name = "guesstree_infer_types"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        code, context = state.func_ir, state.typingctx
        inferer = _Inferer(context, code, WarningsFixer(NumbaWarning))
        with context.callstack.register(state.targetctx.target, inferer, code.func_id, state.args):
            for place, (name, kind) in enumerate(zip(code.arg_names, state.args, strict=True)):
                inferer.seed_argument(name, place, kind)
            inferer.build_constraint()
            inferer.propagate()
            state.typemap, state.return_type, state.calltypes = inferer.unify()
        return True
