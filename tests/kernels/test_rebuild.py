"""A library is never used with other source than it was built from."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import guesstree

pytestmark = pytest.mark.slow

CALLEE = """
from guesstree.kernels.language import helper

@helper
def callee():
    return {}
"""
CALLER = """
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.nested.callee import callee

@kernel
def call() -> int:
    return callee()
"""
CALL = "from guesstree.kernels.caller import call; print(call())"


@pytest.fixture
def kernels(tmp_path):
    """Those of a copy of the package, with one more."""
    ignored = shutil.ignore_patterns("__pycache__", "books")
    package = shutil.copytree(
        Path(guesstree.__file__).parent, tmp_path / "guesstree", ignore=ignored
    )
    (package / "kernels/nested").mkdir()
    (package / "kernels/nested/callee.py").write_text(CALLEE.format(1))
    (package / "kernels/caller.py").write_text(CALLER)
    return package / "kernels"


def run(kernels, script=CALL):
    env = os.environ | {"PYTHONPATH": str(kernels.parents[1]), "NUMBA_DISABLE_JIT": "1"}
    script = f"import logging; logging.basicConfig(); {script}"
    return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)


def parts(kernels):
    return {path.name for path in (kernels / "built/parts").iterdir()}


def test_an_edited_callee_is_built_again_and_nothing_else_is(kernels):
    assert run(kernels).stdout == "1\n"
    before = parts(kernels)
    (kernels / "nested/callee.py").write_text(CALLEE.format(22))
    first, second = run(kernels), run(kernels)
    assert (first.stdout, second.stdout, second.stderr) == ("22\n", "22\n", "")
    assert "Building the kernels" in first.stderr
    assert {name.partition("-")[0] for name in before ^ parts(kernels)} == {"caller"}
    assert len(before) == len(parts(kernels)) and len([*kernels.glob("built/kernels-*")]) == 1


def test_without_the_tools_a_stale_library_is_refused(kernels):
    refused = run(kernels, f"import sys; sys.modules['numba'] = None; {CALL}")
    assert "has no library for this source: install guesstree again" in refused.stderr
