"""Solving, opening and downloading a strategy, in a real browser."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from guesstree.check.verify import verify
from guesstree.games.presets import load
from guesstree.search.solve import solve
from guesstree.strategy.formats.files import load_strategy, strategy_to_text
from guesstree.web import solves

from support.hosting import hosted
from support.visiting import forgive_refusals, press

pytest_plugins = ["support.browsing", "support.visiting"]


@pytest.fixture(scope="module")
def whole_csv():
    strategy = solve(load("wordle-2021"), method="greedy", start=["salet"]).strategy
    return strategy_to_text(strategy, "whole.csv").splitlines(keepends=True)


def upload(tab, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    tab.get_by_label("Strategy file").set_input_files(file)


def download(tab, path):
    with tab.expect_download() as started:
        press(tab, path.suffix)
    started.value.save_as(path)
    return path


def summary(tab):
    return tab.get_by_role("region", name="Summary")


def test_a_double_click_starts_one_solve_which_can_be_cancelled(visit):
    tab = visit("explorer?game=wordle-2021")
    tab.get_by_label("Answers").select_option("all")
    tab.get_by_label("Time limit").select_option("600")
    tab.get_by_role("button", name="Solve").dblclick()
    expect(tab.get_by_role("progressbar")).to_be_visible()
    tab.reload()
    press(tab, "Cancel")
    expect(tab.get_by_role("alert")).to_have_text("Cancelled.")
    press(tab, "Another strategy")
    expect(tab.get_by_label("Opener")).to_be_visible()


def test_maxi_is_not_offered_for_solving(visit):
    tab = visit("explorer")
    expect(tab.locator("option:disabled")).to_have_text(["Nerdle Maxi"])


def test_a_solved_opener_is_walked_and_downloaded(visit, tmp_path):
    tab = visit("explorer?game=wordle-2021", phone=True)
    tab.get_by_label("Opener").fill("SALET")
    tab.keyboard.press("Enter")
    expect(summary(tab)).to_contain_text("7,920")
    tab.locator(".branch").first.click()
    tab.reload()
    expect(tab.locator(".walk h2")).to_have_text("Guess 2: 221 candidates")
    saved = load_strategy(download(tab, tmp_path / "salet.csv"))
    assert verify(load("wordle-2021"), saved).total == 7_920
    tab.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not tab.overflows()
    with hosted_file(tab, download(tab, tmp_path / "salet.html")) as offline:
        expect(summary(offline)).to_contain_text("Proved optimal")
        expect(summary(offline)).to_contain_text("that opens with SALET has a lower total")
