"""The named games with several boards, and the game of a bare number of boards."""

import pickle
from datetime import date

import pytest

import guesstree as gt
from guesstree.games.history.days import History
from guesstree.games.presets import load_boards
from guesstree.games.priors import PAST_FACTOR, weights

WORD_GAMES = ("dordle", "quordle", "octordle")


@pytest.mark.parametrize(
    ("name", "boards", "limit", "guesses_of"),
    [
        ("dordle", 2, 7, "wordle-2021"),
        ("quordle", 4, 9, "wordle-2021"),
        ("octordle", 8, 13, "wordle-2021"),
        ("bi-nerdle", 2, 7, "nerdle"),
        ("quad-nerdle", 4, 10, "nerdle"),
    ],
)
def test_the_rules_of_each(name, boards, limit, guesses_of):
    game, single = gt.load(name), gt.load(guesses_of)
    assert (game.name, game.boards, game.distinct, game.max_guesses) == (name, boards, True, limit)
    assert (game.guesses, game.commutative) == (single.guesses, single.commutative)
    assert (single.boards, single.distinct) == (1, False)
    assert gt.load(name, max_guesses=6).max_guesses == 6


def test_boards_outlast_other_changes():
    game = gt.load("quordle")
    changed = [
        pickle.loads(pickle.dumps(game)),
        game.replace(mode="normal"),
        game.replace(answers=game.guesses),
        game.replace(answers=game.answers[:9]),
        gt.load("quordle", answers=game.answers[:9]),
    ]
    assert {(each.boards, each.distinct, each.max_guesses) for each in changed} == {(4, True, 9)}


def test_games_that_differ_in_their_boards_are_unequal():
    game = gt.load("quordle")
    assert game not in (game.replace(boards=2), game.replace(distinct=False))
    assert game.replace(boards=1) == gt.load("wordle-2021", max_guesses=9)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        *(({"boards": boards}, "from 1 to 16") for boards in (0, 17, 2.0, True, "2")),
        ({"boards": 3, "distinct": True}, "3 different secrets"),
    ],
)
def test_impossible_boards_are_refused(rules, cause):
    with pytest.raises(gt.OptionError, match=cause):
        gt.Game(["bat", "cat"], **rules)


@pytest.mark.parametrize("name", WORD_GAMES)
def test_every_guess_has_a_chance(name):
    game = gt.load(name)
    chances = dict(zip(game.guesses, weights(game), strict=True))
    assert chances["cigar"] > chances["beige"] > chances["pants"] >= chances["xylem"] > 0
    assert min(chances.values()) == chances["aahed"] > 0
    assert weights(game, "uniform") is None


def test_a_name_alone_brings_no_prior():
    assert weights(gt.Game(["bat", "cat"], name="dordle", boards=2)) is None
    assert weights(gt.load("bi-nerdle")) is None


def test_wordles_history_is_only_a_list_of_words_to_them():
    game = gt.load("dordle")
    chances = weights(game, past=History.of({date(2021, 6, 19): "cigar"}))
    used, unused = chances[game.index.numbers(["cigar", "rebut"])]
    assert used == pytest.approx(unused * PAST_FACTOR)


def test_a_bare_number_of_boards_suits_all_the_word_games():
    game = load_boards(3)
    assert (game.boards, game.distinct, game.max_guesses) == (3, False, 8)
    for named in map(gt.load, WORD_GAMES):
        assert set(named.answers) <= set(game.answers) and game.guesses == named.guesses
    assert (weights(game) == weights(gt.load("dordle"))).all()
    assert load_boards(3, max_guesses=6).max_guesses == 6


@pytest.mark.parametrize(
    "command",
    ["solve", "solve --method greedy", "why", "rank", "split salet", "difficulty", "openers"],
)
def test_the_commands_for_one_board_refuse_them(cli, command):
    run = cli(*command.split(), "--game", "dordle")
    assert (run.status, run.out) == (2, "")
    assert "dordle has 2 boards" in run.err and "--game wordle-2021" in run.err


def test_no_strategy_is_taken_for_one_of_them(cli, tmp_path):
    strategy = gt.solve(gt.Game(["cigar", "rebut"])).strategy
    with pytest.raises(gt.OptionError, match="4 boards"):
        gt.verify(gt.load("quordle"), strategy)
    for path in tmp_path / "s.json", tmp_path / "s.csv":
        gt.save_strategy(strategy, path)
        run = cli("convert", path, tmp_path / "s.tree", "--game", "quordle")
        assert run.status == 2 and "4 boards" in run.err
