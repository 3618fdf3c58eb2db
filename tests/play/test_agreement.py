"""Hints, reviews and grades agree with each other and with the naive twin, in random games."""

import math
import random
from functools import cache

import pytest

import guesstree as gt
from guesstree.cli.reviews import show_review
from guesstree.play.advice.contest import Contest

from support.naive_value import Twin
from support.random_play import SETTINGS, case

pytestmark = pytest.mark.slow

SEEDS = range(5)
EFFORTS = ("full", "narrow", "starved", "estimate")
LITTLE = 20_000  # work, which ends many of these searches half way
each_setting = pytest.mark.parametrize("setting", SETTINGS, ids=str)


def close(figure):
    return pytest.approx(figure, abs=1e-6)


def hold_back(monkeypatch, effort):
    """Make small games look as large ones do: too large to prove, to finish or to search."""
    if effort == "full":
        return
    settings = {"boards.proof.MOST_COMBINATIONS": 0, "boards.race.MOST_BATCHES": 2}
    if effort == "narrow":
        monkeypatch.setattr(Contest, "_proof_work", lambda *_: 0)
        monkeypatch.setattr(Contest, "prove", lambda *_: False)
        settings |= {"advice.contest.WIDTHS": (1,)}
    elif effort == "starved":
        settings |= {
            f"advice.{module}.WORK": LITTLE for module in ("contest", "search", "searching")
        }
        settings |= {"advice.contest.RISKY_WORK": LITTLE, "advice.searching.OPENING_WORK": LITTLE}
    else:
        settings |= {"advice.scope.TABLE_BYTES": 0, "advice.scope.SHARED_TABLE_BYTES": 0}
    for name, value in settings.items():
        monkeypatch.setattr(f"guesstree.play.{name}", value)


def some_seeds(setting, count):
    """Settings take them in turn, so that all the games are played."""
    return [SEEDS[(SETTINGS.index(setting) + step) % len(SEEDS)] for step in range(count)]


@each_setting
def test_hints_have_the_figures_of_the_twin(setting):
    for seed in some_seeds(setting, 2):
        it = case(seed, setting)
        for state in it.random_states(random.Random(seed))[:-1]:
            hint, best = it.hint(state), it.twin.worth(state)
            assert hint.exact and hint.suggestions[0].cost == close(best.cost), (seed, state)
            listed = it.twin.listed(it.twin.boards(state))
            for each in hint.suggestions:
                worth, place = it.twin.worth(state, each.guess), (seed, state, each)
                assert each.certainty == "proved" and each.guess in it.twin.legal(state), place
                figures = each.cost, each.expected_guesses, each.win_probability
                assert figures == close((worth.cost, worth.guesses, 1 - worth.lose)), place
                assert each.risky == (worth.risky if listed else worth.lose > 0), place


@each_setting
def test_a_turns_loss_and_risk_follow_from_the_hints_figures(setting):
    compared = 0
    for seed in some_seeds(setting, 2):
        it = case(seed, setting)
        states = it.random_states(random.Random(seed))
        result = gt.review(it.game, states[-1].rows, secret=it.secrets, **it.options)
        evaluator = gt.Evaluator(it.game, **it.options)
        assert result.expected == evaluator.value() == close(it.twin.worth(it.start).cost), seed
        for state, turn in zip(states, result.turns, strict=False):
            best, own = it.twin.worth(state), it.twin.worth(state, turn.guess)
            wanted = close((max(own.cost - best.cost, 0), max(own.lose - best.lose, 0)))
            grade, place = evaluator.grade(state.rows, turn.guess), (seed, state, turn)
            assert turn.exact and (turn.loss, turn.risk) == wanted, place
            assert grade.exact and (grade.loss, grade.risk) == wanted, place
            assert grade.best == turn.best and it.twin.worth(state, turn.best)[:2] == best[:2], (
                place
            )
            gave_up = "sure-win-given-up" in [fault.code for fault in turn.faults]
            assert gave_up == (own.risky and not best.risky), place
            assert abs(turn.skill - min(100 * max(1 - turn.loss, 0), 100 - gave_up)) < 1, place
            assert (turn.skill == 100) == (turn.loss == 0 and not gave_up), place
            first, *_ = shown = it.hint(state, 30).suggestions
            for each in (x for x in shown if x.guess == turn.guess):
                assert turn.loss == close(max(each.cost - first.cost, 0)), place
                assert turn.risk == close(max(first.win_probability - each.win_probability, 0))
                compared += 1
    assert compared


