"""The command under `ulimit -v`."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")

SOLVE = "solve --game wordle-2021 --after salet:BBBBB --threads 2 --json"  # a memo of 256 MB


def solve_within(megabytes):
    script = f'ulimit -v {megabytes << 10}; exec "$0" -m guesstree {SOLVE}'
    command = ["sh", "-c", script, sys.executable]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_solve_shrinks_its_memo_to_fit():
    run = solve_within(330)
    assert (run.stderr, json.loads(run.stdout)["total"]) == ("", 609)


def test_a_limit_that_numpy_cannot_load_in_gets_one_line():
    run = solve_within(90)
    message = "error: guesstree needs 150 MB of memory, but `ulimit -v` allows 90 MB\n"
    assert (run.returncode, run.stderr) == (2, message)
