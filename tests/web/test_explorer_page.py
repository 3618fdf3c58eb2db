"""Solving, opening and downloading a strategy, in a real browser."""

import json
import shutil
import subprocess
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.search.solve import answer, solve
from guesstree.strategy.formats.files import load_strategy, strategy_to_text

from support.hosting import hosted
from support.visiting import forgive_refusals, press

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]


@pytest.fixture(scope="module")
def whole_csv():
    strategy = solve(load("wordle-2021"), method="greedy", start=["salet"]).strategy
    return strategy_to_text(strategy, "whole.csv").splitlines(keepends=True)


def upload(tab, name, text, encoding="utf-8"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    tab.get_by_label("Strategy file").set_input_files(file)


def download(tab, path):
    with tab.expect_download() as started:
        press(tab, path.suffix)
    started.value.save_as(path)
    return path


def summary(tab):
    return tab.get_by_role("region", name="Summary")


@pytest.fixture
def offline(browser):
    """Opens a downloaded page, with no network."""
    with browser.new_context(offline=True) as context:

        def opened(path):
            tab = context.new_page()
            tab.goto(path.as_uri())
            return tab

        yield opened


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
    expect(tab.locator("option:disabled")).to_have_text(
        ["Nerdle Maxi", "Dordle", "Quordle", "Octordle", "Bi-Nerdle", "Quad-Nerdle"]
    )


def test_a_solved_opener_is_walked_and_downloaded(visit, offline, tmp_path):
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
    file = offline(download(tab, tmp_path / "salet.html"))
    expect(summary(file)).to_contain_text("Proved optimal")
    expect(summary(file)).to_contain_text("that opens with SALET has a lower total")


def test_a_solve_that_runs_out_of_time_says_so_in_its_file_too(
    visit, offline, tmp_path, monkeypatch, frequent_reports
):
    def run_out_at_the_first_strategy(question, method, limits, budget):
        def report(progress):
            if progress.value is not None:
                budget.start_clock(0)

        return answer(question, method, replace(limits, progress=report), budget)

    monkeypatch.setattr("guesstree.web.answers.solves.answer", run_out_at_the_first_strategy)
    with hosted() as at:
        tab = visit("explorer?game=wordle-2021", at)
        press(tab, "Solve")
        for shown in tab, offline(download(tab, tmp_path / "hurried.html")):
            expect(summary(shown)).to_contain_text("Time ran out before the search ended.")
            expect(summary(shown).locator(".badge")).to_have_text("Valid, not proved best")


@pytest.mark.parametrize(
    ("options", "verdict", "reason"),
    [
        ("--start BAT", "Proved optimal", "No strategy that opens with BAT has a lower total."),
        ("--objective expected", "Proved optimal", "No strategy has a lower weighted mean."),
        ("--objective losses --max-guesses 2", "Proved optimal", "loses some answers. No strategy"),
        ("--method greedy --max-guesses 2", "Loses some answers", "is not proved best."),
    ],
)
def test_the_command_lines_page_says_what_is_proved(
    cli, offline, tmp_path, options, verdict, reason
):
    (words := tmp_path / "rhymes.txt").write_text("bat\ncat\nhat\nmat\n")
    cli("solve", "--answers", words, *options.split(), "-o", tmp_path / "rhymes.HTML")
    file = offline((tmp_path / "rhymes.HTML").rename(tmp_path / "rhymes.html"))
    expect(summary(file).locator(".badge")).to_have_text(verdict)
    expect(summary(file)).to_contain_text(reason)


def test_the_command_lines_page_says_that_time_ran_out(cli, offline, tmp_path, monkeypatch):
    def hurried(*arguments, **options):
        solution = solve(*arguments, **options)
        return replace(solution, status="found", timed_out=True, lower_bound=2.12349)

    monkeypatch.setattr("guesstree.search.solve.solve", hurried)
    game = "--game", "nerdle-micro", "--start", "2x3=6"
    cli("solve", *game, "--objective", "expected", "-o", tmp_path / "hurried.html")
    said = summary(offline(tmp_path / "hurried.html"))
    expect(said).to_contain_text("Time ran out before the search ended.")
    expect(said).to_contain_text("that opens with 2*3=6 has a weighted mean below 2.1234.")


def test_a_part_of_a_file_is_never_verified(visit, offline, whole_csv, tmp_path):
    tab = visit("explorer")
    upload(tab, "whole.csv", "".join(whole_csv))
    expect(summary(tab).locator(".badge")).to_have_text("Verified")
    expect(summary(tab)).to_contain_text("Wordle 2021 · normal mode")
    expect(summary(tab)).to_contain_text("The file does not name its game")
    for lines, verdict in (1_200, "May be incomplete"), (2_000, "Has faults"):
        press(tab, "Another strategy")
        upload(tab, "part.csv", "".join(whole_csv[:lines]))
        expect(summary(tab).locator(".badge")).to_have_text(verdict)
        file = offline(download(tab, tmp_path / "part.html"))
        expect(summary(file).locator(".badge")).to_have_text(verdict)
        saved = download(tab, tmp_path / "part.json")
        press(tab, "Another strategy")
        upload(tab, saved.name, saved.read_text())
        expect(summary(tab).locator(".badge")).to_have_text(verdict)


def test_graphviz_reads_the_drawing(visit, tmp_path):
    if not shutil.which("dot"):
        pytest.skip("no Graphviz on PATH")
    words = ["<img>", "&amp;", 'a"b\\n', "ñandú"]
    tab = visit("explorer")
    upload(tab, "odd.json", strategy_to_text(solve(Game(words)).strategy, "odd.json"))
    drawing = download(tab, tmp_path / "odd.dot")
    read = subprocess.run(["dot", "-Tjson", drawing], capture_output=True, check=True)
    graph = json.loads(read.stdout)
    drawn = [step["text"] for box in graph["objects"] for step in box["_ldraw_"] if "text" in step]
    assert (sorted(drawn), len(graph["edges"]), read.stderr) == (sorted(words), 3, b"")


def test_the_chooser_hides_no_file_by_its_name(visit):
    assert visit("explorer").get_by_label("Strategy file").get_attribute("accept") is None


def test_a_download_that_fails_says_why(visit):
    with hosted() as at:
        tab = visit("explorer", at)
        forgive_refusals(tab)
        upload(tab, "odd.csv", "crane\ncrane,crate\ncrane,moist\ncrane,crate,crave\nmoist,hoist\n")
        press(tab, ".json")
        expect(tab.get_by_role("alert")).to_contain_text("the strategy contradicts itself")
    press(tab, ".json")
    expect(tab.get_by_role("alert")).to_have_text("The server cannot be reached.")
    with hosted(port=urlsplit(at).port):
        press(tab, ".json")
        expect(tab.get_by_role("alert")).to_contain_text("There is no such strategy")


def test_an_opened_file_shows_its_notes_and_its_words_stay_text(visit):
    tab = visit("explorer")
    upload(tab, "odd.csv", "guess1,guess2\n<img>\n<img>,<svg>\n<img>,&amp'\n")
    expect(tab.locator(".walk .chip .word")).to_have_text(["&AMP'", "<IMG>", "<SVG>"])
    expect(summary(tab)).to_contain_text("odd.csv: ")
    assert tab.locator("img").count() == 0


def test_a_files_notes_name_no_option_of_the_command_line(visit):
    literal = solve(load("nerdle-micro", commutative=False), method="greedy").strategy
    tab = visit("explorer")
    upload(tab, "sums.csv", strategy_to_text(literal, "sums.csv"))
    expect(summary(tab)).to_contain_text("The file was made without commutative wins.")
    expect(summary(tab)).not_to_contain_text("--")
    press(tab, "Another strategy")
    upload(tab, "old.csv", "ñandu\n", "cp1252")
    said = "old.csv is not UTF-8: read as Windows-1252; if that is wrong, save it as UTF-8."
    expect(summary(tab)).to_contain_text(said)


def test_a_file_of_one_answer_is_said_to_lack_the_rest(visit):
    tab = visit("explorer")
    upload(tab, "one.csv", "crane\n")
    warning = "its own answers, 1 in all. If it is for Wordle 2022, it lacks 2,308 more."
    expect(summary(tab)).to_contain_text(warning)
