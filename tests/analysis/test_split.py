"""The groups that fixed guesses make."""

import random

import pytest

from guesstree.analysis.split import split
from guesstree.games.presets import load

from support.naive import random_game
from support.naive_measures import colours, groups_of, value_of

WORDLE = ("--game", "wordle-2021")


@pytest.mark.parametrize(
    "game", [*map(random_game, range(15)), load("nerdle-mini", commutative=False)], ids=repr
)
@pytest.mark.parametrize("size", [1, 2, 20])
def test_groups_follow_the_definition(game, size, monkeypatch):
    monkeypatch.setattr("guesstree.search.table.ANSWERS_A_CHUNK", 5)
    guesses = random.Random(size).choices(game.guesses, k=size)
    result, groups = split(game, guesses, top=None), groups_of(guesses, game.answers)
    assert sorted(list(group.words) for group in result.largest) == sorted(groups)
    assert [group.size for group in result.largest] == sorted(map(len, groups), reverse=True)
    for by in ("worst", "entropy", "expected", "groups", "ambiguous"):
        assert getattr(result, by) == pytest.approx(value_of(by, groups), abs=1e-8)
    for group in result.largest:
        assert group.colours.split() == [colours(guess, group.words[-1]) for guess in guesses]


@pytest.mark.parametrize(
    ("guesses", "reply", "size"),
    [
        ("salet", "BBBBB", 865),
        ("crane", "BBBBB", 1578),
        ("serai", "BBBYB", 697),
        ("salet irons", "YGBBB BBBBG", 129),
    ],
)
def test_published_worst_groups(cli, guesses, reply, size):
    result = cli("split", *guesses.split(), *WORDLE, "--answers", "all", "--json").json
    assert (result["worst"], result["largest"][0]) == (size, {"colours": reply, "size": size})


def test_published_fixed_openings():
    game = load("wordle-2021")
    assert split(game, "bunje curst flimp gawky vozhd").ambiguous == 48
    assert split(game, "combo fatty grrrl spuds venge whilk").ambiguous == 0
    assert split(game.replace(answers=game.guesses), "salet irony").worst == 127


def test_the_chart_and_the_list(cli):
    chart = cli("split", "SALET", *WORDLE, "--top", 2).out
    assert "salet BBBBB 221 █" in chart
    assert "and 146 more groups" in chart
    listed = cli("split", "crane", "--after", "salet:GBYBB", *WORDLE, "--list").out
    assert all(word in listed for word in load("wordle-2021").candidates("salet:GBYBB"))


def test_a_true_equation_need_not_be_listed(cli):
    assert cli("split", "-1+10=+9", "--game", "nerdle", "--json").json["answers"] == 17_723


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("", 2, "at least one guess"),
        ("salte", 2, "did you mean"),
        ("salet " * 65, 2, "up to 64"),
        ("salet --after crane:GGGGY", 1, "no answer fits"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, message):
    run = cli("split", *WORDLE, *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert message in run.err
