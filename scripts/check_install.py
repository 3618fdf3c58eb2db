"""Install guesstree as users do, and run it outside the checkout.

python scripts/check_install.py wheel    the files as they are, with the lowest dependencies
python scripts/check_install.py git      the last commit, with the newest dependencies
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

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
VARIANT = "from guesstree.kernels.boundary.library import VARIANT; print(VARIANT)"
WITHOUT = {"avx2": "AVX512_SKX", "baseline": "AVX512_SKX AVX2"}  # as the lowest NumPy names them
SEARCHES = (
    "--game wordle-2021 --mode hard --after fuzzy:BBBBB --after vivid:BBBBB --max-guesses 7",
    "--game wordle-2021 --after salet:BBBBB --objective losses --max-guesses 4",
    "--game nerdle-mini",
    "--game nerdle-mini --objective expected --method greedy",
)
SERVE = """
import guesstree.web.server, fastapi.testclient, guesstree.web.app as web
client = fastapi.testclient.TestClient(web.create_app("127.0.0.1"), "http://127.0.0.1")
print(client.post("/api/hint", json={"rows": ["crane:BBYBB"]}).raise_for_status().text)
"""


def check(holds: bool, failure: str) -> None:
    if not holds:
        sys.exit(f"install check failed: {failure}")


def run(folder: Path, program: str, *arguments: str | Path, **settings: str) -> str:
    """Run a program of the folder's virtual environment, out of sight of the checkout."""
    env = os.environ | {"PYTHONPATH": "", "GUESSTREE_CACHE": str(folder / "cache")} | settings
    env["PYTHONWARNINGS"] = "" if "pip" in arguments else "error::DeprecationWarning"
    command = [folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / program, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, text=True, capture_output=True)
    check(done.returncode == 0, f"{program} {arguments}\n{done.stdout}{done.stderr}")
    return done.stdout


def pip(folder: Path, *arguments: str | Path) -> None:
    run(folder, "python", "-m", "pip", "--disable-pip-version-check", *arguments)


def solve(folder: Path, arguments: str, **settings: str) -> dict[str, object]:
    return json.loads(run(folder, "guesstree", "solve", *arguments.split(), "--json", **settings))


def check_contents(wheel: Path) -> None:
    """Word lists and the web page must ship along with the code."""
    tracked = subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT / "src", text=True)
    with zipfile.ZipFile(wheel) as archive:
        missing = set(tracked.splitlines()) - set(archive.namelist())
        built = [name for name in archive.namelist() if "/built/" in name]
    check(not missing, f"the wheel lacks {sorted(missing)}")
    check(len(built) == 1, f"the wheel should hold one library, not {built}")


def check_runs(folder: Path) -> None:
    solved = solve(folder, "--game wordle-2021")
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


def check_variants(folder: Path) -> None:
    """Each variant of the library searches the same nodes, and finds the same trees."""

    def searches(**settings: str) -> list[object]:
        found = (solve(folder, f"{each} --threads 1", **settings) for each in SEARCHES)
        return [result | {"seconds": None} for result in found]

    best = searches()
    for variant, without in WITHOUT.items():
        chosen = run(folder, "python", "-c", VARIANT, NPY_DISABLE_CPU_FEATURES=without).strip()
        check(chosen in (variant, "baseline"), f"without {without} it chose {chosen}")
        check(searches(NPY_DISABLE_CPU_FEATURES=without) == best, f"{variant} gives other results")


def from_wheel(folder: Path) -> None:
    """This Python must have the tools of the build."""
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    [wheel] = folder.glob("guesstree-*.whl")
    check_contents(wheel)
    needed = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["web"]]
    check(all(">=" in each for each in needed), f"one of {needed} has no lowest version")
    pip(folder, "install", "--no-compile", wheel, *(each.replace(">=", "==") for each in needed))
    pip(folder, "check")
    check_runs(folder)
    check('"suggestions"' in run(folder, "python", "-c", SERVE), "the server gave no hint")
    if platform.machine().lower() in ("x86_64", "amd64"):
        check_variants(folder)


def from_git(folder: Path) -> None:
    pip(folder, "install", "--no-compile", f"git+{CHECKOUT.as_uri()}")
    check_runs(folder)


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        venv.create(Path(name) / "venv", with_pip=True)
        {"wheel": from_wheel, "git": from_git}[source](Path(name))
    print(f"installs from {source} and runs, on Python {platform.python_version()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
