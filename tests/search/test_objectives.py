"""The least weighted mean and the fewest losses, against the naive search."""

import random
import sqlite3
from contextlib import closing
from functools import cache

import numpy as np
import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.kernels.core.workspace import LOST
from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Stopped
from guesstree.runtime.errors import GuesstreeError, OptionError
from guesstree.search.exact.drivers import minimising
from guesstree.search.exact.engine import Engine, Verdict
from guesstree.search.solve import solve

from support import naive

pytestmark = pytest.mark.slow

every_mode = pytest.mark.parametrize("mode", MODES)


@cache
def question(seed, mode, objective):
    """A game, the arguments of `solve`, and the best value, which is None without a sure win."""
    game, rng = naive.random_game(seed, mode), random.Random(seed)
    rows, start = naive.random_question(seed, mode)[1:]
    asked = {"objective": objective, "after": rows, "start": start}
    if objective == "losses":
        return game, asked, naive.fewest_lost(game, rows, start)
    if objective == "total":
        return game, asked, naive.least_total(game, rows, start)
    words = [*game.answers, *(word for word in game.guesses[:3] if seed % 2)]
    weights = {word: rng.random() ** 4 if seed % 5 == 0 else rng.randint(1, 9) for word in words}
    lost, cost = naive.least_cost(game, rows, start, weights=weights)
    fitting = sum(weights[word] for word in weights if all(game.fits(word, row) for row in rows))
    prior = np.array([weights.get(word, 0) for word in game.guesses], float)
    return game, asked | {"prior": prior}, None if lost else cost / fitting


def value(result, objective):
    return len(result.lost) if objective == "losses" else getattr(result, objective)


@every_mode
def test_fewest_losses_are_the_naive_ones(mode, threads):
    counts = set()
    for seed in range(30):
        game, asked, best = question(seed, mode, "losses")
        result = solve(game, threads=threads, **asked)
        assert (result.status, len(result.lost), result.lower_bound) == ("optimal", best, best), (
            seed
        )
        counts.add(best)
    assert len(counts) > 3


@every_mode
def test_least_mean_is_the_naive_one(mode, threads):
    statuses = set()
    for seed in range(30):
        game, asked, best = question(seed, mode, "expected")
        result = solve(game, threads=threads, **asked)
        assert result.status == ("impossible" if best is None else "optimal"), seed
        statuses.add(result.status)
        if best is not None:
            assert result.expected == pytest.approx(best, abs=1e-6), seed
            assert best - 1e-5 < result.lower_bound <= best + 1e-12, seed
            assert seed % 5 == 0 or result.lower_bound == result.expected, seed
    assert statuses == {"optimal", "impossible"}


