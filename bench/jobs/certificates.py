"""Writing a certificate, with its search, and checking it."""

import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench.job import SHOW, Job, at_most
from bench.jobs.total import write_primes
from bench.jobs.win import GAMES

FILE = "claim.proof"


def write_rhymes(folder: Path) -> None:
    from guesstree.games.presets import load

    rhymes = [word for word in load("wordle-2021").guesses if word.endswith(("er", "ed"))]
    (folder / "rhymes.txt").write_text("\n".join(random.Random(0).sample(rhymes, 150)))


def write(options: str, folder: Path) -> None:
    write_primes(folder)
    write_rhymes(folder)
    command = [sys.executable, "-m", "guesstree", "solve", *options.split(), "--certificate", FILE]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def solve_and_weigh(options: str) -> dict[str, Any]:
    write(options, Path())
    return {"MB": round(Path(FILE).stat().st_size / 1e6, 2)}


def rows(
    name: str, options: str, value: int | None, *targets: float, long: bool = True
) -> Iterator[Job]:
    """The `targets` are the seconds to solve and write, the megabytes, and the seconds to check."""
    writing, size, checking = targets or (None, None, None)
    expect = {"MB": at_most(size) if size else SHOW}
    yield Job(f"{name}, written", partial(solve_and_weigh, options), expect, writing, long=long)
    expect, prepare = {"valid": True, "claim.value": value}, partial(write, options)
    yield Job(f"{name}, checked", f"verify {FILE}", expect, checking, long=long, prepare=prepare)


RHYMES = "--answers rhymes.txt --mode strict --max-guesses 5"
NO_WIN = f"{GAMES['all']} --objective win"
JOBS = [
    *rows("all --max-guesses 5", f"{NO_WIN} --max-guesses 5", None, 60, 10, 60, long=False),
    *rows("all --start salet", f"{NO_WIN} --start salet", None, 60, 10, 60, long=False),
    *rows("wordle-2021", "--game wordle-2021", 7920, 60, 10, 116),
    *rows("wordle-2021 --mode hard", "--game wordle-2021 --mode hard", 8122, 180, 30, 600),
    *rows("all --mode hard", f"{NO_WIN} --mode hard", None),
    *rows("Primel", "--answers primes.txt", 28_858),
    *rows("nerdle", "--game nerdle", 52_226),
    *rows("nerdle --no-commutative", "--game nerdle --no-commutative", 53_512),
    *rows("150 rhymes --mode strict", RHYMES, 521, 10, 1, 10),
]
