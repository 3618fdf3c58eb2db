"""The review and the list of past games, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from guesstree.games.history import store
from guesstree.play.notes import SENTENCES
from guesstree.web.site import Site

from support.answers import daily
from support.hosting import hosted
from support.visiting import (
    colour,
    expect_on_screen,
    forgive_refusals,
    press,
    tap_keys,
    tiles,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

MICRO = "review?game=nerdle-micro"
SIX_MISSES = "1+1=2,1+2=3,2+2=4,2+3=5,3+3=6,3+4=7"


def outcome(tab):
    return tab.locator(".report h2")


def past_games(tab):
    return tab.locator(".entry .word")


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


def test_an_eighth_is_rounded_as_in_the_servers_sentences(visit):
    shown = visit(MICRO).evaluate("import('./shared/dom.js').then((dom) => dom.figure(1 / 8, 2))")
    assert shown == f"{1 / 8:.2f}"


def test_a_figure_that_rounds_to_nothing_has_no_sign(visit):
    shown = visit(MICRO).evaluate("import('./shared/dom.js').then((dom) => dom.figure(-1e-9, 3))")
    assert shown == "0.000"


def test_the_page_has_words_for_every_note(visit):
    codes = visit(MICRO).evaluate("import('./common/notes.js').then((x) => Object.keys(x.WORDS))")
    assert set(codes) == set(SENTENCES)


def test_six_misses_show_the_assumption_and_the_keys_type_the_answer(visit):
    tab = visit(f"{MICRO}&rows={SIX_MISSES}&graded=1", phone=True)
    expect(outcome(tab)).to_have_text("Won in 6 guesses")
    expect_on_screen(outcome(tab), tab.get_by_text("Assuming that 3+4=7 was the answer."))
    press(tab, "Lost? Enter the answer")
    tap_keys(tab, *"9-1=9", "Backspace", "8", "Enter")
    expect(outcome(tab)).to_have_text("Lost after 6 guesses")
    expect(past_games(tab)).to_have_text(["9-1=8"])


def test_tapped_colours_and_the_answer_outlast_a_switch(visit):
    tab = visit("review?game=wordle-2021&colours=tapped")
    tab.keyboard.type("crane\n")
    colour(tab, 1, "BBYBG")
    tab.get_by_label("Answer", exact=True).fill("abide")
    tab.get_by_label("Colours").select_option("")
    expect(tiles(tab, 1)).to_have_count(0)
    tab.get_by_label("Colours").select_option("tapped")
    expect(tiles(tab, 1).nth(2)).to_have_accessible_name("Tile 3: A present")
    expect(tiles(tab, 1).nth(4)).to_have_accessible_name("Tile 5: E correct")
    expect(tab.get_by_label("Answer", exact=True)).to_have_value("abide")


def test_undoing_a_new_game_brings_back_the_answer_the_date_and_the_rules(visit):
    tab = visit(f"{MICRO}&rows={SIX_MISSES}&secret=9-1=8&date=2025-03-01&graded=1")
    expect(outcome(tab)).to_have_text("Lost after 6 guesses")
    link = tab.url
    press(tab, "New game")
    expect(tab).to_have_url(re.compile("micro&commutative=1$"))
    press(tab, "Undo")
    expect(outcome(tab)).to_have_text("Lost after 6 guesses")
    expect(tab).to_have_url(link)


def test_past_reviews_are_listed_with_their_averages(visit):
    for rows, day in ("1+2=3,9-1=8", "2025-03-01"), ("1+2=3,2*4=8,9/3=3", "2025-03-02"):
        tab = visit(f"{MICRO}&rows={rows}&date={day}&graded=1")
        expect(tab.locator(".report")).to_contain_text(f"{day[-1]} Mar 2025")
    visit(MICRO)
    expect(past_games(tab)).to_have_text(["9/3=3", "9-1=8"])
    expect(tab.locator(".logbook .stats")).to_contain_text("Won2 of 2Guesses a win2.50")
    press(tab, "Forget the game of 1 Mar 2025")
    expect(tab.locator(".logbook .stats")).to_contain_text("Won1 of 1Guesses a win3.00")
    press(tab, "Undo")
    tab.locator(".entry a").last.click()
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    expect(past_games(tab)).to_have_count(2)


def test_an_abandoned_correction_loses_no_past_review(visit):
    tab = visit(f"{MICRO}&rows=1+2=3,9-1=8&date=2025-03-01&graded=1")
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    press(tab, "Remove row 1")
    expect(outcome(tab)).to_have_text("Skill or luck?")
    tab.evaluate("link => location.hash = link", f"{MICRO}&rows=2*4=8&graded=1")
    expect(past_games(tab)).to_have_text(["2*4=8", "9-1=8"])


def test_an_earlier_days_game_is_offered_its_date(visit, home):
    store.add(daily(["cigar", "light"]))
    with hosted(Site(history=True)) as at:
        tab = visit("review?rows=light&graded=1", at)
        expect(tab.locator(".report")).to_contain_text("This was the answer on 20 Jun 2021")
        press(tab, "Grade it as that day's game")
        expect(tab.locator(".report")).to_contain_text("up to 19 Jun 2021")
        expect(tab.get_by_label("Date")).to_have_value("2021-06-20")


def test_the_servers_messages_are_put_in_a_players_words(visit, page):
    forgive_refusals(page)
    messages = {
        "rows=crane:BBBBB&colours=tapped&secret=crate": "The colours of row 1 do not fit CRATE.",
        "rows=crane,crane": "CRANE comes after the game was solved by CRANE.",
        "rows=crane,bbybb": "BBYBB reads as colours.",
        "rows=crane&secret=a%20b": "The answer must be one word.",
    }
    for link, message in messages.items():
        tab = visit(f"review?game=wordle-2021&{link}&graded=1")
        expect(tab.locator(".report")).to_have_text(message)
    visit("review?game=wordle-2021&rows=salet,mamma,crony&graded=1")
    clue = re.compile(r"SALET showed that the answer holds no A\.")
    expect(tab.locator(".turn", has_text="MAMMA")).to_contain_text(clue)