@pytest.mark.parametrize("objective", ["total", "expected", "losses"])
def test_a_journal_cut_anywhere_gives_a_true_bound_and_resumes(objective, threads, tmp_path):
    stopped = 0
    for seed in range(1, 8):
        game, asked, best = question(seed, MODES[seed % 3], objective)
        whole = tmp_path / f"{seed}.db"
        status = solve(game, journal=whole, threads=threads, **asked).status
        with closing(sqlite3.connect(whole)) as file:
            [(parts,)] = file.execute("SELECT count(*) FROM parts")
        for kept in [*range(0, parts, parts // 6 + 1), parts]:
            cut = tmp_path / f"{seed}-{kept}.db"
            cut.write_bytes(whole.read_bytes())
            with closing(sqlite3.connect(cut)) as file, file:
                file.execute("DELETE FROM parts WHERE id > ?", [kept])
            early = solve(game, journal=cut, time_limit=0, **asked)
            stopped += early.timed_out
            assert early.timed_out or early.status == status, (seed, kept)
            assert kept < parts or early.status == status, seed
            assert objective == "losses" or not early.lost, (seed, kept)
            if best is not None:
                assert early.lower_bound <= best + 1e-12, (seed, kept)
                resumed = solve(game, journal=cut, **asked)
                assert value(resumed, objective) == pytest.approx(best, abs=1e-6)
    assert stopped > 5


def test_an_opener_that_is_not_decided_is_not_taken_for_lost(monkeypatch):
    def drop_none(runner, goal, below, spared):
        with monkeypatch.context() as patch:
            patch.setattr(Engine, "decide_guess", lambda *_, **__: Verdict(None, None))
            before = dict(goal.guesses)
            drop_lost(runner, goal, LOST, spared)
        assert goal.guesses == before
        tried.update(spared)

    drop_lost, tried = minimising._drop_lost, set()
    for name, value in {
        "LARGE": 3,
        "SMALL": 3,
        "HUGE": 3,
        "FAR_OFF": 2,
        "_drop_lost": drop_none,
    }.items():
        monkeypatch.setattr(minimising, name, value)
    assert solve(load("nerdle-micro")).total == 367
    assert tried


def test_a_resumed_search_names_the_step_at_which_it_stopped(monkeypatch, tmp_path):
    monkeypatch.setattr("guesstree.runtime.progress.TICK_SECONDS", 1000)
    asked = {"objective": "losses", "journal": tmp_path / "run.db"}
    game = FAMILY.replace(max_guesses=2)
    solve(game, **asked)
    with closing(sqlite3.connect(asked["journal"])) as file, file:
        [(last, stage)] = file.execute("SELECT max(id), stage FROM parts")
        file.execute("DELETE FROM parts WHERE id = ?", [last])
    assert solve(game, time_limit=0, **asked).reached.stage == stage != "Building a first strategy"


FAMILY = Game([f"{letter}x" for letter in "abc"], ["dx", "ex", "fx"], max_guesses=3)


@pytest.mark.parametrize(
    "other", [{"ax": 3, "bx": 2, "cx": 1}, {"ax": 1, "bx": 2, "cx": 4 + 2e-13}, None]
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_journal_refuses_another_prior(other, order, tmp_path):
    asked = {"objective": "expected", "journal": tmp_path / "run.db"}
    first, second = [{"ax": 1, "bx": 2, "cx": 4}, other][::order]
    solve(FAMILY, prior=first, **asked)
    with pytest.raises(GuesstreeError, match="with prior"):
        solve(FAMILY, prior=second, **asked)


def test_a_repair_need_not_win_unlisted_words_in_time():
    old = solve(FAMILY).strategy
    result = solve(FAMILY, objective="expected", prior=np.ones(6), repair=old)
    assert (result.status, result.expected) == ("found", pytest.approx(3.5))


@pytest.mark.parametrize("limit", [1, 2])
def test_at_and_past_the_limit_all_are_lost(limit):
    game, after = FAMILY.replace(max_guesses=limit), ["dx:BG", "ex:BG"]
    result = solve(game, objective="losses", after=after)
    assert (result.status, result.lower_bound, len(result.lost)) == ("optimal", 3, 3)
    assert solve(game, objective="expected", prior=np.ones(6), after=after).status == "impossible"


@pytest.mark.parametrize("objective", ["expected", "losses"])
def test_greedy_claims_no_proof_and_sat_refuses(objective):
    result = solve(FAMILY, objective=objective, method="greedy")
    assert (result.status, result.lower_bound) == ("found", None)
    with pytest.raises(OptionError, match="sat"):
        solve(FAMILY, objective=objective, method="sat")


def test_a_family_of_twenty_is_guessed_one_by_one():
    result = solve(Game([f"{letter}00" for letter in "abcdefghijklmnopqrst"], max_guesses=30))
    assert (result.status, result.total) == ("optimal", 210)


@every_mode
def test_a_layer_of_the_weights_gives_a_true_bound(mode, monkeypatch):
    """The search is stopped where its own proof would begin."""
    for name in ("LARGE", "HUGE"):
        monkeypatch.setattr(minimising, name, 3)
    prove, raised = minimising._prove_large, 0

    def prove_layers_only(runner, goal):
        if goal.position.weights is not None:
            raise Stopped
        prove(runner, goal)

    monkeypatch.setattr(minimising, "_prove_large", prove_layers_only)
    for seed in range(30):
        game, rng = naive.random_game(seed, mode).replace(max_guesses=9), random.Random(seed)
        prior = {word: rng.choice([1, 18, 19, 20]) for word in game.answers}
        best = naive.least_cost(game, (), (), weights=prior)[1] / sum(prior.values())
        bound = solve(game, objective="expected", prior=prior).lower_bound
        with monkeypatch.context() as patch:
            patch.setattr(minimising, "_bound_by_layer", lambda *_: None)
            raised += bound > solve(game, objective="expected", prior=prior).lower_bound
        assert bound <= best + 1e-12, seed
    assert raised
