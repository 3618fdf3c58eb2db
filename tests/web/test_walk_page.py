"""A seeded random walk through the page, beside a model of it."""

import random
import re
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from guesstree.strategy.explorer import titled

from support.page_model import Page, Played, Row, rules_of
from support.visiting import colour, lead, open_link, outcome, set_day, turn_to

pytestmark = pytest.mark.slow
pytest_plugins = ["support.browsing"]

SEEDS = [3]  # its walk meets every outcome; try more after changing the store
STEPS = 50  # at least, and until every kind has been taken
LISTED_AT_FIRST = 7
SECRETS = {"nerdle-micro": ["9-1=8", "2*3=6"], "nerdle-mini": ["4*7=28", "12-9=3"]}
MISSES = {"nerdle-micro": ["1+2=3", "3*2=6", "8/4=2"], "nerdle-mini": ["4+7=11", "7*4=28"]}
NEXT_COLOUR = {"B": "Y", "Y": "G", "G": "B"}
GISTS = {
    "playing": "^Best guess",
    "won": "^Solved in {used} guess",
    "lost": "^Lost",
    "no fit": "^(Nothing fits|That cannot have won|That would have won)",
    "awaits colours": "^(Now tap in|Now colour|Did it win)",
    "lacks colours": r"^Row \d+ needs its colours",
}
STORED = """async () => (await import("./store/games.js")).allGames().map((game) => [
    game.name, game.boards, game.kind, game.date, game.grade !== null,
    game.rows.map((row) => [row.guess, row.colours.map((x, at) => x || row.expected?.[at] || "")]),
])"""
COLOURS = """(lines) => lines.map((line) =>
    [Number(line.dataset.board), [...line.children].map((tile) => tile.dataset.colour).join("")])"""


