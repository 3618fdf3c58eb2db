"""Install guesstree from a built wheel and from a local git URL, and run it outside the checkout.

The git URL gives the last commit; the wheel gives the files as they are. CI runs this script
with the newest Python that Numba supports.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def check(holds: bool, failure: str) -> None:
    if not holds:
        sys.exit(f"install check failed: {failure}")


def run(folder: Path, program: str, *arguments: str | Path) -> str:
    """Run a program of the folder's virtual environment, out of sight of the checkout."""
    env = {**os.environ, "PYTHONPATH": "", "GUESSTREE_CACHE": str(folder / "cache")}
    env["PYTHONWARNINGS"] = "" if "pip" in arguments else "error::DeprecationWarning"
    command = [folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / program, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, text=True, capture_output=True)
    check(done.returncode == 0, f"{program} {arguments}\n{done.stdout}{done.stderr}")
    return done.stdout


def pip(folder: Path, *arguments: str | Path) -> None:
    run(folder, "python", "-m", "pip", "--disable-pip-version-check", *arguments)


def check_contents(wheel: Path) -> None:
    """Word lists and the web page must ship along with the code."""
    tracked = subprocess.check_output(["git", "ls-files"], cwd=CHECKOUT / "src", text=True)
    with zipfile.ZipFile(wheel) as archive:
        missing = set(tracked.splitlines()) - set(archive.namelist())
    check(not missing, f"the wheel lacks {sorted(missing)}")


def check_runs(folder: Path) -> None:
    position = ("--game", "wordle-2021", "--after", "salet:BBBBB")
    files = ("-o", "s.json", "--journal", "s.db")
    solved = json.loads(run(folder, "guesstree", "solve", *position, *files, "--json"))
    check((solved["status"], solved["total"]) == ("optimal", 609), f"solve gave {solved}")
    run(folder, "python", "-m", "guesstree", "verify", "s.json")
    run(folder, "guesstree", "convert", "s.json", "s.html")
    (folder / "list.txt").write_text("señor\ncigar\nrebut\n", "cp1252")
    hint = json.loads(run(folder, "guesstree", "hint", "--answers", "list.txt", "--json"))
    check("señor" in [each["word"] for each in hint["candidates"]], f"hint gave {hint}")
    version = run(folder, "guesstree", "--version")
    check(any(map(str.isdigit, version)), f"--version gave {version!r}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        pip(folder, "wheel", "--no-deps", CHECKOUT)
        [wheel] = folder.glob("guesstree-*.whl")
        check_contents(wheel)
        for source in (wheel, f"git+{CHECKOUT.as_uri()}"):
            pip(folder, "install", "--no-compile", source)
            check_runs(folder)
            pip(folder, "uninstall", "--yes", "guesstree")
            print(f"installs and runs on Python {sys.version.split()[0]}: {source}")


if __name__ == "__main__":
    main()
