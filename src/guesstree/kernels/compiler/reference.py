"""A pointer to a named tuple, with the tuple's attributes.

Numba passes a tuple of arrays as hundreds of separate arguments, which is slow to compile and to
call. A reference is one. It is valid until the kernel that made it returns.
"""

import hashlib
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, models, register_model


class Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        # The name goes into every symbol and error message, so it must not spell out the tuple.
        super().__init__(name=f"Reference({hashlib.sha256(str(target).encode()).hexdigest()[:16]})")


@register_model(Reference)
class _ReferenceModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager[kind.target].get_value_type().as_pointer())


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        return kind.target[kind.target.fields.index(name)]


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _load_attribute(context: Any, builder: Any, kind: Reference, pointer: Any, name: str) -> Any:
    place = kind.target.fields.index(name)
    value = builder.load(cgutils.gep_inbounds(builder, pointer, 0, place))
    return impl_ret_borrowed(context, builder, kind.target[place], value)


@intrinsic  # type: ignore[untyped-decorator]
def reference(_: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Reference(target)(target), generate
