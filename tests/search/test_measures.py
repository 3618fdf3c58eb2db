"""Measures, losses and legal guesses, against the plain rules."""

import math
import random
from collections import defaultdict

import numpy as np
import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES, broken_rule
from guesstree.search.greedy import measures
from guesstree.search.greedy.letter_entropy import LetterEntropy
from guesstree.search.greedy.measures import MEASURES, legal_guesses, measure
from guesstree.search.greedy.shortfall import Loss
from guesstree.search.table import colour_table

from support.naive import random_game
from support.naive_measures import groups_of, random_weights, value_of


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("game", [*map(random_game, range(15)), load("nerdle-mini")], ids=repr)
def test_measures_follow_their_definitions(game, weighted, monkeypatch):
    monkeypatch.setattr(measures, "ENTRIES_A_CHUNK", 1)
    weights = random_weights(game) if weighted else None
    scale = np.array([weights[word] for word in game.answers]) if weighted else None
    found = measure(game.encode(game.answers), game.encode(game.guesses), scale, threads=2)
    splits = [groups_of([guess], game.answers) for guess in game.guesses]
    for by in MEASURES:
        assert getattr(found, by) == pytest.approx([value_of(by, s, weights) for s in splits])


def test_no_guess_has_more_entropy_than_its_letters_together():
    for game in [*map(random_game, range(30)), load("nerdle-mini")]:
        answers, guesses = game.encode(game.answers), game.encode(game.guesses)
        letters = LetterEntropy(answers, guesses, len(game.alphabet))
        room = letters.ceilings(np.arange(len(answers)), None) - measure(answers, guesses).entropy
        assert room.min() > -1e-9
        assert room[[len(set(guess)) == 1 for guess in game.guesses]].sum() < 1e-9


def test_ties_go_to_a_guess_that_could_win():
    game = Game(["ca", "cb"], ["aa"])
    found = measure(game.encode(game.answers), game.encode(game.guesses))
    assert found.order("entropy", np.array([0, 1, 2])).tolist() == [2, 1, 0]


@pytest.mark.parametrize("mode", MODES)
def test_legal_guesses_are_those_that_break_no_rule(mode):
    seen = defaultdict(int)
    for seed in range(150):
        game, rng = random_game(seed, mode), random.Random(seed)
        secret = rng.choice(game.answers)
        played = ["".join(rng.choices(game.alphabet + "yz", k=game.tiles)) for _ in range(2)]
        rows = [Row(guess, colours(guess, secret)) for guess in played[: seed % 3]]
        expected = [not broken_rule(mode, guess, rows) for guess in game.guesses]
        assert legal_guesses(game, rows).tolist() == expected
        seen[all(expected)] += 1
    assert bool(seen[False]) == (mode != "normal")


@pytest.mark.parametrize("by", [*MEASURES, "ambiguous"])
def test_a_loss_is_exact_below_the_bound_and_never_too_small_above_it(by):
    for seed in range(25):
        game, rng = random_game(seed), np.random.default_rng(seed)
        table, loss = colour_table(game, game.answers, game.guesses), Loss(by, len(game.answers))
        sets = np.unique(rng.integers(len(game.guesses), size=(40, 1 + seed % 4)), axis=0)
        exact = loss.of_sets(table, sets)
        for numbers, found in zip(sets, exact.tolist(), strict=True):
            groups = groups_of([game.guesses[number] for number in numbers], game.answers)
            assert math.isclose(loss.value(found), value_of(by, groups), abs_tol=1e-8)
        bound = int(np.median(exact)) + 1
        bounded = loss.of_sets(table, sets, bound)
        assert np.array_equal(np.minimum(bounded, bound), np.minimum(exact, bound))
        assert loss.of_sets(table, sets, least_only=True).argmin() == exact.argmin()
