"""What every site holds: Pyodide, the libraries, and our package with its kernels for wasm32.

Python's modules are compiled here, by Pyodide, as that is most of what a start would take.
Each step keeps its result in build/, under a name that changes with its sources.
"""

import gzip
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import guesstree

PYODIDE = "314.0.8"
PYTHON = "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--ignore-requires-python"
LIBRARIES = "numpy==2.6.0", "pydantic==2.14.4", "chardet==7.8.0", "platformdirs", "lazy-loader"
UNUSED = "tests", "f2py", "testing", "_pyinstaller", "include", "v1", "bin", "*.pyi", "*.a", "*.pxd"
NATIVE_ONLY = "__pycache__", "built", "cli", "routes", "icons"

HERE, PACKAGE = Path(__file__).parent, Path(guesstree.__file__).parent
WORK = HERE.parents[1] / "build/site"
COMPILE = """
import compileall, py_compile
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
assert compileall.compile_dir(".", quiet=1, legacy={}, invalidation_mode=unchecked)
"""


def bundles() -> dict[str, bytes]:
    """Gzipped: Pyodide's WebAssembly, and zip files."""
    ours = sorted(
        x for x in PACKAGE.rglob("*.*") if not {*x.relative_to(PACKAGE).parts} & {*NATIVE_ONLY}
    )
    wasm = pyodide() / "pyodide.asm.wasm"
    return {
        "wasm": _kept("wasm", lambda path: path.write_bytes(_gzipped(wasm.read_bytes()))),
        "stdlib": _kept("stdlib", _bundle_of(_stdlib)),
        "libraries": _kept("libraries", _bundle_of(_libraries)),
        "package": _kept("package", _bundle_of(_package), *ours),
    }


def pyodide() -> Path:
    def install(folder: Path) -> None:
        options = "--no-save", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"
        _run(shutil.which("npm"), "install", "--prefix", folder, *options, f"pyodide@{PYODIDE}")

    return _made("pyodide", install) / "node_modules/pyodide"


def lock() -> dict[str, object]:
    """Pyodide's list of the packages that it could fetch, with none left."""
    return json.loads((pyodide() / "pyodide-lock.json").read_bytes()) | {"packages": {}}


def licences() -> list[Path]:
    return sorted(x for x in _wheels().glob("*.dist-info/licenses/**/*") if x.is_file())


def zipped(files: dict[str, bytes]) -> bytes:
    """Gzipped as a whole, which is smaller, and which a browser undoes far faster than Python."""
    with zipfile.ZipFile(whole := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)  # with no date, so the hash lasts
    return _gzipped(whole.getvalue())


def digest(*contents: bytes) -> str:
    return sha256(b"\0".join(contents)).hexdigest()[:12]


def _wheels() -> Path:
    def install(folder: Path) -> None:
        options = "--quiet", "--no-compile", "--only-binary=:all:", "--root-user-action=ignore"
        _run(
            sys.executable,
            "-m",
            "pip",
            "install",
            "--target",
            folder,
            *PYTHON,
            *options,
            *LIBRARIES,
        )

    return _made("wheels", install)


def _stdlib(folder: Path) -> None:
    shutil.unpack_archive(pyodide() / "python_stdlib.zip", folder)
    _compile(folder, keep_source=False)


def _libraries(folder: Path) -> None:
    shutil.copytree(_wheels(), folder, ignore=shutil.ignore_patterns(*UNUSED, "*.dist-info"))
    _compile(folder, keep_source=False)


def _package(folder: Path) -> None:
    """It keeps its source, by which it knows its kernels."""
    package = shutil.copytree(
        PACKAGE, folder / "guesstree", ignore=shutil.ignore_patterns(*NATIVE_ONLY)
    )
    (built := package / "kernels/built").mkdir()
    _run(sys.executable, "-m", "guesstree.kernels.compiler", "emscripten-wasm32", built)
    _compile(folder, keep_source=True)


def _compile(folder: Path, keep_source: bool) -> None:
    _run("node", HERE / "in_pyodide.js", pyodide(), folder, COMPILE.format(not keep_source))
    for source in () if keep_source else [*folder.rglob("*.py")]:
        source.unlink()


def _bundle_of(fill: Callable[[Path], None]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        fill(folder := path.with_name("files"))
        files = [x for x in folder.rglob("*") if x.is_file()]
        path.write_bytes(zipped({x.relative_to(folder).as_posix(): x.read_bytes() for x in files}))

    return write


def _kept(name: str, write: Callable[[Path], object], *sources: Path) -> bytes:
    return _made(name, write, *sources).read_bytes()


def _made(name: str, make: Callable[[Path], object], *sources: Path) -> Path:
    """A step that is cut short leaves nothing."""
    path = WORK / f"{name}-{digest(*map(Path.read_bytes, (Path(__file__), *sources)))}"
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=WORK) as folder:
            make(draft := Path(folder) / name)
            for older in WORK.glob(f"{name}-*"):
                older.replace(Path(folder) / older.name)
            draft.replace(path)
    return path


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True)
