"""Time a search on one and two Dask workers, and estimate more from the parts' recorded times."""

import heapq
import logging
import shlex
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cyclopts import App, Parameter

from bench.job import Job
from bench.measure import result_of, run_job, wrong_results

MEASURED, ESTIMATED = (1, 2), (16, 256)
WARM_UP = "solve --game nerdle-micro --no-commutative"

Runs = Sequence[Sequence[float]]

app = App(name="python -m bench.cluster", version_flags=())
app.default_parameter = Parameter(negative=())


def recorded_runs(journal: Path) -> Runs:
    """The seconds of each part, in the order in which each run hands its parts out."""
    runs = defaultdict(list)
    with closing(sqlite3.connect(f"{journal.resolve().as_uri()}?mode=ro", uri=True)) as database:
        for run, seconds in database.execute("SELECT run, seconds FROM parts ORDER BY run, place"):
            runs[run].append(seconds)
    return list(runs.values())


def estimate(runs: Runs, workers: int, delay: float = 0) -> float:
    """Each part goes to the first free worker, and a run starts once the one before has ended."""
    total = 0.0
    for run in runs:
        free_at = [0.0] * workers
        for seconds in run:
            heapq.heapreplace(free_at, free_at[0] + seconds + delay)
        total += max(free_at)
    return total


def timed(command: str, folder: Path) -> tuple[float, object]:
    """The whole process's seconds, and its result without the figures that vary."""
    job = Job(command, command)
    process = run_job(job, folder, patience=86_400)
    if faults := wrong_results(job, process):
        sys.exit(f"{command}: {faults[0]}")
    return process.seconds, result_of(process) | {"seconds": None, "nodes": None}


def measure(command: str, workers: int, folder: Path) -> tuple[float, float, object, Runs]:
    """Seconds on a new cluster; seconds with no part left to search; the result; the parts."""
    from distributed import LocalCluster

    journal = folder / f"{workers}.db"
    with LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    ) as cluster:
        scheduler = f"--scheduler {cluster.scheduler_address}"
        timed(f"{WARM_UP} {scheduler}", folder)
        command = f"{command} {scheduler} --journal {shlex.quote(str(journal))}"
        seconds, result = timed(command, folder)
        return seconds, timed(command, folder)[0], result, recorded_runs(journal)


@app.default
def main(command: str = "solve --game wordle-2021", *, journal: Path | None = None) -> None:
    """Print a Markdown table of measured and estimated seconds.

    Parameters
    ----------
    command
        The arguments of guesstree, in quotes.
    journal
        Measure nothing, and estimate the searching alone from this journal.
    """
    measured: dict[int, float] = {}
    if journal:
        runs, serial, delay = recorded_runs(journal), 0.0, 0.0
    else:
        with tempfile.TemporaryDirectory() as folder:
            results = {workers: measure(command, workers, Path(folder)) for workers in MEASURED}
        seconds, serial, result, runs = results[1]
        if any(other != result for _, _, other, _ in results.values()):
            sys.exit("the result depends on the number of workers")
        measured = {workers: seconds for workers, (seconds, *_) in results.items()}
        delay = max(seconds - serial - estimate(runs, 1), 0) / sum(map(len, runs))
    print(
        f"{sum(map(len, runs)):,} parts in {len(runs)} runs take {estimate(runs, 1):,.1f} s; "
        f"each run's longest, {sum(map(max, runs)):,.1f} s in all. "
        f"Added: {serial:.1f} s once, and {1000 * delay:.0f} ms a part.\n"
    )
    print("| workers | measured s | estimated s |\n| ---: | ---: | ---: |")
    for workers in (*MEASURED, *ESTIMATED):
        seconds_text = f"{measured[workers]:,.1f}" if workers in measured else ""
        print(f"| {workers} | {seconds_text} | {serial + estimate(runs, workers, delay):,.1f} |")


if __name__ == "__main__":
    app()
