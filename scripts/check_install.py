"""Install guesstree as users do, and run it outside the checkout.

python scripts/check_install.py lowest   the wheel in dist/, with the lowest dependencies
python scripts/check_install.py newest   the same, with the newest
python scripts/check_install.py git      the last commit, built from a git URL
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path
from runpy import run_path
from subprocess import PIPE, Popen
from urllib.request import ProxyHandler, Request, build_opener

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
WITHOUT = {"avx2": "AVX512_SKX", "baseline": "AVX512_SKX AVX2"}  # as the lowest NumPy names them
SEARCHES = """
from guesstree.cli.app import main
from guesstree.kernels.boundary.library import VARIANT
print(VARIANT)
for search in (
    "wordle-2021 --mode hard --after fuzzy:BBBBB --after vivid:BBBBB --max-guesses 7",
    "wordle-2021 --after salet:BBBBB --objective losses --max-guesses 4",
    "nerdle-mini --mode hard",  # in normal mode its colours are renumbered to 8 bits
    "nerdle-mini --mode hard --objective expected",
    "nerdle-mini --method greedy",
):
    assert main(f"solve --game {search} --threads 1 --json".split()) == 0, search
"""
FEATURE_NAMES = """
from guesstree.kernels.boundary.library import VARIANTS, __cpu_features__ as known
assert set().union(*VARIANTS.values()) <= set(known), "NumPy has renamed a feature"
"""


def check(holds: bool, failure: str) -> None:
    if not holds:
        sys.exit(f"install check failed: {failure}")


def start(folder: Path, program: str, *arguments: str | Path, **settings: str) -> Popen[str]:
    """A program of the folder's virtual environment, out of sight of the checkout and the user."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    env |= {f"GUESSTREE_{kind}": str(folder / kind) for kind in ("CACHE", "DATA", "CONFIG")}
    env["PYTHONWARNINGS"] = "" if "pip" in arguments else "error::DeprecationWarning"
    command = [folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / program, *arguments]
    return Popen(command, cwd=folder, env=env | settings, text=True, stdout=PIPE, stderr=PIPE)


def run(folder: Path, program: str, *arguments: str | Path, **settings: str) -> str:
    process = start(folder, program, *arguments, **settings)
    out, err = process.communicate()
    check(process.returncode == 0, f"{program} {arguments}\n{out}{err}")
    return out


def pip(folder: Path, *arguments: str | Path) -> None:
    run(folder, "python", "-m", "pip", "--disable-pip-version-check", *arguments)


def solve(folder: Path, arguments: str) -> dict[str, object]:
    return json.loads(run(folder, "guesstree", "solve", *arguments.split(), "--json"))


def check_contents(wheel: Path) -> None:
    """Word lists and the web page must ship along with the code."""
    tracked = subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT / "src", text=True)
    with zipfile.ZipFile(wheel) as archive:
        missing = set(tracked.splitlines()) - set(archive.namelist())
        built = [name for name in archive.namelist() if "/built/" in name]
    check(not missing, f"the wheel lacks {sorted(missing)}")
    check(len(built) == 1, f"the wheel should hold one library, not {built}")


def check_runs(folder: Path) -> None:
    solved = solve(folder, "--game wordle-2021 --start salet")
    check((solved["status"], solved["total"]) == ("optimal", 7920), f"solve gave {solved}")
    solve(folder, "--game nerdle-micro -o s.json --journal s.db --certificate s.proof")
    run(folder, "python", "-m", "guesstree", "verify", "s.json")
    run(folder, "guesstree", "verify", "s.proof")
    run(folder, "guesstree", "convert", "s.json", "s.html")
    (folder / "list.txt").write_text("señor\ncigar\nrebut\n", "cp1252")
    hint = json.loads(run(folder, "guesstree", "hint", "--answers", "list.txt", "--json"))
    check("señor" in [each["word"] for each in hint["candidates"]], f"hint gave {hint}")
    version = run(folder, "guesstree", "--version")
    check(any(map(str.isdigit, version)), f"--version gave {version!r}")


def check_server(folder: Path) -> None:
    with start(folder, "guesstree", "serve", "--game", "nerdle-micro", "--port", "0") as server:
        try:
            if not (address := server.stdout.readline().strip()):
                check(False, f"the server did not start\n{server.stderr.read()}")
            ask = Request(f"{address}api/hint", b"{}", {"Content-Type": "application/json"})
            with build_opener(ProxyHandler({})).open(ask, timeout=60) as reply:
                check(bool(json.load(reply)["suggestions"]), "the server gave no hint")
        finally:
            server.kill()


def check_variants(folder: Path) -> None:
    """Each variant of the library searches the same nodes, and gives the same figures."""

    def searches(without: str) -> tuple[str, list[object]]:
        printed = run(folder, "python", "-c", SEARCHES, NPY_DISABLE_CPU_FEATURES=without)
        chosen, *results = printed.splitlines()
        return chosen, [json.loads(result) | {"seconds": None} for result in results]

    best, expected = searches("")
    for variant, without in WITHOUT.items():
        chosen, results = searches(without)
        check(chosen == variant or best == "baseline", f"without {without} it chose {chosen}")
        check(results == expected, f"{chosen} gives other results than {best}")


def own_wheel() -> Path:
    """The one that scripts/hatch_build.py wrote for this platform."""
    known = run_path(str(CHECKOUT / "src/guesstree/kernels/compiler/platforms.py"))
    tag = known["PLATFORMS"][known["this_platform"]()].wheel_tag
    return CHECKOUT / f"dist/guesstree-{PROJECT['version']}-py3-none-{tag}.whl"


def with_lowest(folder: Path) -> None:
    check_contents(wheel := own_wheel())
    needed = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["web"]]
    check(all(">=" in each for each in needed), f"one of {needed} has no lowest version")
    lowest = [each.replace(">=", "==") for each in needed]
    pip(folder, "install", "--no-compile", "--only-binary", ":all:", wheel, *lowest)
    pip(folder, "check")
    check_runs(folder)
    check_server(folder)
    if platform.machine().lower() in ("x86_64", "amd64"):
        check_variants(folder)


def with_newest(folder: Path, source: str | Path) -> None:
    pip(folder, "install", "--no-compile", source)
    check_runs(folder)
    run(folder, "python", "-c", FEATURE_NAMES)


def main(kind: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        venv.create(Path(name) / "venv", with_pip=True)
        if kind == "lowest":
            with_lowest(Path(name))
        else:
            with_newest(
                Path(name), {"newest": own_wheel(), "git": f"git+{CHECKOUT.as_uri()}"}[kind]
            )
    print(f"{kind}: installs and runs on Python {platform.python_version()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
