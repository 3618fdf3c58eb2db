"""The store of games: what keeps a game, what counts it, and what the last release left behind."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from guesstree.games.history import store
from guesstree.web.site import Site

from support.answers import daily
from support.hosting import hosted
from support.visiting import (
    colour,
    expect_games,
    expect_on_screen,
    expect_rows,
    forgive_refusals,
    lead,
    open_link,
    outcome,
    press,
    set_day,
    tiles,
    turn_to,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

MICRO = "game=nerdle-micro"
# Dumped from the released page after three reviews and, on 4 March 2025, a row on two boards.
RELEASED = json.loads((Path(__file__).parents[1] / "data/released-storage.json").read_text())


def review(tab, *guesses):
    tab.keyboard.type("\n".join(guesses) + "\n\n")
    expect(outcome(tab)).to_contain_text(f"Won in {len(guesses)}")


def take_offer(tab, name):
    tab.get_by_text("Choices").dispatch_event("click")
    press(tab, name)


def averages(tab):
    return tab.locator(".games .stats")


def test_the_game_in_hand_outlasts_other_views_games_and_links(visit):
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    expect_rows(tab, "1+2=3")
    turn_to(tab, "Explorer")
    tab.reload()
    turn_to(tab, "Helper")
    expect_rows(tab, "1+2=3")
    for name, rows in ("nerdle-mini", []), ("nerdle-micro", ["1+2=3"]):
        tab.get_by_role("combobox", name="Game").select_option(name)
        expect(tab).to_have_url(re.compile(name))
        expect_rows(tab, *rows)
    open_link(tab, f"helper?{MICRO}&rows=9-1=8:BBBGB")
    expect_rows(tab, "9-1=8")
    for bookmark in "", f"helper?{MICRO}&commutative=1":
        expect_rows(visit(bookmark), "1+2=3")
    press(tab, "New game")
    tab.reload()
    expect(lead(tab)).to_contain_text("127 candidates")
    expect_games(tab, r"1\+2=3.*not reviewed")


def test_a_link_with_no_rows_resumes_a_game_only_under_its_rules(visit):
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    expect_rows(tab, "1+2=3")
    for rule in "mode=hard", "limit=3", "commutative=0":
        open_link(tab, f"helper?{MICRO}&{rule}")
        expect_rows(tab)
        expect(tab).to_have_url(re.compile("mode=normal$" if rule == "commutative=0" else rule))
        tab.go_back()
        expect_rows(tab, "1+2=3")
    expect_rows(visit(f"helper?{MICRO}&mode=normal"), "1+2=3")


def test_another_guess_is_a_what_if_and_the_played_game_stays(visit):
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    colour(tab, 1, "YBBGB")
    tab.keyboard.type("9-1=8\n")
    colour(tab, 2, "GGGGG")
    press(tab, "Review this game")
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    press(tab, "Edit row 1")
    tab.keyboard.type("8-1=7\n\n")
    expect(tab.locator(".turns .turn").first).to_contain_text("8-1=7")
    expect(tab.locator(".origin")).to_contain_text("This is a what-if")
    expect_games(tab, "what-if", r"9-1=8 [^·]*won in 2")
    expect(averages(tab)).to_contain_text("Won1 of 1")
    tab.go_back()
    press(tab, "Remove row 1")
    expect_games(tab, "not reviewed", "what-ifwon in 2", "won in 2")
    tab.go_back()
    take_offer(tab, "Back to the game as played")
    expect(tab.locator(".turns .turn").first).to_contain_text("1+2=3")


@pytest.mark.parametrize(("offer", "won"), [("Count it as a game", 2), ("Replace that game", 1)])
def test_a_game_typed_over_another_deletes_it_only_on_request(visit, offer, won):
    tab = visit(f"review?{MICRO}")
    review(tab, "9-1=8")
    tab.get_by_label("Answer", exact=True).fill("2*4=8")
    press(tab, "Remove row 1")
    review(tab, "1+2=3", "2*4=8")
    take_offer(tab, offer)
    expect_games(tab, *[r"2\*4=8 [^·]*won in 2", "9-1=8 [^·]*won in 1"][:won])
    expect(averages(tab)).to_contain_text(f"Won{won} of {won}")


def test_the_same_guesses_on_two_days_are_two_games_until_one_is_forgotten(visit, page):
    for day in "2025-03-01", "2025-03-02":
        set_day(page, day)
        tab = visit(f"review?{MICRO}")
        review(tab, "1+2=3", "9-1=8")
    expect_games(tab, "2 Mar 2025", "1 Mar 2025")
    press(tab, "Forget the game of 2 Mar 2025")
    expect(averages(tab)).to_contain_text("Won1 of 1")
    tab.get_by_role("button", name="Undo").press("Space")
    expect(averages(tab)).to_contain_text("Won2 of 2Guesses a win2.00")
    tab.get_by_role("button", name="Forget the game of 2 Mar 2025").press("Space")
    tab.go_back()
    tab.reload()
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    expect_games(tab, "1 Mar 2025")


def test_a_link_joins_my_games_only_if_i_say_so(visit):
    tab = visit(f"review?{MICRO}&rows=1+2=3,9-1=8&date=2025-03-01&graded=1")
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    expect_games(tab)
    tab.go_back()
    press(tab, "It is mine")
    expect(outcome(tab)).to_have_text("Won in 2 guesses")
    expect_games(tab, "9-1=8 1 Mar 2025won in 2")


def test_a_review_is_the_same_once_its_answer_is_in_the_history(visit, page, home):
    yesterday = date.today() - timedelta(1)
    store.add(daily(["cigar"]))
    set_day(page, yesterday)
    with hosted(Site(history=True)) as at:
        tab = visit("review", at)
        review(tab, "night", "light")
        figures = tab.locator(".report .stats").text_content()
        store.add({yesterday: "light"})
        set_day(tab, date.today())
        tab.reload()
        expect(tab.locator(".report .stats")).to_have_text(figures)
        expect_games(tab, f"LIGHT {yesterday.day} .*won in 2")
        open_link(tab, "review?rows=light&graded=1")  # with no date, its answer gives one
        expect(tab.get_by_label("Date")).to_have_value(str(yesterday))


def test_two_tabs_share_the_store(browser, address):
    with browser.new_context() as context:
        one, other = context.new_page(), context.new_page()
        one.goto(f"{address}#helper?{MICRO}")
        expect(lead(one)).to_contain_text("Best guess")
        one.keyboard.type("1+2=3\n")
        expect_rows(one, "1+2=3")
        other.goto(address)
        expect_rows(other, "1+2=3")
        other.keyboard.type("9-1=8\n")
        expect_rows(one, "1+2=3", "9-1=8")


def test_a_browser_that_stores_nothing_says_so_and_plays_on(visit, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    colour(tab, 1, "YBBGB")
    expect(tab.locator(".origin")).to_contain_text("Games cannot be stored.")
    tab.reload()
    expect(tiles(tab, 1).first).to_have_accessible_name("Tile 1: 1 present")


def test_a_storage_that_fills_up_during_a_game_loses_no_row(visit):
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    colour(tab, 1, "YBBGB")
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.keyboard.type("9-1=8\n")
    colour(tab, 2, "GGGGG")
    tab.reload()
    expect(lead(tab)).to_contain_text("Solved in 2")


def test_a_game_keeps_its_day_through_a_late_review_and_a_what_if(visit, page):
    set_day(page, "2025-03-01")
    tab = visit(f"review?{MICRO}")
    tab.keyboard.type("1+2=3\n9-1=8\n")
    expect(tab).to_have_url(re.compile("9-1"))
    set_day(tab, "2025-03-02")
    press(tab, "Review")
    expect(tab.locator(".report")).to_contain_text("1 Mar 2025")
    press(tab, "Edit row 1")
    tab.keyboard.type("2*4=8\n\n")
    expect(tab.locator(".turns .turn").first).to_contain_text("2*4=8")
    take_offer(tab, "Replace that game")
    expect_games(tab, "9-1=8 1 Mar 2025won in 2")


def test_a_new_date_or_answer_corrects_the_reviewed_game(visit):
    tab = visit(f"review?{MICRO}")
    review(tab, "1+2=3", "9-1=8")
    tab.get_by_label("Date").fill("2025-03-01")
    expect(tab.locator(".report")).to_contain_text("1 Mar 2025")
    expect_games(tab, "9-1=8 1 Mar 2025won in 2")
    tab.go_back()
    tab.get_by_label("Answer", exact=True).press_sequentially("2*4=8\n")
    expect(outcome(tab)).to_have_text("Unfinished after 2 guesses")
    expect_games(tab, r"2\*4=8 1 Mar 2025unfinished")


def test_naming_the_answer_of_a_lost_game_is_no_what_if(visit):
    tab = visit(f"helper?{MICRO}&limit=1")
    tab.keyboard.type("1+2=3\n")
    colour(tab, 1, "YBBGB")
    press(tab, "They are")
    press(tab, "Review this game")
    expect(outcome(tab)).to_have_text("Lost after 1 guess")
    tab.get_by_label("Answer", exact=True).fill("9-1=8")
    press(tab, "Review")
    expect(tab.locator(".report")).to_contain_text("the answer: 9-1=8")
    expect_games(tab, "9-1=8 [^·]*lost")


def test_back_returns_to_a_game_that_was_left_in_the_options(visit):
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    expect_rows(tab, "1+2=3")
    press(tab, "Options")
    tab.get_by_role("combobox", name="Boards").select_option("2")
    expect(lead(tab)).to_contain_text("2 boards")
    tab.go_back()
    expect(tab.get_by_role("dialog")).to_be_hidden()
    tab.go_back()
    expect_rows(tab, "1+2=3")


def test_a_reload_that_races_with_back_from_the_options_keeps_the_game(visit, page):
    page.add_init_script("addEventListener('popstate', () => location.reload())")
    tab = visit(f"helper?{MICRO}")
    tab.keyboard.type("1+2=3\n")
    expect_rows(tab, "1+2=3")
    press(tab, "Options")
    tab.get_by_label("Guesses allowed").fill("4")
    with tab.expect_event("load"):
        tab.evaluate("history.back()")
    expect_rows(tab, "1+2=3")
    expect(tab.locator(".origin")).to_be_empty()
    expect(tab).to_have_url(re.compile("limit=4"))


def test_a_phone_shows_each_notice_and_nothing_moves_for_it(visit):
    tab, places = visit(f"helper?{MICRO}&date=2025-03-01&rows=1+2=3:YBBGB", phone=True), set()

    def expect_notice(text):
        expect(tab.locator(".origin")).to_contain_text(text)
        expect_on_screen(tab.locator(".origin"), tab.locator(".keyboard"))
        places.add(tuple(tab.locator(x).bounding_box()["y"] for x in (".rows", ".keyboard")))

    expect_notice("from a link")
    colour(tab, 1, "BBBGB")
    expect_notice("what-if")
    take_offer(tab, "Count it as a game")
    expect_notice("the game of 1 Mar 2025")
    press(tab, "New game")
    expect(tab.locator(".origin")).to_be_empty()
    expect_notice("")
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tab.keyboard.type("1+2=3\n")
    expect_notice("cannot be stored")
    assert len(places) == 1
    visit(f"review?{MICRO}&rows=1+2=3,2+2=4,9-1=8&graded=1")  # this scrolls to the grades
    expect_on_screen(outcome(tab), tab.get_by_role("button", name="It is mine"))


def test_a_phone_shows_how_to_claim_a_win_on_the_last_guess(visit):
    tab = visit(f"review?{MICRO}&rows=1+2=3,2+2=4,3+2=5,4+2=6,5+2=7,9-1=8", phone=True)
    forgive_refusals(tab)
    press(tab, "Review")
    expect_on_screen(tab.get_by_role("button", name="It won"))


def test_what_the_last_release_stored_opens_whole_and_under_its_own_rules(visit, page):
    set_day(page, "2025-03-04")
    tab = visit("games")
    tab.evaluate("old => { localStorage.clear(); Object.assign(localStorage, old) }", RELEASED)
    visit()
    expect(lead(tab)).to_contain_text("2 boards, 6 guesses left")
    expect(tab).to_have_url(
        re.compile("mini&boards=2&mode=normal&date=2025-03-04&rows=4%2B7%3D11:")
    )
    expect(tab.locator("body")).to_have_class(re.compile("dark"))
    press(tab, "New game")
    expect(lead(tab)).to_contain_text("Your opener 4*7=28")
    expect(tab.locator("[name=commutative]")).not_to_be_checked()
    listed = r"4\+7=11 4 Mar", "9-2=7 3 Mar 2025lost · skill 45", r"3\+2=5 2 Mar", "9-1=8 1 Mar"
    expect_games(tab, *listed)
    expect(averages(tab)).to_contain_text("Won2 of 3Guesses a win2.00Mean skill76")
    reviews = json.loads(RELEASED["guesstree:/:reviews"])["value"]
    for old, said in zip(reviews, ["Lost after 6", "Won in 2", "Won in 2"], strict=True):
        open_link(tab, old["url"])
        expect(tab.locator(".report")).to_contain_text(f"{old['day'][-1]} Mar 2025")
        expect(outcome(tab)).to_contain_text(said)
        expect(tab.locator(".origin")).to_be_empty()
        expect(tab.locator("[name=commutative]")).to_be_checked(checked="commut" in old["url"])
    turn_to(tab, "Games")
    press(tab, "Forget the game of 3 Mar 2025")
    tab.reload()
    expect(tab.locator(".entry")).to_have_count(3)
