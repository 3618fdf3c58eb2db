"""From bitcode to machine code for one processor, and from there to a library."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from llvmlite import binding as llvm

from guesstree.kernels.compiler import prelude
from guesstree.kernels.compiler.platforms import Platform

OPTIMISATION = 3
FROM_C = ("memset", "memcpy", "log2")


def machine_code(bitcode: bytes, platform: Platform, variant: str) -> bytes:
    """An object file, whose entry points end in the variant's name."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(platform.triple).create_target_machine(
        platform.processors[variant], platform.features, OPTIMISATION, "pic", "small"
    )
    module, is_wasm = llvm.parse_bitcode(bitcode), platform.system == "emscripten"
    module.triple, module.data_layout = platform.triple, str(machine.target_data)
    for function in module.functions:
        if not function.is_declaration and function.linkage == llvm.Linkage.external:
            function.name += f"_{variant}"
            function.storage_class = "dllexport" if platform.system == "win32" else "default"
    _paste(prelude.WASM if is_wasm else prelude.NATIVE, module)
    tuning = llvm.create_pipeline_tuning_options(OPTIMISATION)
    tuning.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    if is_wasm:
        prelude.check_wasm(str(module))
    return machine.emit_object(module)


def _paste(code: str, module: llvm.ModuleRef) -> None:
    pasted = llvm.parse_assembly(code)
    pasted.triple, pasted.data_layout = module.triple, module.data_layout
    names = [function.name for function in pasted.functions if not function.is_declaration]
    module.link_in(pasted)
    for name in names:
        module.get_function(name).linkage = llvm.Linkage.internal


def link(objects: Sequence[Path], platform: Platform, library: Path) -> None:
    """Zig has a linker for each system. It may leave other files beside the library.

    The kernels need only FROM_C of the C library, which Python has loaded. Zig's own way to link
    that takes up to a minute.
    """

    def zig(*arguments: str | Path) -> None:
        caches = {f"ZIG_{kind}_CACHE_DIR": str(library.parent) for kind in ("GLOBAL", "LOCAL")}
        command = [sys.executable, "-m", "ziglang", *arguments]
        subprocess.run(command, cwd=library.parent, env=os.environ | caches, check=True)

    if platform.system == "win32":
        (library.parent / "c.def").write_text("\n".join(["LIBRARY ucrtbase", "EXPORTS", *FROM_C]))
        zig("dlltool", "-m", "i386:x86-64", "-d", "c.def", "-l", "c.lib")
        zig("lld-link", "-dll", "-noentry", f"-out:{library.name}", "c.lib", *objects)
    elif platform.system == "darwin":
        target = platform.triple.replace("apple-macosx", "macos.")
        options = "-dynamic", "-fno-compiler-rt", "-fstrip", f"-femit-bin={library.name}"
        zig("build-lib", "-target", target, *options, *objects)
    elif platform.system == "emscripten":
        options = "--experimental-pic", "-Bsymbolic", "--allow-undefined", "--strip-all"
        zig("wasm-ld", "--shared", *options, "-o", library.name, *objects)
    else:
        zig("ld.lld", "-shared", "--strip-debug", "-o", library.name, *objects)
