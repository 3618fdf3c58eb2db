"""The helper and its board, in a real browser against a real `guesstree serve`."""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from guesstree.games.history import store
from guesstree.rules.colours import colours
from guesstree.web.site import Site

from support.answers import made_up
from support.hosting import hosted
from support.visiting import (
    advice,
    colour,
    expect_on_screen,
    expect_rows,
    forgive_refusals,
    heading,
    lead,
    open_link,
    press,
    tap_keys,
    tiles,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

TWO_ROWS = "helper?game=wordle-2021&rows=salet:BBBBB,crony:BYYBB"
OBSCURE = "guide:GGYBB,crony:BBBYB"
SIX_MISSES = "tarse:BBBBB,fuzzy:BBBBB,vivid:BBBBB,mummy:BBBBB,jiffy:BBBBB,puppy:BBBBB"


def follow_the_advice(tab, secret, first_row):
    for row in range(first_row, 7):
        guess = lead(tab).locator(".word").inner_text().lower()
        press(tab, "Play")
        colour(tab, row, colours(guess, secret))
        if guess == secret:
            expect(lead(tab)).to_contain_text(re.compile("Solved|Did it win"))
            if "Did it win" in lead(tab).inner_text():
                press(tab, "It won")
            return row
    raise AssertionError(f"{secret} was not found")


def choose(tab, option, on):
    press(tab, "Options")
    tab.get_by_label(option).set_checked(on)
    press(tab, "Done")


def option(tab, name):
    return tab.locator("dialog").get_by_label(name)


def test_a_wordle_game_to_its_review(visit):
    tab = visit(phone=True)
    tab.keyboard.type("Tarse\n")
    colour(tab, 1, colours("tarse", "guano"))
    used = follow_the_advice(tab, "guano", 2)
    expect(lead(tab)).to_contain_text(f"Solved in {used} guesses")
    tab.get_by_role("button", name="Review this game").click()
    expect(tab.locator(".report h2")).to_have_text(f"Won in {used} guesses")
    expect_on_screen(tab.locator(".report h2"))


def test_a_mode_stays_with_its_game(visit):
    tab = visit("helper?game=wordle-2021")
    game, mode = (tab.get_by_role("combobox", name=name) for name in ("Game", "Mode"))
    mode.select_option("hard")
    game.select_option("nerdle-micro")
    expect(mode).to_have_value("normal")
    visit()
    expect(game).to_have_value("nerdle-micro")
    expect(mode).to_have_value("normal")
    game.select_option("wordle-2022")
    expect(mode).to_have_value("hard")


def test_a_nerdle_game_on_a_phones_keyboard(visit):
    tab = visit("helper?game=wordle-2021", phone=True)
    tab.get_by_role("combobox", name="Game").select_option("nerdle")
    expect(heading(tab)).to_have_text("17,723 candidates")
    tap_keys(tab, *"48-33", "Backspace", *"2=16", "Enter")
    expect(lead(tab)).to_contain_text("Now tap in its colours")
    tab.reload()
    expect(lead(tab)).to_contain_text("Now tap in its colours")
    colour(tab, 1, colours("48-32=16", "99-11=88"))
    assert not tab.overflows()
    used = follow_the_advice(tab, "99-11=88", 2)
    tab.reload()
    expect(lead(tab)).to_contain_text(f"Solved in {used} guesses")


@pytest.mark.parametrize("width", [320, 360])
def test_a_phone_shows_the_whole_gist_and_no_key_moves_for_it(visit, width):
    tab = visit("games")
    tab.set_viewport_size({"width": width, "height": 640})
    forgive_refusals(tab)
    places = set()
    for link, gist in {
        "rows=tarse:BBYBY,filon:YYBBB": "Best guess",
        "rows=tarse:BBYBY,filon:YYBBB,kefir:GGGGG": "Solved in 3 guesses",
        f"rows={SIX_MISSES}": "Lost",
        "rows=salet:GGGGY": "Nothing fits",
        "mode=hard&rows=crane:GGGBB,zzzzz:BBBBB": "Best guess",
        f"rows={OBSCURE}": "probably mistyped",
        "game=nerdle&rows=12+35=48:BBBBBBBB": "the left side is 47",
    }.items():
        open_link(tab, f"helper?{link}")
        expect(lead(tab)).to_contain_text(gist)
        expect_on_screen(tab.locator(".row").first, lead(tab), tab.locator(".keyboard"))
        assert (
            lead(tab).locator("div").evaluate("text => text.scrollHeight <= text.clientHeight + 2")
        )
        assert not tab.overflows()
        if "nerdle" not in link:
            places.add(round(tab.locator(".keyboard").bounding_box()["y"]))
    assert len(places) == 1


def test_every_view_fits_a_width_of_320(visit):
    tab = visit("review?game=nerdle-micro&boards=2&rows=1+2=3,9-1=8&secret=1+2=3,9-1=8&graded=1")
    tab.set_viewport_size({"width": 320, "height": 568})
    press(tab, "It is mine")
    for link, last in [
        ("review", ".turn .tiles"),
        ("games", ".stats"),
        ("explorer", ".drop"),
        ("helper?game=bi-nerdle&rows=48-32=16:BYYBBGBY,YBBBYYBB", "button.suggestion"),
    ]:
        open_link(tab, link)
        expect(tab.locator(last).first).to_be_visible()
        assert not tab.overflows()
        assert tab.locator(".top").bounding_box()["height"] < 60  # one line


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_headings_are_explained_and_large_text_fits(visit, size):
    tab = visit("helper?game=wordle-2021&rows=salet:GBYBB", phone=True)
    tab.evaluate("size => document.documentElement.style.fontSize = size", size)
    advice(tab).locator("button.suggestion").first.click()
    expect(tab.locator(".split")).to_contain_text("groups")
    for name in tab.locator(".suggestion h3").all_inner_texts()[1:]:
        expect(tab.locator(".legend")).to_contain_text(f"{name}: ")
    spills = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length"
    assert tab.locator(".card, .key, .lead, .count, .suggestion h3").evaluate_all(spills) == 0
    assert not tab.overflows()


def test_typing_replaces_a_suggestion_that_was_only_looked_at(visit):
    tab = visit("helper?rows=tarse:BBYBY")
    advice(tab).locator("button.suggestion").last.click()
    tab.keyboard.type("cloud\n")
    expect_rows(tab, "TARSE", "CLOUD")


def test_enter_after_a_click_on_a_tile_enters_the_word(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:BBBBB")
    tab.keyboard.type("crony")
    tiles(tab, 1).first.click()
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(re.compile("rows=salet:YBBBB,crony:-$"))


def test_a_stray_enter_never_leaves_the_advice_hidden(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:BBBBB", phone=True)
    tap_keys(tab, "Enter")
    expect(lead(tab)).to_be_visible()
    tap_keys(tab, "c", "Enter")
    expect(tab.locator(".refusal")).to_have_text("A guess has 5 tiles.")
    tiles(tab, 1).first.click()
    expect(lead(tab)).to_be_visible()


def test_a_candidate_never_overwrites_the_row_being_edited(visit):
    tab = visit(TWO_ROWS)
    word = advice(tab).locator(".chip .word").first.inner_text()
    press(tab, "Edit row 1")
    advice(tab).locator(".chip").first.click()
    expect_rows(tab, "SALET", "CRONY", word)


def test_a_retyped_row_keeps_its_colours(visit):
    tab = visit(TWO_ROWS)
    press(tab, "Edit row 2")
    tab.keyboard.type("crown\n")
    expect(tab).to_have_url(re.compile("rows=salet:BBBBB,crown:BYYBB$"))


@pytest.mark.parametrize("tap", ["dblclick", "click"])
def test_two_taps_on_a_cross_remove_one_row_with_undo(visit, tap):
    tab = visit(TWO_ROWS, phone=True)
    expect(lead(tab)).to_contain_text("Best guess")
    cross = tab.get_by_role("button", name="Remove row 1").bounding_box()
    for _ in range(1 if tap == "dblclick" else 2):
        getattr(tab.mouse, tap)(cross["x"] + 10, cross["y"] + 10)
    expect_rows(tab, "CRONY")
    press(tab, "Undo")
    expect(tab).to_have_url(re.compile("rows=salet:BBBBB,crony:BYYBB$"))


def test_rows_that_fit_an_unlisted_but_familiar_word_lead_with_it(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:GGGGB,pumpy:BBBBB")
    expect(lead(tab)).to_contain_text("Best guess SALES Only SALES fits")
    expect(tab.locator(".doubtful")).to_have_count(0)
    expect(advice(tab).locator(".doubt")).to_contain_text("Could a tile be mistyped?")


def test_a_false_equation_stays_a_draft_with_the_reason(visit):
    tab = visit("helper?game=nerdle", phone=True)
    forgive_refusals(tab)
    tab.keyboard.type("12+35=48\n")
    expect(tab.locator(".refusal")).to_contain_text("the left side is 47")
    expect_on_screen(tab.locator(".draft"), tab.locator(".refusal"), tab.locator(".keyboard"))
    expect_rows(tab)
    tap_keys(tab, "Backspace", "7", "Enter")
    expect_rows(tab, "12+35=47")


def test_rows_outlast_a_server_that_goes_away(visit):
    with hosted() as at:
        tab = visit("helper?game=wordle-2021&rows=salet:GBBBB", at)
        expect(lead(tab)).to_contain_text("Best guess")
    forgive_refusals(tab)
    tiles(tab, 1).nth(2).click()
    expect(lead(tab)).to_contain_text("The server cannot be reached.")
    with hosted(port=urlsplit(at).port):
        press(tab, "Try again")
        expect(heading(tab)).to_have_text("24 candidates")


def test_rows_outlast_a_failure_while_the_page_loads(visit, page):
    forgive_refusals(page)
    page.route("**/api/games/*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    tab = visit(TWO_ROWS)
    expect(tab.get_by_role("alert")).to_have_text("The server failed to answer.")
    tab.unroute("**/api/games/*")
    press(tab, "Try again")
    expect_rows(tab, "SALET", "CRONY")


def test_a_link_with_an_unknown_mode_is_mended_and_keeps_its_rows(visit):
    tab = visit(f"{TWO_ROWS}&mode=easy")
    expect(tab.get_by_role("alert")).to_contain_text("the mode “easy”, which is not offered")
    press(tab, "Use normal mode")
    expect_rows(tab, "SALET", "CRONY")


def test_a_mistyped_colour_is_pointed_out_and_fixed(visit):
    tab = visit(f"{TWO_ROWS},rigor:YGGGG")
    expect(lead(tab)).to_contain_text("Nothing fits these colours")
    expect(tiles(tab, 3).nth(0)).to_have_accessible_name("Tile 1: R present, doubtful")
    press(tab, "Fix row 3, tile 1")
    expect(heading(tab)).to_have_text("1 candidate")
    expect(tab.locator(".doubtful")).to_have_count(0)


def test_familiar_words_and_an_opener_are_remembered(visit):
    tab = visit()
    forgive_refusals(tab)
    expect(lead(tab)).to_contain_text(re.compile(r"[\d,]+ likely, [\d,]+ unlikely"))
    expect(advice(tab)).to_contain_text("among familiar words")
    expect(tab.locator(".reason")).to_contain_text("splits the")
    choose(tab, "Familiar words", on=False)
    press(tab, "Options")
    option(tab, "Favourite opener").fill("adiue")
    expect(tab.get_by_role("alert")).to_contain_text(
        "ADIUE is not in the guess list; did you mean A"
    )
    option(tab, "Favourite opener").fill("Adieu")
    expect(lead(tab)).to_contain_text("Your opener ADIEU")
    visit()
    expect(lead(tab)).to_contain_text("Your opener ADIEU")
    expect(option(tab, "Familiar words")).not_to_be_checked()


@pytest.mark.parametrize("pause", ["", "dialog.onclose();"])
def test_options_that_are_opened_again_at_once_stay_open(visit, pause):
    tab = visit()
    press(tab, "Options")
    tab.evaluate(f"""() => {{
        const dialog = document.querySelector("dialog[open]");
        dialog.close();
        {pause}
        dialog.closest(".helper").querySelector("[data-part=options]").click();
    }}""")
    tab.wait_for_timeout(200)
    expect(option(tab, "Favourite opener")).to_be_visible()
    tab.go_back()
    expect(option(tab, "Favourite opener")).to_be_hidden()


def test_a_new_nerdle_has_commutative_wins_but_a_released_link_does_not(visit):
    tab = visit("helper?game=nerdle-micro&rows=2+3=5:YGYGG")
    expect(lead(tab)).to_contain_text("Best guess 3+2=5")
    visit("helper?game=nerdle-micro")
    tab.keyboard.type("2+3=5\n")
    colour(tab, 1, "YGYGG")
    expect(lead(tab)).to_contain_text("commutative wins off?")
    press(tab, "Yes")
    expect(lead(tab)).to_contain_text("Best guess 3+2=5")
    visit("helper?game=nerdle-micro")
    expect(option(tab, "Commutative wins")).not_to_be_checked()


def test_a_last_row_is_not_lost_until_it_is_coloured(visit):
    tab = visit("helper?game=wordle-2021&limit=2&rows=salet:BBBBB")
    tab.keyboard.type("crony\n")
    expect(lead(tab)).to_contain_text("Now tap in its colours")
    colour(tab, 2, "BYYBB")
    tab.reload()
    expect(lead(tab)).to_contain_text("Now tap in its colours")
    press(tab, "They are")
    expect(lead(tab)).to_contain_text("Lost: no guess is left")


def test_a_win_that_contradicts_an_earlier_row_is_no_win(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:BBBBB")
    tab.keyboard.type("crane\n")
    press(tab, "It won")
    expect(lead(tab)).to_have_text("That cannot have wonCRANE does not fit the colours of SALET.")


def test_rows_that_leave_only_an_obscure_word_lead_with_the_slip(visit):
    tab = visit(f"helper?rows={OBSCURE}")
    expect(lead(tab)).to_contain_text("A tile is probably mistyped")
    expect(advice(tab).locator(".slip").first).to_be_visible()
    press(tab, "The tiles are right")
    expect(lead(tab)).to_contain_text("Best guess GUQIN")


def test_ordinary_words_are_not_set_as_guesses(visit):
    tab = visit("helper?game=wordle-2021&limit=2&rows=could:YYBBY")
    expect(tab.locator(".reason")).to_have_text(re.compile(r"^[A-Z]{5} could win now"))


def test_a_hint_that_hangs_can_be_asked_for_again(visit, page):
    page.clock.install()
    page.route("**/api/hint", lambda route: None)
    with page.expect_request("**/api/hint"):
        tab = visit(TWO_ROWS)
    tab.clock.fast_forward(30_000)
    expect(lead(tab)).to_contain_text("The server took too long to answer.")
    tab.unroute("**/api/hint")
    press(tab, "Try again")
    expect(lead(tab)).to_contain_text("Best guess")


def test_a_double_tap_acts_once(visit):
    tab = visit(TWO_ROWS)
    advice(tab).locator("button.suggestion").first.dblclick()  # a second choice would play it
    expect(tab.locator(".split")).to_contain_text("group")
    expect_rows(tab, "SALET", "CRONY")
    # A finger's second tap is a click of its own, whatever it lands on.
    tab.evaluate("""() => {
        const tap = (name) => document.querySelector(`[aria-label="${name}"]`).dispatchEvent(
            new MouseEvent("click", {detail: 1, bubbles: true, cancelable: true}));
        tap("Remove row 2");
        tap("Remove row 1");
    }""")
    expect_rows(tab, "SALET")


def test_advice_takes_no_tap_as_it_arrives(visit):
    tab = visit(TWO_ROWS)
    expect(lead(tab)).to_contain_text("Best guess")
    taking = tab.evaluate("""() => new Promise((resolve) => {
        const lead = document.querySelector(".lead");
        const look = () => resolve(getComputedStyle(lead.lastChild).pointerEvents);
        new MutationObserver(look).observe(lead, {childList: true});
        document.querySelector("button.tile").click();
    })""")
    assert taking == "none"


def test_back_closes_the_options_and_keeps_what_was_set(visit):
    tab = visit("helper?game=nerdle-micro")
    press(tab, "Options")
    option(tab, "Date").press_sequentially("12282025")
    option(tab, "Guesses allowed").fill("4")
    tab.go_back()
    expect(tab.locator("dialog")).to_be_hidden()
    expect(tab).to_have_url(re.compile("limit=4.*date=2025-12-28"))
    press(tab, "Options")
    tab.keyboard.press("Escape")
    expect(tab.locator("dialog")).to_be_hidden()
    tab.wait_for_function("() => navigation.canGoForward")
    tab.go_back()
    expect(tab).to_have_url("about:blank")


def test_the_history_is_shown_updated_and_switched_off(visit, source):
    past = made_up(12)
    store.add(made_up(5))
    answer = past[max(past)]
    rows = ",".join(f"{guess}:{colours(guess, answer)}" for guess in ("tarse", "doily", "chump"))
    with hosted(Site(history=True, source=source.address)) as at:
        tab = visit(f"helper?rows={rows}", at)
        card = tab.get_by_role("region", name="Past answers")
        expect(card).to_contain_text("Known up to 23 Jun 2021; 7 days missing.")
        counts = lead(tab).locator("p.quiet")
        before = counts.inner_text()
        press(tab, "Update")
        expect(card).to_contain_text("Known up to 30 Jun 2021.")
        expect(counts).not_to_have_text(before)
        choose(tab, "Count Wordle's earlier answers", on=False)
        expect(counts).to_have_text(before)
    assert len(source.asked) == 7


def test_an_update_that_fails_says_why(visit, source):
    source.instead = lambda day: (404, "", {}) if day == "2021-06-30" else None
    with hosted(Site(history=True, source=source.address)) as at:
        tab = visit("helper?rows=tarse:GGBBB", at)
        press(tab, "Update")
        expect(tab.get_by_role("alert")).to_contain_text("1 day could not be fetched.")


def test_a_split_outlasts_a_change_of_theme_and_a_group_plays_it(visit):
    tab = visit("helper?game=wordle-2021&common=0")
    advice(tab).get_by_role("button", name="SALET").first.click()
    expect(tab.locator(".split")).to_contain_text("148 groups")
    press(tab, "Dark theme")
    press(tab, "Colour-blind palette")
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
    expect(tab.get_by_role("button", name="Play", exact=True)).to_be_focused()
    tab.keyboard.press("Enter")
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
            return {ok: true, json: async () => reply};
        };
    }""")
    tab.keyboard.type("salet\n")
    tab.evaluate("""async () => {
        while (!window.release) await new Promise((resolve) => setTimeout(resolve, 20));
    }""")
    colour(tab, 1, "GBYBB")
    expect(heading(tab)).to_have_text("24 candidates")
    tab.evaluate("() => (release(), new Promise((resolve) => setTimeout(resolve)))")
    assert heading(tab).inner_text() == "24 candidates"


def test_the_theme_and_palette_are_remembered(visit):
    tab = visit("helper?game=wordle-2021&rows=salet:GBYBB")

    def looks():
        expect(heading(tab)).to_contain_text("candidates")
        read = "element => getComputedStyle(element).backgroundColor"
        return tab.locator("body").evaluate(read), tiles(tab, 1).first.evaluate(read)

    before = looks()
    press(tab, "Dark theme")
    press(tab, "Colour-blind palette")
    tab.reload()
    expect(tab.locator(".message")).to_contain_text("orange", use_inner_text=True)
    assert all(old and new and old != new for old, new in zip(before, looks(), strict=True))
    stored = tab.evaluate("Object.values(localStorage)")
    assert {json.loads(text)["version"] for text in stored} == {1}


def test_an_older_pages_choice_is_read_and_a_newer_ones_is_left_alone(visit):
    newer = '{"version": 2, "value": "protan"}'
    tab = visit("explorer")
    stored = {"guesstree-dark": "on", "guesstree-colour-blind": newer}
    tab.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    tab.reload()
    press(tab, "Colour-blind palette")
    expect(tab.locator("body")).to_have_class("dark colour-blind")
    assert tab.evaluate("localStorage['guesstree-colour-blind']") == newer
