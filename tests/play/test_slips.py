"""Mistyped colours: the likeliest mistake, leaving the likeliest words, comes first."""

import pytest

import guesstree as gt


def slips(game, rows, **options):
    assistant = gt.Assistant(game, **options)
    for row in game.rows(rows):
        assistant.record(*row)
    return assistant.hint().slips


def test_a_yellow_on_the_wrong_one_of_two_letters():
    first, *others = slips(gt.load(), ["speed:BBBYB"])
    assert (first.row, first.tile, first.colours) == (1, 3, "BBYBB")
    assert "BBBBB" in [slip.colours for slip in others]


def test_fix_moves_that_yellow(cli):
    run = cli("assist", "--by", "entropy", stdin="speed BBBYB\nfix\n")
    assert "speed BBYBB" in run.out and "speed BBBBB" not in run.out


def test_a_yellow_is_moved_on_its_own_board(cli):
    hint = cli("hint", "--game", "dordle", "speed:GGGGG,BBBYB", "--json").json
    first = hint["boards"][1]["slips"][0]
    assert (first["board"], first["colours"]) == (2, "BBYBB")


def test_a_yellow_is_not_moved_to_another_letter():
    game = gt.Game(["dog", "ice"], ["cat"])
    assert [slip.colours for slip in slips(game, ["cat:BYB"])] == ["BBB"]


@pytest.mark.parametrize("favourite", ["cow", "dog"])
def test_the_prior_decides_between_like_slips(favourite):
    game = gt.Game(["cow", "dog", "fog", "log"], ["cat"])
    prior = dict.fromkeys(game.answers, 1) | {favourite: 100}
    assert slips(game, ["cat:YBB"], prior=prior)[0].example == favourite
    assert slips(game, ["cat:YBB"])[0].remaining == 3


def test_a_neighbouring_colour_is_likelier_than_black_for_green():
    game = gt.Game(["cow", "cub", "ice"], ["cat"])
    assert [slip.colours for slip in slips(game, ["cat:BBB"])] == ["YBB", "GBB"]
