"""The served page, in a real browser against a real `guesstree serve`."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from guesstree.check.verify import verify
from guesstree.games.presets import load
from guesstree.rules.colours import colours
from guesstree.strategy.formats.files import load_strategy

pytest_plugins = ["support.browsing"]

TAPS = {"B": 0, "Y": 1, "G": 2}
STATES = {"absent": "B", "present": "Y", "correct": "G"}
PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def address(browser):
    command = [sys.executable, "-m", "guesstree", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def visit(page, address):
    """Opens a view. The test fails if the page asks anything of another server."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    def opened(view=""):
        page.goto(f"{address}#{view}")
        page.locator("main .card").first.wait_for()
        return page

    yield opened
    assert all(url.startswith(address) for url in asked)


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def tiles(tab, row):
    return tab.get_by_role("group", name=f"Row {row}").get_by_role("button")


def colour(tab, row, reply):
    """Tap each tile until it shows its colour, reading its state as a screen reader does."""
    expect(tiles(tab, row)).to_have_count(len(reply))
    labels = tiles(tab, row).evaluate_all("tiles => tiles.map((tile) => tile.ariaLabel)")
    for place, (label, wanted) in enumerate(zip(labels, reply, strict=True)):
        state = re.search("|".join(STATES), label)[0]
        if taps := (TAPS[wanted] - TAPS[STATES[state]]) % 3:
            tiles(tab, row).nth(place).click(click_count=taps)


def advice(tab):
    return tab.locator(".advice:not([aria-busy])")


def heading(tab):
    return advice(tab).get_by_role("heading", level=2)


def follow_the_advice(tab, secret, first_row):
    for row in range(first_row, 7):
        advice(tab).locator("button.suggestion").first.click()
        guess = tab.locator(".draft input").input_value()
        press(tab, f"Play {guess.upper()}")
        colour(tab, row, colours(guess, secret))
        if guess == secret:
            return row
    raise AssertionError(f"{secret} was not found")


def test_a_wordle_game_to_its_review(visit):
    tab = visit()
    tab.keyboard.type("Tarse\n")  # the book answers at once while its tiles are tapped
    colour(tab, 1, colours("tarse", "guano"))
    used = follow_the_advice(tab, "guano", 2)
    expect(heading(tab)).to_have_text(f"Solved in {used} guesses")
    tab.get_by_role("link", name="Review this game").click()
    expect(tab.locator(".report h2")).to_have_text(f"Won in {used} guesses")


def test_a_nerdle_game_on_a_phones_keyboard(visit):
    tab = visit()
    tab.set_viewport_size(PHONE)
    tab.get_by_role("combobox", name="Game").select_option("nerdle")
    expect(heading(tab)).to_have_text("17,723 candidates")
    for key in [*"48-33", "Backspace", *"2=16", "Enter"]:
        press(tab, key)
    expect(heading(tab)).to_have_text("Now tap in its colours")
    colour(tab, 1, colours("48-32=16", "9*8-7=65"))
    assert not tab.overflows()
    used = follow_the_advice(tab, "9*8-7=65", 2)
    tab.reload()
    expect(heading(tab)).to_have_text(f"Solved in {used} guesses")


def test_a_false_equation_is_explained_and_can_be_retyped(visit):
    tab = visit("helper?game=nerdle")
    tab.keyboard.type("12x4+1=9\n")
    expect(advice(tab)).to_contain_text("49")
    assert "422" in tab.errors.pop()
    press(tab, "Edit row 1")
    tab.keyboard.type("12+34=46\n")
    expect(heading(tab)).to_have_text("Nothing fits these colours")
    assert tab.url.endswith("rows=12%2B34%3D46:BBBBBBBB")


