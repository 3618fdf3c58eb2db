"""A puzzle maker's own game, and a server that is shared on a network or through a proxy."""

import re
import time
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import colours
from guesstree.web.app import create_app
from guesstree.web.games import Games
from guesstree.web.site import Site

from support.hosting import free_port, hosted, proxy, served
from support.visiting import (
    colour,
    expect_on_screen,
    expect_rows,
    heading,
    lead,
    press,
    tap_keys,
    tiles,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

MANUAL = Path(__file__).parents[2] / "docs/web.md"
WORDS = ["κύμα", "μήλο", "νερό", "ψωμί", "γάτα", "ώρες"]
SHARED = ("example.org",)
ENDLESS = {"game": "wordle-2021", "all_answers": True}


def manuals_locations(inner):
    [locations] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    return locations.replace("http://127.0.0.1:8000/", inner)


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    """The address of a list of words, served over HTTPS by nginx with the manual's settings.

    Chromium takes any name under `localhost` for loopback, but the server does not.
    """
    folder = tmp_path_factory.mktemp("shared")
    (words := folder / "greek-nouns.txt").write_text("\n".join(WORDS), "utf-8")
    game = "--answers", words, "--guesses", words, "--language", "el", "--fold-accents"
    name = f"puzzles.localhost:{(port := free_port())}"
    with (
        served(*game, "--max-guesses", 4, "--allow-host", name) as inner,
        proxy(port, manuals_locations(inner), folder),
    ):
        yield f"https://{name}/birds/"


def client(host="127.0.0.1", **choices):
    """In memory: nothing listens on the `host`."""
    return TestClient(create_app(host, Site(**choices)), base_url="http://127.0.0.1/api")


def test_an_owners_game_is_played_on_its_own_keys_through_a_proxy(visit, public):
    tab = visit(at=public, phone=True)
    tab.context.grant_permissions(["clipboard-write", "clipboard-read"])
    expect(tab.get_by_role("combobox", name="Game").locator("option")).to_have_text(["Greek Nouns"])
    expect(heading(tab)).to_have_text("6 candidates")
    expect(tab.locator(".row")).to_have_count(4)
    assert "".join(tab.locator(".key:not(.wide)").all_inner_texts()) == "ΑΓΕΗΙΚΛΜΝΟΡΣΤΥΨΩ"
    tab.keyboard.type("k")
    expect(tab.locator(".refusal")).to_have_text("No word of this game has K.")
    tap_keys(tab, *"κυμα", "Enter")
    colour(tab, 1, colours("κυμα", "ωρεσ"))
    tab.get_by_label("Guess 2").fill("Ώρες")
    tab.keyboard.press("Enter")
    expect_rows(tab, "ΚΥΜΑ", "ΩΡΕΣ")
    press(tab, "It won")
    expect_on_screen(lead(tab), tab.locator(".keyboard"))
    tab.get_by_role("button", name="Review this game").click()
    expect(tab.locator(".report h2")).to_have_text("Won in 2 guesses")
    press(tab, "Copy")
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()  # only a secure page may


def test_a_spanish_keyboard_has_its_own_letter_after_l(visit):
    with hosted(Site(games=Games(Game(["niño", "sala", "lodo"], language="es")))) as at:
        expect(visit(at=at).locator(".keys")).to_have_text(["IO", "ASDLÑ", "EnterN"])


def test_a_digraph_is_one_tile_and_has_a_key(visit):
    game = Game(["llanwr", "agwedd", "theatr", "actor", "llafar"], language="cy")
    with hosted(Site(games=Games(game))) as at:
        tab = visit("helper?rows=agwedd:YBYBB", at)
        expect(tiles(tab, 1)).to_have_text(["A", "G", "W", "E", "DD"])
        tap_keys(tab, "th", "Backspace", "ll")
        tab.keyboard.type("afar\n")
        expect(tiles(tab, 2)).to_have_text(["LL", "A", "F", "A", "R"])
        expect(tab.locator(".key[data-colour=B]")).to_contain_text(["DD"])


def test_five_lines_of_keys_and_ten_guesses_fit_a_phone(visit):
    game = Game([letter * 3 for letter in "qazàáâäçèéêëìöü"], max_guesses=10)
    with hosted(Site(games=Games(game))) as at:
        tab = visit(at=at, phone=True)
        expect(tab.locator(".keys")).to_have_count(5)
        expect_on_screen(tab.locator(".row").first, lead(tab), tab.locator(".keyboard"))


def test_a_visitor_may_solve_briefly_and_download_through_a_proxy(visit, public):
    tab = visit("explorer", public)
    expect(tab.get_by_label("Time limit").locator("option")).to_have_text(["10 seconds"])
    press(tab, "Solve")
    expect(tab.get_by_role("region", name="Summary")).to_contain_text("Proved optimal")
    expect(tab.get_by_role("region", name="Summary")).to_contain_text("Greek Nouns · normal mode")
    for suffix, text in (".html", "Greek Nouns"), (".json", "νερο"):
        with tab.expect_download() as started:
            press(tab, suffix)
        assert text in started.value.path().read_text("utf-8")
    press(tab, "Another strategy")
    long = started.value.path().read_bytes() + b" " * 2**20  # past nginx's own limit
    file = {"name": "long.json", "mimeType": "text/plain", "buffer": long}
    tab.get_by_label("Strategy file").set_input_files(file)
    expect(tab.get_by_role("region", name="Summary")).to_contain_text("Verified")


def test_a_phone_can_keep_the_page_on_its_home_screen(visit, public):
    tab = visit(at=public)
    manifest = tab.context.new_cdp_session(tab).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], public)
    width = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    icons = [icon["url"] for icon in manifest["manifest"]["icons"]]
    icons.append(tab.locator("[rel=apple-touch-icon]").get_attribute("href"))
    assert {tab.evaluate(width, icon) for icon in icons} == {180, 192, 512}


