"""Put the question of a `solve` row to Alex Selby's solver (github.com/alex1770/wordle)."""

import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

from bench.measure import Process, run_process

MODE_FLAGS = {"normal": [], "hard": ["-H"], "strict": ["-U"]}
LOST = 500_000_000  # scores from here up stand for infinity

# A process of its own, since a child's peak memory starts from that of its parent.
WRITE_LISTS = """
import sys
from pathlib import Path
from guesstree.games.presets import load
game = load(sys.argv[1] or None, answers=sys.argv[2] or None)
Path("selby-answers").write_text("".join(f"{word}\\n" for word in game.answers))
Path("selby-guesses").write_text("".join(f"{word}\\n" for word in game.guesses))
"""


def run_selby(program: Path, solve: str, folder: Path, patience: float) -> Process:
    """Run the exhaustive search that matches the arguments `solve`."""
    return run_process(command_for(program, solve, folder), folder, patience)


def command_for(program: Path, solve: str, folder: Path) -> list[str]:
    """Write the game's lists in the folder, and give the command that searches them."""
    asked = _parse(solve)
    subprocess.run(
        [sys.executable, "-c", WRITE_LISTS, asked.game, asked.answers], cwd=folder, check=True
    )
    command = [str(program.resolve()), "-a", "selby-guesses", "-h", "selby-answers"]
    command += ["-g", asked.max_guesses, *MODE_FLAGS[asked.mode]]
    if asked.objective == "win":
        command.append("-d")
    if position := ".".join(asked.after + asked.start).replace(":", "."):
        command += ["-w", position]
    return command


def selby_result(process: Process) -> str:
    score = re.search(r"Best first guess score (<?)= (\d+)", process.out)
    if not score:
        return "stopped" if process.stopped else f"exit {process.status}"
    if int(score[2]) >= LOST:
        return "impossible"
    return "found" if score[1] else f"{int(score[2]):,}"


def _parse(solve: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["solve"])
    parser.add_argument("--game", default="")
    parser.add_argument("--answers", default="")
    parser.add_argument("--mode", default="normal")
    parser.add_argument("--max-guesses", default="6")
    parser.add_argument("--objective", choices=["total", "win"], default="total")
    parser.add_argument("--after", action="append", default=[])
    parser.add_argument("--start", action="append", default=[])
    return parser.parse_args(shlex.split(solve))
