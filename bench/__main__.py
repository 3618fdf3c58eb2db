"""Run rows of the benchmark, and print each as a line of a Markdown table as it ends."""

import importlib
import os
import pkgutil
import platform
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from cyclopts import App, Parameter

from bench import jobs
from bench.against import differences, exported, run_both
from bench.job import Job
from bench.measure import Process, look_up, missed_targets, result_of, run_job, wrong_results
from bench.selby import run_selby, selby_result

COLUMNS = {"job": -52, "seconds": 8, "target": 6, "CPU s": 8, "peak MB": 7, "nodes": 13}
AGAINST_COLUMNS = {"other s": 10, "ours/other": 10}
SELBY_COLUMNS = {"Selby s": 8, "Selby gives": 11, "ratio": 7, "CPU ratio": 9}

app = App(name="python -m bench", version_flags=(), default_parameter=Parameter(negative=()))


@app.default
def bench(
    *filters: str,
    long: bool = False,
    list: bool = False,
    against: str | None = None,
    repeats: int = 3,
    selby: Path | None = None,
    patience: float = 3600,
    selby_patience: float = 120,
) -> int:
    """Time guesstree's jobs. The exit status is 1 if a result is wrong or a target is missed.

    Parameters
    ----------
    filters
        Run only these areas, and the rows whose names hold any other of these texts.
    long
        Include the rows that take minutes.
    list
        Name the rows without running them.
    against
        A commit to run each row on too. Ours must show the same results and be at most 10% slower,
        unless the row has a ratio of its own.
    repeats
        With --against, run rows of under 5 seconds this many times a side, and take the least.
    selby
        A built copy of Alex Selby's solver, to time on the same questions.
    patience
        Stop a job after this many seconds.
    selby_patience
        Stop Selby's solver after this many seconds; the ratios are then lower bounds.
    """
    chosen = dict(_chosen(filters, long))
    if not chosen:
        sys.exit("no row matches; see --list, and --long for the rows that take minutes")
    if selby and not (selby.is_file() and os.access(selby, os.X_OK)):
        sys.exit(f"{selby} is not a program; give the path of the built `wordle`")
    if against and selby:
        sys.exit("give either --against or --selby, not both")
    if repeats < 1:
        sys.exit("--repeats must be at least 1")
    if list:
        print("\n".join(chosen))
        return 0
    columns = COLUMNS | (AGAINST_COLUMNS if against else SELBY_COLUMNS if selby else {})
    columns |= {"verdict": -7, "result": -6}
    failed = False
    with exported(against) if against else nullcontext() as other:
        _print_heading(columns)
        for name, job in chosen.items():
            if other:
                cells = _against_cells(job, *run_both(job, other, patience, repeats))
            else:
                with tempfile.TemporaryDirectory() as folder:
                    ours = run_job(job, Path(folder), patience)
                    cells = _cells(job, ours)
                    if selby and job.selby:
                        theirs = run_selby(selby, str(job.run), Path(folder), selby_patience)
                        cells |= _selby_cells(ours, theirs)
            _print_line(columns, {"job": name, **cells})
            failed |= cells["verdict"] != "ok"
    return int(failed)


def _chosen(filters: Sequence[str], long: bool) -> Iterator[tuple[str, Job]]:
    areas = [module.name for module in pkgutil.iter_modules(jobs.__path__)]
    texts = [text for text in filters if text not in areas]
    for area in [area for area in areas if area in filters] or areas:
        for job in importlib.import_module(f"bench.jobs.{area}").JOBS:
            name = f"{area}: {job.name}"
            if (long or not job.long) and (not texts or any(text in name for text in texts)):
                yield name, job


def _cells(job: Job, process: Process) -> dict[str, str]:
    result, wrong = result_of(process), wrong_results(job, process)
    found = ", ".join(f"{key} {_shown(look_up(result, key))}" for key in job.expect if result)
    return {
        "seconds": f"{process.seconds:,.2f}",
        "target": _shown(job.seconds),
        "CPU s": _shown(process.cpu_seconds and round(process.cpu_seconds, 2)),
        "peak MB": _shown(process.megabytes and round(process.megabytes)),
        "nodes": _shown(result.get("nodes")),
        "verdict": "WRONG" if wrong else ", ".join(missed_targets(job, process)) or "ok",
        "result": "; ".join(filter(None, [found, *wrong])),
    }


def _against_cells(job: Job, ours: Process, theirs: Process) -> dict[str, str]:
    cells = _cells(job, ours)
    if theirs.status and not theirs.stopped:
        notes = [cells["result"], f"other: {wrong_results(job, theirs)[0]}"]
        return cells | {"other s": "cannot run", "result": "; ".join(filter(None, notes))}
    cells["other s"] = f"{'>' * theirs.stopped}{theirs.seconds:,.2f}"
    if ours.status:
        return cells
    ratio, differing = ours.seconds / theirs.seconds, differences(job, ours, theirs)
    faults = [cells["verdict"]] if cells["verdict"] != "ok" else []
    faults += ["DIFFERS"] if differing else []
    faults += [f"ratio over {job.ratio}"] if ratio > job.ratio else []
    notes = [cells["result"], *(f"other: {key} {value}" for key, value in differing.items())]
    return cells | {
        "ours/other": f"{'<' * theirs.stopped}{ratio:,.2f}",
        "verdict": ", ".join(faults) or "ok",
        "result": "; ".join(filter(None, notes)),
    }


def _selby_cells(ours: Process, theirs: Process) -> dict[str, str]:
    over = ">" if theirs.stopped else ""
    cells = {
        "Selby s": f"{over}{theirs.seconds:,.2f}",
        "Selby gives": selby_result(theirs),
        "ratio": f"{over}{theirs.seconds / ours.seconds:,.1f}",
    }
    if theirs.cpu_seconds and ours.cpu_seconds:
        cells["CPU ratio"] = f"{over}{theirs.cpu_seconds / ours.cpu_seconds:,.1f}"
    return cells


def _shown(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{round(value, 4):,}"
    return "" if value is None else str(value)


def _print_heading(columns: dict[str, int]) -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    _print_line(columns, {heading: heading for heading in columns})
    _print_line(columns, {heading: "-" * abs(width) for heading, width in columns.items()})


def _print_line(columns: dict[str, int], cells: dict[str, str]) -> None:
    """A column of negative width is aligned to the left."""
    padded = (cells.get(name, "").rjust(width).ljust(-width) for name, width in columns.items())
    print("|", " | ".join(padded), "|", flush=True)


if __name__ == "__main__":
    app()
