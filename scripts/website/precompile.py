"""Replace each module in this folder by its bytecode. It runs in Pyodide, as that must read it."""

import py_compile
from pathlib import Path

UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH
WHOLE = ("guesstree", "pyodide", "_pyodide")  # the others lose their docstrings and assertions

for source in sorted(Path().rglob("*.py")):
    keeps_source = source.parts[:2] == ("guesstree", "kernels")  # their library is named by it
    bytecode = None if keeps_source else source.with_suffix(".pyc")
    level = 0 if source.parts[0] in WHOLE else 2
    py_compile.compile(source, bytecode, doraise=True, optimize=level, invalidation_mode=UNCHECKED)
    if not keeps_source:
        source.unlink()
