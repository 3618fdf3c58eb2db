"""The weighted search against one that prunes nothing, in every mode."""

import random

import numpy as np
import pytest

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.play.assistant import Assistant
from guesstree.rules.colours import Row, colours, fits
from guesstree.rules.modes import MODES, broken_rule
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.weights import Stakes

from support.naive import least_cost, random_game


def naive(game, chances, stakes, rows):
    """guess -> (the least stake not won in time, then the least expected guesses)."""
    legal = [word for word in game.guesses if not broken_rule(game.mode, word, rows)]
    return {guess: least_cost(game, rows, [guess], None, chances, stakes) for guess in legal}


def random_case(seed, mode):
    """A game, a prior that also weighs unlisted words in half the cases, and perhaps a row."""
    game, rng = random_game(seed, mode), random.Random(seed)
    words = {*game.answers, *game.guesses[: rng.choice([0, 4])]}
    prior = {word: rng.choice([1, 1, 2, 7, 90]) for word in sorted(words)}
    if seed % 3 == 0:
        prior = dict.fromkeys(game.answers, 1)
    guess = rng.choice(game.guesses)
    rows = [Row(guess, colours(guess, rng.choice(game.answers)))][: seed % 2]
    return game, prior, [row for row in rows if not row.won]


def weights_of(game, prior):
    if set(prior.values()) == {1} and tuple(prior) == game.answers:
        return None
    return np.array([prior.get(word, 0) for word in game.guesses], float)


@pytest.mark.parametrize("mode", MODES)
def test_advice_is_that_of_a_naive_search(mode):
    seen = set()
    for seed in range(60):
        game, prior, rows = random_case(seed, mode)
        fitting = {word: w for word, w in prior.items() if all(fits(word, row) for row in rows)}
        chances = {word: weight / sum(fitting.values()) for word, weight in fitting.items()}
        sure = naive(game, chances, {word: game.is_answer(word) for word in chances}, rows)
        chancy = naive(game, chances, fitting, rows)
        assistant = Assistant(game, prior=weights_of(game, prior))
        for row in rows:
            assistant.record(*row)
        hint = assistant.hint(3)
        assert hint.exact, seed
        assert {each.word: each.probability for each in hint.candidates} == pytest.approx(chances)
        risky = min(sure.values())[0] > 0
        seen.add(risky)
        lost, expected = min((chancy if risky else sure).values())
        first = hint.suggestions[0]
        assert (first.risky, first.expected_guesses) == (risky, pytest.approx(expected)), seed
        for each in hint.suggestions:
            assert each.risky == (sure[each.guess][0] > 0), seed
            lost, expected = (chancy if each.risky else sure)[each.guess]
            assert each.expected_guesses == pytest.approx(expected, abs=1e-5), seed
            if each.risky:
                assert each.win_probability == pytest.approx(1 - lost / sum(fitting.values())), seed
    assert seen == {True, False}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("name", "row"), [("wordle-2021", "crane:BBYBB"), ("nerdle-mini", "0*12=0:BBBBGB")]
)
def test_equal_weights_give_the_exact_engines_total_on_larger_sets(name, row, mode):
    game = load(name, mode=mode, commutative=False)
    for rows in [game.rows(row, listed=False), ()][: 1 + game.is_equations]:
        engine = Engine(Position.of(game, rows))
        total, unit = engine.least_total(engine.root).total, engine.weight(engine.root)[0]
        assert engine.least_cost(engine.root, Stakes.LISTED).cost == total * unit


def test_a_family_deeper_than_the_search_goes_still_gets_advice():
    words = [f"a{chr(0x4E00 + number)}" for number in range(60)]
    prior = {word: number + 1 for number, word in enumerate(words)}
    hint = Assistant(Game(words, mode="strict"), prior=prior).hint()
    assert hint.suggestions and not hint.exact
