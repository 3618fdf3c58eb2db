"""The benchmark's harness, not its timings."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import guesstree as gt

CHECKOUT = Path(__file__).parent.parent


def test_every_area_loads():
    command = [sys.executable, "-m", "bench", "--long", "--list"]
    names = subprocess.check_output(command, cwd=CHECKOUT, text=True).splitlines()
    areas = {path.stem for path in (CHECKOUT / "bench" / "jobs").glob("[a-z]*.py")}
    assert {name.partition(":")[0] for name in names} == areas


def test_wrong_results_and_missed_targets_are_reported(tmp_path):
    from bench.job import SHOW, Job, at_most
    from bench.measure import missed_targets, run_job, wrong_results

    run = f"verify '{CHECKOUT / 'tests' / 'data' / 'strategy-1.json'}'"
    right = Job("right", run, {"total": 15, "distribution.3": at_most(2)})
    wrong = Job("wrong", run, {"total": 14, "depth": at_most(2), "absent": SHOW}, seconds=1e-9)
    process = run_job(right, tmp_path, patience=100)
    assert (wrong_results(right, process), missed_targets(right, process)) == ([], [])
    assert (len(wrong_results(wrong, process)), missed_targets(wrong, process)) == (3, ["too slow"])


def ended(seconds=1, status=0, **result):
    from bench.measure import Process

    return Process(status, json.dumps(result), "", seconds, None, None, stopped=False)


@pytest.mark.parametrize(
    ("options", "theirs", "verdict"),
    [
        ({}, {"seconds": 0.95, "total": 9, "median_ms": 7}, "ok"),
        ({}, {"seconds": 0.9, "total": 9}, "ratio over 1.1"),
        ({"ratio": 0.4}, {"seconds": 2, "total": 9}, "ratio over 0.4"),
        ({}, {"total": 8}, "DIFFERS"),
        ({"run": "solve --time-limit 1"}, {"total": 8}, "ok"),
        ({}, {"seconds": 0.1, "status": 2}, "ok"),
    ],
)
def test_the_verdict_against_another_commit(options, theirs, verdict):
    from bench.__main__ import _against_cells
    from bench.job import SHOW, Job

    job = Job("row", **{"run": "solve", **options}, expect={"total": SHOW, "median_ms": SHOW})
    cells = _against_cells(job, ended(total=9, median_ms=5), ended(**theirs))
    assert cells["verdict"] == verdict
    assert (cells["other s"] == "cannot run") == ("status" in theirs)


def test_the_other_side_runs_its_own_code(tmp_path):
    from bench.against import run_both
    from bench.job import Job
    from bench.jobs.start import full_table, show_help
    from bench.jobs.win import write_ills
    from bench.measure import result_of, run_job

    files = {
        "src/guesstree/__init__.py": "SIDE = 'other'",
        "bench/__init__.py": "",
        "bench/jobs/win.py": "from guesstree import SIDE\n"
        "def write_ills(folder): (folder / 'side').write_text(SIDE)",
        "bench/jobs/start.py": "def show_help(): return {'exit': open('side').read()}",
    }
    other = tmp_path / "other"
    for name, text in files.items():
        (other / name).parent.mkdir(parents=True, exist_ok=True)
        (other / name).write_text(text)
    runs = run_both(Job("row", show_help, prepare=write_ills), other, patience=100, repeats=1)
    assert [result_of(run) for run in runs] == [{"exit": 0}, {"exit": "other"}]
    assert "full_table" in run_job(Job("row", full_table), tmp_path, 100, other).err


def test_the_estimate_for_more_workers_keeps_runs_apart():
    from bench.cluster import estimate

    runs = [[3, 1, 1, 2], [5]]
    assert [estimate(runs, workers) for workers in (1, 2, 256)] == [12, 9, 8]
    assert estimate(runs, 256, delay=1) == 10


def test_jobs_see_no_habits(tmp_path, monkeypatch):
    from bench.measure import without_habits

    monkeypatch.setenv("GUESSTREE_MODE", "hard")
    env = without_habits(tmp_path)
    assert "GUESSTREE_MODE" not in env
    assert env["GUESSTREE_DATA"] == env["GUESSTREE_CONFIG"] == str(tmp_path)


def test_the_replay_knows_only_earlier_days(tmp_path, capsys):
    from bench.replay import replay

    (tmp_path / "days").write_text("2024-12-31 cigar\n2025-01-01 rebut\n2025-01-02 sissy")
    replay(tmp_path / "days", likelihood=True)
    figures = json.loads(capsys.readouterr().out)
    assert figures["days"] == 2
    assert figures["with_dates"] > -9  # an answer that was known would have about -11.7
    replay(tmp_path / "days")
    *games, last = capsys.readouterr().out.splitlines()
    assert [game.split()[-1] for game in games] == ["rebut", "sissy"]
    assert json.loads(last)["mean"] == sum(len(game.split()) - 1 for game in games) / 2


def test_difficulty_is_compared_by_rank(tmp_path, capsys, monkeypatch):
    from bench.difficulty import compare, rank_correlation

    assert rank_correlation(np.array([[1, 5], [2, 5], [90, 7]])) == pytest.approx(3**0.5 / 2)
    game = gt.Game([f"{letter}ight" for letter in "mnrlfstw"] + ["about", "crane", "joker"])
    monkeypatch.setattr(gt, "load", lambda _: game)
    lines = [f"{each.word},{9 - each.mean}" for each in gt.difficulty(game).answers]
    (tmp_path / "means").write_text("\n".join(["word,mean", *lines]))
    compare(tmp_path / "means")
    figures = json.loads(capsys.readouterr().out)
    assert (figures["words"], figures["correlation"]) == (11, pytest.approx(-1))
