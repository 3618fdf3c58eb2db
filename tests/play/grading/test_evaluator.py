"""The evaluator."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from guesstree.games.presets import load
from guesstree.play.grading.evaluator import Evaluator
from guesstree.runtime.errors import NoCandidatesError, OptionError

from support.random_play import Setting, case

SETTINGS = [
    Setting(),
    Setting("hard", prior="answers", past=True, common=True),
    Setting("strict", prior="all"),
    Setting(equations=True),
    Setting(boards=2, past=True),
]


@pytest.fixture(scope="module")
def evaluator():
    return Evaluator(load("wordle-2021"))


def test_the_evaluator_on_known_positions(evaluator):
    assert evaluator.value(["salet:GBYBB"]) == pytest.approx(56 / 24)
    assert evaluator.loss([("crane", "BBYBB")], "sloth") == pytest.approx(18 / 134)
    assert evaluator.loss("crane:BBYBB", "crane") == pytest.approx(1)
    assert evaluator.loss([], "raise") == pytest.approx((8014 - 7920) / 2315)
    assert evaluator.value(["crane:GGGGG"]) == 0
    with pytest.raises(NoCandidatesError, match="tile"):
        evaluator.value(["crane:GGGGY"])


def test_the_evaluator_reports_what_the_game_would_refuse():
    evaluator = Evaluator(load("wordle-2021", mode="hard"))
    grades = [evaluator.grade("crane:BBYBB", x) for x in ("salty", "silty", "aaaaa", "salt")]
    assert [grade.fault for grade in grades] == [
        None,
        "rule broken: silty must hold a after crane:BBYBB",
        "rule broken: aaaaa is not in the guess list",
        "rule broken: 'salt' has 4 tiles, but this game's words have 5",
    ]
    assert grades[-1].expected == evaluator.value("crane:BBYBB")
    assert all(grade.loss >= 1 for grade in grades[1:]) and grades[0].loss < 1


def test_what_is_no_word_loses_more_than_a_fair_word(evaluator):
    assert evaluator.loss("crane:BBYBB", "tlsia") == 1 > evaluator.loss("crane:BBYBB", "sloth")


def test_no_move_follows_a_win(evaluator):
    with pytest.raises(OptionError, match="after the game was solved"):
        evaluator.grade("crane:GGGGG", "sloth")


def moves_of(it):
    states = (x for seed in range(4) for x in it.random_states(random.Random(seed))[:-1])
    return [(state.rows, guess) for state in states for guess in it.game.guesses[::3]]


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_a_pickled_evaluator_grades_alike(setting):
    it = case(2, setting)
    own = Evaluator(it.game, **it.options)
    grades = [own.grade(*move) for move in moves_of(it)]
    copied = pickle.loads(pickle.dumps(own))
    assert [copied.grade(*move) for move in moves_of(it)] == grades
    assert any(grade.loss for grade in grades)


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_threads_share_an_evaluator(setting):
    it = case(2, setting)
    alone, shared, moves = *(Evaluator(it.game, **it.options) for _ in range(2)), moves_of(it)
    random.Random(0).shuffle(moves)
    with ThreadPoolExecutor(4) as pool:
        grades = list(pool.map(lambda move: shared.grade(*move), moves))
    assert grades == [alone.grade(*move) for move in moves]


def test_threads_share_the_search_of_a_real_game(evaluator):
    game, rng = evaluator.game, random.Random(0)
    rows = [game.row("crane", secret) for secret in rng.sample(game.answers, 8)]
    moves = [([row], guess) for row in rows for guess in ("sloth", "dumpy")]
    with ThreadPoolExecutor(4) as pool:
        grades = list(pool.map(lambda move: evaluator.grade(*move), moves))
    alone = Evaluator(game)
    assert grades == [alone.grade(*move) for move in moves[::-1]][::-1]
