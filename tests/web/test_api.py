"""The JSON API, served by a thread of this process."""

import json
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import anyio
import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.check.verify import verify
from guesstree.games.presets import load
from guesstree.rules.colours import colours
from guesstree.rules.modes import MODES
from guesstree.strategy.formats.files import strategy_from_text
from guesstree.web.app import create_app
from guesstree.web.games import Games
from guesstree.web.limits import LIMITS
from guesstree.web.refusals import Refusal
from guesstree.web.routes.queues import Queue
from guesstree.web.schema import Rules
from guesstree.web.server import listen

from support.hosting import hosted

OLD = {"game": "wordle-2021"}
ENDLESS = {**OLD, "all_answers": True, "time_limit": 600}
CSV = "crane\ncrane,crate\ncrane,moist\n"


@pytest.fixture(scope="module")
def api():
    with hosted() as at, httpx.Client(base_url=f"{at}api", timeout=120, trust_env=False) as client:
        yield client


def ended(api, solve):
    while (state := api.get(f"solves/{solve['id']}").json())["state"] == "running":
        time.sleep(0.05)
    return state


def upload(api, content, name="mine.csv", **more):
    return api.post("strategies", params={"name": name, **more}, content=content)


def test_a_hint_is_the_librarys(api):
    hint = api.post("hint", json={**OLD, "rows": ["SALET:g.y.."]}).json()
    assert (hint["remaining"], hint["exact"], hint["rows"]) == (24, True, [["salet", "GBYBB"]])
    assert hint["suggestions"][0]["expected_guesses"] == pytest.approx(56 / 24)


def test_rows_that_fit_nothing_are_answered_with_the_slip(api):
    hint = api.post("hint", json={**OLD, "rows": ["crane:GGGGY"]}).json()
    assert hint["status"] == "no-fit"
    assert "GGGGB" in [slip["colours"] for slip in hint["slips"]]


def test_a_players_choices_are_off_unless_asked_for(api):
    def ask(**choices):
        return api.post("hint", json=choices).json()

    assert (ask()["common"], ask(common=True)["common"]) == (False, True)
    assert ask(start="adieu")["suggestions"][0]["guess"] == "adieu"


@pytest.mark.parametrize(
    ("owners", "asked", "remaining"),
    [(None, None, 0), (None, False, 1), (False, None, 1), (False, True, 0)],
)
def test_a_reordered_answer_wins_unless_that_is_turned_off(owners, asked, remaining):
    games = Games(None if owners is None else load("nerdle-micro", commutative=owners))
    rules = Rules(game="nerdle-micro", **({} if asked is None else {"commutative": asked}))
    assert len(games.load(rules).candidates(["2+3=5:YGYGG"])) == remaining


def test_a_split_counts_every_candidate(api):
    groups = api.post("split", json={**OLD, "guess": "salet"}).json()["groups"]
    assert (groups[0]["colours"], groups[0]["size"]) == ("BBBBB", 221)
    assert sum(group["size"] for group in groups) == 2_315


def test_a_review_grades_each_turn(api):
    review = api.post("review", json={**OLD, "moves": ["crane:BBYBB", "sloth:BBBBB"]}).json()
    assert review["turns"][1]["loss"] == pytest.approx(18 / 134)


def test_twenty_clients_each_get_their_own_answer(api):
    game = load("wordle-2021")
    positions = [
        [f"{guess}:{colours(guess, secret)}" for guess in ("salet", "corny")]
        for secret in game.answers[7::116]
    ]
    with ThreadPoolExecutor(len(positions)) as clients:
        hints = clients.map(lambda rows: api.post("hint", json={**OLD, "rows": rows}), positions)
    found = [{each["word"] for each in hint.json()["candidates"]} for hint in hints]
    assert found == [set(game.candidates(rows)) for rows in positions]
    assert len(found) == 20


def test_a_solve_gives_a_strategy_to_describe_and_download(api):
    solve = ended(api, api.post("solves", json={"game": "nerdle-micro"}).json())
    assert (solve["state"], solve["status"]) == ("done", "optimal")
    place = f"strategies/{solve['strategy']}"
    assert api.get(place).json()["outline"]["total"] == 367
    for format in api.get("games").json()["formats"]:
        file = api.get(f"{place}/file", params={"format": format})
        assert file.headers["content-disposition"] == f'attachment; filename="strategy.{format}"'
        if format in ("json", "csv", "tree"):
            strategy = strategy_from_text(file.text, f"strategy.{format}")
            assert verify(load("nerdle-micro"), strategy).total == 367


