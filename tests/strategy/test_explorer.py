"""The offline explorer, and the outline that it draws."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import colours
from guesstree.strategy.explorer import outline
from guesstree.strategy.formats.files import load_strategy, save_strategy
from guesstree.strategy.tree import Node, Strategy

pytestmark = pytest.mark.slow

pytest_plugins = ["support.browsing"]

WORDS = ["crane", "crate", "grate", "plate", "slate", "moist"]
MARKUP = ["</script>", "<!--<b>x>", "<img/src>", "${a}$b&lt", "__proto__"]


def first_candidate(candidates):
    """The simplest tree: always play the first word that fits."""
    guess, groups = candidates[0], {}
    for answer in candidates[1:]:
        groups.setdefault(colours(guess, answer), []).append(answer)
    return Node(guess, {reply: first_candidate(group) for reply, group in groups.items()})


def simple_strategy(game):
    return Strategy(game, first_candidate(game.answers))


@pytest.fixture
def explore(page, tmp_path):
    def opened(strategy):
        save_strategy(strategy, tmp_path / "tree.html")
        page.context.set_offline(True)
        page.goto((tmp_path / "tree.html").as_uri())
        return page

    return opened


def title(tab):
    return tab.get_by_role("region", name="Tree").get_by_role("heading", level=2)


def test_outline_marks_wins_and_answers_without_a_branch():
    whole = simple_strategy(Game(WORDS))
    branches = {reply: node for reply, node in whole.root.branches.items() if reply != "BBBBB"}
    drawn = outline(replace(whole, root=Node("crane", branches)))
    assert (drawn.root.wins, drawn.root.missing, drawn.total) == (True, ["moist"], None)
    assert drawn.error_count == 1
    assert drawn.errors[0].startswith("moist, turn 2: missing answer")


def test_outline_starts_from_the_rows_played():
    game = Game(WORDS)
    after = game.rows("crane:BBGBG")
    drawn = outline(Strategy(game, first_candidate(["plate", "slate"]), after))
    assert (drawn.answers, drawn.total, drawn.after) == (2, 3, after)


def test_walking_by_colours_and_going_back(explore):
    tab = explore(simple_strategy(Game(WORDS)))
    expect(title(tab)).to_have_text("Guess 1: 6 candidates")
    for tile in (3, 5):
        tab.get_by_role("button", name=f"Tile {tile}").click(click_count=2)
    tab.get_by_role("button", name="Next: PLATE").click()
    expect(title(tab)).to_have_text("Guess 2: 2 candidates")
    tab.locator(".branch", has_text="SLATE").click()
    expect(title(tab)).to_have_text("Won in 3 guesses")
    tab.go_back()
    tab.reload()
    expect(title(tab)).to_have_text("Guess 2: 2 candidates")


def test_every_guess_as_an_answer_draws_little_and_finds_any_path(explore):
    strategy = simple_strategy(load("wordle-2021", answers="all"))
    tab = explore(strategy)
    expect(title(tab)).to_have_text("Guess 1: 12,972 candidates")
    assert tab.locator("*").count() < 1_000
    tab.get_by_label("Find an answer").fill("Zymic")
    tab.keyboard.press("Enter")
    path = [row.guess.upper() for row in strategy.play("zymic")]
    expect(tab.locator(".path .tiles")).to_have_text(path)
    depth, count = max(verify(strategy.game, strategy).distribution.items())
    tab.locator(".distribution button").last.click()
    expect(tab.get_by_role("status")).to_contain_text(f"{count} answer")
    expect(tab.get_by_role("status")).to_contain_text(f"in {depth} guesses")


def test_the_download_is_the_strategy(explore, tmp_path):
    strategy = simple_strategy(Game(WORDS, mode="hard"))
    tab = explore(strategy)
    with tab.expect_download() as download:
        tab.get_by_role("button", name=".json").click()
    download.value.save_as(tmp_path / "again.json")
    assert load_strategy(tmp_path / "again.json") == strategy


def test_words_stay_text(explore):
    tab = explore(simple_strategy(Game(MARKUP)))
    expect(tab.locator(".walk .chip .word")).to_have_text([w.upper() for w in sorted(MARKUP)])
    assert tab.locator("img").count() == 0
    assert tab.locator("script").count() == 2


def test_an_answer_past_the_limit_is_lost(explore):
    tab = explore(simple_strategy(Game([f"{letter}ills" for letter in "bdfghkm"])))
    for word, outcome in ("kills", "Won in 6 guesses"), ("mills", "Lost: it takes 7 guesses of 6"):
        tab.get_by_label("Find an answer").fill(word)
        tab.get_by_label("Find an answer").press("Enter")
        expect(title(tab)).to_have_text(outcome)


def test_a_fault_shows_its_row_as_tiles(explore):
    tree = Node("crane", {"GGGBG": Node("moist", {"BBBBY": Node("crate")})})
    fault = explore(Strategy(Game(["crate"], WORDS, mode="hard"), tree)).locator(".faults li")
    expect(fault).to_contain_text("moist must keep c in place 1 after CRANE")
    expect(fault.locator("[data-colour=G]")).to_have_count(4)


def test_an_answer_is_found_with_x_for_times(explore):
    tab = explore(simple_strategy(Game(["2*3=6", "2+3=5", "2*4=8"])))
    tab.get_by_label("Find an answer").fill("2x")
    expect(tab.locator(".results .word")).to_have_text(["2*3=6", "2*4=8"])


def test_ten_tiles_fit_a_phone(explore):
    tab = explore(simple_strategy(Game(["123+45=168", "124+45=169", "999-10=989"])))
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.locator(".branch").first.click()
    expect(title(tab)).to_have_text("Won in 2 guesses")
    assert not tab.overflows()
    tab.go_back()
    expect(title(tab)).to_have_text("Guess 1: 3 candidates")
    assert not tab.overflows()
