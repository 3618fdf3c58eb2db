"""Advice that says it is exact agrees with a naive search, on two and three small boards."""

import random
from functools import cache
from itertools import product
from math import prod
from unittest.mock import Mock

import numpy as np
import pytest

import guesstree as gt
from guesstree.play.boards import advice, race
from guesstree.play.boards.endgame import BYTES_KEPT, PENALTY, Endgame
from guesstree.play.boards.proof import secrets_to_play
from guesstree.play.boards.table import BoardsTable
from guesstree.runtime.budget import Budget
from guesstree.search.exact.weights import Stakes

from support.naive_boards import small_commutative_game, small_game, values

KINDS = ("uniform", "weighted", "unlisted", "commutative")
SEEDS, MOST_COMBINATIONS = range(11), 30


def position(seed, boards, kind):
    """An assistant after a random guess or two, with few combinations; and the words' weights."""
    rng = random.Random(seed)
    while True:
        game = (small_commutative_game if kind == "commutative" else small_game)(rng.random())
        words = game.guesses if kind == "unlisted" else game.answers
        weights = {word: 1 if kind == "uniform" else rng.choice([1, 1, 2, 3, 9]) for word in words}
        prior = None if kind == "uniform" else np.array([weights.get(x, 0.0) for x in game.guesses])
        guesses = rng.choices(game.guesses, k=rng.choice([1, 1, 2]))
        game = game.replace(
            max_guesses=len(guesses) + boards + rng.choice([-boards, -1, 0, 1, 1, 2, 5])
        )
        assistant, secrets = (
            gt.Assistant(game, boards=boards, prior=prior),
            rng.choices(words, k=boards),
        )
        if not any(game.row(guess, secret).won for guess in guesses for secret in secrets):
            for guess in guesses:
                assistant.record(guess, [game.row(guess, secret).colours for secret in secrets])
            sizes = [
                sum(
                    all(game.row(x, word) == game.row(x, secret) for x in guesses) for word in words
                )
                for secret in secrets
            ]
            if 4 <= prod(sizes) <= MOST_COMBINATIONS:
                return assistant, weights


@cache
def case(seed, boards, kind):
    """An assistant, with each guess's true value: for listed secrets at stake, and for all."""
    assistant, weights = position(seed, boards, kind)
    hint = assistant.hint(1)
    words = [{x.word: weights[x.word] for x in board.candidates} for board in hint.boards]
    sure = values(assistant.game, words, hint.left, listed_only=True)
    return (
        assistant,
        sure,
        values(assistant.game, words, hint.left, False) if kind == "unlisted" else sure,
    )


def check(seed, boards, kind):
    """Every suggestion has its guess's true figures, and the first has the best."""
    assistant, sure, any_chance = case(seed, boards, kind)
    hint = assistant.hint()
    assert hint.exact and not hint.sampled
    can_be_sure = any(not value.lost for value in sure.values())
    truth = sure if can_be_sure else any_chance
    assert truth[hint.suggestions[0].guess] == min(truth.values())
    for each in hint.suggestions:
        risky = bool(sure[each.guess].lost)
        value = (any_chance if risky else sure)[each.guess]
        assert (each.risky, each.expected_guesses) == (risky, pytest.approx(float(value.mean)))
        if risky or kind != "unlisted":
            assert each.win_probability == pytest.approx(float(1 - value.lost))
        else:
            assert each.win_probability <= 1 - any_chance[each.guess].lost + 1e-9
    return "sure" if can_be_sure else "may lose"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("boards", [2, 3])
def test_against_the_naive_search(boards, kind):
    assert {check(seed, boards, kind) for seed in SEEDS} == {"sure", "may lose"}


def telling_anything(search, state, columns, tried):
    codes = search.table.codes[:, columns]
    return columns[np.any([codes[row] != codes[rows[0]] for rows in state for row in rows], axis=0)]


