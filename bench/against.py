"""Run a row on this checkout and on another commit, and compare the two."""

import compileall
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bench.job import Job
from bench.measure import CHECKOUT, Process, look_up, result_of, run_job

SHORT_SECONDS = 5  # a quicker row is noisy, so it is repeated
TIMINGS = ("_ms", "seconds", "_a_second")  # how the keys of timings end


@contextmanager
def exported(commit: str) -> Iterator[Path]:
    """A temporary copy of the commit's `src` and `bench`."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "commit.zip"
        command = ["git", "archive", f"--output={archive}", "--", commit, "src", "bench"]
        git = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
        if git.returncode:
            sys.exit(f"cannot export {commit}: {git.stderr.strip()}")
        shutil.unpack_archive(archive, folder)
        for code in (folder, CHECKOUT / "src", CHECKOUT / "bench"):
            compileall.compile_dir(code, quiet=1)  # a side without bytecode would start later
        yield Path(folder)


def run_both(job: Job, other: Path, patience: float, repeats: int) -> tuple[Process, Process]:
    """Our quickest run and theirs, made in turns. A run that fails is the one returned."""
    runs: dict[Path, list[Process]] = {CHECKOUT: [], other: []}
    for _ in range(repeats):
        for checkout, made in runs.items():
            with tempfile.TemporaryDirectory() as folder:
                made.append(run_job(job, Path(folder), patience, checkout))
        if any(made[-1].status or made[-1].seconds > SHORT_SECONDS for made in runs.values()):
            break
    ours, theirs = (
        min(made, key=lambda run: (not run.status, run.seconds)) for made in runs.values()
    )
    return ours, theirs


def differences(job: Job, ours: Process, theirs: Process) -> dict[str, object]:
    """Their value of each shown key that differs, but for those that depend on the clock."""
    our_result, their_result = result_of(ours), result_of(theirs)
    if _ran_out(job, ours) or _ran_out(job, theirs):
        return {}
    return {
        key: look_up(their_result, key)
        for key in job.expect
        if key.partition(".")[0] in their_result
        and not key.endswith(TIMINGS)
        and not _same(look_up(our_result, key), look_up(their_result, key))
    }


def _ran_out(job: Job, process: Process) -> bool:
    result = result_of(process)
    proved = result.get("status") in ("optimal", "impossible") or result.get("exact")
    return "--time-limit" in str(job.run) and not proved


def _same(ours: object, theirs: object) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, abs_tol=1e-9)  # sums may be taken in another order
    return ours == theirs
