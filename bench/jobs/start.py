"""What every run pays for: starting, and the colours table."""

import contextlib
import io

from bench.job import SHOW, Job


def show_help() -> dict[str, object]:
    from guesstree.cli.app import main

    with contextlib.redirect_stdout(io.StringIO()):
        return {"exit": main(["--help"])}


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
    Job("a small hint", "hint --game wordle-2021 salet:GBYBB", {"exact": True}, ratio=0.5),
    Job("a large hint", "hint crane:BBYBB", {"remaining": 1484}, ratio=0.7),
    Job("colours table, 12,972 squared", full_table, {"wins": 12_972, "call_seconds": SHOW}, 1),
]
