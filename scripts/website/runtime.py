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
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import guesstree
from guesstree.runtime.errors import GuesstreeError, MissingExtraError

PYODIDE = "314.0.8"
LIBRARIES = "numpy==2.6.0", "pydantic==2.14.4", "chardet==7.8.0", "platformdirs", "lazy-loader"
NPM = "install --no-save --no-audit --no-fund --ignore-scripts --loglevel=error"
PIP = """install --python-version=3.14 --platform=pyemscripten_2026_0_wasm32 --only-binary=:all:
    --ignore-requires-python --no-compile --no-warn-conflicts --root-user-action=ignore"""
UNUSED = (
    "tests",
    "*_tests.*",
    "testing",
    "f2py",
    "fft",
    "v1",
    "include",
    "bin",
    "*.pyi",
    "*.a",
    "*-info",
)
NOT_PACKED = {"__pycache__", "built", "cli", "icons"}

HERE, PACKAGE = Path(__file__).parent, Path(guesstree.__file__).parent
CHECKOUT = HERE.parents[1]
WORK = CHECKOUT / "build/site"


def bundles() -> dict[str, bytes]:
    """Gzipped: Pyodide's WebAssembly, and zip files."""
    wasm = pyodide() / "pyodide.asm.wasm"
    steps = [
        ("wasm", lambda path: path.write_bytes(_gzipped(wasm.read_bytes()))),
        ("stdlib", _bundle_of(_stdlib)),
        ("libraries", _bundle_of(_libraries)),
        ("package", _bundle_of(_package), *_sources()),
    ]
    with ThreadPoolExecutor() as pool:
        return dict(pool.map(lambda step: (step[0], _made(*step).read_bytes()), steps))


def pyodide() -> Path:
    def install(folder: Path) -> None:
        _run("npm", *NPM.split(), "--prefix", folder, f"pyodide@{PYODIDE}")

    return _made("pyodide", install) / "node_modules/pyodide"


def lock() -> dict[str, object]:
    """Pyodide's list of the packages that it could fetch, with none left."""
    return json.loads((pyodide() / "pyodide-lock.json").read_bytes()) | {"packages": {}}


def licences() -> dict[str, str]:
    """Those of the libraries, by their paths."""
    paths = sorted(filter(Path.is_file, _wheels().glob("*.dist-info/licenses/**/*")))
    return {path.relative_to(_wheels()).as_posix(): path.read_text("utf-8") for path in paths}


def is_downloaded() -> bool:
    """Whether a build needs no network."""
    return _place("pyodide").exists() and _place("wheels").exists()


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
        _run(sys.executable, "-m", "pip", *PIP.split(), "--target", folder, *LIBRARIES)

    return _made("wheels", install)


def _stdlib(folder: Path) -> None:
    shutil.unpack_archive(pyodide() / "python_stdlib.zip", folder)
    _compile(folder)


def _libraries(folder: Path) -> None:
    shutil.copytree(_wheels(), folder, ignore=shutil.ignore_patterns(*UNUSED))
    _compile(folder)


def _sources() -> list[Path]:
    files = sorted(path for path in PACKAGE.rglob("*") if path.is_file())
    return [path for path in files if NOT_PACKED.isdisjoint(path.relative_to(PACKAGE).parts)]


def _package(folder: Path) -> None:
    for source in _sources():
        copy = folder / source.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
    (built := folder / "guesstree/kernels/built").mkdir()
    _run(sys.executable, "-m", "guesstree.kernels.compiler", "emscripten-wasm32", built)
    _compile(folder)


def _compile(folder: Path) -> None:
    _run("node", HERE / "in_pyodide.js", pyodide(), folder, HERE / "precompile.py")


def _bundle_of(fill: Callable[[Path], None]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        fill(folder := path.with_name("files"))
        files = [x for x in folder.rglob("*") if x.is_file()]
        path.write_bytes(zipped({x.relative_to(folder).as_posix(): x.read_bytes() for x in files}))

    return write


def _place(name: str, *sources: Path) -> Path:
    recipes = Path(__file__), HERE / "in_pyodide.js", HERE / "precompile.py"
    return WORK / f"{name}-{digest(*map(Path.read_bytes, (*recipes, *sources)))}"


def _made(name: str, make: Callable[[Path], object], *sources: Path) -> Path:
    """A step that is cut short leaves nothing."""
    if not (path := _place(name, *sources)).exists():
        WORK.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=WORK) as folder:
            make(draft := Path(folder) / name)
            for older in WORK.glob(f"{name}-*"):
                older.replace(Path(folder) / older.name)
            draft.replace(path)
    return path


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _run(program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        raise MissingExtraError(f"the site's build needs Node.js, but {program} is not on the PATH")
    if subprocess.run([found, *arguments], stdout=subprocess.DEVNULL).returncode:
        raise GuesstreeError(f"this step failed: {' '.join(map(str, (program, *arguments)))}")
