"""Advice that says it is exact agrees with a naive search, on two and three small boards."""

import random
from collections import Counter
from math import prod

import numpy as np
import pytest

import guesstree as gt
from guesstree.play.boards import advice, endgame, table
from guesstree.play.boards.endgame import Endgame

from support.naive_boards import small_game, values

KINDS = ("uniform", "weighted", "unlisted", "commutative")
MOST_COMBINATIONS = 40
SUMS = [f"{a}+{b}={a + b}" for a in range(1, 6) for b in range(1, 6) if 4 < a + b < 9]


def position(seed, boards, kind):
    """An assistant after a random guess or two, with few combinations; and the words' weights."""
    rng = random.Random(seed)
    while True:
        game = small_game(rng.random())
        if kind == "commutative":
            game = gt.Game(rng.sample(SUMS, 9), rng.sample(SUMS, 4), commutative=True)
        words = game.guesses if kind == "unlisted" else game.answers
        weights = {word: 1 if kind == "uniform" else rng.choice([1, 1, 2, 3, 9]) for word in words}
        prior = None if kind == "uniform" else np.array([weights.get(x, 0.0) for x in game.guesses])
        guesses = rng.choices(game.guesses, k=rng.choice([1, 1, 2]))
        game = game.replace(max_guesses=len(guesses) + boards + rng.choice([-1, 0, 1, 1, 2, 5]))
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


def check(assistant, weights):
    """Every suggestion has its guess's true figures, and the first has the best."""
    hint, game = assistant.hint(), assistant.game
    boards = [{x.word: weights[x.word] for x in board.candidates} for board in hint.boards]
    sure, any_chance = (values(game, boards, hint.left, listed) for listed in (True, False))
    assert hint.exact and not hint.sampled
    can_be_sure = any(not value.lost for value in sure.values())
    truth = sure if can_be_sure else any_chance
    assert truth[hint.suggestions[0].guess] == min(truth.values())
    for each in hint.suggestions:
        risky = bool(sure[each.guess].lost)
        value = (any_chance if risky else sure)[each.guess]
        assert (each.risky, each.expected_guesses) == (risky, pytest.approx(float(value.mean)))
        if risky or all(map(game.is_answer, weights)):
            assert each.win_probability == pytest.approx(float(1 - value.lost))
        else:
            assert each.win_probability <= 1 - any_chance[each.guess].lost + 1e-9
    return "sure" if can_be_sure else "may lose"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("boards", [2, 3])
def test_against_the_naive_search(boards, kind):
    outcomes = Counter(check(*position(seed, boards, kind)) for seed in range(SEEDS))
    assert outcomes.keys() == {"sure", "may lose"}


import os

SEEDS = int(os.environ.get("SEEDS", 10))
