"""The steps from source to library.

Each result is kept under a name that holds the hash of its sources, so only what has changed is
built again.
"""

import os
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from guesstree.kernels.boundary.library import BUILT, SOURCE, library_name
from guesstree.kernels.compiler import backend
from guesstree.kernels.compiler.platforms import PLATFORMS
from guesstree.kernels.compiler.units import Unit, all_units

PARTS = BUILT / "parts"
MOST_PROCESSES = 6  # the large units, for each variant


def build(platform: str, variants: Sequence[str], folder: Path) -> None:
    """Write the library into the folder."""
    library = folder / library_name(variants, PLATFORMS[platform].system)
    PARTS.mkdir(parents=True, exist_ok=True)
    with FileLock(BUILT / "lock"):
        if library.exists():  # another process has just built it
            return
        units = all_units()
        _forget_all_but(units)
        objects = _objects(units, platform, variants)
        _make(library, lambda draft: backend.link(objects, PLATFORMS[platform], draft))


def _objects(units: Sequence[Unit], platform: str, variants: Sequence[str]) -> list[Path]:
    with ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES)) as pool:
        bitcodes = as_completed([pool.submit(_bitcode, unit) for unit in units])
        objects = [
            pool.submit(_object, bitcode.result(), platform, variant)
            for bitcode in bitcodes
            for variant in variants
        ]
        return sorted(each.result() for each in objects)


def _bitcode(unit: Unit) -> Path:
    def write(draft: Path) -> None:
        from guesstree.kernels.compiler.frontend import bitcode

        draft.write_bytes(bitcode(unit))

    return _make(PARTS / f"{unit.name}.bc", write)


def _object(bitcode: Path, platform: str, variant: str) -> Path:
    def write(draft: Path) -> None:
        draft.write_bytes(backend.machine_code(bitcode.read_bytes(), PLATFORMS[platform], variant))

    return _make(PARTS / f"{bitcode.stem}-{platform}-{variant}.o", write)


def _make(path: Path, write: Callable[[Path], None]) -> Path:
    """Unless it exists. A build that is cut short leaves no half of a file."""
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            write(draft := Path(folder) / path.name)
            draft.replace(path)
    return path


def _forget_all_but(units: Sequence[Unit]) -> None:
    names = (f"kernels-{SOURCE}", *(unit.name for unit in units))
    for path in (*BUILT.glob("kernels-*"), *PARTS.glob("*.*")):
        if not path.name.startswith(names):
            with suppress(PermissionError):  # Windows keeps a library while a process uses it
                path.unlink()