def test_a_proxy_does_not_let_other_names_in(public):
    url = httpx.URL(public)
    ours = url.netloc.decode()

    def status(**headers):
        return httpx.get(url.copy_with(host="127.0.0.1"), headers=headers, verify=False).status_code

    assert status(host=ours, origin=f"https://{ours}") == 200
    assert status(host=ours, origin="https://other.example") == 403
    assert status(host="other.example") == 403


def test_an_owners_rules_are_the_defaults_and_no_other_game_is_offered():
    api = client(games=Games(load("nerdle-micro", mode="hard", commutative=True)))
    defaults = {"game": "nerdle-micro", "mode": "hard", "commutative": True}
    assert api.get("games").json()["defaults"] == defaults
    assert api.post("hint", json={"rows": ["2+3=5:YGYGG"]}).json()["status"] == "no-fit"
    assert "unknown game" in api.post("hint", json={"game": "wordle"}).json()["detail"]


def test_an_opened_file_is_checked_against_the_owners_game():
    api = client(games=Games(Game(["cat", "cot", "dog"])))
    opened = api.post("strategies", params={"name": "part.csv"}, content="cat\ncat,cot\n").json()
    outline = api.get(f"strategies/{opened['id']}").json()["outline"]
    assert (outline["answers"], outline["error_count"]) == (3, 1)


@pytest.mark.parametrize("sharing", [{"public_names": SHARED}, {"host": "0.0.0.0"}])
@pytest.mark.parametrize(("allowed", "status"), [(False, 403), (True, 202)])
def test_visitors_start_long_solves_only_if_allowed(sharing, allowed, status):
    with client(**sharing, allow_long_solves=allowed) as api:
        reply = api.post("solves", json={"game": "nerdle-micro", "time_limit": 11})
    assert reply.status_code == status


@pytest.mark.parametrize(
    ("host", "shared"),
    [
        *((host, False) for host in ("127.0.0.1", "127.0.0.2", "::1", "LocalHost")),
        *((host, True) for host in ("0.0.0.0", "::", "", "192.0.2.7", "example.org")),
    ],
)
def test_a_server_that_others_can_reach_is_shared(host, shared):
    api = client(host, history=True)
    assert api.get("games").json()["limits"]["seconds"] == (10 if shared else 600)
    assert api.get("history").json()["updatable"] != shared


