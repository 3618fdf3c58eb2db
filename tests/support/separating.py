"""The search for guesses that tell all answers apart, against trying every set."""

import random
from contextlib import contextmanager
from functools import cache, reduce
from itertools import combinations, count
from math import inf
from operator import or_

import pytest

from guesstree.analysis.openers import hard_pairs, separation, turns
from guesstree.analysis.openers.search import openers
from guesstree.games.game import Game

SEEDS = range(100)


@cache
def tight_game(seed):
    """Short words over many letters, so that it takes several guesses, and few sets will do."""
    rng = random.Random(seed)
    letters, tiles = "abcdefghijklmn"[: rng.randint(9, 14)], rng.choice([2, 2, 2, 3])
    words = ["".join(rng.choices(letters, k=tiles)) for _ in range(rng.randint(16, 26))]
    return Game(words[rng.choice([0, 0, 5]) :], words)


def separating_sets(game, size):
    """Every set of so many guesses, by their numbers, that tells apart all answers but mates."""
    pairs = [(a, b) for a, b in combinations(game.answers, 2) if not game.row(a, b).won]
    row = cache(game.row)
    told_apart = [
        sum(1 << place for place, (a, b) in enumerate(pairs) if row(guess, a) != row(guess, b))
        for guess in game.guesses
    ]
    numbered = combinations(range(len(told_apart)), size)
    for numbers, some in zip(numbered, combinations(told_apart, size), strict=True):
        if reduce(or_, some) == (1 << len(pairs)) - 1:
            yield numbers


@cache
def fewest_guesses(game):
    return next(size for size in count(1) if any(separating_sets(game, size)))


@contextmanager
def in_small_steps(walks, rounds=5):
    """Few pairs at a time, short turns and weak bounds, so that small games are searched deeply."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"FIRST_PAIRS": 12, "FURTHER_PAIRS": 9, "RATED": 40, "DRAWS": 1}.items():
            patch.setattr(hard_pairs, name, value)
        patch.setattr(hard_pairs, "STRIP", 64)
        patch.setattr(turns, "WORK_A_TURN", 1000)
        patch.setattr(turns, "ROOT_ROUNDS", rounds)
        patch.setattr(turns, "ROUNDS", (rounds,))
        patch.setattr(turns, "INHERITED", (10,))
        patch.setattr(separation, "BRANCHES", 2)
        patch.setattr(separation, "WORK_A_WALK", 0 if walks else inf)
        yield


def agrees(game, threads=1):
    """Whether a set of the least size is found, and one guess fewer is refuted."""
    least = fewest_guesses(game)
    statuses = {least: "found", least - 1: "impossible"}
    return all(
        openers(game, size, separate=True, threads=threads).status == status
        for size, status in statuses.items()
        if size
    )


def differences():
    """The seeds on which the exact search, with no walks to help it, goes wrong."""
    for seed in SEEDS:
        with in_small_steps(walks=False, rounds=(1, 4, 12, 40)[seed % 4]):
            right = agrees(tight_game(seed))
        if not right:
            yield f"separation, seed {seed}"
