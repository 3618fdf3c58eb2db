"""The helper for several boards, in a real browser."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from guesstree.games.presets import load
from guesstree.rules.colours import colours

from support.visiting import (
    advice,
    colour,
    expect_on_screen,
    forgive_refusals,
    lead,
    open_link,
    outcome,
    press,
    tap_keys,
    tiles,
)

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

OLD = "helper?game=wordle-2021"
SECRETS = load("wordle-2021").answers[50::140][:16]
PROBES = ["salet", "corni", "dumpy"]


def rows_for(secrets, guesses):
    rows = []
    for guess in guesses:
        rows.append(f"{guess}:{','.join(colours(guess, secret) for secret in secrets)}")
        secrets = [secret for secret in secrets if secret != guess]
    return ",".join(rows)


def link(secrets, guesses):
    return f"{OLD}&boards={len(secrets)}&rows={rows_for(secrets, guesses)}"


def expect_link(tab, rows):
    tab.wait_for_function(
        "rows => decodeURIComponent(location.hash).endsWith(rows)", arg=f"={rows}"
    )


def card(tab, board):
    return tab.get_by_role("region", name=f"Board {board}", exact=True)


def colours_shown(tab):
    read = "tiles => tiles.map((tile) => tile.dataset.colour).join('')"
    return tab.locator(".turn-line .tile").evaluate_all(read)


def numbers(tab):
    return tab.locator(".turn-line b")


def follow_the_advice(tab, secrets, first_row):
    unsolved = dict(enumerate(secrets, 1))
    for row in range(first_row, len(secrets) + 6):
        guess = lead(tab).locator(".word").inner_text().lower()
        press(tab, "Play")
        expect(numbers(tab)).to_have_text(list(map(str, unsolved)))
        for board, secret in unsolved.items():
            colour(tab, row, colours(guess, secret), board)
        if not (unsolved := {board: x for board, x in unsolved.items() if x != guess}):
            expect(lead(tab)).to_contain_text(re.compile("Solved|Did it win"))
            if "Did it win" in lead(tab).inner_text():
                press(tab, "It won")
            return row
    raise AssertionError(f"{unsolved} were not found")


def test_a_game_of_dordle_on_a_phone(visit):
    tab = visit(f"{OLD}&mode=hard", phone=True)
    tab.get_by_role("combobox", name="Game").select_option("dordle")
    expect(tab.get_by_role("combobox", name="Mode")).to_be_hidden()
    tap_keys(tab, *"salet", "Enter")
    for board, secret in enumerate(["guano", "fiery"], 1):
        colour(tab, 1, colours("salet", secret), board)
    expect_link(tab, "salet:BYBBB,BBBYB")
    expect(lead(tab)).to_contain_text("2 boards, 6 guesses left")
    expect(card(tab, 1)).to_contain_text(re.compile(r"\d+ left"))
    used = follow_the_advice(tab, ["guano", "fiery"], 2)
    tab.reload()
    expect(lead(tab)).to_contain_text(f"Solved in {used} guesses")
    press(tab, "Review this game")
    expect(outcome(tab)).to_have_text(f"Won in {used} guesses")
    expect(tab.locator(".report")).to_contain_text("the answers: GUANO FIERY")
    expect(tab.locator(".turns .turn").first.locator(".tiles")).to_have_count(2)


def test_two_boards_of_equations(visit):
    tab, secrets = visit("helper?game=nerdle-mini&boards=2", phone=True), ["4*7=28", "12-9=3"]
    forgive_refusals(tab)
    tab.keyboard.type("4+7=12\n")
    expect(tab.locator(".refusal")).to_contain_text("the left side is 11")
    tap_keys(tab, "Backspace", "1", "Enter")
    for board, secret in enumerate(secrets, 1):
        colour(tab, 1, colours("4+7=11", secret), board)
    used = follow_the_advice(tab, secrets, 2)
    expect(lead(tab)).to_contain_text(f"Solved in {used} guesses")


def lines_in_sight(tab):
    """How many boards can be coloured without scrolling."""
    dock = tab.locator(".dock").bounding_box()["y"]
    bottoms = "all => all.map((line) => line.getBoundingClientRect().bottom)"
    return sum(bottom <= dock for bottom in tab.locator(".turn-line").evaluate_all(bottoms))


def test_a_phone_shows_the_boards_to_tap_with_the_advice(visit):
    equations = f"helper?game=nerdle&boards=2&rows={rows_for(['99-11=88'] * 2, ['48-32=16'])}"
    tab = visit(equations, phone=True)
    for view, boards, height, lines, keys in [
        (equations, 2, 640, 2, True),
        (link(SECRETS[:4], PROBES), 4, 640, 4, True),
        (link(SECRETS[:4], PROBES), 4, 560, 4, False),  # under a browser's own bars
        (link(SECRETS[:8], PROBES), 8, 640, 8, False),
        (link(SECRETS, PROBES), 16, 640, 8, False),
    ]:
        tab.set_viewport_size({"width": 360, "height": height})
        open_link(tab, view)
        expect(lead(tab)).to_contain_text(f"{boards} boards")
        expect_on_screen(lead(tab), tab.locator(".draft"))
        sides = "all => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
        assert min(tab.locator(".turn-line button").evaluate_all(sides)) >= 36
        assert (lines_in_sight(tab), tab.locator(".keyboard").is_visible()) == (lines, keys)
        assert not tab.overflows()
    tab.locator(".draft").click()
    expect_on_screen(tab.locator(".keyboard"))
    tiles(tab, 3, board=1).first.click()
    assert lines_in_sight(tab) == 8


def test_a_real_keyboard_colours_every_board_and_then_types_again(visit):
    tab = visit(link(["guano", "fiery"], PROBES[:2]))
    tab.keyboard.type("dumpy\n")
    tab.keyboard.press("ArrowDown")
    tab.keyboard.type("by")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("gbbb" + "bbbbg" + "guano\n")
    expect(tiles(tab, 4, board=1)).to_have_text(list("GUANO"))
    assert "dumpy:BGBBB,BBBBG,guano:" in tab.url


def test_a_last_candidate_that_starts_green_can_be_recoloured_by_keys(visit):
    tab = visit(link(["guano", "fiery"], [*PROBES, "guano"]))
    expect(lead(tab)).to_contain_text("FIERY")
    tab.keyboard.type("fiery\n")
    expect(lead(tab)).to_contain_text("Did it win?")
    tab.keyboard.press("ArrowDown")
    tab.keyboard.type("b")
    expect_link(tab, rows_for(["guano", "fiery"], [*PROBES, "guano"]) + ",fiery:BGGGG")


def test_a_solved_board_takes_one_tap_and_then_leaves(visit):
    tab = visit(link(["guano", "fiery", "chalk"], PROBES[:1]))
    tab.keyboard.type("chalk\n")
    solved = tab.get_by_role("button", name="Board 3 is solved")
    before = colours_shown(tab)
    for pressed in "true", "false", "true":
        solved.press("Space")
        expect(solved).to_have_attribute("aria-pressed", pressed)
        assert (colours_shown(tab) == before) == (pressed == "false")
    tab.keyboard.type("fiery\n")
    expect(numbers(tab)).to_have_text(["1", "2"])
    card(tab, 3).get_by_role("button", name="Correct row 2").click()
    expect(numbers(tab)).to_have_text(["1", "2", "3"])


def test_colours_that_are_certain_need_no_tap(visit):
    secrets = ["skill", "spend", "robot"]
    tab = visit(link(secrets, [*PROBES, "whilk"]))
    expect(tab.locator(".tag small")).to_have_text(["1 left"] * 3)
    tab.keyboard.type("lolls\n")
    expect(tab.locator(".tag small")).to_have_text(["1 left"] * 3)
    expect(lead(tab)).to_contain_text("3 guesses left")
    card(tab, 2).get_by_role("button", name=re.compile("^SPEND")).click()
    expect_link(tab, rows_for(secrets, [*PROBES, "whilk", "lolls"]) + ",spend:-,-,-")
    assert colours_shown(tab) == "".join(colours("spend", secret) for secret in secrets)
    expect(advice(tab)).to_contain_text("Optimal")


def test_a_reordering_that_wins_starts_all_green(visit):
    secrets, guesses = ["12+35=47", "99-11=88"], ["48-32=16", "12+34=46", "35+14=49", "15+32=47"]
    tab = visit(f"helper?game=bi-nerdle&commutative=1&rows={rows_for(secrets, guesses)}")
    expect(tab.locator(".tag small").first).to_have_text("1 left")
    tab.keyboard.type("35+12=47\n")
    expect(tiles(tab, 5, board=1)).to_have_count(8)
    assert colours_shown(tab)[:8] == "G" * 8


def test_a_tick_that_contradicts_an_earlier_row_solves_nothing(visit):
    tab = visit(link(["guano", "fiery"], ["salet"]))
    tab.keyboard.type("fiery\n")
    press(tab, "Board 1 is solved")
    press(tab, "Board 2 is solved")
    expect(lead(tab)).to_contain_text("That cannot have won board 1")
    expect(tab.locator(".tag small")).to_have_text(["no fit", "solved"])


def test_a_slip_is_named_with_its_board_and_fixed_in_a_tap(visit):
    tab = visit(f"{OLD}&boards=2&rows=salet:GBYBB,GGGGY", phone=True)
    expect(lead(tab)).to_contain_text("Nothing fits board 2")
    expect(tiles(tab, 1, board=2).nth(3)).to_have_accessible_name("Tile 4: E correct, doubtful")
    expect(advice(tab).get_by_label("Fix board 2, row 1, tile 4")).to_be_visible()
    expect(advice(tab).locator(".notice")).to_have_count(0)  # the slip is not said twice
    assert len({card(tab, n).locator(".past-rows").bounding_box()["y"] for n in (1, 2)}) == 1
    press(tab, "Fix it")
    expect_link(tab, "salet:GBYBB,GGGBY")
    expect(card(tab, 2)).to_contain_text("SALTY")


def test_a_board_that_is_not_yet_coloured_is_no_slip(visit):
    tab = visit(f"{OLD}&boards=2&rows=salet:BYBBB,BYBBB")
    tab.keyboard.type("audio\n")
    expect(lead(tab)).to_contain_text("Now colour boards 1 and 2")
    tiles(tab, 2, board=1).first.click()
    expect(lead(tab)).to_contain_text("Now colour board 2")
    press(tab, "They are")
    expect(lead(tab)).to_contain_text("Nothing fits board")


def test_an_unlisted_answer_is_still_found(visit):
    tab = visit(link(["guano", "sales"], ["salet"]))
    expect(card(tab, 2)).to_contain_text(re.compile("left.*SALES"))
    expect(advice(tab)).to_contain_text("No usual answer fits on board 2")
    card(tab, 2).get_by_role("button", name=re.compile("^SALES")).click()
    press(tab, "Board 2 is solved")
    expect(lead(tab)).to_contain_text("1 board, 5 guesses left")


def test_correcting_an_earlier_row_loses_no_later_colours(visit):
    rows = "shark:GGGGB,BBBBB,corni:BBYBB,BBBYG"
    tab = visit(f"{OLD}&boards=2&rows={rows}")
    card(tab, 1).get_by_role("button", name="Correct row 1").click()
    press(tab, "Board 1 is solved")
    tab.reload()
    expect(numbers(tab)).to_have_text(["2"])
    press(tab, "Earlier row")
    tiles(tab, 1, board=1).last.click()
    expect_link(tab, rows)
    press(tab, "Edit row 1")
    tab.keyboard.type("sharp\n")
    expect_link(tab, rows.replace("shark", "sharp"))


def test_removing_a_row_asks_for_the_colours_that_a_reopened_board_lacks(visit):
    view = link(["guano", "fiery"], ["salet", "guano", "corni"])
    tab = visit(view)
    press(tab, "Earlier row")
    press(tab, "Remove row 2")
    expect(lead(tab)).to_contain_text("Row 2 needs its coloursBoard 1 is still open there.")
    press(tab, "Undo")
    expect(lead(tab)).to_contain_text("1 board, 4 guesses left")
    assert unquote(tab.url).endswith(view.partition("rows=")[2])
    press(tab, "Remove row 2")
    press(tab, "Show it")
    expect(tiles(tab, 2, board=1).first).to_be_focused()
    tab.keyboard.press("Space")
    colour(tab, 2, colours("corni", "guano"), board=1)
    expect_link(tab, rows_for(["guano", "fiery"], ["salet", "corni"]))


def test_the_limit_is_an_option_and_in_the_link(visit):
    tab = visit(link(["guano", "fiery"], PROBES))
    press(tab, "Options")
    expect(tab.locator("[name=history]")).to_be_hidden()
    tab.get_by_label("Guesses allowed").fill("3")
    press(tab, "Done")
    expect(lead(tab)).to_contain_text("Lost: no guess is leftStill open: boards 1 and 2")
    assert "limit=3" in tab.url


def test_a_bad_link_says_why_and_is_mended(visit):
    good = "game=nerdle-micro&boards=2"
    tab = visit(f"helper?{good}")
    for fields, reason, offer in [
        (f"{good}&mode=hard", "normal mode only", "Use normal mode"),
        (f"{good}&limit=0", "the limit “0”", "Use the usual limit"),
        (f"{good}&rows=1+2=3:BBBGB", "Row 1 of this link", "Start a new"),
        (f"{good}&rows=1+2=3:BBBGB,BBBGB,9-5=4:B,<b>", "Row 2 of this link", "Keep the"),
        (f"{good}&rows={'1+2=3:BBBGB,BBBGB,' * 33}", "Row 33 of this link", "Keep the"),
        ("game=nerdle-micro&boards=<b>2</b>", "boards “<b>2</b>”", "Use the usual boards"),
        (f"{good}&date=2025-02-30", "the date “2025-02-30”", "Leave out the date"),
        ("game=nerdle-micro&boards=17", "boards “17”", "Use the usual boards"),
    ]:
        open_link(tab, f"helper?{fields}")
        expect(tab.get_by_role("alert")).to_contain_text(reason)
        tab.get_by_role("button", name=offer).press("Space")
        expect(lead(tab)).to_contain_text(re.compile("Best guess|Lost"))
    expect(tab.get_by_role("combobox", name="Mode")).to_be_visible()
