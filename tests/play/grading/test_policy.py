"""`evaluate`."""

import random
from collections import Counter

import pytest

import guesstree as gt
from guesstree.play.state import State
from guesstree.rules.modes import MODES

from support.naive import random_equations, random_game
from support.naive_value import Twin
from support.strategies import first_candidate

ILLS = gt.Game(["bills", "fills", "hills", "kills", "mills", "pills"], ["bfhkm"], max_guesses=3)


def first(game):
    return lambda rows: game.candidates(rows)[0]


def naive_value(game, rows, guess=None):
    return Twin(game).worth(State((tuple(rows),), game.max_guesses - len(rows)), guess).cost


@pytest.mark.parametrize("mode", MODES)
def test_it_agrees_with_the_verifier_and_the_naive_search(mode):
    given_away = 0
    for seed in range(12):
        game = random_game(seed, mode)
        result, checked = gt.evaluate(game, first(game)), gt.verify(game, first_candidate(game))
        limit = game.max_guesses
        used = (n * (x if x <= limit else limit + 11) for x, n in checked.distribution.items())
        assert (result.total, result.distribution) == (sum(used), checked.distribution)
        assert (result.lost, result.faults, result.exact) == (checked.lost, (), True)
        assert result.optimal == pytest.approx(naive_value(game, ()))
        assert result.mean == pytest.approx(result.optimal + result.loss)
        for move in result.costliest:
            rows = game.rows(move.rows)
            loss = naive_value(game, rows, move.guess) - naive_value(game, rows)
            assert (move.loss, move.games) == (pytest.approx(loss), len(game.candidates(rows)))
        assert [move.cost for move in result.moves] == sorted(x.cost for x in result.moves)[::-1]
        given_away += result.loss
    assert given_away


def test_commutative_wins():
    for seed in range(4):
        game = random_equations(seed)
        result = gt.evaluate(game, first(game))
        assert result.mean == pytest.approx(naive_value(game, ()) + result.loss)


def test_a_prior_weighs_the_mean_and_the_best_play():
    prior = dict(zip(ILLS.answers, [1, 1, 1, 1, 2, 10], strict=True))
    result = gt.evaluate(ILLS, first(ILLS), prior=prior)
    assert (result.total, result.mean) == (6 + 3 * 14, pytest.approx((6 + 13 * 14) / 16))
    assert result.optimal == pytest.approx((10 * 1 + 6 * 3) / 16)  # pills, and then the probe
    assert result.mean == pytest.approx(result.optimal + result.loss)


def test_it_asks_once_for_each_position_unless_the_policy_is_random():
    asked = Counter()

    def policy(rows):
        asked[rows] += 1
        return ILLS.candidates(rows)[0]

    assert gt.evaluate(ILLS, policy).lost == ("kills", "mills", "pills")
    assert list(asked.values()) == [1] * 6
    asked.clear()
    gt.evaluate(ILLS, policy, random=True)
    assert list(asked.values()) == [6, 5, 4, 3, 2, 1]


def test_a_random_policy_has_several_moves_in_one_position():
    rng = random.Random(0)
    result = gt.evaluate(ILLS, lambda rows: rng.choice(ILLS.candidates(rows)), random=True)
    openers = [move.games for move in result.moves if not move.rows]
    assert len(openers) > 1 and sum(openers) == 6


def test_a_sample_is_seeded():
    def played(sample, seed):
        result = gt.evaluate(ILLS, first(ILLS), sample=sample, seed=seed)
        return [each.answer for each in result.games]

    assert played(3, 1) == played(3, 1) != played(3, 2)
    assert (len(played(3, 1)), played(99, 0)) == (3, list(ILLS.answers))


def raises():
    raise RuntimeError("no reply")


@pytest.mark.parametrize(
    ("misplay", "guess", "fault"),
    [
        (raises, None, "raised RuntimeError('no reply')"),
        (lambda: None, None, "gave None"),
        (lambda: ["fills"], None, "not text"),
        (lambda: "fill", "fill", "has 4 tiles"),
        (lambda: "f" * 999, "f" * 40 + "...", "999 characters"),
        (lambda: "zills", "zills", "not in the guess list"),
        (lambda: "bfhkm", "bfhkm", "must keep i in place 2"),
        (lambda: "bills", "bills", "getting no nearer"),
    ],
)
def test_a_fault_costs_only_its_games(misplay, guess, fault):
    game = ILLS.replace(mode="hard")
    result = gt.evaluate(game, lambda rows: misplay() if rows else " BILLS")
    [found] = result.faults
    assert (found.guess, found.games) == (guess, 5) and fault in found.fault
    assert found.rows.startswith("bills:BGGGG")
    assert (result.distribution, result.lost) == ({1: 1}, game.answers[1:])
    assert (result.total, result.mean) == (1 + 5 * 14, pytest.approx(71 / 6))
    assert [each.fault for each in result.games] == [None, *[found.fault] * 5]


def test_breaking_a_rule_never_makes_a_policy_look_better():
    game = ILLS.replace(max_guesses=6)
    honest = gt.evaluate(game, first(game))
    quitter = gt.evaluate(game, lambda rows: "zills" if len(rows) == 2 else first(game)(rows))
    assert (honest.mean, quitter.mean) == pytest.approx((21 / 6, (1 + 2 + 4 * 17) / 6))
    assert quitter.mean == pytest.approx(quitter.optimal + quitter.loss)
    assert quitter.faults[0].risk == 1


def test_a_policy_that_never_plays():
    result = gt.evaluate(ILLS, lambda rows: 1 / 0)
    assert (result.total, result.moves, result.lost) == (6 * 14, result.faults, ILLS.answers)
    assert result.optimal + result.loss == pytest.approx(14)


def test_ctrl_c_in_a_policy_ends_the_run():
    def policy(rows):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gt.evaluate(ILLS, policy)


@pytest.mark.parametrize("options", [{"policy": "bills"}, {"sample": 0}, {"seed": -1}])
def test_bad_arguments(options):
    with pytest.raises(gt.OptionError, match=next(iter(options))):
        gt.evaluate(ILLS, **{"policy": first(ILLS)} | options)