def test_only_its_starter_cancels_a_solve():
    with (
        hosted(Site(SHARED, allow_long_solves=True)) as at,
        httpx.Client(base_url=at, trust_env=False) as starter,
        httpx.Client(base_url=at, trust_env=False) as other,
    ):
        assert starter.post("api/solves", json=ENDLESS).json()["yours"]
        busy = other.post("api/solves", json=ENDLESS)
        assert (busy.status_code, "cancel" in busy.text) == (409, False)
        place = busy.headers["location"]
        for headers in (
            {},
            {"cookie": "guesstree_visitor=mine"},
            {"cookie": b"guesstree_visitor=\xe9"},
        ):
            assert other.delete(place, headers=headers).status_code == 403
        watched = other.get(place)
        assert (watched.json()["state"], watched.json()["yours"]) == ("running", False)
        assert starter.cookies["guesstree_visitor"] not in watched.text
        assert starter.delete(place).status_code == 200
        while (state := other.get(place).json()["state"]) == "running":
            time.sleep(0.05)
        assert state == "cancelled"


@pytest.mark.parametrize(
    ("host", "headers"), [("127.0.0.1", {}), ("0.0.0.0", {"cookie": "guesstree_visitor=mine"})]
)
def test_a_client_that_keeps_no_cookies_can_cancel(host, headers):
    with client(host) as api:
        started = api.post("solves", json={"game": "nerdle-micro"}, headers=headers)
        assert not api.cookies
        assert api.delete(f"solves/{started.json()['id']}", headers=headers).status_code == 200


def test_the_page_offers_to_cancel_only_to_the_starter(visit, browser, tmp_path):
    name = f"puzzles.localhost:{(port := free_port())}"
    with (
        hosted(Site((name,), allow_long_solves=True)) as inner,
        proxy(port, manuals_locations(inner), tmp_path),
        browser.new_page(ignore_https_errors=True) as other,
    ):
        tab = visit("explorer?game=wordle-2021", f"https://{name}/birds/")
        tab.get_by_label("Answers").select_option("all")
        press(tab, "Solve")
        expect(tab.get_by_role("progressbar")).to_be_visible()
        other.goto(tab.url)
        expect(other.get_by_role("progressbar")).to_be_visible()
        expect(other.get_by_role("button", name="Cancel")).to_be_hidden()
        tab.reload()
        press(tab, "Cancel")
        for each in tab, other:
            expect(each.get_by_role("alert")).to_have_text("Cancelled.")


@pytest.mark.parametrize("allowed", [False, True])
def test_visitors_update_the_history_only_if_allowed(visit, source, allowed):
    with hosted(Site(SHARED, history=True, source=source.address, allow_update=allowed)) as at:
        card = visit(at=at).get_by_role("region", name="Past answers")
        expect(card).to_contain_text("None is stored yet")
        expect(card.get_by_role("button", name="Update")).to_have_count(int(allowed))
        assert httpx.post(f"{at}api/history/update").status_code == (202 if allowed else 403)
        card.page.reload()
        expect(card).to_contain_text("30 Jun 2021." if allowed else "None is stored yet")
    assert len(source.asked) == (12 if allowed else 0)


def test_a_bad_source_is_refused_before_any_visitor_meets_it(cli):
    run = cli("serve", "--port", 0, "--source", "answers.csv")
    assert run.status == 2
    assert "--source must be an http:// or https:// address" in run.err


@pytest.mark.parametrize("name", ["https://example.org", "example.org/birds", "*.example.org", ""])
def test_an_allowed_host_must_be_a_bare_name(cli, name):
    run = cli("serve", "--port", 0, "--allow-host", name)
    assert run.status == 2
    assert "--allow-host takes a name such as example.org" in run.err
