"""Seeded samples of openers, where searching them all would take hours."""

import math
import random
import statistics
import time
from pathlib import Path

from cyclopts import App

import guesstree as gt
from guesstree.games.position import Position
from guesstree.rules.modes import Mode
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.search.exact.answers import answer
from guesstree.search.exact.objectives import TOTAL
from guesstree.search.exact.session import new_engine
from guesstree.search.runs.parts import Part

app = App(name="python -m bench.samples", version_flags=())


@app.command
def estimate(*, total: int = 52_775, sample: int = 100, seed: int = 0) -> None:
    """Estimate the proof of the least total, with all 12,972 words as answers, on one thread.

    Parameters
    ----------
    total
        The best that is known. Each opener is searched until it is shown to do no better.
    """
    game, seconds = gt.load("wordle-2021", answers="all"), []
    engine = new_engine(root := Position.of(game), Limits())
    for opener in random.Random(seed).sample(game.guesses, sample):
        began = time.process_time()
        found = answer(engine, TOTAL, Part("total", root, (opener,), total + 1), Budget())
        seconds.append(time.process_time() - began)
        print(f"{opener} {seconds[-1]:6.2f} s", f"total {found.total:,}" if found.tree else "")
    hours = [each * len(game.guesses) / 3600 for each in seconds]
    error = statistics.stdev(hours) / math.sqrt(sample)
    print(f"All openers: {statistics.fmean(hours):.1f} ± {error:.1f} processor hours")


@app.command
def listed(
    table: Path,
    *,
    game: str = "wordle-2022",
    mode: Mode = "normal",
    sample: int = 100,
    seed: int = 0,
    time_limit: float = 20,
) -> int:
    """Compare openers' totals with a table of Alex Selby's. The exit status is 1 if any differs.

    Parameters
    ----------
    table
        Such as results_easy_nyt20220830: on each line an opener, its mean and its total.
    time_limit
        For each opener.
    """
    lines = (line.split() for line in table.read_text().splitlines())
    totals = {word: None if mean == "Infinity" else int(total) for word, mean, total in lines}
    loaded, equal, differing = gt.load(game, mode=mode), 0, 0
    for opener in random.Random(seed).sample(sorted(totals), sample):
        found = gt.solve(loaded, start=[opener], time_limit=time_limit)
        proved = found.status in ("optimal", "impossible")
        equal += proved and found.total == totals[opener]
        differing += proved and found.total != totals[opener]
        print(opener, found.status, found.total, "listed", totals[opener], f"{found.seconds:.1f} s")
    print(
        f"Proved equal: {equal}; different: {differing}; not proved: {sample - equal - differing}"
    )
    return int(differing > 0)


if __name__ == "__main__":
    app()