def test_a_running_solve_blocks_other_solves_but_no_hints_and_can_be_cancelled(api):
    solve = api.post("solves", json=ENDLESS).json()
    second = api.post("solves", json=OLD)
    assert (second.status_code, second.headers["location"]) == (409, f"/api/solves/{solve['id']}")
    assert api.post("hint", json={**OLD, "rows": ["crane:BBYBB"]}).json()["remaining"] == 134
    assert api.delete(f"solves/{solve['id']}").json()["state"] == "running"
    state = ended(api, solve)
    assert state["state"] == "cancelled"
    assert state["status"] not in ("optimal", "impossible")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_upload_is_read_as_people_save_it(api, encoding):
    opened = upload(api, CSV.replace("\n", "\r\n").encode(encoding), "Mine.CSV", mode="hard")
    outline = api.get(f"strategies/{opened.json()['id']}").json()["outline"]
    assert (outline["total"], outline["mode"]) == (5, "hard")


def test_an_upload_keeps_its_own_notes(api):
    ids = [upload(api, content).json()["id"] for content in (f"My strategy\n{CSV}", CSV)]
    notes = [api.get(f"strategies/{id}").json()["notes"] for id in ids]
    text = "mine.csv: skipped the title or header above line 2"
    assert notes == [[{"code": "plain", "fields": {}, "text": text}], []]


@pytest.mark.parametrize("commutative", [False, True])
def test_lines_are_read_with_the_rule_that_they_were_solved_with(api, commutative):
    request = {"game": "nerdle-micro", "commutative": commutative}
    solved = f"strategies/{ended(api, api.post('solves', json=request).json())['strategy']}"
    opened = upload(api, api.get(f"{solved}/file", params={"format": "csv"}).content)
    outline = api.get(f"strategies/{opened.json()['id']}").json()["outline"]
    assert (outline["commutative"], outline["error_count"]) == (commutative, 0)
    assert outline["total"] == api.get(solved).json()["outline"]["total"]


def test_only_the_last_strategies_are_kept(api):
    ids = [upload(api, CSV).json()["id"] for _ in range(LIMITS.kept + 1)]
    assert [api.get(f"strategies/{id}").status_code for id in ids] == [404] + [200] * LIMITS.kept


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("hint", {"game": "wordel"}, "did you mean wordle"),
        ("hint", {"mode": "easy"}, "mode: Input should be 'normal'"),
        ("hint", {"rows": ["salet:BBBB"]}, "gives 4 colours"),
        ("hint", {"rows": ["salet"]}, "has no colours"),
        ("hint", {"rows": "salet:BBBBB"}, "rows: "),
        ("hint", {"rows": [7]}, "rows.0: "),
        ("hint", {"rows": ["sal\ud800t:BBBBB"]}, "rows.0: "),
        ("hint", {"rows": ["salet:BBBBB,crony:BBBBB"]}, "give one word"),
        ("hint", {"rows": ["salet:BBBBB"] * 13}, "the limit is 12 rows"),
        ("hint", {"game": "nerdle", "rows": ["12+34=47:BBBBBBBB"]}, "46"),
        ("hint", [], "must be a JSON object"),
        ("split", {}, "guess: Field required"),
        ("split", {"guess": "cat"}, "3 tiles"),
        ("review", {"moves": []}, "nothing to review"),
        ("review", {"moves": ["crane:GGGGY"]}, "tile"),
        ("solves", {"game": "quordle"}, "quordle has 4 boards"),
        ("solves", {"time_limit": 601}, "less than or equal to 600"),
        ("solves", {"time_limit": float("nan")}, "time_limit: "),
        ("solves", {"start": ["saleq"]}, "not in the guess list"),
    ],
)
def test_a_bad_request_is_told_why(api, path, body, message):
    reply = api.post(path, content=json.dumps(body), headers={"content-type": "application/json"})
    assert reply.status_code == 422
    assert message in reply.json()["detail"]


WORDS = st.sampled_from(["1+2=3", "9/3=3", "1/0=1", "0+0=0"]) | st.text(
    "0129+-*/=x(²é\0", max_size=6
)
ROWS = st.builds("{}:{}".format, WORDS, st.text("GYB", min_size=5, max_size=5)) | WORDS


