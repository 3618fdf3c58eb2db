"""The host, who keeps the secret in a game against the program."""

import pytest

from guesstree.games.presets import load
from guesstree.play.host import Host
from guesstree.runtime.errors import WordError


def test_the_adversary_keeps_the_worst_group():
    game = load("wordle-2021", mode="hard")
    host = Host(game, adversary=True)
    assert len(game.candidates([host.reply("salet")])) == 221
    host.reply("corny")
    assert host.secret in game.candidates(host.rows)


def test_the_host_keeps_the_rules_and_the_seed():
    game = load("wordle-2021", mode="strict")
    assert len({Host(game, seed=seed).secret for seed in (1, 1, 2)}) == 2
    host = Host(game, seed=1)
    host.reply("salet")
    for guess in ("salet", "zzzzz"):
        with pytest.raises(WordError):
            host.reply(guess)
    assert len(host.rows) == 1
