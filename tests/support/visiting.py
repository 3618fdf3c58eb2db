"""Using the served page as a player does."""

import re
from datetime import datetime

from playwright.sync_api import expect

TAP_TO = """([name, reply]) => [...reply].forEach((colour, place) => {
    const tile = () => document.querySelector(`[aria-label="${name}"]`).children[place];
    for (let taps = 0; taps < 3 && tile().dataset.colour !== colour; taps++) tile().click();
})"""


def press(tab, name):
    """Not with the mouse, as two presses may come so quickly that they are a double tap."""
    button = tab.get_by_role("button", name=name, exact=True, disabled=False)
    button.and_(tab.locator(":not([inert], [inert] *)")).dispatch_event("click")


def turn_to(tab, view):
    tab.locator(f"nav [data-view={view.lower()}]").dispatch_event("click")
    expect(tab).to_have_title(f"{view} · guesstree")


def open_link(tab, link):
    """Without loading the page again."""
    tab.evaluate("link => location.hash = link", link)


def set_day(tab, day):
    tab.clock.set_fixed_time(datetime.fromisoformat(f"{day}T12:00"))


def expect_games(tab, *lines):
    """The list of games has just these, the newest first. Leaves the page there."""
    turn_to(tab, "Games")
    expect(tab.locator(".entry .line")).to_have_text([re.compile(line) for line in lines])


def outcome(tab):
    return tab.locator(".report h2")


def tap_keys(tab, *keys):
    for key in keys:
        tab.get_by_role("group", name="Keyboard").get_by_label(key, exact=True).click()


def line_name(row, board):
    return f"Board {board}, row {row}" if board else f"Row {row}"


def tiles(tab, row, board=None):
    return tab.get_by_role("group", name=line_name(row, board), exact=True).get_by_role("button")


def expect_rows(tab, *words):
    expect(tab.locator(".row > .tiles:has([data-colour])")).to_have_text(list(words))


def colour(tab, row, reply, board=None):
    """Tap each tile until it shows its colour."""
    expect(tiles(tab, row, board)).to_have_count(len(reply))
    tab.evaluate(TAP_TO, [line_name(row, board), reply])


def lead(tab):
    """The line of advice between the board and the keys, once it is up to date."""
    return tab.locator(".lead:not([aria-busy])")


def advice(tab):
    return tab.locator(".advice:not([aria-busy])")


def heading(tab):
    return advice(tab).get_by_role("heading", level=2)


def expect_on_screen(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)


def forgive_refusals(tab):
    """The browser logs each refused or failed request as an error, at a moment of its choosing."""
    tab.forgiven = "Failed to load resource"