@given(rows=st.lists(ROWS, max_size=8), word=WORDS, mode=st.sampled_from(MODES))
def test_any_rows_are_answered_or_refused(api, rows, word, mode):
    rules = {"game": "nerdle-micro", "mode": mode}
    bodies = {
        "hint": {"rows": rows},
        "split": {"rows": rows, "guess": word},
        "review": {"moves": rows},
    }
    for path, body in bodies.items():
        assert api.post(path, json=rules | body).status_code in (200, 422)


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\xfe\x00", b"[" * 10_000])
def test_a_body_that_is_not_json_is_refused(api, content):
    for kind in ("application/json", "text/plain"):
        reply = api.post("hint", content=content, headers={"content-type": kind})
        assert reply.status_code in (400, 422)
        assert "body" in reply.json()["detail"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("mine.csv", b"", "mine.csv is empty"),
        ("mine.tree", b"\x89PNG\r\n\x1a\n\x00\x01", "not a text file"),
        ("mine.json", b'{"format": ', "damaged at line 1"),
        ("mine.html", b"crane", "only drawings"),
    ],
)
def test_a_bad_upload_is_told_why(api, name, content, message):
    reply = upload(api, content, name)
    assert reply.status_code == 422
    assert message in reply.json()["detail"]


def test_a_body_past_its_limit_is_refused_even_if_its_length_is_not_declared(api):
    large = api.post("hint", content=iter([b" " * LIMITS.request_bytes, b"{}"]))
    assert large.status_code == 413
    assert "16,384 bytes" in large.json()["detail"]
    assert upload(api, b"\n" * (LIMITS.upload_bytes + 1)).status_code == 413


def test_no_request_names_a_file(api, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text(CSV)
    for field in ("game", "answers", "guesses", "prior", "past", "strategy"):
        assert api.post("hint", json={field: str(path)}).status_code == 422
    assert "is empty" in upload(api, b"", str(path)).json()["detail"]
    place = f"strategies/{upload(api, CSV).json()['id']}/file"
    assert api.get(place, params={"format": str(path)}).status_code == 422
    assert api.get(api.base_url.join("/%2e%2e/app.py")).status_code == 404


@pytest.mark.parametrize(
    ("listening", "headers", "status"),
    [
        ("127.0.0.1", {"host": "localhost:8000", "origin": "http://localhost:8000"}, 200),
        ("127.0.0.1", {"host": "[::1]:8000"}, 200),
        ("127.0.0.1", {"host": "other.example"}, 403),
        ("127.0.0.1", {"host": "localhost.other.example"}, 403),
        ("127.0.0.1", {"host": "["}, 403),
        ("127.0.0.1", {"host": "192.0.2.7:8000"}, 403),
        ("127.0.0.1", {"host": "localhost:8000", "origin": "http://localhost:9000"}, 403),
        ("127.0.0.1", {"host": "localhost:8000", "origin": "null"}, 403),
        ("0.0.0.0", {"host": "192.0.2.7:8000"}, 200),
        ("0.0.0.0", {"host": "other.example"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(listening, headers, status):
    async def ask():  # in memory: nothing listens on these addresses
        async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app(listening))) as app:
            return await app.get("http://localhost/", headers=headers)

    assert anyio.run(ask).status_code == status


def test_a_full_queue_refuses_and_then_recovers():
    async def crowd():
        queue, release = Queue(1, waiting=1), threading.Event()
        async with anyio.create_task_group() as group:
            for _ in range(2):
                group.start_soon(queue.run, release.wait)
            await anyio.wait_all_tasks_blocked()
            with pytest.raises(Refusal, match="the server is busy"):
                try:
                    await queue.run(int)
                finally:
                    release.set()
        return await queue.run(int, "7")

    assert anyio.run(crowd) == 7


def test_a_request_that_finds_no_memory_is_refused():
    async def ask():
        await Queue(1).run(bytes, 1 << 60)

    with pytest.raises(Refusal, match="the server is out of memory"):
        anyio.run(ask)


def test_openapi_describes_every_route_with_its_refusals(api):
    paths = api.get(api.base_url.join("/openapi.json")).json()["paths"]
    assert {"/api/hint", "/api/review", "/api/solves/{id}", "/api/strategies"} <= set(paths)
    assert all("4XX" in route["responses"] for path in paths.values() for route in path.values())


def test_a_port_in_use_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("serve", "--port", port)
    assert (run.status, run.out) == (2, "")
    assert run.err == f"error: port {port} is in use; choose another with --port\n"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_includes_ipv4():
    with listen("::", 0) as listener:
        port = listener.getsockname()[1]
        with socket.create_connection(("127.0.0.1", port)) as client:
            assert client.getpeername() == ("127.0.0.1", port)


def test_serve_speaks_before_it_warms_and_stops_there_even_if_ctrl_c_is_caught():
    script = """
import contextlib, signal
from guesstree.cli.app import main
from guesstree.web import server

def warm(games):
    with contextlib.suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)

server.warm, server.run = warm, print
main(["serve", "--port", "0"])
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (130, "")
    assert run.stderr.startswith("Warming up the solver")


def test_without_the_extra_serve_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    run = cli("serve", "--port", 0)
    assert run.status == 2
    assert "'web' extra" in run.err
