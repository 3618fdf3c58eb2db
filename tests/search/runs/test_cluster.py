"""A real scheduler and worker processes, all on the loopback address."""

import json
import logging
import random
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest
from distributed import Client

from guesstree.analysis.rank import rank
from guesstree.check.verify_certificate import verify_certificate
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.runtime.errors import OptionError
from guesstree.search.runs import cluster as driver
from guesstree.search.solve import solve

pytestmark = pytest.mark.slow

GAME = Game(random.Random(1).sample(load("wordle-2021").answers, 300))
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def python(*arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        try:
            yield child
        finally:
            child.kill()


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


@contextmanager
def started(folder):
    file = folder / "scheduler.json"
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            python("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file)
        )
        eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]

        def worker():
            options = ["--no-nanny", "--nthreads", 1, "--memory-limit", "2GB"]
            options += ["--local-directory", folder]
            return stack.enter_context(python("dask", "worker", address, *LOOPBACK, *options))

        yield SimpleNamespace(scheduler=scheduler, address=address, worker=worker)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    solve(GAME)  # so that the workers find the kernels compiled
    with started(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.worker()
        with Client(cluster.address, set_as_default=False) as cluster.client:
            cluster.client.wait_for_workers(1, timeout=120)
            yield cluster


def is_busy(client):
    """Whether any worker is running a part, even a cancelled one."""
    return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())


def test_a_worker_killed_in_a_part_changes_nothing(cluster):
    def die_in_a_part(pid):
        import os

        from guesstree.search.exact import session

        def dying(engine, objective, part, budget, answer=session.answer):
            if part.question == "total" and not part.width and os.getpid() == pid:
                os.kill(pid, 9)
            return answer(engine, objective, part, budget)

        session.answer = dying

    doomed = cluster.worker()
    cluster.client.wait_for_workers(2, timeout=120)
    cluster.client.run(die_in_a_part, doomed.pid)
    result = solve(GAME, scheduler=cluster.address)
    assert doomed.wait(timeout=5)
    assert (result.status, result.strategy) == ("optimal", solve(GAME).strategy)


@pytest.mark.parametrize(
    ("rules", "question"),
    [
        ({"mode": "hard"}, {"after": "qajaq:BBBBB"}),
        ({"mode": "strict"}, {"objective": "depth"}),
        ({"max_guesses": 2}, {"objective": "win"}),
        ({"max_guesses": 2}, {"objective": "losses"}),
        ({"max_guesses": 2}, {"loss_cost": 2.5}),
        ({}, {"objective": "win", "fresh_letters": True}),
        ({}, {"objective": "expected", "prior": {GAME.answers[0]: 50, GAME.answers[4]: 1}}),
    ],
)
def test_results_are_those_of_one_machine(cluster, rules, question):
    game = GAME.replace(answers=GAME.answers[::4], **rules)
    far, near = solve(game, client=cluster.client, **question), solve(game, **question)
    assert (far.status, far.lower_bound) == (near.status, near.lower_bound)
    assert cluster.client.status == "running"


@pytest.mark.parametrize("limit", [2, 6])
def test_its_result_gets_a_certificate(cluster, tmp_path, limit):
    game = GAME.replace(answers=GAME.answers[::4], max_guesses=limit)
    solve(game, client=cluster.client, certificate=tmp_path / "x.proof")
    assert verify_certificate(tmp_path / "x.proof").valid


def test_a_ranking_is_journalled_and_resumes_without_the_cluster(cluster, tmp_path):
    options = {"by": "total", "top": 3, "journal": tmp_path / "rank.db"}
    expected = rank(GAME, by="total", top=3)
    assert rank(GAME, client=cluster.client, **options) == expected
    assert rank(GAME, time_limit=0, **options) == expected


@pytest.fixture
def endless(cluster, tmp_path):
    """The arguments of a search with a part that takes long."""
    words = tmp_path / "words.txt"
    words.write_text("\n".join(load("wordle-2021").guesses[::2]))
    arguments = ["rank", "--by", "total", "--only", "qajaq", "--max-guesses", 20]
    return [*arguments, "--answers", words, "--scheduler", cluster.address]


def test_the_time_limit_stops_a_running_part(cluster, endless, cli):
    assert not cli(*endless, "--time-limit", 1, "--json").json["exact"]
    eventually(lambda: not is_busy(cluster.client))


def test_a_killed_search_leaves_no_part_running(cluster, endless):
    def is_in_the_long_part():
        return "guess_total" in str(cluster.client.call_stack())

    with python("guesstree", *endless):
        eventually(is_in_the_long_part)
    eventually(lambda: not is_busy(cluster.client))


def test_another_release_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(driver, "release", lambda: "another")
    with pytest.raises(OptionError, match="another release"):
        solve(GAME, client=cluster.client)


def test_a_late_worker_is_awaited_and_a_lost_scheduler_leaves_the_best_so_far(
    tmp_path, monkeypatch, caplog, frequent_reports
):
    monkeypatch.setattr(driver, "CONNECT_SECONDS", 2)
    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    workers = []

    def meddle(now):
        if "no workers" in caplog.text and not workers:
            workers.append(cluster.worker())
        if now.value:
            cluster.scheduler.kill()

    with started(tmp_path) as cluster:
        result = solve(GAME, scheduler=cluster.address, progress=meddle)
    assert result.status == "found"
    assert caplog.text.count("The cluster failed") == 1
    assert "Traceback" not in caplog.text


def check_one_line(cli, address, message):
    run = cli("solve", "--game", "nerdle-micro", "--scheduler", address)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


def test_an_unreachable_scheduler_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr(driver, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        check_one_line(cli, address, f"no Dask scheduler at {address}")
        check_one_line(cli, f"nonsense://{address}", "no Dask scheduler")
        silent.listen()
        check_one_line(cli, address, f"no Dask scheduler at {address}")


def test_a_worker_is_no_scheduler(cluster, cli):
    check_one_line(cli, min(cluster.client.nthreads()), "that is a worker")


@pytest.mark.parametrize("address", ["", "no port"])
def test_an_unreadable_address_gets_one_line(cli, address):
    check_one_line(cli, address, "write it like tcp://HOST:8786")


def test_a_missing_extra_gets_one_line(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    check_one_line(cli, "unused", "'cluster' extra")


def test_the_client_must_be_one_and_alone(cluster):
    with pytest.raises(OptionError, match="must be an open"):
        solve(GAME, client=cluster.address)
    with pytest.raises(OptionError, match="not both"):
        solve(GAME, client=cluster.client, scheduler=cluster.address)
