"""The systems and processors that the kernels are built for."""

import platform
import sys
from typing import NamedTuple

MACHINES = {"amd64": "x86_64", "aarch64": "arm64"}  # their other names
X86 = {"baseline": "x86-64", "avx2": "x86-64-v3", "avx512": "x86-64-v4"}
ARM, APPLE, WASM = {"baseline": "generic"}, {"baseline": "apple-m1"}, {"baseline": "generic"}


class Platform(NamedTuple):
    system: str  # as `sys.platform` has it
    triple: str
    processors: dict[str, str]  # as LLVM names them, by variant
    wheel_tag: str  # none for the browser, whose kernels go into a site
    features: str = ""


PLATFORMS = {
    "linux-x86_64": Platform("linux", "x86_64-unknown-linux-gnu", X86, "manylinux2014_x86_64"),
    "linux-arm64": Platform("linux", "aarch64-unknown-linux-gnu", ARM, "manylinux2014_aarch64"),
    "darwin-x86_64": Platform("darwin", "x86_64-apple-macosx11.0", X86, "macosx_11_0_x86_64"),
    "darwin-arm64": Platform("darwin", "aarch64-apple-macosx11.0", APPLE, "macosx_11_0_arm64"),
    "win32-x86_64": Platform("win32", "x86_64-pc-windows-gnu", X86, "win_amd64"),
    "emscripten-wasm32": Platform("emscripten", "wasm32-unknown-emscripten", WASM, "", "+simd128"),
}


def this_platform() -> str:
    machine = platform.machine().lower()
    return f"{sys.platform}-{MACHINES.get(machine, machine)}"
