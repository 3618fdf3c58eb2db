"""The cache of compiled kernels never serves stale machine code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import guesstree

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
