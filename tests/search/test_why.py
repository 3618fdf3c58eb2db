import random

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.modes import MODES
from guesstree.search.exact.drivers import shrinking
from guesstree.search.why import why

from support import naive

every_mode = pytest.mark.parametrize("mode", MODES)


def can_win(game, answers, start):
    return not answers or naive.can_win(game.replace(answers=answers), start=start)


@every_mode
def test_a_core_is_lost_and_is_won_without_any_one_word(mode):
    cores = 0
    for seed in range(70):
        game = naive.random_game(seed, mode)
        start = game.guesses[: seed % 3]
        result = why(game, start=start, drop=True)
        assert (result.status == "found") == naive.can_win(game, start=start), seed
        assert {*result.kept, *result.dropped} == set(game.answers)
        assert can_win(game, result.kept, start), seed
        assert not any(can_win(game, [*result.kept, word], start) for word in result.dropped), seed
        if result.status == "impossible":
            cores += 1
            assert result.minimal
            assert not can_win(game, result.core, start), seed
            assert all(can_win(game, set(result.core) - {word}, start) for word in result.core)
    assert cores > 10


@every_mode
def test_a_word_is_dropped_only_for_likelier_ones(mode):
    changed = 0
    for seed in range(60):
        game, rng = naive.random_game(seed, mode), random.Random(seed)
        start = game.guesses[: seed % 2]
        prior = {word: rng.randint(1, rng.choice([3, 99])) for word in game.answers}
        result = why(game, start=start, drop=True, prior=prior)
        assert can_win(game, result.kept, start), seed
        for word in result.dropped:
            as_likely = [other for other in result.kept if prior[other] >= prior[word]]
            assert not can_win(game, [*as_likely, word], start), seed
        changed += result.dropped != why(game, start=start, drop=True).dropped
    assert changed > 5


def ills():
    game = load("wordle-2021")
    return game.replace(answers=[word for word in game.guesses if word.endswith("ills")])


def test_a_core_comes_with_its_pattern_and_rows():
    result = why(ills(), start="salet")
    assert (result.pattern, result.guesses_left) == ("?ills", 5)
    assert [str(row) for row in result.rows] == ["salet:YBGBB"]


def test_a_core_cut_short_is_lost_but_not_called_minimal(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(shrinking, "_lost_subset", interrupt)
    game = Game([letter + "x" for letter in "abcdef"], max_guesses=3)
    result = why(game)
    assert (result.status, result.minimal, result.interrupted) == ("impossible", False, True)
    assert not can_win(game, result.core, ())


def test_time_that_runs_out_on_a_lost_game_names_the_step(monkeypatch):
    def run_out(runner, *_):
        runner.budget.start_clock(0)
        runner.budget.check()

    game = Game([letter + "x" for letter in "abcdef"], max_guesses=3)
    monkeypatch.setattr(shrinking, "drop_answers", run_out)
    assert why(game, drop=True).reached.stage == "Choosing answers to drop"
    monkeypatch.setattr(shrinking, "_lost_subset", run_out)
    assert why(game, drop=True).reached.stage == "Shrinking a lost set"


@every_mode
def test_with_no_time_a_winnable_list_is_still_kept(mode):
    quick = 0
    for seed in range(25):
        game = naive.random_game(seed, mode)
        start = game.guesses[: seed % 3]
        result = why(game, start=start, drop=True, time_limit=0)
        assert {*result.kept, *result.dropped} == set(game.answers)
        assert can_win(game, result.kept, start), seed
        assert result.dropped_minimal == (not result.dropped), seed
        quick += result.timed_out and bool(result.dropped)
    assert quick > 3
