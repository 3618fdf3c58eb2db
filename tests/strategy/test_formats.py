import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.modes import MODES
from guesstree.runtime.errors import FileError, GuesstreeError, OptionError
from guesstree.search.solve import solve
from guesstree.strategy.formats.files import (
    READABLE,
    load_strategy,
    save_strategy,
    strategy_from_text,
    strategy_to_text,
)

from support.naive import random_equations
from support.strategies import GAME, STRATEGY, first_candidate

VERSION_1 = Path(__file__).parents[1] / "data" / "strategy-1.json"
CSV = "bat,dog\nbat,cot\nbat,chb,hat\nbat,chb,cat\nbat,bit\nbat\nbat,tab\n"
TREE = """\
bat BBB1 dog GGG2
    BBG1 cot GGG2
    BGG1 chb BYB2 hat GGG3
             GBB2 cat GGG3
    GBG1 bit GGG2
    GGG1
    YGY1 tab GGG2
"""
TEXTS = {".csv": CSV, ".tree": TREE, ".json": VERSION_1.read_text("utf-8")}


def faults(text, name):
    errors = verify(GAME, strategy_from_text(text, name, GAME)).errors
    return [(fault.answer, fault.turn, fault.kind) for fault in errors]


@pytest.mark.parametrize("name", TEXTS)
def test_known_text(name):
    assert strategy_to_text(STRATEGY, name) == TEXTS[name]
    assert strategy_from_text(TEXTS[name], name, GAME) == STRATEGY


def test_version_1_holds_its_game():
    assert load_strategy(VERSION_1) == STRATEGY


@pytest.mark.parametrize("name", READABLE)
@given(words=st.sets(st.text("a1=-'\";#@ñ\\", min_size=3, max_size=3), min_size=1, max_size=12))
def test_round_trip_of_any_tiles(name, words):
    strategy = first_candidate(Game(words))
    assert strategy_from_text(strategy_to_text(strategy, name), name, strategy.game) == strategy


def test_json_keeps_rules_spelling_and_starting_rows(tmp_path):
    words = ["ılık", "ilik", "ışık", "çöre"]
    game = Game(words, mode="hard", max_guesses=4, language="tr", fold_accents=True)
    strategy = first_candidate(game, ["çöre:BBBB"])
    save_strategy(strategy, tmp_path / "S.JSON")
    loaded = load_strategy(tmp_path / "S.JSON")
    assert loaded == strategy
    assert (loaded.game.word("ILIK"), loaded.game.fold_accents) == ("ılık", True)


def test_a_name_is_kept_only_if_the_lists_bear_it_out():
    text = strategy_to_text(first_candidate(load("nerdle-micro")), ".json")
    assert strategy_from_text(text, ".json").game.name == "nerdle-micro"
    fewer = json.loads(text)
    fewer["answers"].pop()
    assert strategy_from_text(json.dumps(fewer), ".json").game.name is None


def test_named_game_is_recognised_even_if_lines_are_missing():
    game = load("nerdle-mini")
    lines = strategy_to_text(first_candidate(game), ".csv").splitlines()
    strategy = strategy_from_text("\n".join(lines[5:]), ".csv")
    assert strategy.game == game
    assert [fault.kind for fault in verify(game, strategy).errors] == ["missing answer"] * 5


@pytest.mark.parametrize("name", READABLE)
def test_after_picks_a_part(name):
    part = strategy_from_text(TEXTS[name], name, GAME, after=["bat:BGG"])
    assert (part.root, part.after) == (STRATEGY.root.branches["BGG"], (("bat", "BGG"),))
    assert strategy_from_text(strategy_to_text(part, name), name, GAME, after=part.after) == part
    for row in ("cot:BBG", "bat:GGG"):
        with pytest.raises(OptionError, match="never reaches"):
            strategy_from_text(TEXTS[name], name, GAME, after=[row])


