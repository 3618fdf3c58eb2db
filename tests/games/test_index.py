"""The rules as they are asked of a whole list at once, against the plain ones."""

import random

import numpy as np
import pytest

from guesstree.rules.colours import Row, colours, fits
from guesstree.rules.modes import MODES, broken_rule

from support.naive import random_game


def random_rows(game, seed):
    """Up to two rows of any words. A third of them have random colours, which may be impossible."""
    rng = random.Random(seed)
    secret = rng.choice(game.answers)
    for _ in range(seed % 3):
        unlisted = "".join(rng.choices(game.alphabet + "yz", k=game.tiles))
        guess = rng.choice([unlisted, rng.choice(game.guesses)])
        any_colours = "".join(rng.choices("BYG", k=game.tiles))
        yield Row(guess, rng.choice([any_colours, *[colours(guess, secret)] * 2]))


def test_fitting_words_are_those_that_would_give_the_rows():
    some_fit = set()
    for seed in range(900):
        game = random_game(seed)
        rows, numbers = list(random_rows(game, seed)), np.arange(len(game.guesses))[::-1]
        expected = [word for word in game.guesses[::-1] if all(fits(word, row) for row in rows)]
        assert game.index.words(game.index.fitting(numbers, rows)) == expected, seed
        some_fit.add(bool(expected))
    assert some_fit == {False, True}


@pytest.mark.parametrize("mode", MODES)
def test_legal_guesses_are_those_that_break_no_rule(mode):
    restricted = 0
    for seed in range(900):
        game = random_game(seed, mode)
        rows = list(random_rows(game, seed))
        expected = [guess for guess in game.guesses if not broken_rule(mode, guess, rows)]
        assert game.index.words(game.index.legal(rows)) == expected, seed
        restricted += 0 < len(expected) < len(game.guesses)
    assert bool(restricted) == (mode != "normal")
