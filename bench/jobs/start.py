"""What every run pays for: starting, compiling, and the colours table."""

import contextlib
import io
import subprocess
import sys

from bench.job import SHOW, Job

NERDLE = "--game nerdle --no-commutative 48-32=16:BYBBYGBY"


def show_help() -> dict[str, object]:
    from guesstree.cli.app import main

    with contextlib.redirect_stdout(io.StringIO()):
        return {"exit": main(["--help"])}


def first_runs() -> dict[str, object]:
    """What a new player does, each in a process of its own."""
    commands = ("hint crane:BBYBB", "review adieu crony bloom gloom", f"hint {NERDLE}")
    runs = [[sys.executable, "-m", "guesstree", *command.split()] for command in commands]
    return {"exits": [subprocess.run(run, capture_output=True).returncode for run in runs]}


def full_table() -> dict[str, object]:
    import time

    from guesstree.games.presets import load
    from guesstree.runtime.limits import Limits
    from guesstree.search.table import colour_codes

    game = load("wordle-2021", answers="all")
    began = time.perf_counter()
    table = colour_codes(game, game.index.answers, game.index.answers, Limits().cores)
    seconds = time.perf_counter() - began
    return {"wins": int((table.diagonal() == 3**game.tiles - 1).sum()), "call_seconds": seconds}


JOBS = [
    Job("--help", show_help, {"exit": 0}, seconds=0.4),
    Job(
        "compiling on first use",
        "solve --game wordle-2021 --after salet:BBBBB",
        {"total": 609},
        seconds=25,
        cold=True,
    ),
    Job(
        "first hint, review and Nerdle hint", first_runs, {"exits": [0, 0, 0]}, cold=True, ratio=0.5
    ),
    Job("colours table, 12,972 squared", full_table, {"wins": 12_972, "call_seconds": SHOW}, 1),
]
