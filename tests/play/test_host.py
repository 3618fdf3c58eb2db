"""The host, who keeps the secret in a game against the program."""

from itertools import permutations

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.play.host import Host
from guesstree.runtime.errors import WordError


def test_the_adversary_keeps_the_worst_group():
    game = load("wordle-2021", mode="hard")
    host = Host(game, adversary=True)
    host.reply("salet")
    assert len(game.candidates(host.state.rows)) == 221
    host.reply("corny")
    assert host.secrets[0] in game.candidates(host.state.rows)


def test_the_host_keeps_the_rules_and_the_seed():
    game = load("wordle-2021", mode="strict")
    assert len({Host(game, seed=seed).secrets[0] for seed in (1, 1, 2)}) == 2
    host = Host(game, seed=1)
    host.reply("salet")
    for guess in ("salet", "zzzzz"):
        with pytest.raises(WordError):
            host.reply(guess)
    assert len(host.state.rows) == 1


def test_the_secrets_of_several_boards_are_seeded_and_independent():
    game = Game(["bat", "cat", "hat"])
    draws = [tuple(Host(game, boards=2, seed=seed).secrets) for seed in range(80)]
    assert len(set(draws)) == 9
    assert tuple(Host(game, boards=2, seed=5).secrets) == draws[5]


@pytest.mark.parametrize("prior", [None, {"bat": 1000, "cat": 1, "hat": 1}])
@pytest.mark.parametrize("boards", [2, 3])
def test_distinct_secrets_are_never_drawn_twice(boards, prior):
    game = Game(["bat", "cat", "hat"], boards=boards, distinct=True)
    draws = {tuple(Host(game, seed=seed, prior=prior).secrets) for seed in range(80)}
    every = set(permutations(game.answers, boards))
    assert draws == ({secrets for secrets in every if secrets[0] == "bat"} if prior else every)