def test_lines_may_leave_out_the_starting_rows():
    part = strategy_from_text("chb,hat\nchb,cat\n", ".csv", GAME, after=["bat:BGG"])
    assert verify(GAME, part).total == 4


@pytest.mark.parametrize(
    "text",
    [
        CSV.upper().replace("\n", "\r\n"),
        "\ufeff" + CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " "),
        CSV.replace(",", " , ").replace("\n", ",,\n,,\n"),
        "My tree, version 2\n\nguess 1;guess 2;guess 3\n" + CSV.replace(",", ";"),
        "# a comment\n" + CSV.replace("bat", '"bat"') + CSV,
        CSV.replace("bat", "\uff42\uff41\uff54", 1),
        "guess1,guess2\n" + CSV,
        "Guess 2,Answer,Guesses,Guess 1,Guess 3\ndog,dog,2,bat\ncot,COT,2,bat,\nchb,hat,3,bat,hat\n"
        "chb,cat,3,bat,cat\nbit,bit,2,bat\n,bat,1,bat,\ntab,tab,2,bat\n",
        "turn1,turn2,answer\nbat,,dog\nbat,,cot\nbat,chb,hat\nbat,chb,cat\nbat,,bit\n,,bat\nbat,,tab",
    ],
)
def test_csv_as_people_save_it(text):
    assert strategy_from_text(text, "s.csv", GAME) == STRATEGY


@pytest.mark.parametrize("name", TEXTS)
def test_a_markdown_fence_is_dropped(name):
    assert strategy_from_text(f"```text\n{TEXTS[name]}```\n", name, GAME) == STRATEGY


def test_csv_that_starts_with_its_answers_is_refused():
    game = load("nerdle-micro")
    lines = strategy_to_text(first_candidate(game), ".csv").splitlines()
    text = "\n".join(f"{line[-5:]},{line}" for line in lines)
    with pytest.raises(FileError, match="do not start with one opener"):
        strategy_from_text(text, "s.csv", game)


def test_tree_filled_in_or_respaced():
    lines = STRATEGY.lines()[::-1]
    filled = "\n".join(" ".join(f"{g} {c}{n}" for n, (g, c) in enumerate(x, 1)) for x in lines)
    for text in (filled, TREE.replace("    ", "\t").swapcase()):
        assert strategy_from_text(text, "s.tree", GAME) == STRATEGY


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        (".csv", "bat,dog\n", "", [("dog", 2, "missing answer")]),
        (".csv", "\nbat\n", "\n", [("bat", 1, "missing answer")]),
        (".csv", "bat,dog", "cot,dog", [("dog", 1, "two moves")]),
        (".csv", "chb,cat", "cat", [("cat", 2, "two moves")]),
        (".csv", "bat,dog", "bat,dog,dog", [("dog", 3, "two moves")]),
        (".csv", "bat,dog", "bat,fog,dog", [("dog", 2, "unknown guess")]),
        (".csv", "bat,dog", "bat,zzz,zzz,dog", [("dog", 4, "too many guesses")]),
        (".tree", "BYB2", "BBB2", [("hat", 2, "wrong colours")]),
        (".tree", "BGG1", "YGG1", [("cat", 1, "wrong colours"), ("hat", 1, "wrong colours")]),
        (".tree", "GBB2 cat GGG3", "cat GGG2", [("cat", 2, "two moves")]),
        (".json", '"BYB"', '"BBB"', [("hat", 2, "wrong colours")]),
    ],
)
def test_faults_reach_verify(name, old, new, expected):
    assert faults(TEXTS[name].replace(old, new), name) == expected