@pytest.mark.parametrize(
    ("setting", "effort"),
    [(each, effort) for turn, each in enumerate(SETTINGS) for effort in EFFORTS[turn % 2 :: 2]],
    ids=str,
)
def test_a_player_who_follows_the_hints_loses_nothing(setting, effort, monkeypatch):
    hold_back(monkeypatch, effort)
    seen = set()
    for seed in SEEDS[:2] if effort == "narrow" else some_seeds(setting, 1):
        it = case(seed, setting)
        advised = cache(lambda state, it=it: it.hint(state).suggestions[0].guess)
        states = it.played(advised)
        result = gt.review(it.game, states[-1].rows, secret=it.secrets, **it.options)
        assert {(x.loss, x.risk, x.skill, x.fault) for x in result.turns} == {(0, 0, 100, None)}
        assert result.best_play == tuple(turn.guess for turn in result.turns), seed
        assert [turn.best for turn in result.turns] == list(result.best_play), seed
        evaluator = gt.Evaluator(it.game, **it.options)
        assert {evaluator.loss(x.rows, advised(x)) for x in states[-2::-1]} == {0}, seed
        seen |= {turn.certainty for turn in result.turns}
        if setting.boards > 1:
            continue
        options = {key: value for key, value in it.options.items() if key != "boards"}
        log = [{"answer": it.secrets[0], "guesses": result.best_play}]
        records = gt.review_batch(it.game, log, threads=1, **options)
        assert {(x["loss"], x["risk"], x["skill"]) for x in records} == {(0, 0, 100)}, seed
        if not options.pop("common"):

            def policy(rows, it=it, advised=advised):
                return advised(it.start._replace(boards=(rows,), left=it.start.left - len(rows)))

            graded = gt.evaluate(it.game, policy, sample=4, threads=1, **options)
            assert (graded.loss, graded.faults, graded.costliest) == (0, (), ()), seed
    unproved = "reachable" if effort == "narrow" and setting.boards == 1 else "estimate"
    assert seen == {"proved"} if effort == "full" else unproved in seen or effort == "starved"


ONE_BOARD = [setting for setting in SETTINGS if setting.boards == 1]
HELD_BACK = [
    *((setting, "narrow") for setting in ONE_BOARD),
    *((setting, "starved") for setting in ONE_BOARD if not setting.equations),  # those need no work
]


@pytest.mark.parametrize(("setting", "effort"), HELD_BACK, ids=str)
def test_an_unproved_figure_can_be_reached(setting, effort, monkeypatch):
    hold_back(monkeypatch, effort)
    unproved = 0
    for seed in SEEDS:
        it = case(seed, setting)
        twin, reckless = it.twin, Twin(it.game, it.twin.weights, setting.common, sure_first=False)
        for state in it.random_states(random.Random(seed))[:2]:
            if not state.open or twin.is_hopeless(state):
                continue
            hint = it.hint(state)
            if effort == "narrow" and not hint.widened:
                assert hint.suggestions[0].risky == twin.worth(state).risky, seed
            assert not hint.exact or hint.suggestions[0].cost == close(twin.worth(state).cost), seed
            unproved += not hint.exact
            for each in (x for x in hint.suggestions if x.certainty != "estimate"):
                sure, place = each.risky is False, (seed, state, each)
                least = (twin if sure else reckless).worth(state, each.guess)
                assert not least.risky and each.cost >= least.cost - 1e-6, place
                assert twin.can_reach(state, each.guess, each.cost, sure), place
    assert unproved


@each_setting
def test_no_guess_loses_more_than_a_certain_defeat(setting):
    for seed in some_seeds(setting, 1):
        it = case(seed, setting)
        evaluator = gt.Evaluator(it.game, **it.options)
        for state in it.random_states(random.Random(seed))[:-1]:
            if it.twin.is_hopeless(state):
                break
            most = state.left + 11 - evaluator.value(state.rows)
            for guess in it.twin.legal(state)[:8]:
                loss = evaluator.loss(state.rows, guess)
                assert loss <= most + 1e-9 and math.copysign(1, loss) == 1, (seed, state, guess)
                assert (loss == close(most)) == (it.twin.worth(state, guess).lose == 1), seed


@pytest.mark.parametrize("effort", EFFORTS)
def test_any_figure_is_in_range_and_none_prints_as_minus_zero(effort, monkeypatch, capsys):
    hold_back(monkeypatch, effort)
    for seed, setting in enumerate(SETTINGS[EFFORTS.index(effort) % 2 :: 2]):
        it = case(seed % len(SEEDS), setting)
        states = it.random_states(random.Random(seed))
        result = gt.review(it.game, states[-1].rows, secret=it.secrets, **it.options)
        evaluator = gt.Evaluator(it.game, **it.options)
        for state, turn in zip(states, result.turns, strict=False):
            assert turn.loss >= 0 and 0 <= turn.risk <= 1 and 0 <= turn.skill <= 100, setting
            if not it.twin.is_hopeless(state):
                assert turn.loss <= state.left + 11 - evaluator.value(state.rows) + 1e-9, setting
        show_review(it.game, result)
        out = capsys.readouterr().out
        assert "luck" in out and "-0.000" not in out and "-0.00\n" not in f"{result.share}\n"


@pytest.mark.parametrize("setting", [x for x in SETTINGS if x.prior != "all"][::2], ids=str)
def test_luck_is_the_twins_and_averages_nothing(setting):
    it = case(3, setting)
    twin, start = it.twin, it.start
    best = twin.worth(start).cost
    guess = next(x for x in twin.legal(start)[::-1] if twin.worth(start, x).cost >= best)
    lucks, total = {}, 0
    for secrets in twin.combinations([it.game.answers] * setting.boards):
        if (after := start.against(it.game, guess, secrets)) not in lucks:
            lucks[after] = gt.review(it.game, after.rows, **it.options).turns[0].luck
            rest = twin.worth(after).cost if after.open else 0
            assert lucks[after] == close(twin.worth(start, guess).cost - 1 - rest), secrets
        total += lucks[after] * math.prod(map(twin.weights.get, secrets))
    assert total / twin.whole(twin.boards(start)) == close(0) and any(lucks.values())