class Walk:
    """Each step acts on the page and on the model. One that returns False cannot be taken now."""

    def __init__(self, tab, model, seed):
        self.tab, self.model, self.random = tab, model, random.Random(seed)
        self.usual = None  # the game that was last chosen
        self.links = 0

    def click(self, selector):
        self.tab.locator(selector).first.dispatch_event("click")

    def type(self):
        game = self.model.game
        if self.model.view != "helper" or not game.open or len(game.rows) > game.limit:
            return False
        wins = [SECRETS[game.name][board] for board in game.open]
        guess, place = self.random.choice(3 * wins + MISSES[game.name]), len(game.rows)
        self.tab.locator(".draft input").fill(guess)
        self.tab.keyboard.press("Enter")
        lines = self.tab.locator(f'[data-place="{place}"]')
        expect(lines).to_have_count(len(game.open))
        shown = dict(lines.evaluate_all(COLOURS))
        colours = tuple(shown.get(board, "") for board in range(game.boards))
        row = Row(guess, colours, frozenset(game.open))
        self.model.edit(rows=(*game.settled(), row), colouring=True)

    def colour(self):
        """As the secrets would, or now and then wrongly."""
        game = self.model.game
        if self.model.view != "helper" or not game.rows or len(game.turns) < len(game.rows):
            return False
        place, rules = len(game.rows) - 1, rules_of(game.name)
        for board in game.open_before(place):
            wanted = rules.row(game.rows[-1].guess, SECRETS[game.name][board]).colours
            if self.random.random() < 0.15:
                wanted = self.random.choice(["G" * rules.tiles, "Y" + wanted[1:]])
            self.tap_to(place, board, wanted)

    def tap_to(self, place, board, wanted):
        """A tap at a time, as any may make a copy of the game, or end one."""
        while (shown := (row := self.model.game.rows[place]).colours[board]) != wanted:
            tile = next(x for x in range(len(wanted)) if shown[x : x + 1] != wanted[x])
            after = NEXT_COLOUR[shown[tile]] if shown else "B"
            colours = list(row.colours)
            colours[board] = (shown[:tile] + after + shown[tile + 1 :]).ljust(len(wanted), "B")
            row = Row(row.guess, tuple(colours), row.untouched - {board})
            self.model.edit(rows=(*self.model.game.rows[:place], row), colouring=True)
        colour(self.tab, place + 1, wanted, board + 1 if self.model.game.boards > 1 else None)

    def confirm(self):
        if self.model.view != "helper" or self.model.game.outcome != "awaits colours":
            return False
        self.click(".lead .primary")
        self.model.edit(rows=self.model.game.settled(), colouring=False)

    def remove(self):
        game = self.model.game
        if self.model.view != "helper" or not game.rows:
            return False
        place = self.random.randrange(len(game.rows)) if game.boards == 1 else len(game.turns) - 1
        self.click(f'[aria-label="Remove row {place + 1}"]')
        rows = game.rows[:place] + game.rows[place + 1 :]
        self.model.edit(rows=rows, colouring=game.colouring and place < len(rows))

    def review(self):
        if self.model.view != "helper" or self.model.game.outcome not in ("won", "lost"):
            return False
        self.click(".lead .primary")
        game = replace(self.model.game, rows=self.model.game.settled())
        self.model.show("helper", game, step=False)
        self.model.show("review", replace(game, reviewed=game.kind != "link"))
        result = "Won in" if game.outcome == "won" else "Lost after"
        expect(outcome(self.tab)).to_contain_text(f"{result} {len(game.turns)} guess")

    def switch_view(self):
        others = [view for view in ("review", "games", "explorer") if view != self.model.view]
        view = self.random.choice(others) if self.model.view == "helper" else "helper"
        turn_to(self.tab, view.title())
        if view in ("games", "explorer"):
            return self.model.show(view)
        held = [(game.name, game.boards) for game in self.model.held(view)]
        self.model.turn_to(view, *[*held, self.usual][0])

    def change_game(self):
        if self.model.view != "helper":
            return False
        game = self.model.game
        if self.random.random() < 0.5:
            self.usual = next(name for name in SECRETS if name != game.name), 1
            self.tab.locator("[name=name]").select_option(self.usual[0])
        else:
            self.usual = game.name, 3 - game.boards
            self.tab.locator("[name=boards]").select_option(str(self.usual[1]), force=True)
        self.model.turn_to("helper", *self.usual)

    def start_anew(self):
        if self.model.view != "helper" or not (game := self.model.game).rows:
            return False
        self.click('[aria-label="New game"]')
        self.model.show("helper", Played(game.name, game.boards, game.limit))

    def forget(self):
        games = list(self.model.games.values())
        if self.model.view != "games" or not games:
            return False
        game = self.random.choice(games)
        listed = [x for x in self.tab.evaluate(STORED) if x[:2] == [game.name, game.boards]]
        if listed.count(record(game)) > 1 or len(listed) > LISTED_AT_FIRST:
            return False
        title = titled(game.name) + ", 2 boards" * (game.boards > 1)
        self.click(f'[aria-label="{title}"] li:nth-child({listed.index(record(game)) + 1}) .icon')
        del self.model.games[game.id]
        self.reload()

    def reload(self):
        self.tab.reload()
        self.model.again()

    def back(self):
        if len(self.model.steps) < 2:
            return False
        self.tab.go_back()
        self.model.steps.pop()
        self.model.again()

    def open_link(self):
        self.links += 1
        name, boards = self.random.choice(list(SECRETS)), self.random.choice([1, 2])
        day, guess = date(2024, 1, 1) + timedelta(self.links), MISSES[name][0]
        colours = tuple(rules_of(name).row(guess, x).colours for x in SECRETS[name][:boards])
        rules = f"game={name}&boards={boards}&limit=2&commutative=1&date={day}"
        open_link(self.tab, f"helper?{rules}&rows={guess}:{','.join(colours)}")
        self.model.show("helper", Played(name, boards, 2, (Row(guess, colours),), "link", day))

    def pass_midnight(self):
        self.model.today += timedelta(1)
        set_day(self.tab, self.model.today)

    def check(self):
        tab, view, game = self.tab, self.model.view, self.model.game
        expect(tab).to_have_title(f"{view.title()} · guesstree")
        if game:
            guesses = [re.escape(quote(row.guess, safe="*")) for row in game.rows]
            rows = f"rows={':.*,'.join(guesses)}:[^%]*$" if guesses else "(?!.*rows=)"
            expect(tab).to_have_url(
                re.compile(f"#{view}\\?game={game.name}&{'.*' * bool(guesses)}{rows}")
            )
        if view == "helper":
            gist = GISTS[game.outcome].format(used=len(game.turns))
            expect(lead(tab)).to_have_text(re.compile(gist))
        assert sorted(tab.evaluate(STORED)) == sorted(map(record, self.model.games.values()))


def record(game):
    rows = [[row.guess, list(row.colours)] for row in game.rows]
    return [game.name, game.boards, game.kind, str(game.day), game.reviewed, rows]


ODDS = {
    Walk.type: 8,
    Walk.colour: 6,
    Walk.confirm: 4,
    Walk.review: 20,
    Walk.remove: 2,
    Walk.switch_view: 3,
    Walk.change_game: 2,
    Walk.start_anew: 1,
    Walk.forget: 12,
    Walk.reload: 1,
    Walk.back: 2,
    Walk.open_link: 1,
    Walk.pass_midnight: 1,
}


@pytest.mark.parametrize("seed", SEEDS)
def test_no_step_loses_or_misstates_a_game(visit, page, seed):
    model, taken = Page(date(2025, 3, 1)), []
    set_day(page, model.today)
    walk = Walk(visit("helper?game=nerdle-micro"), model, seed)
    model.turn_to("helper", "nerdle-micro", 1)
    walk.check()
    walk.change_game()
    walk.check()
    while len(taken) < STEPS or len(set(taken)) < len(ODDS):
        [step] = walk.random.choices(list(ODDS), list(ODDS.values()))
        if step(walk) is not False:
            taken.append(step.__name__)
            print(step.__name__, model.steps[-1])  # shown if the walk fails
            walk.check()