def test_contradictions_are_not_written_away():
    strategy = strategy_from_text(CSV + "cot,dog\n", ".csv", GAME)
    with pytest.raises(FileError, match="line 8 plays cot where line 1 plays bat"):
        strategy_to_text(strategy, ".json")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (".json", '"version": 1', '"version": 4', "version 4 .* newer guesstree"),
        (".json", '"version": 1', '"version": true', '"version" must be a whole number'),
        (".json", "guesstree strategy", "other", "not in a format that guesstree reads"),
        (".json", '"normal"', '"easy"', "damaged: unknown mode"),
        (".json", '"tab"}}}', '"tab"}', "damaged at line"),
        (".json", '"BBG"', '"BBB"', "'BBB' occurs twice"),
        (".json", '"BYB"', '"BYQ"', "after bat:BGG cannot have a branch"),
        (".json", '{"guess": "hat"}', "[]", "after bat:BGG chb:BYB needs"),
        (".json", '"after": []', '"after": ' + "[" * 100_000, "nested too deeply"),
        (".csv", "bat,bit", "bat,bite", "line 5: 'bite'"),
        (".csv", "bat,bit", "bat," * 300, "line 5: more than 200"),
        (".tree", "bat BBB1", "BBB1", "line 1"),
        (".tree", " tab GGG2", "", "line 7: it ends in YGY1"),
        (".tree", "GBG1", "GBG2", "line 5"),
        (".tree", "GGG1", "?", "line 6: expected colours"),
    ],
    ids=lambda value: value[:20],
)
def test_damage_is_named(name, old, new, message):
    with pytest.raises(FileError, match=message):
        strategy_from_text(TEXTS[name].replace(old, new), name, GAME)


@pytest.mark.parametrize("name", READABLE)
@given(data=st.data())
def test_any_edit_is_read_or_refused(name, data):
    text = TEXTS[name]
    start = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.text(' \n,"{}[]:GB1a\0', max_size=3))
    edited = text[:start] + typed + text[start + data.draw(st.integers(0, 12)) :]
    try:
        strategy = strategy_from_text(edited, name, data.draw(st.sampled_from([GAME, None])))
    except GuesstreeError as error:
        assert str(error).startswith(name) and "\n" not in str(error)
    else:
        result = verify(strategy.game, strategy)
        assert not result.valid or len(strategy.lines()) == result.answers


def test_words_stay_text():
    words = ["=a1+b", "@sum(", "<b>&x", "*a*|_", '"];\\n', "[a]()"]
    strategy = first_candidate(Game(words))
    cells = {
        cell for row in csv.reader(strategy_to_text(strategy, ".csv").splitlines()) for cell in row
    }
    assert {"'=a1+b", "'@sum("} <= cells and not any(cell[0] in "=@" for cell in cells)
    assert r'[label="\"];\\n"' in strategy_to_text(strategy, ".dot")
    for word in words:
        sheet = strategy_to_text(first_candidate(Game([word])), ".md")
        heading = MarkdownIt().parse(sheet)[1].children
        assert [token.content for token in heading] == [f"Open with {word}"]


def test_drawings():
    graph = strategy_to_text(STRATEGY, ".dot")
    assert (graph.count("->"), graph.count("palegreen")) == (7, 7)
    assert '3 [label="chb"];' in graph and '0 -> 3 [label="BGG"];' in graph
    assert "| ⬛🟩🟩 | BGG | **chb** | 2 | 2 |" in strategy_to_text(STRATEGY, ".md")


MICRO = load("nerdle-micro", commutative=True)


@pytest.mark.parametrize("name", READABLE)
@pytest.mark.parametrize("mode", MODES)
def test_a_commutative_strategy_plays_the_same_when_read_back(name, mode):
    for seed in range(15):
        game = random_equations(seed, mode).replace(max_guesses=6)
        strategy = solve(game).strategy
        loaded = strategy_from_text(strategy_to_text(strategy, name), name, game)
        assert loaded.lines() == strategy.lines(), seed
        assert verify(game, loaded) == verify(game, strategy), seed


def test_json_holds_commutative_wins_in_a_version_that_older_releases_refuse():
    for game, version in (MICRO, 2), (MICRO.replace(commutative=False), 1):
        text = strategy_to_text(solve(game).strategy, "s.json")
        assert json.loads(text)["version"] == version
        assert strategy_from_text(text, "s.json").game == game


