"""Advice that says it is exact agrees with a naive search, on two and three small boards."""

import random
from functools import cache
from itertools import count, product

import numpy as np
import pytest

import guesstree as gt
from guesstree.games.position import Position
from guesstree.play.boards import proof, race
from guesstree.play.boards.endgame import BYTES_KEPT, Endgame
from guesstree.play.boards.sample import Sample
from guesstree.play.boards.secrets import secrets_to_play
from guesstree.play.boards.table import BoardsTable
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits

from support.naive_value import Twin, small_commutative_game, small_game
from support.random_play import Case

pytestmark = pytest.mark.slow

KINDS = ("uniform", "weighted", "unlisted", "commutative")
DISTINCT = tuple(f"distinct {kind}" for kind in KINDS)
SEEDS = (*range(12), 51, 108, 219)  # rare ones: it pays to put off a known word; one listed answer
MOST_COMBINATIONS = 30


@cache
def case(seed, boards, kind):
    """A game, and its state after a random guess or two, with few combinations of secrets.

    If the secrets are distinct, two boards have the same candidates, as only then does that matter.
    """
    rng, distinct, kind = random.Random(seed), kind in DISTINCT, kind.removeprefix("distinct ")
    while True:
        game = (small_commutative_game if kind == "commutative" else small_game)(rng.random())
        words = game.guesses if kind == "unlisted" else game.answers
        weights = {word: 1 if kind == "uniform" else rng.choice([1, 1, 2, 3, 9]) for word in words}
        prior = None if kind == "uniform" else np.array([weights.get(x, 0.0) for x in game.guesses])
        guesses = rng.choices(game.guesses, k=rng.choice([1, 1, 2]))
        game = game.replace(
            max_guesses=len(guesses) + boards + rng.choice([-boards, -1, 0, 1, 1, 2, 5])
        )
        game = game.replace(boards=boards, distinct=True) if distinct else game
        secrets = (rng.sample if distinct else rng.choices)(words, k=boards)
        it = Case(game, {"boards": boards, "prior": prior}, Twin(game, weights), secrets)
        state = it.start
        if not any(game.row(guess, secret).won for guess in guesses for secret in secrets):
            for guess in guesses:
                state = state.against(game, guess, secrets)
            if distinct and len(set(state.boards)) == boards:
                continue
            if 4 <= len([*it.twin.combinations(it.twin.boards(state))]) <= MOST_COMBINATIONS:
                return it, state


def endgame(it, state, **options):
    boards = [Position.of(it.game, rows, it.options["prior"]) for rows in state.boards]
    boards = [x.unlimited() if it.twin.is_hopeless(state) else x for x in boards]
    return Endgame(boards, np.arange(len(it.game.guesses)), Budget(), **options)


def check(seed, boards, kind):
    """Every suggestion has its guess's true figures, and the first has the best."""
    it, state = case(seed, boards, kind)
    hint, best = it.hint(state), it.twin.worth(state)
    assert hint.exact and it.twin.worth(state, hint.suggestions[0].guess)[:2] == best[:2]
    listed = it.twin.listed(it.twin.boards(state))
    for each in hint.suggestions:
        worth = it.twin.worth(state, each.guess)
        assert each.risky == (worth.risky if listed else worth.lose > 0)
        assert (each.cost, each.win_probability) == pytest.approx((worth.cost, 1 - worth.lose))
    return "may lose" if best.risky else "sure"


@pytest.mark.parametrize("kind", KINDS + DISTINCT)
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
    search, steps = endgame(*case(seed, boards, kind), **options), count()

    def counted(step):
        return lambda *given: (next(steps), step(*given))[1]

    search.best, search.value = counted(search.best), counted(search.value)
    search.table.rate = counted(search.table.rate)
    return search.best(search.root).cost, next(steps)


@pytest.mark.parametrize("kind", KINDS + DISTINCT)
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
        # In these small cases a known word's search with no limit costs what the rule saves.
        only_fires = (rule, boards, kind) == ("known", 2, "distinct commutative")
        if more == work if only_fires else sum(more) <= sum(work):
            idle.add(rule)
    if boards == 3 and kind in DISTINCT:  # so few combinations seldom call for a probe
        idle.discard("_telling_more")
    assert idle == set(NOT_WITH_MATES if "commutative" in kind else ())


@pytest.mark.parametrize("kind", KINDS)
def test_caches_that_forget_change_no_result(kind):
    for seed in SEEDS:
        assert searched(seed, 2, kind, room=2 * BYTES_KEPT)[0] == searched(seed, 2, kind)[0]


