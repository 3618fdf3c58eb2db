"""Measures and shortfalls, against the plain rules."""

import math

import numpy as np
import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.search.greedy import measures
from guesstree.search.greedy.letter_entropy import LetterEntropy
from guesstree.search.greedy.measures import MEASURES, measure
from guesstree.search.greedy.shortfall import Shortfall
from guesstree.search.table import colour_codes

from support.naive import random_game
from support.naive_measures import groups_of, random_weights, value_of

MINI = load("nerdle-mini", commutative=False)


def numbers_of(game):
    return game.index.answers, np.arange(len(game.guesses))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("game", [*map(random_game, range(15)), MINI], ids=repr)
def test_measures_follow_their_definitions(game, weighted, monkeypatch):
    monkeypatch.setattr(measures, "ENTRIES_A_CHUNK", 1)
    weights = random_weights(game) if weighted else None
    scale = np.array([weights[word] for word in game.answers]) if weighted else None
    found = measure(game, *numbers_of(game), scale, threads=2)
    splits = [groups_of([guess], game.answers) for guess in game.guesses]
    for by in MEASURES:
        assert getattr(found, by) == pytest.approx([value_of(by, s, weights) for s in splits])


def test_no_guess_has_more_entropy_than_its_letters_together():
    for game in [*map(random_game, range(30)), MINI]:
        answers, guesses = game.encode(game.answers), game.encode(game.guesses)
        letters = LetterEntropy(answers, guesses, len(game.alphabet))
        entropy = measure(game, *numbers_of(game), None).entropy
        room = letters.ceilings(np.arange(len(answers)), None) - entropy
        assert room.min() > -1e-9
        assert room[[len(set(guess)) == 1 for guess in game.guesses]].sum() < 1e-9


def test_ties_go_to_a_guess_that_could_win():
    game = Game(["ca", "cb"], ["aa"])
    found = measure(game, *numbers_of(game), None)
    assert found.order("entropy", np.array([0, 1, 2])).tolist() == [2, 1, 0]


@pytest.mark.parametrize("by", [*MEASURES, "ambiguous"])
def test_a_shortfall_is_exact_below_the_bound_and_never_too_small_above_it(by):
    for seed in range(25):
        game, rng = random_game(seed), np.random.default_rng(seed)
        table, shortfall = colour_codes(game, *numbers_of(game)), Shortfall(by, len(game.answers))
        sets = np.unique(rng.integers(len(game.guesses), size=(40, 1 + seed % 4)), axis=0)
        exact = shortfall.of_sets(table, sets)
        for numbers, found in zip(sets, exact.tolist(), strict=True):
            groups = groups_of([game.guesses[number] for number in numbers], game.answers)
            assert math.isclose(shortfall.value(found), value_of(by, groups), abs_tol=1e-8)
        bound = int(np.median(exact)) + 1
        bounded = shortfall.of_sets(table, sets, bound)
        assert np.array_equal(np.minimum(bounded, bound), np.minimum(exact, bound))
        assert shortfall.of_sets(table, sets, least_only=True).argmin() == exact.argmin()
