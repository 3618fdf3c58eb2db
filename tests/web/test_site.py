"""The page with no server, from a plain file server, in a real browser."""

import gzip
import io
import json
import subprocess
import sys
import zipfile
from datetime import date
from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from bench.site.questions import differences, hint_request, review_request
from bench.site.visiting import ask, file_server
from guesstree import history, load, openers
from guesstree.check.verify import verify
from guesstree.games.history.known import KNOWN
from guesstree.games.history.store import add
from guesstree.strategy.formats.files import load_strategy
from guesstree.web.app import create_app
from guesstree.web.site import Site
from scripts.website import runtime

from support.visiting import (
    colour,
    expect_games,
    expect_rows,
    forgive_refusals,
    heading,
    lead,
    open_link,
    outcome,
    press,
    tap_keys,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not runtime.is_downloaded(), reason="`make site` has not been run"),
]
pytest_plugins = ["support.browsing"]

PATIENCE = 60_000  # milliseconds, as Python has to start
QUICK = ["wordle", "wordle", "wordle-2021", "nerdle", "nerdle-mini", "quordle"]
BIRDS = "crane eagle egret finch goose grebe heron junco quail raven robin snipe stork swift"
IN_PYODIDE = """
import guesstree as gt
from guesstree.games.position import Position
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine

engine, budget = Engine(Position.of(gt.load("wordle", mode="hard"))), Budget()
budget.start_clock(0.3)
with budget.until_spent():
    print(engine.least_total(engine.root, budget=budget))  # one call, which would take hours
print("stopped")
print(gt.openers(gt.load("nerdle-mini"), separate=True).sets)
"""


def build(folder, *options):
    command = [sys.executable, "-m", "scripts.website", "--output", folder, *options]
    return subprocess.run(command, cwd=runtime.CHECKOUT, capture_output=True, text=True)


