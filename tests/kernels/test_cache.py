"""The cache of compiled kernels never serves stale machine code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import guesstree

pytestmark = pytest.mark.slow

CALLEE = """
from guesstree.kernels.compiler.jit import helper

@helper
def number():
    return {}
"""
CALLER = """
from guesstree.kernels.compiler.jit import kernel
from guesstree.kernels.nested.deeper import callee

@kernel
def call():
    return callee.number()
"""
RUN = """
import logging
logging.basicConfig()
from guesstree.kernels.caller import call
print(call())
"""


def test_an_edited_callee_is_compiled_again(tmp_path):
    package = shutil.copytree(Path(guesstree.__file__).parent, tmp_path / "guesstree")
    nested = package / "kernels" / "nested" / "deeper"
    nested.mkdir(parents=True)
    (package / "kernels" / "caller.py").write_text(CALLER)
    env = {**os.environ, "PYTHONPATH": str(tmp_path), "GUESSTREE_CACHE": str(tmp_path / "cache")}

    def call_with(number):
        """What the kernel gives, and whether it was compiled."""
        (nested / "callee.py").write_text(CALLEE.format(number))
        command = [sys.executable, "-B", "-c", RUN]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return int(done.stdout), "Compiling" in done.stderr

    assert [call_with(number) for number in (1, 1, 2)] == [(1, True), (1, False), (2, True)]


def test_a_warm_cache_is_used_though_it_cannot_be_written(tmp_path):
    """Writing is refused by a patch, as no permission stops root."""
    refuse = "import os; os.replace = os.mkdir = lambda *_, **__: os.open('/', os.O_WRONLY)\n"
    rank = "from guesstree.cli.app import main; main(['rank', '--game', 'nerdle-micro'])"

    def notes(folder, code):
        env = {**os.environ, "GUESSTREE_CACHE": str(tmp_path / folder)}
        command = [sys.executable, "-B", "-c", code]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return "Compiling" in done.stderr, "cannot write" in done.stderr

    assert notes("warm", rank) == (True, False)
    assert notes("warm", refuse + rank) == (False, False)
    assert notes("cold", refuse + rank) == (True, True)
