"""Searches over the hard pairs that run a turn at a time, and may meet more pairs at each."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from guesstree.analysis.openers.hard_pairs import Bits, HardPairs, as_bits
from guesstree.games.index import Numbers
from guesstree.search.table import LANES, aligned, padded

if TYPE_CHECKING:
    from guesstree.kernels.separation.bound import Stack
    from guesstree.kernels.separation.matrix import Matrix

WORK_A_TURN = 20_000_000  # blocks of 64 bits read
ROOT_ROUNDS = 16384
ROUNDS = (0, 0, 96, 1024, 4096, 8192)  # by the guesses left; the last serves for more
INHERITED = (0, 0, 100, 500, 2000, 4000)
TABU = 3  # steps for which a dropped word stays out


class Branch:
    """The exact search below one first guess."""

    def __init__(self, pairs: HardPairs, stack: "Stack") -> None:
        self.pairs, self.stack, self.level, self.work = pairs, stack, 0, 0

    def take_turn(self, count: int) -> Numbers | None:
        """Any guesses that it finds to tell the first `count` pairs apart."""
        from guesstree.kernels.separation.search import search_on

        self.stack = _with_pairs(self.stack, count)
        self.level, found, self.work = search_on(
            _matrix(self.pairs), self.stack, self.level, WORK_A_TURN
        )
        return self.stack.chosen[: self.level + 1] if found else None


class Root:
    """The `firsts` are guesses, the likeliest first. Any set that tells all apart has one."""

    def __init__(self, pairs: HardPairs, size: int) -> None:
        from guesstree.kernels.separation.search import plan_root

        self.pairs, self.stack = pairs, _with_pairs(_new_stack(pairs, size), pairs.count)
        self.stack.usable[0] = _all_of(len(pairs.guesses))
        plan_root(_matrix(pairs), self.stack)
        untried = self.stack.untried[0].astype("<i8").view(np.uint8)
        firsts = np.flatnonzero(np.unpackbits(untried, bitorder="little"))
        self.firsts = firsts[np.argsort(~self.stack.scores[0, firsts], stable=True)]

    def branches(self) -> Iterator[Branch]:
        usable = self.stack.usable[0].copy()
        for block, place in zip(*np.divmod(self.firsts, LANES), strict=True):
            stack = _new_stack(self.pairs, len(self.stack.chosen))
            stack.usable[0], stack.untried[0, block] = usable, 1 << place
            yield Branch(self.pairs, stack._replace(weights=self.stack.weights.copy()))
            usable[block] &= ~(1 << place)  # that branch meets all sets with this guess


class Walker:
    """A local search from random guesses."""

    def __init__(self, pairs: HardPairs, size: int, random: np.random.Generator) -> None:
        self.pairs, self.weights = pairs, np.ones(0, np.uint16)
        self.chosen = random.choice(pairs.guesses, size, replace=False)
        self.dropped = np.full(TABU, self.chosen[0])

    def take_turn(self, count: int) -> Numbers | None:
        """Any guesses that it finds to tell the first `count` pairs apart."""
        from guesstree.kernels.separation.walk import Walk, walk_on

        guesses, self.weights = len(self.pairs.guesses), _widened(self.weights, count, 1)
        walk = Walk(
            chosen=self.chosen,
            dropped=self.dropped,
            pairs=_all_of(count),
            open=_all_of(count),
            weights=self.weights,
            entrants=_all_of(guesses),
            scores=aligned(np.empty, (1, padded(guesses)), np.uint16),
        )
        return self.chosen if walk_on(_matrix(self.pairs), walk, WORK_A_TURN) else None


def stack_bytes(size: int, guesses: int) -> int:
    """A score and two bits for each level and guess."""
    return size * padded(guesses) * 18 // 8


def _new_stack(pairs: HardPairs, size: int) -> "Stack":
    from guesstree.kernels.separation.bound import Stack

    left, guesses = np.arange(size, 0, -1), padded(len(pairs.guesses))
    no_pairs = np.zeros((size, 0), np.uint16)
    return Stack(
        rounds=np.append(ROOT_ROUNDS, np.take(ROUNDS, left[1:], mode="clip")),
        inherited=np.take(INHERITED, left, mode="clip"),
        chosen=np.zeros(size, np.int64),
        usable=np.zeros((size, guesses // LANES), np.int64),
        untried=np.zeros((size, guesses // LANES), np.int64),
        scores=aligned(np.zeros, (size, guesses), np.uint16),
        open=no_pairs,
        weights=no_pairs,
        misses=no_pairs,
    )


def _with_pairs(stack: "Stack", count: int) -> "Stack":
    return stack._replace(
        open=np.tile(_all_of(count), (len(stack.chosen) + 1, 1)),
        weights=_widened(stack.weights, count, 0),
        misses=aligned(np.empty, (1, padded(count)), np.uint16),
    )


def _widened(weights: NDArray[np.uint16], count: int, new: int) -> NDArray[np.uint16]:
    wider = np.full((*weights.shape[:-1], padded(count)), new, np.uint16)
    wider[..., : weights.shape[-1]] = weights
    return wider


def _all_of(count: int) -> Bits:
    return as_bits(np.ones(count, np.bool_))


def _matrix(pairs: HardPairs) -> "Matrix":
    from guesstree.kernels.separation.matrix import Matrix

    return Matrix(pairs.by_pair, pairs.by_guess)
