"""The step of a wheel's build that compiles the kernels. As a script, it writes every wheel."""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CHECKOUT = Path(__file__).resolve().parent.parent
KNOWN = run_path(str(CHECKOUT / "src/guesstree/kernels/compiler/platforms.py"))
PLATFORMS = {name: each for name, each in KNOWN["PLATFORMS"].items() if each.wheel_tag}


class KernelsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        platform = os.environ.get("GUESSTREE_PLATFORM") or KNOWN["this_platform"]()
        if platform not in PLATFORMS:
            sys.exit(f"guesstree has no build for {platform}, only for {', '.join(PLATFORMS)}")
        self.folder = tempfile.TemporaryDirectory()
        if version == "editable":
            compile_kernels()
            compileall.compile_dir(CHECKOUT / "src", quiet=1)  # as pip does for a wheel
            build_data["dependencies"] += self.metadata.build.requires  # it builds again by itself
        else:
            compile_kernels(platform, self.folder.name)
            build_data["force_include"][self.folder.name] = "guesstree/kernels/built"
            build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[platform].wheel_tag}")

    def finalize(self, *_: Any) -> None:
        self.folder.cleanup()


def compile_kernels(*arguments: str) -> None:
    paths = filter(None, (str(CHECKOUT / "src"), os.environ.get("PYTHONPATH")))
    command = [sys.executable, "-m", "guesstree.kernels.compiler", *arguments]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)}, check=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or PLATFORMS:  # or `own`
        build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
        env = os.environ | {"GUESSTREE_PLATFORM": "" if name == "own" else name}
        subprocess.run(build, cwd=CHECKOUT, env=env, check=True)
