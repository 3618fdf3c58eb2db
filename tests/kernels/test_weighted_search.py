"""The weighted search against one that prunes nothing, in every mode."""

import random

import numpy as np
import pytest

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.kernels.weighted.screen import PENALTY
from guesstree.play.assistant import Assistant
from guesstree.rules.modes import MODES
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.weights import Stakes

from support.naive import least_cost, random_game
from support.naive_value import Twin


@pytest.mark.parametrize("mode", MODES)
def test_each_kind_of_stakes_costs_what_a_naive_search_finds(mode):
    """Some words that are not listed have weights too."""
    seen = set()
    for seed in range(20):
        game, rng = random_game(seed, mode), random.Random(seed)
        possible = {*game.answers, *game.guesses[: rng.choice([0, 4])]}
        prior = [rng.choice([1, 1, 2, 7, 900]) * (word in possible) for word in game.guesses]
        engine = Engine(Position.of(game, (), np.array(prior, float)), memo_bytes=1 << 16)
        root = engine.root
        weights = dict(zip(root.words, engine.weight(root).tolist(), strict=True))
        asked = (tuple(weights),), game.guesses, game.max_guesses
        risky, cost, late, latest = Twin(game, weights).least(*asked)
        found = engine.least_cost(root, Stakes.ANY)
        assert found.cost == cost and late <= found.late <= latest, seed
        sure = engine.least_cost(root, Stakes.SURE, below=PENALTY)
        assert (sure and sure.cost) == (None if risky else cost), seed
        lost, total = least_cost(game, weights=weights)
        assert engine.least_cost(root, Stakes.PLAY_ON).cost == lost * PENALTY + total, seed
        seen.add(risky)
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
        assert engine.least_cost(engine.root, Stakes.PLAY_ON).cost == total * unit


def test_a_family_deeper_than_the_search_goes_still_gets_advice():
    words = [f"a{chr(0x4E00 + number)}" for number in range(60)]
    prior = {word: number + 1 for number, word in enumerate(words)}
    assistant = Assistant(Game(words, mode="strict", max_guesses=1), prior=prior)
    assistant.record(words[0], "GB")
    hint = assistant.hint()  # past the limit, so nothing cuts the search short
    assert hint.suggestions and not hint.exact
