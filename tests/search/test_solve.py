"""The exact searches against the naive one, and what `solve` promises about its results."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import NoCandidatesError, OptionError, TooLargeError, WordError
from guesstree.runtime.limits import Limits
from guesstree.search.exact import session
from guesstree.search.exact.drivers import minimising, winning
from guesstree.search.methods import by_exact
from guesstree.search.question import Question
from guesstree.search.solve import answer, solve

from support import naive
from support.naive import random_question

pytestmark = pytest.mark.slow

every_mode = pytest.mark.parametrize("mode", MODES)


@cache
def naive_total(seed, mode):
    return naive.least_total(*random_question(seed, mode))


@cache
def naive_depth(seed, mode):
    game, rows, start = random_question(seed, mode)
    return naive.least_depth(game, rows, start, game.max_guesses - len(rows))


@pytest.fixture(params=["whole", "cut into parts, with a tiny memo"])
def threads(request, monkeypatch):
    if request.param == "whole":
        return 1
    for name in ("LARGE", "SMALL", "HUGE"):
        monkeypatch.setattr(minimising, name, 3)
    monkeypatch.setattr(minimising, "FAR_OFF", 0.99)  # so that some games are, and some are not
    monkeypatch.setattr(winning, "LARGE", 3)
    monkeypatch.setattr(session, "DEFAULT_MEMO", 128)
    return 3


@every_mode
def test_least_total_is_the_naive_one(mode, threads):
    statuses = set()
    for seed in range(120):
        game, rows, start = random_question(seed, mode)
        expected = naive_total(seed, mode)
        result = solve(game, after=rows, start=start, threads=threads)
        assert result.status == ("impossible" if expected is None else "optimal"), seed
        assert result.total == result.lower_bound == expected, seed
        statuses.add(result.status)
    assert statuses == {"optimal", "impossible"}


@every_mode
def test_win_and_least_depth_are_the_naive_ones(mode, threads):
    for seed in range(150, 230):
        game, rows, start = random_question(seed, mode)
        depth = naive_depth(seed, mode)
        won = solve(game, objective="win", after=rows, start=start, threads=threads)
        assert won.status == ("found" if depth else "impossible"), seed
        least = solve(game, objective="depth", after=rows, start=start, threads=threads)
        assert (least.status, least.depth) == ("optimal" if depth else "impossible", depth), seed


@pytest.mark.parametrize(
    ("name", "options", "question", "total"),
    [
        ("wordle-2021", {}, {"start": "salet"}, 7920),
        ("wordle-2021", {}, {"start": "raise"}, 8014),
        ("wordle-2021", {}, {"after": "salet:BBBBB"}, 609),
        ("wordle-2021", {"mode": "hard"}, {"start": "salet"}, 8122),
        ("wordle-2021", {"mode": "hard", "max_guesses": 5}, {"start": "palet"}, 8206),
        ("wordle-2022", {}, {"start": "tarse"}, 7883),
        ("nerdle-micro", {"commutative": False}, {}, 374),
        ("nerdle-mini", {"commutative": False}, {}, 544),
    ],
)
def test_published_totals(name, options, question, total):
    game = load(name, **options)
    result = solve(game, **question)
    assert (result.status, result.total) == ("optimal", total)
    assert verify(game, result.strategy).valid


@pytest.mark.parametrize(
    ("options", "start", "status"),
    [
        ({"max_guesses": 5}, (), "impossible"),
        ({}, "salet", "impossible"),
        ({}, "crane", "found"),
        ({"mode": "hard"}, (), "found"),
    ],
)
def test_the_ills_family(options, start, status):
    game = load("wordle-2021", **options)
    game = game.replace(answers=[word for word in game.guesses if word.endswith("ills")])
    assert solve(game, objective="win", start=start).status == status


def test_the_optimal_tree_does_not_depend_on_threads():
    game = load("wordle-2021")
    game = Game(random.Random(1).sample(game.answers, 300))
    trees = [solve(game, threads=threads).strategy.root for threads in (1, 2, 5)]
    assert trees[0] == trees[1] == trees[2]


@every_mode
@pytest.mark.parametrize("tiles", [3, 6])
def test_ties_are_settled_alike_however_the_search_is_cut(mode, tiles, monkeypatch):
    rng = random.Random(tiles)
    game = Game(("".join(rng.choices("abcdefgh", k=tiles)) for _ in range(80)), mode=mode)
    whole = solve(game, threads=1)
    monkeypatch.setattr(minimising, "LARGE", 3)
    parts = solve(game, threads=3)
    assert whole.status == parts.status == "optimal"
    assert whole.strategy.root == parts.strategy.root


@pytest.mark.parametrize("objective", ["total", "win", "depth"])
@pytest.mark.parametrize(("answers", "limit"), [(1, 1), (2, 1), (100, 100), (101, 100)])
def test_the_least_and_the_greatest_limit(objective, answers, limit):
    """Each word tells only itself from the others, and all are forced."""
    family = [chr(ord("一") + place) + "x" for place in range(answers)]
    result = solve(Game(family, max_guesses=limit), objective=objective, start=family)
    assert (result.status == "impossible") == (answers > limit)
    assert result.total == (None if answers > limit else sum(range(answers + 1)))


def test_only_a_chosen_limit_applies_to_depth():
    family = [letter + "x" for letter in "abcdefgh"]
    result = solve(Game(family), objective="depth")
    assert (result.status, result.depth) == ("optimal", 8)
    assert verify(result.strategy.game, result.strategy).valid
    assert solve(Game(family, max_guesses=6), objective="depth").status == "impossible"


def test_an_interrupt_at_any_report_leaves_a_true_result(frequent_reports):
    game = Game(random.Random(2).sample(load("wordle-2021").answers, 300))
    stages = []
    best = solve(game, progress=lambda now: stages.append(now.stage)).total
    statuses = set()
    for stage in set(stages):

        def interrupt(now, stage=stage):
            if now.stage == stage:
                raise KeyboardInterrupt

        result = solve(game, progress=interrupt)
        assert result.lower_bound <= best <= (result.total or best)
        assert (result.status == "optimal") != result.interrupted
        statuses.add(result.status)
    assert "found" in statuses


def test_a_cancel_from_another_thread_leaves_the_best_so_far(frequent_reports):
    game, budget, reported = load("wordle-2021"), Budget(), []
    has_a_strategy = threading.Event()

    def report(now):
        if now.value:
            reported.append(now.value)
            has_a_strategy.set()

    with ThreadPoolExecutor(1) as pool:  # the whole proof would take many seconds more
        solving = pool.submit(
            answer, Question.read(game), by_exact, Limits(progress=report), budget
        )
        has_a_strategy.wait(300)
        budget.cancel()
    result = solving.result()
    assert (result.status, result.interrupted) == ("found", True)
    assert result.lower_bound <= 7920 <= result.total <= min(reported)
    assert verify(game, result.strategy).total == result.total


def test_no_time_proves_nothing():
    result = solve(load("nerdle-mini"), time_limit=0)
    assert (result.status, result.strategy, result.interrupted) == ("unknown", None, False)
    assert 0 < result.lower_bound <= 544


@every_mode
def test_repair_wins_whenever_that_is_possible(mode):
    for seed in range(80):
        game = naive.random_game(seed, mode)
        smaller = game.replace(answers=game.answers[::2], max_guesses=20, mode="normal")
        old = solve(smaller, method="greedy").strategy
        result = solve(game, repair=old)
        assert result.status == ("found" if naive.can_win(game) else "impossible"), seed


def test_repair_keeps_the_sound_branches():
    game = load("wordle-2021")
    old = solve(game.replace(answers=set(game.answers) - {"vivid"}), start="salet").strategy
    new = solve(game, repair=old).strategy
    changed = [
        reply for reply, branch in new.root.branches.items() if branch != old.root.branches[reply]
    ]
    assert changed == ["BBBBB"]
    assert new.root.branches["BBBBB"].guess == old.root.branches["BBBBB"].guess


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"objective": "totl"}, OptionError, "did you mean total"),
        ({"method": "sat"}, OptionError, "objective='win'"),
        ({"by": "worst"}, OptionError, "^by goes with method='greedy'"),
        ({"threads": 0}, OptionError, "threads"),
        ({"time_limit": -1}, OptionError, "time limit"),
        ({"memory": "lots"}, OptionError, "memory size"),
        ({"memory": "10MB"}, TooLargeError, "needs .* MB"),
        ({"start": "zzzzz"}, WordError, "zzzzz"),
        ({"after": "salet:GGGGY"}, NoCandidatesError, "salet:GGGGY"),
        ({"after": "crane:GGGGG"}, OptionError, "already won"),
        ({"after": "salet:GBBBB", "start": "crony"}, WordError, "must keep s"),
    ],
)
def test_bad_questions(options, error, message):
    with pytest.raises(error, match=message):
        solve(load("wordle-2021", mode="hard"), **options)
