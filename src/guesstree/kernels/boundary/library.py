"""The shared library that the build made of the kernels.

It is named by a hash of their source, so it is never used with any other. An editable install
whose source has changed finds none, and builds it.
"""

import ctypes
import hashlib
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__

from guesstree.runtime.errors import MissingExtraError
from guesstree.runtime.threads import HAS_THREADS, run_timers

KERNELS = Path(__file__).parents[1]
BUILT = KERNELS / "built"
SUFFIXES = {"win32": ".dll", "darwin": ".dylib"}  # and .so on the others
VARIANTS = {  # the best first, with NumPy's names for what the processor must have
    "avx512": ("AVX512_SKX",),
    "avx2": ("AVX2", "FMA3"),
    "baseline": (),
}
_ONE_BUILD = threading.Lock()


def digest(paths: Iterable[Path]) -> str:
    """Of text files, whatever their line endings."""
    text = "\0".join(path.read_text("utf-8") for path in paths)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


SOURCE = digest(sorted(KERNELS.rglob("*.py"), key=Path.as_posix))  # as it is being imported
VARIANT = next(name for name, needs in VARIANTS.items() if all(map(__cpu_features__.get, needs)))


def library_name(variants: Iterable[str], system: str = sys.platform) -> str:
    return f"kernels-{SOURCE}-{'-'.join(variants)}{SUFFIXES.get(system, '.so')}"


@cache
def entry_point(symbol: str) -> Callable[[int], int | None]:
    """It takes the address of some slots, and returns that of a failure or None."""
    return ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)((f"{symbol}_{VARIANT}", _library()))


@cache
def _library() -> ctypes.CDLL:
    pattern = library_name([f"*{VARIANT}*"])
    with _ONE_BUILD:
        if not any(BUILT.glob(pattern)):
            _rebuild()
    if not (found := next(BUILT.glob(pattern), None)):
        raise MissingExtraError("the source of the kernels changed during this run: start it again")
    library = ctypes.CDLL(str(found))
    if not HAS_THREADS:
        ctypes.c_void_p.in_dll(library, "on_pause").value = _on_pause().value
    return library


@cache
def _on_pause() -> ctypes.c_void_p:
    """What `simd.pause` calls. The cache keeps it alive."""
    return ctypes.cast(ctypes.CFUNCTYPE(None)(run_timers), ctypes.c_void_p)


def _rebuild() -> None:
    """In a process of its own, as the compiler changes the kernels' modules."""
    import subprocess
    from importlib.util import find_spec

    if not (find_spec("numba") and find_spec("ziglang")):
        raise MissingExtraError(f"{BUILT} has no library for this source: install guesstree again")
    logging.getLogger(__name__).warning("Building the kernels whose source has changed.")
    paths = os.pathsep.join([str(KERNELS.parents[1]), *sys.path])
    command = [sys.executable, "-m", "guesstree.kernels.compiler"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, check=True)
