"""What is compiled as one: the kernels of a module with their helpers, for one type of codes."""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from guesstree.kernels.boundary.arrays import CODE_TYPES
from guesstree.kernels.boundary.kernel import Kernel
from guesstree.kernels.boundary.library import KERNELS, digest

PACKAGE = "guesstree.kernels"


class Unit(NamedTuple):
    module: str
    code_bits: int  # 0 for kernels that take no codes

    @property
    def kernels(self) -> list[Kernel]:
        return [
            kernel
            for kernel in vars(import_module(self.module)).values()
            if isinstance(kernel, Kernel) and kernel.__module__ == self.module
            if any(field.has_codes for field in kernel.fields) == bool(self.code_bits)
        ]

    @property
    def sources(self) -> list[Path]:
        """All that its machine code depends on."""
        paths = {*map(_path, _imported_by(self.module)), *(KERNELS / "compiler").glob("*.py")}
        return sorted(paths, key=Path.as_posix)

    @property
    def name(self) -> str:
        return f"{self.module.removeprefix(f'{PACKAGE}.')}-{self.code_bits}-{digest(self.sources)}"


def all_units() -> list[Unit]:
    """The largest first, so that processes end together."""
    units = [Unit(module, bits) for module in kernel_modules() for bits in (0, *CODE_TYPES)]
    return sorted((unit for unit in units if unit.kernels), key=lambda unit: -len(unit.sources))


@cache
def kernel_modules() -> list[str]:
    paths = (path.relative_to(KERNELS).with_suffix("") for path in KERNELS.rglob("[!_]*.py"))
    return sorted(
        ".".join([PACKAGE, *path.parts]) for path in paths if "compiler" not in path.parts
    )


@cache
def _imported_by(module: str) -> frozenset[str]:
    """The module itself, and those of the kernels that it imports, however indirectly."""
    names = set()
    for node in ast.walk(ast.parse(_path(module).read_bytes())):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
        elif isinstance(node, ast.Import):
            names |= {each.name for each in node.names}
    return frozenset([module]).union(
        *map(_imported_by, filter(names.__contains__, kernel_modules()))
    )


def _path(module: str) -> Path:
    return KERNELS.joinpath(*module.split(".")[2:]).with_suffix(".py")
