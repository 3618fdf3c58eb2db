"""A browser's worker answers as the server does. Here it runs in this Python."""

import json
import time

import pytest
from fastapi.testclient import TestClient

from bench.site.questions import differences, hint_request, review_request
from guesstree.games.game import Game
from guesstree.runtime import threads
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import TooLargeError
from guesstree.web.answers.solves import InThread
from guesstree.web.app import create_app
from guesstree.web.browser.worker import Choices, Worker, check_size

SMALL = ["nerdle-micro", "nerdle-mini"]
SITE = Choices(None, "", history=True).site()


@pytest.fixture(scope="module")
def worker():
    return Worker(SITE, InThread)


@pytest.fixture(scope="module")
def server():
    return TestClient(create_app(site=SITE), base_url="http://localhost/api")


def ask(worker, method, path, request=None):
    status, _, body = worker.answer(method, path, json.dumps(request).encode())
    return status, json.loads(body)


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "games", None, 200),
        ("GET", "games/dordle", None, 200),
        ("GET", "games/no%20such", None, 422),
        ("GET", "games/nerdle-maxi", None, 422),
        ("GET", "history", None, 200),
        ("GET", "solves/0", None, 404),
        ("DELETE", "solves/0", None, 404),
        ("GET", "strategies/0/file?format=csv", None, 404),
        ("POST", "word", {"game": "nerdle-micro", "word": "1+2=3"}, 200),
        ("POST", "word", {"word": "two words"}, 422),
        ("POST", "split", {"guess": "crony", "rows": ["salet:BBBBB"]}, 200),
        ("POST", "hint", {"rows": ["salet:GBYBB"], "date": "2024-01-01"}, 200),
        ("POST", "hint", {"rows": ["salet:GBYBB"] * 13}, 422),
        ("POST", "hint", {"start": "zzzzz"}, 422),
        ("POST", "solves", {"game": "dordle"}, 422),
        *(("POST", "hint", hint_request(seed, SMALL), 200) for seed in range(3)),
        *(("POST", "review", review_request(seed, SMALL), 200) for seed in range(2)),
    ],
)
def test_it_gives_the_servers_reply(worker, server, method, path, body, status):
    reply = server.request(method, path, json=body)
    assert ask(worker, method, path, body) == (status, reply.json())
    assert reply.status_code == status


def test_a_solve_without_threads_is_the_same(worker, monkeypatch):
    def solved():
        _, state = ask(worker, "POST", "solves", {"game": "nerdle-mini"})
        while state["state"] == "running":
            time.sleep(0.01)
            _, state = ask(worker, "GET", f"solves/{state['id']}")
        assert state["status"] == "optimal"
        return worker.answer("GET", f"strategies/{state['strategy']}/file?format=json").body

    with_threads = solved()
    monkeypatch.setattr("guesstree.search.exact.session.HAS_THREADS", False)
    assert solved() == with_threads
    status, _, opened = worker.answer("POST", "strategies?name=a.json&mode=normal", with_threads)
    assert ask(worker, "GET", f"strategies/{json.loads(opened)['id']}")[0] == status == 200


def test_without_threads_a_budget_rings_its_own_clock(monkeypatch):
    monkeypatch.setattr(threads, "HAS_THREADS", False)
    soon, later = Budget(), Budget()
    soon.start_clock(0.001)
    later.start_clock(1000)
    time.sleep(0.01)
    assert not soon.flag[0]
    assert soon.spent and not later.spent


def test_a_list_that_is_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("guesstree.web.browser.worker.MOST_WORDS", 2)
    check_size(Game(["ab", "cd"]))
    with pytest.raises(TooLargeError, match="this game has 3 words, and a browser has room for"):
        check_size(Game(["ab", "cd", "ef"]))


def test_replies_differ_by_anything_but_rounding():
    assert not [*differences({"a": [0.1 + 0.2, "x"]}, {"a": [0.3, "x"]})]
    for other in ({"a": [0.3001, "x"]}, {"a": [0.3, "y"]}, {"a": [0.3]}, {"b": [0.3, "x"]}):
        assert [*differences({"a": [0.3, "x"]}, other)]