def is_caught(monkeypatch, rule, wrong, kinds):
    right = getattr(Endgame, rule)
    monkeypatch.setattr(Endgame, rule, lambda *given: wrong(right(*given), *given))
    try:
        for each in product(SEEDS, [2, 3], kinds):
            check(*each)
    except AssertionError:
        return True
    return False


@pytest.mark.parametrize("kinds", [KINDS, DISTINCT], ids=["independent", "distinct"])
@pytest.mark.parametrize("rule", RULES)
def test_a_rule_would_be_caught_if_wrong(rule, kinds, worst_first, monkeypatch):
    assert is_caught(monkeypatch, rule, RULES[rule][1], kinds)


@pytest.mark.parametrize("kind", DISTINCT)
def test_forgetting_that_secrets_differ_would_be_caught(kind, monkeypatch):
    assert is_caught(monkeypatch, "_clash", lambda *_: False, [kind])


def test_one_listed_answer_for_two_boards_would_be_caught(monkeypatch):
    def each_alone(result, search, state):
        return all(any(search._listed[row] for row in rows) for rows in state)

    assert is_caught(monkeypatch, "may_be_listed", each_alone, ["distinct unlisted"])


@pytest.mark.parametrize("kind", KINDS + DISTINCT)
def test_the_chance_to_solve_a_board_is_the_twins(kind):
    for seed, boards in product(SEEDS, [2, 3]):
        it, state = case(seed, boards, kind)
        words = it.twin.boards(state)
        for each in it.hint(state).suggestions:
            missed = tuple(tuple(x for x in y if not it.game.row(each.guess, x).won) for y in words)
            chance = 1 - it.twin.whole(missed) / it.twin.whole(words)
            assert each.probability == pytest.approx(chance), (seed, boards, each.guess)


@pytest.mark.parametrize("kind", DISTINCT)
def test_no_sampled_game_has_a_secret_twice(kind):
    for seed in SEEDS:
        search = endgame(*case(seed, 3, kind))
        sample = Sample(search.boards, search.table.guesses, [], Limits(threads=1))
        assert {len(set(words)) for words in sample.table.words[sample._new_secrets()]} == {3}


@pytest.mark.parametrize("kind", KINDS + DISTINCT)
def test_a_wrong_price_for_a_defeat_would_be_caught(kind, monkeypatch):
    def cheaper(plan, search, node):
        return plan._replace(cost=plan.cost - plan.late)

    assert is_caught(monkeypatch, "_too_late", cheaper, [kind])


def test_a_sure_win_comes_first_even_after_a_risky_guess():
    """After mound, the favourite is cheaper than the probe, but may lose."""
    weights = {"bills": 1000, "fills": 1, "hills": 1, "mound": 1}
    game = gt.Game(weights, ["bfhzz"], max_guesses=3)
    it = Case(game, {"boards": 2, "prior": weights}, Twin(game, weights), ["bills"] * 2)
    reckless = Twin(game, weights, sure_first=False)
    first = gt.Assistant(game, start="mound", **it.options).hint().suggestions[0]
    assert first.risky and first.cost == pytest.approx(it.twin.worth(it.start, "mound").cost)
    assert first.cost > reckless.worth(it.start, "mound").cost + 1e-5


@pytest.mark.parametrize("kind", KINDS)
def test_no_guess_beats_its_floor(kind):
    for seed, boards in product(SEEDS, [2, 3]):
        it, state = case(seed, boards, kind)
        search = endgame(it, state)
        floors = search.table.rate(search.root.state, search.table.guesses).floors
        floors += secrets_to_play(search.boards) + 10 * it.twin.is_hopeless(state)
        for guess, floor in zip(it.game.guesses, floors, strict=True):
            assert floor <= it.twin.worth(state, guess).cost + 1e-9


@pytest.mark.parametrize("kind", KINDS + DISTINCT)
def test_a_race_comes_close_and_claims_no_proof(kind, monkeypatch):
    monkeypatch.setattr(proof, "MOST_COMBINATIONS", 0)
    monkeypatch.setattr(race, "MOST_BATCHES", 16)
    for seed in SEEDS:
        it, state = case(seed, 2, kind)
        hint = it.hint(state)
        first, worth = hint.suggestions[0], it.twin.worth(state, hint.suggestions[0].guess)
        assert hint.sampled and worth.cost <= it.twin.worth(state).cost + 0.15, seed
        if hint.left > 4:  # with fewer, the best play gives up guesses to be in time
            assert first.expected_guesses == pytest.approx(worth.guesses, abs=0.15), seed
