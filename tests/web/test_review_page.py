"""The review, in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import guesstree
from guesstree.games.history import store
from guesstree.play.notes import SENTENCES
from guesstree.web.site import Site

from support.answers import daily
from support.hosting import hosted
from support.visiting import (
    colour,
    expect_games,
    expect_on_screen,
    forgive_refusals,
    open_link,
    outcome,
    press,
    tap_keys,
    tiles,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

MICRO = "review?game=nerdle-micro"
SIX_MISSES = "1+1=2,1+2=3,2+2=4,2+3=5,3+3=6,3+4=7"
NEVER_WORDED = {
    "plain",
    *("no-word", "no-colours", "off-strategy"),  # the page sends only words, and no strategy
    *("widened", "slip", "win-does-not-fit", "all-familiar"),  # the helper shows these otherwise
}


def test_a_review_explains_and_charts_each_turn(visit):
    tab = visit("review?game=wordle-2021&common=0", phone=True)
    tab.keyboard.type("crane\nsloth\nmadam\n\n")
    second = tab.locator(".turn", has_text="SLOTH")
    expect(second).to_contain_text("SILTY saves 0.13 guesses on average")
    expect(second).to_contain_text("Of 134 candidates")
    expect(second.locator(".loss")).to_have_text("loss 0.13")  # 18/134
    expect(tab.locator(".share")).to_contain_text("🟩🟩🟩🟩🟩")
    assert "madam" not in tab.locator(".share").inner_text().lower()
    for size in "100%", "200%":
        tab.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert not tab.overflows()


def test_figures_are_rounded_as_by_the_server_and_nothing_has_no_sign(visit):
    shown = "([value, digits]) => import('./shared/dom.js').then((x) => x.figure(value, digits))"
    tab = visit("games")
    assert tab.evaluate(shown, [1 / 8, 2]) == f"{1 / 8:.2f}"
    assert tab.evaluate(shown, [-1e-9, 3]) == "0.000"


def test_the_page_has_words_for_every_note(visit):
    codes = visit("games").evaluate("import('./common/notes.js').then((x) => Object.keys(x.WORDS))")
    sources = "".join(x.read_text() for x in Path(guesstree.__file__).parent.rglob("*.py"))
    messages = set(re.findall(r'\bNote\("([^"]+)"', sources))  # of errors and warnings
    assert set(codes) == (set(SENTENCES) | messages) - NEVER_WORDED


def test_a_turn_that_risked_the_game_says_how_much(visit):
    tab = visit("review?game=wordle-2021&limit=3&rows=latch,fuzzy,watch&secret=watch&graded=1")
    expect(tab.locator(".turn", has_text="FUZZY").locator(".badge")).to_contain_text("risk")


def test_an_assumed_answer_is_corrected_with_the_keys(visit):
    tab = visit(MICRO, phone=True)
    tab.keyboard.type("1+1=2\n3+4=7\n\n")
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    expect_on_screen(outcome(tab), tab.get_by_text("Assuming that 3+4=7 was the answer."))
    press(tab, "Lost? Enter the answer")
    tap_keys(tab, *"9-1=9", "Backspace", "8", "Enter")
    expect(outcome(tab)).to_have_text("Unfinished after 2 guesses")
    expect_games(tab, "9-1=8.*unfinished")


def test_no_win_is_assumed_on_the_last_guess(visit, page):
    forgive_refusals(page)
    tab = visit(f"{MICRO}&rows={SIX_MISSES}&graded=1")
    expect(tab.get_by_role("alert")).to_have_text(
        "3+4=7 was the last guess, and may have lost. If so, enter the answer."
    )
    press(tab, "It won")
    expect(outcome(tab)).to_have_text("Won in 6 guesses")


def test_tapped_colours_and_the_answer_outlast_a_switch(visit):
    tab = visit("review?game=wordle-2021&colours=tapped")
    tab.keyboard.type("crane\n")
    colour(tab, 1, "BBYBG")
    tab.get_by_label("Answer", exact=True).fill("abide")
    tab.get_by_role("combobox", name="Colours").select_option("")
    expect(tiles(tab, 1)).to_have_count(0)
    tab.get_by_role("combobox", name="Colours").select_option("tapped")
    expect(tiles(tab, 1).nth(2)).to_have_accessible_name("Tile 3: A present")
    expect(tiles(tab, 1).nth(4)).to_have_accessible_name("Tile 5: E correct")
    expect(tab.get_by_label("Answer", exact=True)).to_have_value("abide")


def test_a_typed_date_and_the_answer_outlast_the_only_row(visit):
    tab = visit(MICRO)
    tab.keyboard.type("1+2=3\n")
    tab.get_by_label("Answer", exact=True).fill("9-1=8")
    tab.get_by_label("Date").press_sequentially("12282025")
    press(tab, "Remove row 1")
    tab.reload()
    expect(tab.get_by_label("Date")).to_have_value("2025-12-28")
    expect(tab.get_by_label("Answer", exact=True)).to_have_value("9-1=8")


def test_an_earlier_days_game_is_offered_its_date(visit, home):
    store.add(daily(["cigar", "light"]))
    with hosted(Site(history=True)) as at:
        tab = visit("review?rows=light&graded=1", at)
        expect(tab.locator(".report")).to_contain_text("This was the answer on 20 Jun 2021")
        press(tab, "Grade it as that day's game")
        expect(tab.locator(".report")).to_contain_text("up to 19 Jun 2021")
        expect(tab.get_by_label("Date")).to_have_value("2021-06-20")
        open_link(tab, "review?rows=night&date=2021-06-20&graded=1")
        expect(tab.locator(".report")).to_contain_text("The answer on 20 Jun 2021 was LIGHT.")
        open_link(tab, "review?rows=night:GGGGG&date=2021-06-20&graded=1")  # some other puzzle
        expect(outcome(tab)).to_have_text("Won in 1 guess")


def test_the_servers_messages_are_put_in_a_players_words(visit, page):
    forgive_refusals(page)
    messages = {
        "rows=crane:BBBBB&colours=tapped&secret=crate": "The colours of row 1 do not fit CRATE.",
        "rows=crane,crane": "CRANE comes after the game was solved by CRANE.",
        "rows=crane,bbybb": "BBYBB reads as colours.",
        "rows=crane&secret=a%20b": "The answer must be one word.",
        "rows=crane&secret=cat": "'cat' has 3 tiles, but this game's words have 5.",
        "game=dordle&rows=crane&secret=crane,crane": "Each board has a different answer.",
        "boards=2&rows=crane:BBBBB,BBBBB&secret=moist,crate": (
            "Board 2: the colours of row 1 do not fit CRATE."
        ),
    }
    tab = visit("games")
    for link, message in messages.items():
        open_link(tab, f"review?game=wordle-2021&{link}&graded=1")
        expect(tab.locator(".report")).to_have_text(message)
    open_link(tab, "review?game=wordle-2021&rows=salet,mamma,crony&graded=1")
    clue = re.compile(r"SALET showed that the answer holds no A\.")
    expect(tab.locator(".turn", has_text="MAMMA")).to_contain_text(clue)
