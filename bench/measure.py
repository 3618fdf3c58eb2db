"""Time a job as a whole process, and compare it with what was expected."""

import json
import os
import pickle
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.job import Check, Job

CHECKOUT = Path(__file__).resolve().parent.parent
CALL = """
import json, logging, pickle
logging.basicConfig()  # shows the note that kernels are being built
print(json.dumps(pickle.loads({pickled!r})()))
"""
PREPARE = "import pathlib, pickle; pickle.loads({pickled!r})(pathlib.Path.cwd())"


@dataclass(frozen=True)
class Process:
    status: int
    out: str
    err: str
    seconds: float
    cpu_seconds: float | None  # these two are not known on Windows
    megabytes: float | None
    stopped: bool


def run_process(
    command: Sequence[str], folder: Path, patience: float, env: Mapping[str, str] | None = None
) -> Process:
    """Run a command to its end, or stop it after `patience` seconds."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        began = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )
        alarm = threading.Timer(patience, child.kill)
        alarm.start()
        try:
            cpu_seconds, megabytes = _wait(child)
        finally:
            alarm.cancel()
        seconds = time.perf_counter() - began
        out.seek(0)
        err.seek(0)
        texts = (stream.read().decode(errors="replace") for stream in (out, err))
        return Process(
            child.returncode, *texts, seconds, cpu_seconds, megabytes, seconds >= patience
        )


def _wait(child: subprocess.Popen[bytes]) -> tuple[float | None, float | None]:
    if not hasattr(os, "wait4"):
        child.wait()
        return None, None
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def without_habits(folder: Path) -> dict[str, str]:
    """The environment, but with the history and the settings of `folder`, not the user's own."""
    env = {
        name: value
        for name, value in os.environ.items()
        if name == "GUESSTREE_CACHE" or not name.startswith("GUESSTREE_")
    }
    return env | {"GUESSTREE_DATA": str(folder), "GUESSTREE_CONFIG": str(folder)}


def run_job(job: Job, folder: Path, patience: float, checkout: Path = CHECKOUT) -> Process:
    """Both guesstree and the job's functions, which go by their names, come from `checkout`."""
    if isinstance(job.run, str):
        arguments = ["-m", "guesstree", *shlex.split(job.run), "--json"]
    else:
        arguments = ["-c", CALL.format(pickled=pickle.dumps(job.run))]
    paths = filter(None, (str(checkout), str(checkout / "src"), os.environ.get("PYTHONPATH")))
    env = {**without_habits(folder), "PYTHONPATH": os.pathsep.join(paths)}
    if job.prepare:
        prepare = PREPARE.format(pickled=pickle.dumps(job.prepare))
        if (process := run_process([sys.executable, "-c", prepare], folder, patience, env)).status:
            return process
    if job.cold:
        env["GUESSTREE_CACHE"] = str(folder / "cache")
    inputs = set(folder.iterdir())
    process = run_process([sys.executable, *arguments], folder, patience, env)
    if re.search("Building the kernels|Compiling", process.err):  # which the next run is spared
        for written in set(folder.iterdir()) - inputs:  # such as a journal, which would be resumed
            written.unlink()
        process = run_process([sys.executable, *arguments], folder, patience, env)
    return process


def result_of(process: Process) -> dict[str, Any]:
    """The JSON object that the process printed last; empty if there is none."""
    try:
        return json.loads(process.out.splitlines()[-1])
    except (IndexError, ValueError):
        return {}


def look_up(result: Any, key: str) -> Any:
    try:
        for part in key.split("."):
            result = result[int(part) if isinstance(result, list) else part]
    except (LookupError, TypeError):
        return None
    return result


def wrong_results(job: Job, process: Process) -> list[str]:
    if process.stopped:
        return ["stopped"]
    if process.status:
        return [f"exit {process.status}: {''.join(process.err.splitlines()[-1:])}"]
    result, wrong = result_of(process), []
    for key, wanted in job.expect.items():
        value = look_up(result, key)
        if isinstance(wanted, Check):
            if value is None or not wanted.holds(value):
                wrong.append(f"{key} should be {wanted.wanted}")
        elif value != wanted:
            wrong.append(f"{key} should be {wanted}")
    return wrong


def missed_targets(job: Job, process: Process) -> list[str]:
    missed = []
    if job.seconds and process.seconds > job.seconds:
        missed.append("too slow")
    if job.megabytes and (process.megabytes or 0) > job.megabytes:
        missed.append(f"over {job.megabytes:,} MB")
    return missed
