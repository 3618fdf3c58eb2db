"""Looking words up, and their families."""

from collections import defaultdict

import pytest

from guesstree.analysis.words import families, words
from guesstree.games.game import Game
from guesstree.games.presets import load

from support.naive import random_game

GAME = Game(["sugar", "geese", "größe"], ["super", "tsuba", "those", "sheep"])
WORDLE = ("--game", "wordle-2021")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"pattern": "su*"}, "sugar super"),
        ({"pattern": "*su**"}, "sugar super tsuba"),
        ({"pattern": "S?.?R"}, "sugar super"),
        ({"pattern": "…se"}, "geese those"),
        ({"pattern": "*o\u0308ß*"}, "größe"),
        ({"pattern": "[s]*"}, ""),
        ({"has": "E,e"}, "geese sheep"),
        ({"has": "s", "without": "ea"}, ""),
        ({"has": "u", "without": "p"}, "sugar tsuba"),
        ({"after": "geese:BBBGG"}, "those"),
    ],
)
def test_words_are_filtered(query, found):
    result = words(GAME, **query)
    assert result.words == tuple(found.split())
    assert result.answers == tuple(word for word in result.words if word in GAME.answers)


def test_a_star_multiplies_only_in_a_pattern_of_full_length():
    game = load("nerdle-micro")
    products = ("1*6=6", "2*3=6", "3*2=6", "6*1=6")
    assert words(game, "?*?=6").words == words(game, "*x*6").words == products
    assert words(game, "9*=6").words == ("9-3=6",)
    assert words(game, "*6", has="×").words == products


@pytest.mark.parametrize("seed", range(25))
def test_families_follow_the_definition(seed):
    game, expected = random_game(seed), defaultdict(tuple)
    for word in game.guesses:
        for tile in range(game.tiles):
            expected[f"{word[:tile]}?{word[tile + 1 :]}"] += (word,)
    found = families(game, top=None)
    assert {kin.pattern: kin.words for kin in found} == {
        pattern: members for pattern, members in expected.items() if len(members) > 1
    }
    assert [kin.size for kin in found] == sorted((len(kin.words) for kin in found), reverse=True)
    assert families(game, top=2) == found[:2]


def test_the_command_marks_answers(cli):
    lines = cli("words", "?ight", "--without", "flmnrs", *WORDLE).out.splitlines()
    assert lines[:4] == ["aight", "bight", "dight", "eight  # answer"]
    assert len(cli("words", "?ills", *WORDLE, "--json").json["words"]) == 19
    assert len(cli("words", "salet:GBYBB", "--answers-only", *WORDLE, "--json").json["words"]) == 24


def test_the_command_lists_families(cli):
    first = cli("words", "--families", *WORDLE, "--json").json["families"][0]
    assert (first["pattern"], first["size"]) == ("?ills", 19)
    line = cli("words", "--families", "--answers-only", *WORDLE).out.splitlines()[1]
    assert line.split()[:4] == ["?ight", "9", "9", "eight"]
    assert "No two" in cli("words", "crane", "--families", *WORDLE).out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("?ill", 2, "does not have 5 tiles"),
        ("abcdef*", 2, "does not have 5 tiles"),
        ("sugar super", 2, "in quotes"),
        ("qqq*", 1, "no word fits"),
        ("qqq* --families", 1, "no word fits"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, message):
    run = cli("words", *WORDLE, *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert message in run.err


def test_top_says_how_many_words_it_leaves_out(cli):
    assert "leaves out 17 more" in cli("words", ".ills", "--top", 2).err
