"""Combinations of secrets. In a `distinct` game no two boards hold the same one.

That matters only to boards that got the same colours, as any others have no candidate in common.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.position import Position

FEW = 64  # candidates


def are_distinct(boards: Sequence[Position]) -> bool:
    """False too if the colours leave too few candidates for that, as then some were mistyped."""
    copies = Counter(board.rows for board in boards)
    return boards[0].game.distinct and all(copies[x.rows] <= len(x) for x in boards)


def may_be_listed(boards: Sequence[Position]) -> bool:
    """Whether every secret may be a listed answer."""
    copies = Counter(board.rows for board in boards) if are_distinct(boards) else {}
    return all(board.listed.sum() >= copies.get(board.rows, 1) for board in boards)


def without_repeats(weights: NDArray[Any], boards: int) -> Any:
    """The weight of all ways to give so many boards a different word each.

    For two boards, the weights 5, 3 and 2 make 2 * (5 * 3 + 5 * 2 + 3 * 2).
    """
    sums = np.ones(len(weights) + 1, weights.dtype)  # over the choices among the first n words
    for _ in range(boards):
        sums = np.concatenate([sums[:1] * 0, np.cumsum(sums[:-1] * weights)])
    return sums[-1] * math.factorial(boards)


def chance_to_miss(boards: Sequence[Position], wins: Sequence[NDArray[np.bool_]]) -> float:
    """That a guess solves no board, given the candidates of each that it `wins`."""
    copies, distinct = Counter(board.rows for board in boards), are_distinct(boards)
    miss = 1.0
    for board, won in {x.rows: (x, y) for x, y in zip(boards, wins, strict=True)}.values():
        count, chances = copies[board.rows], board.chances
        if won.any() and distinct:
            miss *= without_repeats(chances[~won], count) / without_repeats(chances, count)
        elif won.any():
            miss *= chances[~won].sum() ** count
    return float(miss)


def secrets_to_play(boards: Sequence[Position]) -> float:
    """The expected guesses that solve a board: one a board, unless a guess solves two.

    Where many candidates are left, that the secrets differ hardly changes it.
    """
    game, words = boards[0].game, np.concatenate([board.candidates for board in boards])
    classes = game.index.classes
    if are_distinct(boards) and not game.commutative:
        return len(boards)
    if game.distinct and len(words) <= FEW:
        wins = ([classes[x.candidates] == kind for x in boards] for kind in set(classes[words]))
        return sum(1 - chance_to_miss(boards, each) for each in wins)
    absent = np.ones(len(classes))
    for board in boards:
        absent *= 1 - np.bincount(classes[board.candidates], board.chances, len(classes))
    return float((1 - absent).sum())
