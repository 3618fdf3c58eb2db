"""Advice and reviews stay within the memory allowed, or are refused."""

import re
import subprocess
import sys

import pytest

import guesstree as gt


@pytest.mark.parametrize("arguments", [["hint"], ["assist"], ["review", "crane", "salad"]])
def test_too_little_memory_is_refused(arguments, cli):
    run = cli(*arguments, "--memory", "100MB")
    assert run.status == 2 and not run.out
    assert "14,855 guesses needs 103.7 MB of memory, but 100.0 MB is allowed" in run.err


def test_a_small_container_still_gets_advice(monkeypatch):
    monkeypatch.setattr("guesstree.runtime.cgroups.memory_limits", lambda: [256 * 2**20])
    assert gt.Assistant(gt.load("nerdle-micro")).hint().exact


def test_many_suggestions_need_more():
    assistant = gt.Assistant(gt.load(), memory="105MB")
    assert assistant.hint(5).suggestions
    with pytest.raises(gt.TooLargeError):
        assistant.hint(100)


PEAK = """
import sys, pathlib, guesstree.cli.app
assert guesstree.cli.app.main(sys.argv[1:]) == 0
print(pathlib.Path("/proc/self/status").read_text())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_a_review_stays_within_the_memory():
    arguments = "review --game wordle-2021 --mode hard fuzzy mamma vivid jolly --memory 130MB"
    status = subprocess.check_output([sys.executable, "-c", PEAK, *arguments.split()], text=True)
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 130 * 1024
