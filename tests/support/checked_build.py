"""A copy of guesstree whose kernels can be watched and broken.

In the copy, array bounds are checked, the thresholds are low enough for games that the naive
search can solve, and each rule's expression is replaced by

    broken if is_broken(number) else counted(number, sound)

So one build, which the copy makes by itself, serves to count how often each rule fires, and to
break each in turn.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import guesstree

from support.checked_rules import RULES, THRESHOLDS

SUPPORT = Path(__file__).parent
IMPORT = "from guesstree.kernels.probes import counted, is_broken\n"


def build(folder):
    ignored = shutil.ignore_patterns("__pycache__", "built")
    package = shutil.copytree(Path(guesstree.__file__).parent, folder / "guesstree", ignore=ignored)
    kernels = package / "kernels"
    shutil.copy(SUPPORT / "checked_probes.py", kernels / "probes.py")
    for (module, name), value in THRESHOLDS.items():
        replace_once(kernels / f"{module}.py", rf"(?m)^{name} = .*", f"{name} = {value}")
    for number, rule in enumerate(RULES, 1):
        before, sound, after = re.split("«|»", rule.sound)
        switch = f"(({rule.broken}) if is_broken({number}) else counted({number}, {sound}))"
        pattern = re.escape(before + sound + after)
        replace_once(kernels / f"{rule.module}.py", pattern, before + switch + after)
    for module in {rule.module for rule in RULES}:
        replace_once(kernels / f"{module}.py", r"\Z", IMPORT)


def replace_once(path, pattern, new):
    text, count = re.subn(pattern, lambda _: new, path.read_text("utf-8"))
    assert count == 1, f"{path.name} holds {pattern!r} {count} times; update checked_rules.py"
    path.write_text(text, "utf-8")


def run(folder, *arguments):
    """Run Python with the build in this folder, and return what it prints."""
    paths = os.pathsep.join([str(folder), str(SUPPORT.parent)])
    env = {**os.environ, "PYTHONPATH": paths}
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