def test_a_mistyped_colour_is_pointed_out_and_fixed(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:BBBBB,crony:BYYBB,rigor:YGGGG")
    expect(heading(tab)).to_have_text("Nothing fits these colours")
    expect(tiles(tab, 3).nth(0)).to_have_accessible_name("Tile 1: R present, doubtful")
    press(tab, "Fix row 3, tile 1")
    expect(heading(tab)).to_have_text("1 candidate")
    expect(tab.locator(".doubtful")).to_have_count(0)


def test_the_position_lives_in_the_url(visit):
    tab = visit("helper?game=wordle-2021")
    tab.keyboard.type("salet\n")
    colour(tab, 1, "GBYBB")
    expect(advice(tab).locator("header")).to_have_text("24 candidatesOptimal")
    tab.keyboard.type("crony\n")
    press(tab, "Remove row 1")
    expect(tiles(tab, 1)).to_have_text(list("CRONY"))
    tab.go_back()
    tab.go_back()
    tab.reload()
    expect(heading(tab)).to_have_text("24 candidates")
    tab.go_back()
    expect(heading(tab)).to_have_text("2,315 candidates")


def test_a_suggestion_shows_its_split_and_a_group_plays_it(visit):
    tab = visit("helper?game=wordle-2021")
    advice(tab).get_by_role("button", name="SALET").first.click()
    expect(tab.locator(".split")).to_contain_text("148 groups")
    tab.locator(".group").first.click()
    expect(heading(tab)).to_have_text("221 candidates")


def test_the_keyboard_alone_is_enough(visit):
    tab = visit("helper?game=wordle-2021")
    tab.keyboard.type("salet\n")
    for key in ["Shift+Tab"] * 6 + ["Space", "Space", "ArrowRight", "ArrowRight", "Enter"]:
        tab.keyboard.press(key)
    expect(heading(tab)).to_have_text("24 candidates")
    expect(tiles(tab, 1).nth(2)).to_be_focused()
    for _ in range(6):
        tab.keyboard.press("Tab")
    expect(tab.locator("button.suggestion").first).to_be_focused()
    tab.keyboard.type("\n\n")
    expect(tiles(tab, 2)).to_have_count(5)


def test_a_slow_reply_never_overwrites_a_newer_one(visit):
    tab = visit("helper?game=wordle-2021")
    expect(heading(tab)).to_have_text("2,315 candidates")
    # The next reply is held back, and is deaf to being aborted.
    tab.evaluate("""() => {
        const real = fetch;
        window.fetch = async (url, options) => {
            window.fetch = real;
            const reply = await (await real(url, {...options, signal: null})).json();
            await new Promise((resolve) => (window.release = resolve));
            return {ok: true, json: () => reply};
        };
    }""")
    tab.keyboard.type("salet\n")
    colour(tab, 1, "GBYBB")
    expect(heading(tab)).to_have_text("24 candidates")
    tab.evaluate("""async () => {
        const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
        while (!window.release) await pause();
        release();
        await pause();
    }""")
    assert heading(tab).inner_text() == "24 candidates"


def test_a_review_charts_each_turn(visit):
    tab = visit("review?game=wordle-2021")
    tab.set_viewport_size(PHONE)
    tab.keyboard.type("crane\nsloth\nmadam\n\n")
    second = tab.locator(".turn", has_text="SLOTH")
    expect(second).to_contain_text("134 →")
    expect(second).to_contain_text("Better:")
    expect(second.locator(".loss")).to_have_text("loss 0.13")  # 18/134
    expect(tab.locator(".share")).to_contain_text("🟩🟩🟩🟩🟩")
    assert "madam" not in tab.locator(".share").inner_text().lower()
    assert not tab.overflows()


def test_a_solve_shows_progress_and_can_be_cancelled(visit):
    tab = visit("explorer?game=wordle-2021")
    tab.get_by_label("Answers").select_option("all")
    tab.get_by_label("Time limit").select_option("600")
    press(tab, "Solve")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    tab.reload()
    press(tab, "Cancel")
    expect(tab.get_by_role("alert")).to_have_text("Cancelled.")
    press(tab, "Another strategy")
    expect(tab.get_by_label("Opener")).to_be_visible()


def test_a_solved_opener_is_walked_and_downloaded(visit, tmp_path):
    tab = visit("explorer?game=wordle-2021")
    tab.get_by_label("Opener").fill("SALET")
    tab.keyboard.press("Enter")
    expect(tab.locator(".summary")).to_contain_text("7,920")
    expect(tab.locator(".summary")).to_contain_text("that opens with SALET has a lower total")
    tab.locator(".branch").first.click()
    tab.reload()
    expect(tab.locator(".walk h2")).to_have_text("Guess 2: 221 candidates")
    with tab.expect_download() as download:
        tab.get_by_role("link", name=".csv").click()
    download.value.save_as(tmp_path / "salet.csv")
    assert verify(load("wordle-2021"), load_strategy(tmp_path / "salet.csv")).total == 7_920


def test_an_opened_file_shows_its_notes_and_its_words_stay_text(visit, tmp_path):
    (tmp_path / "odd.csv").write_text("guess1,guess2\n<img>\n<img>,<svg>\n<img>,&amp'\n")
    tab = visit("explorer")
    tab.get_by_label("Strategy file").set_input_files(tmp_path / "odd.csv")
    expect(tab.locator(".walk .chip .word")).to_have_text(["&AMP'", "<IMG>", "<SVG>"])
    expect(tab.locator(".summary .notice")).to_contain_text("odd.csv: ")
    assert tab.locator("img").count() == 0


def test_the_theme_and_palette_are_remembered(visit):
    tab = visit("helper?rows=salet:GBYBB")

    def looks():
        expect(heading(tab)).to_contain_text("candidates")  # the tiles are redrawn until then
        read = "element => getComputedStyle(element).backgroundColor"
        return tab.locator("body").evaluate(read), tiles(tab, 1).first.evaluate(read)

    before = looks()
    press(tab, "Dark theme")
    press(tab, "Colour-blind palette")
    tab.reload()
    expect(tab.locator(".message")).to_contain_text("orange")
    assert all(old and new and old != new for old, new in zip(before, looks(), strict=True))
