"""Whether a game can always be won, in how few guesses, and why not."""

from pathlib import Path
from typing import Any

from bench.job import SHOW, Check, Job
from bench.jobs.total import DICTIONARY, SPANISH

GAMES = {
    "all": "--game wordle-2021 --answers all",
    "all of wordle": "--game wordle --answers all",
    "?ills": "--game wordle-2021 --answers ills.txt",
}


def write_ills(folder: Path) -> None:
    (folder / "ills.txt").write_text("".join(f"{first}ills\n" for first in "bcdfghjklmnprstvwyz"))


def write_more_ills(folder: Path) -> None:
    from guesstree.games.presets import load

    words = [*load("wordle-2021").guesses, *(f"{first}ills" for first in "aeioqux")]
    (folder / "more.txt").write_text("".join(f"{word}\n" for word in words))


def win(game: str, options: str, status: str, seconds: float, **more: Any) -> Job:
    name, run = f"{game} {options}".strip(), f"solve {GAMES[game]} --objective win {options}"
    prepare = write_ills if game == "?ills" else None
    return Job(name, run, {"status": status}, seconds, 2000, prepare=prepare, selby=True, **more)


def least_depth(game: str, depth: Any, seconds: float, megabytes: float, **more: Any) -> Job:
    run, expect = f"solve --game {game} --objective depth", {"status": "optimal", "depth": depth}
    return Job(f"{game} --objective depth", run, expect, seconds, megabytes, **more)


JOBS = [
    win("?ills", "--max-guesses 5", "impossible", 3),
    win("?ills", "--start salet", "impossible", 3),
    win("?ills", "--start crane", "found", 3),
    win("?ills", "--mode hard", "found", 3),
    win("all", "--start swift", "found", 8),
    win("all", "--max-guesses 5", "impossible", 10),
    win("all", "--start salet", "impossible", 10),
    Job(
        "why, all --start salet",
        f"why {GAMES['all']} --start salet",
        {"status": "impossible", "minimal": True, "core.0": SHOW},
        seconds=30,
        megabytes=2000,
    ),
    win("all", "", "found", 60),
    least_depth("nerdle-mini --no-commutative", 3, 2, 2000),
    least_depth("nerdle-midi --no-commutative", SHOW, 60, 4000),
    win("all of wordle", "", "found", 120, long=True),
    win("all", "--mode hard", "impossible", 300, long=True),
    win("all", "--mode strict", "impossible", 30),
    Job(
        "all, with seven more ?ills",
        "solve --answers more.txt --objective win",
        {"status": "impossible"},
        seconds=3,
        megabytes=4000,
        prepare=write_more_ills,
    ),
    win("all", "--mode hard --max-guesses 7 --start thump", "found", 600, long=True),
    win("all of wordle", "--mode hard --max-guesses 7", "found", 120, long=True),
    least_depth("wordle-2021", 5, 900, 2000, long=True),
    least_depth("nerdle --no-commutative", SHOW, 900, 4000, long=True),
]
if DICTIONARY.exists():
    decided = {"status": Check("found or impossible", {"found", "impossible"}.__contains__)}
    command = f"solve {SPANISH} --mode hard --objective win"
    JOBS.append(Job("Spanish --mode hard", command, decided, 60, 4000, long=True))