@pytest.mark.parametrize("name", ["s.csv", "s.tree"])
@pytest.mark.parametrize("lists", [(), ("--game", "nerdle-micro")])
def test_other_formats_show_the_rule_by_their_lines(cli, tmp_path, name, lists):
    path, target = tmp_path / name, tmp_path / "s.json"
    save_strategy(solve(MICRO).strategy, path)
    run = cli("verify", path, *lists, "--no-commutative")
    assert run.status == 1 and "--commutative" in run.err
    run = cli("verify", path, *lists, "--json")
    assert (run.status, run.json["total"]) == (0, 367) and "--commutative" not in run.err
    assert cli("convert", path, target, *lists).status == 0
    assert cli("verify", target, "--json").json == run.json
    hint = cli("hint", "--strategy", target, "--json").json
    assert hint["suggestions"][0]["expected_guesses"] == pytest.approx(367 / 127)


def test_other_faults_do_not_suggest_the_option(cli, tmp_path):
    path = tmp_path / "s.csv"
    save_strategy(solve(MICRO.replace(commutative=False)).strategy, path)
    path.write_text(path.read_text() + "9-1=8,1+1=2\n")
    run = cli("verify", path, "--no-commutative")
    assert run.status == 1 and "two moves" in run.out and "--commutative" not in run.err


def test_csv_tells_excel_when_it_is_not_ascii(cli, tmp_path):
    strategy, words = first_candidate(Game(["año", "más"])), tmp_path / "words"
    save_strategy(strategy, tmp_path / "s.csv")
    assert (tmp_path / "s.csv").read_bytes() == "año,más\naño\n".encode("utf-8-sig")
    assert load_strategy(tmp_path / "s.csv") == strategy
    words.write_text("año\nmás\n", "utf-8")
    assert cli("rank", "--answers", words, "--csv").out.startswith("\ufeffguess,value\naño,")


OLSON = (
    '{"guess":"bat","map":{"000":"dog","002":"cot","202":"bit","222":"bat","121":"tab",'
    '"022":{"guess":"chb","map":{"010":"hat","200":"cat"}}}}'
)


@pytest.mark.parametrize("name", ["plan.txt", "plan", "plan.tree.js"])
@pytest.mark.parametrize(
    "text", [*TEXTS.values(), OLSON, f"export default {OLSON};\n"], ids=range(5)
)
def test_any_other_name_is_told_by_its_content(text, name):
    assert strategy_from_text(text, name, GAME) == STRATEGY


def test_olsons_format_is_told_from_our_json():
    assert strategy_from_text(OLSON, "plan.json", GAME) == STRATEGY


def test_the_colours_of_olsons_format_are_checked():
    assert faults(OLSON.replace('"002"', '"001"'), "s.js") == [("cot", 1, "wrong colours")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"010"', '"01"', "after bat:BGG: '01' cannot be the colours of 'chb'"),
        ('"hat"', "7", "after bat:BGG chb:BYB: expected a word"),
        ("}}}}", "}", "damaged at line 1, column 135"),
    ],
)
def test_damage_to_olsons_format_is_named(old, new, message):
    with pytest.raises(FileError, match=message):
        strategy_from_text(OLSON.replace(old, new), "s.js", GAME)


@pytest.mark.parametrize("name", ["s.txt", "s.json", "s.csv"])
@pytest.mark.parametrize(
    "text",
    [
        '["dog", {"BGG": ["fog", {}]}]',
        "('dog', {(0, 2, 2): 'fog'})",
        "# mine\ntree = {'dog': {'022': 'fog'}}",
        "export default {word: 'dog', next: {}}",
        '<?xml version="1.0"?><guess word="dog"/>',
        "dog:\n  BGG: fog\n",
    ],
)
def test_another_format_is_named_as_such(text, name):
    with pytest.raises(FileError, match=r"not in a format that guesstree reads.*CSV.*\.tree"):
        strategy_from_text(text, name)
