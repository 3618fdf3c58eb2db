"""The measures straight from their definitions, to check the fast ones against."""

import random
from collections import defaultdict
from functools import cache
from math import log2

from guesstree.rules import colours as plain
from guesstree.rules.modes import broken_rule

colours = cache(plain.colours)


def groups_of(guesses, candidates):
    groups = defaultdict(list)
    for answer in candidates:
        groups[tuple(colours(guess, answer) for guess in guesses)].append(answer)
    return list(groups.values())


def value_of(by, groups, weights=None):
    sizes = [len(group) for group in groups]
    masses = [sum(weights[word] for word in group) for group in groups] if weights else sizes
    shares = [mass / sum(masses) for mass in masses]
    return {
        "worst": max(sizes),
        "entropy": -sum(share * log2(share) for share in shares),
        "expected": sum(share * size for share, size in zip(shares, sizes, strict=True)),
        "groups": len(groups),
        "ambiguous": sum(size for size in sizes if size > 1),
    }[by]


def cost_of(by, groups, weights=None):
    """The value, turned so that less is better."""
    return value_of(by, groups, weights) * (-1 if by in ("entropy", "groups") else 1)


def legal(game, rows):
    return [guess for guess in game.guesses if not broken_rule(game.mode, guess, rows)]


def groups_ahead(game, rows, guess, by, lookahead, weights=None):
    """The groups after the guess, and with a lookahead of 2 after the best guess for each."""
    groups = groups_of([guess], [w for w in game.answers if all(plain.fits(w, r) for r in rows)])
    if lookahead == 1:
        return groups
    finer = []
    for group in groups:
        after = (*rows, plain.Row(guess, colours(guess, group[0])))
        splits = [groups_of([second], group) for second in legal(game, after)]
        finer += min(splits, key=lambda parts: cost_of(by, parts, weights))
    return finer


def random_weights(game):
    rng = random.Random(" ".join(game.answers))
    return {word: rng.choice([1, 1, 2, 7, 40]) for word in game.answers}