# Each pruning rule's method: one that prunes nothing, and a way to prune a little too much.
RULES = {
    "known": (
        lambda search, state: [],
        lambda result, search, state: result or search.winners(state)[:1],
    ),
    "_may_beat": (
        lambda search, floors, misses: floors < np.inf,
        lambda result, search, floors, misses: floors + 0.25 < misses,
    ),
    "_telling_more": (
        telling_anything,
        lambda result, search, state, columns, tried: result[len(result) // 2 + 1 :],
    ),
    "_new_floor": (
        lambda search, state: 0,
        lambda result, search, state: result + search.whole(state) // 2,
    ),
    "_probe_floor": (lambda search, node: 0, lambda result, search, node: 2 * result),
    "_fewest_guesses": (lambda search, state: 1, lambda result, search, state: len(state)),
    "_most_guesses": (lambda search, state: np.inf, lambda result, search, state: len(state)),
}
NOT_WITH_MATES = ("_new_floor", "_fewest_guesses")  # one guess may win two different boards


@pytest.fixture
def worst_first(monkeypatch):
    """Pruning can only go wrong if the best guess comes late."""
    rate = BoardsTable.rate

    def reversed_rate(*arguments):
        ratings = rate(*arguments)
        return ratings._replace(estimates=-ratings.estimates)

    monkeypatch.setattr(BoardsTable, "rate", reversed_rate)


def searched(seed, boards, kind, **options):
    """The least cost, and the steps that it took to find it."""
    assistant = case(seed, boards, kind)[0]
    guesses = np.arange(len(assistant.game.guesses))
    search = Endgame(assistant._turns[-1].positions, guesses, Budget(), **options)
    steps = [Mock(wraps=step) for step in (search.best, search.value, search.table.rate)]
    search.best, search.value, search.table.rate = steps
    if (cost := search.best(search.root).cost) >= PENALTY:
        search.stakes = Stakes.WEIGHTS
        cost = search.best(search.root).cost
    return cost, sum(step.call_count for step in steps)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("boards", [2, 3])
def test_each_rule_saves_work_and_changes_no_result(boards, kind, worst_first, monkeypatch):
    for seed in SEEDS:
        check(seed, boards, kind)
    costs, work = zip(*(searched(seed, boards, kind) for seed in SEEDS), strict=True)
    idle = set()
    for rule, (off, _) in RULES.items():
        with monkeypatch.context() as patch:
            patch.setattr(Endgame, rule, off)
            same, more = zip(*(searched(seed, boards, kind) for seed in SEEDS), strict=True)
        assert same == costs, rule
        if sum(more) <= sum(work):
            idle.add(rule)
    assert idle == set(NOT_WITH_MATES if kind == "commutative" else ())


@pytest.mark.parametrize("kind", KINDS)
def test_caches_that_forget_change_no_result(kind):
    for seed in SEEDS:
        assert searched(seed, 2, kind, room=2 * BYTES_KEPT)[0] == searched(seed, 2, kind)[0]


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_would_be_caught_if_wrong(rule, worst_first, monkeypatch):
    right, overdone = getattr(Endgame, rule), RULES[rule][1]
    monkeypatch.setattr(Endgame, rule, lambda *given: overdone(right(*given), *given))
    with pytest.raises(AssertionError):
        for each in product(SEEDS, [2, 3], KINDS):
            check(*each)


@pytest.mark.parametrize("kind", KINDS)
def test_no_guess_beats_its_floor(kind):
    for seed, boards in product(SEEDS, [2, 3]):
        assistant, _, truth = case(seed, boards, kind)
        positions, game = assistant._turns[-1].positions, assistant.game
        search = Endgame(positions, np.arange(len(game.guesses)), Budget())
        floors = search.table.rate(search.root.state, search.table.guesses).floors
        for guess, floor in zip(game.guesses, floors + secrets_to_play(positions), strict=True):
            assert guess not in truth or floor <= truth[guess].mean + 1e-9


@pytest.mark.parametrize("kind", KINDS)
def test_a_race_comes_close_and_claims_no_proof(kind, monkeypatch):
    cases = [case(seed, 2, kind) for seed in SEEDS]
    monkeypatch.setattr(advice, "MOST_COMBINATIONS", 0)
    monkeypatch.setattr(race, "MOST_BATCHES", 16)
    for assistant, _, truth in cases:
        hint = assistant.hint()
        assert hint.sampled and not hint.exact
        costs = {guess: x.mean + race.LOSS_COST * x.lost for guess, x in truth.items()}
        first = hint.suggestions[0]
        assert costs[first.guess] <= min(costs.values()) + 0.15
        if hint.left > 4:  # with fewer, the best play gives up guesses to be in time
            assert first.expected_guesses == pytest.approx(float(truth[first.guess].mean), abs=0.15)