@pytest.fixture(scope="module", autouse=True)
def patience():
    expect.set_options(timeout=PATIENCE)
    yield
    expect.set_options(timeout=PATIENCE // 4)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The address of a site with a few past answers, under a path."""
    root = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GUESSTREE_DATA", str(root / "data"))
        add({day: word for day, word in KNOWN.items() if day <= date(2021, 6, 20)})
        assert (built := build(root / "some path/site")).returncode == 0, built.stderr
        with file_server(root) as address:
            yield f"{address}some%20path/site/"


@pytest.fixture(scope="module")
def loaded(browser, site):
    """One tab for several tests, as a start takes seconds."""
    with browser.new_context() as context:
        hosts = set()
        context.on(
            "request", lambda sent: hosts.add(urlsplit(sent.url.removeprefix("blob:")).netloc)
        )
        (tab := context.new_page()).goto(site)
        yield tab
        assert hosts == {urlsplit(site).netloc}


def solve(tab, link, opener="", answers="", seconds="60"):
    open_link(tab, link)
    tab.get_by_label("Answers").select_option(answers)
    tab.get_by_label("Opener").fill(opener)
    tab.get_by_label("Time limit").select_option(seconds)
    press(tab, "Solve")


def test_the_board_and_the_opening_need_no_solver(page, site):
    held = []
    page.route("**/libraries-*", lambda route: held.append(route))
    page.goto(site)
    expect(lead(page)).to_contain_text("Best guess")
    expect(page.locator(".loading")).to_contain_text("Downloading")
    reach = f"Known up to 20 Jun 2021; {history().missing:,} days missing."
    expect(page.locator(".history [role=status]")).to_have_text(reach)
    expect(page.get_by_role("button", name="Update")).to_be_hidden()
    open_link(page, "helper?game=nerdle")
    tap_keys(page, *"48-32=16", "Enter")
    expect(page.locator(".message")).to_have_text("Checking the equation…")
    for game in "quordle", "wordle&mode=hard":
        open_link(page, f"helper?game={game}")
        expect(page.locator("[name=name]")).to_have_value(game.partition("&")[0])
        expect(lead(page)).to_contain_text("Best guess")
    tap_keys(page, *"salet", "Enter")
    colour(page, 1, "GBYBB")
    page.wait_for_timeout(500)  # for the hint to be asked, and wait its turn
    forgive_refusals(page)
    page.route("**/libraries-*", lambda route: route.abort())
    held.pop().abort()
    expect(lead(page)).to_contain_text("The solver could not be downloaded")
    page.unroute("**/libraries-*")
    press(page, "Try again")
    expect(heading(page)).to_contain_text("candidates")
    expect(page.locator(".loading")).to_be_hidden()


def test_its_answers_are_the_servers(loaded):
    server = TestClient(create_app(site=Site(history=True)), base_url="http://localhost/api")
    questions = [("hint", hint_request(seed, QUICK)) for seed in range(24)]
    questions += [("review", review_request(0, [game])) for game in ("wordle", "nerdle-mini")]
    assert {request["mode"] for _, request in questions} == {"normal", "hard", "strict"}
    for path, request in questions:
        status, text = ask(loaded, path, request)
        assert status == 200
        assert not [*differences(server.post(path, json=request).json(), json.loads(text))], request


def test_a_review_of_several_boards(loaded):
    open_link(loaded, "review?game=dordle&graded=1&secret=crony%20flame&rows=salet,crony,flame")
    expect(outcome(loaded)).to_contain_text("3")


def test_a_proof_in_hard_mode_and_its_file(loaded, tmp_path):
    solve(loaded, "explorer?game=wordle-2021&mode=hard", "salet")
    summary = loaded.get_by_role("region", name="Summary")
    expect(summary).to_contain_text("8,122")
    expect(summary).to_contain_text("that opens with SALET has a lower total")
    with loaded.expect_download() as started:
        press(loaded, ".json")
    started.value.save_as(saved := tmp_path / "salet.json")
    assert verify((strategy := load_strategy(saved)).game, strategy).total == 8122
    press(loaded, "Another strategy")
    loaded.get_by_label("Strategy file").set_input_files(saved)
    expect(summary).to_contain_text("8,122")


def test_hints_go_on_during_a_solve_which_can_be_cancelled(loaded):
    solve(loaded, "explorer?game=wordle&mode=hard", seconds="600")
    expect(loaded.locator(".solving")).to_contain_text("Best so far")
    assert ask(loaded, "hint", {"rows": ["salet:GBYBB"]})[0] == 200
    assert ask(loaded, "solves", {})[0] == 409
    press(loaded, "Cancel")
    press(loaded, "Explore the best so far")
    expect(loaded.locator(".badge")).to_have_text("Valid, not proved best")


def test_a_solve_says_when_its_time_ran_out(loaded):
    request = {"game": "wordle", "mode": "hard", "start": ["immix"], "time_limit": 1}
    open_link(loaded, f"explorer?solve={json.loads(ask(loaded, 'solves', request)[1])['id']}")
    expect(loaded.locator("main")).to_contain_text("ran out")


def test_kernels_hear_the_clock_and_get_their_lanes_right(site, tmp_path):
    bundles = runtime.bundles()
    for name in ("libraries", "package"):
        zipfile.ZipFile(io.BytesIO(gzip.decompress(bundles[name]))).extractall(tmp_path)
    (script := tmp_path / "trial.py").write_text(IN_PYODIDE)
    command = ["node", runtime.HERE / "in_pyodide.js", runtime.pyodide(), tmp_path, script]
    printed = subprocess.check_output(command, text=True, timeout=120)
    assert printed.splitlines() == [
        "stopped",
        str(openers(load("nerdle-mini"), separate=True).sets),
    ]


def test_maxi_is_refused_with_the_reason(loaded):
    open_link(loaded, "helper?game=wordle")
    loaded.locator("[name=name]").select_option("nerdle-maxi")
    expect(loaded.get_by_role("alert")).to_contain_text("a browser has room for 250,000")
    press(loaded, "Use Wordle")
    expect(lead(loaded)).to_contain_text("Best guess")


def test_an_own_game_works_offline_and_outlasts_a_new_build(browser, tmp_path):
    def rebuild(words):
        (tmp_path / "birds.txt").write_text("\n".join(words.split()))
        assert build(tmp_path / "site", "--answers", tmp_path / "birds.txt").returncode == 0

    def reopened(tab, candidates):
        tab.close()
        (tab := context.new_page()).goto(address)
        expect_rows(tab, "QUAIL")
        expect(heading(tab)).to_have_text(f"{candidates} candidates")
        return tab

    rebuild(BIRDS)
    whole = (bundle := next(tmp_path.glob("site/files/own-*"))).read_bytes()
    with browser.new_context() as context:
        with file_server(tmp_path / "site") as address:
            bundle.write_bytes(whole[:100])  # as if it were still being uploaded
            (tab := context.new_page()).goto(address)
            expect(lead(tab)).to_contain_text("14 candidates left")
            tap_keys(tab, *"quail", "Enter")
            expect(lead(tab)).to_contain_text("could not be downloaded")
            bundle.write_bytes(whole)
            press(tab, "Try again")
            tab.evaluate("navigator.serviceWorker.ready")
            session = context.new_cdp_session(tab)
            assert session.send("Page.getAppManifest")["errors"] == []
        session.send("Network.clearBrowserCache")
        tab = reopened(tab, 5)
        rebuild(f"{BIRDS} booby")
        sent = []
        with file_server(tmp_path / "site", sent, urlsplit(address).port):
            tab = reopened(tab, 6)
            tab.wait_for_function("async () => (await navigator.serviceWorker.ready).waiting")
            assert [path for path in sent if path.endswith(".bin") and "/own-" not in path] == []
        expect_games(reopened(tab, 6), "QUAIL")
    assert len([*tmp_path.glob("site/files/own-*")]) == 1


def test_a_folder_with_another_page_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds something other than a site" in build(tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "mine"
