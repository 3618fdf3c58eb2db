"""Searches over the hard pairs that run a turn at a time, and may meet more pairs at each."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from guesstree.analysis.openers.hard_pairs import Bits, HardPairs, as_bits
from guesstree.games.index import Numbers
from guesstree.kernels.boundary.arrays import padded
from guesstree.kernels.separation.bound import Stack
from guesstree.kernels.separation.matrix import Matrix
from guesstree.kernels.separation.search import plan_root, search_on
from guesstree.kernels.separation.walk import Walk, walk_on
from guesstree.kernels.simd import LANES

WORK_A_TURN = 20_000_000  # blocks of 64 bits read
ROOT_ROUNDS = 16384
ROUNDS = (0, 0, 96, 1024, 4096, 8192)  # by the guesses left; the last serves for more
INHERITED = (0, 0, 100, 500, 2000, 4000)
TABU = 3  # steps for which a dropped word stays out


class Branch:
    """The exact search below one first guess."""

    def __init__(self, pairs: HardPairs, stack: Stack) -> None:
        self.pairs, self.stack, self.level, self.work = pairs, stack, 0, 0

    def take_turn(self, count: int) -> Numbers | None:
        """Any guesses that it finds to tell the first `count` pairs apart."""
        self.stack = _with_pairs(self.pairs, self.stack, count)
        self.level, found, self.work = search_on(
            _matrix(self.pairs), self.stack, self.level, WORK_A_TURN
        )
        return self.stack.chosen[: self.level + 1] if found else None


class Root:
    """The `firsts` are guesses, the likeliest first. Any set that tells all apart has one."""

    def __init__(self, pairs: HardPairs, size: int) -> None:
        self.pairs, self.stack = pairs, _new_stack(pairs, size, pairs.count)
        self.stack.usable[0] = _all_of(len(pairs.guesses))
        plan_root(_matrix(pairs), self.stack)
        untried = self.stack.untried[0].astype("<i8").view(np.uint8)
        firsts = np.flatnonzero(np.unpackbits(untried, bitorder="little"))
        self.firsts = firsts[np.argsort(~self.stack.scores[0, firsts], stable=True)]

    def branches(self) -> Iterator[Branch]:
        usable = self.stack.usable[0].copy()
        for block, place in zip(*np.divmod(self.firsts, LANES), strict=True):
            stack = _new_stack(self.pairs, len(self.stack.chosen), self.stack.weights.shape[1])
            stack.usable[0], stack.untried[0, block] = usable, 1 << place
            yield Branch(self.pairs, stack.replace(weights=self.stack.weights.copy()))
            usable[block] &= ~(1 << place)  # that branch meets all sets with this guess


class Walker:
    """A local search from random guesses."""

    def __init__(self, pairs: HardPairs, size: int, random: np.random.Generator) -> None:
        self.pairs, self.weights = pairs, np.ones(0, np.uint16)
        self.chosen = random.choice(pairs.guesses, size, replace=False).astype(np.int64)
        self.dropped = np.full(TABU, self.chosen[0])

    def take_turn(self, count: int) -> Numbers | None:
        """Any guesses that it finds to tell the first `count` pairs apart."""
        self.weights = _widened(self.weights, count, 1)
        walk = Walk(
            chosen=self.chosen,
            dropped=self.dropped,
            pairs=_all_of(count),
            weights=self.weights,
            blocks=self.pairs.by_pair.shape[1],
        )
        return self.chosen if walk_on(_matrix(self.pairs), walk, WORK_A_TURN) else None


def stack_bytes(size: int, guesses: int) -> int:
    """A score and two bits for each level and guess."""
    return size * padded(guesses) * 18 // 8


def _new_stack(pairs: HardPairs, size: int, count: int) -> Stack:
    """For sets of this size, and the first `count` pairs."""
    left = np.arange(size, 0, -1)
    return Stack(
        blocks=pairs.by_pair.shape[1],
        rounds=np.append(ROOT_ROUNDS, np.take(ROUNDS, left[1:], mode="clip")).astype(np.int64),
        inherited=np.take(INHERITED, left, mode="clip").astype(np.int64),
        open=np.tile(_all_of(count), (size + 1, 1)),
    )


def _with_pairs(pairs: HardPairs, stack: Stack, count: int) -> Stack:
    """The same search, which now has `count` pairs."""
    kept = {name: getattr(stack, name) for name in ("chosen", "usable", "untried", "scores")}
    new = _new_stack(pairs, len(stack.chosen), count)
    return new.replace(**kept, weights=_widened(stack.weights, count, 0))


def _widened(weights: NDArray[np.uint16], count: int, new: int) -> NDArray[np.uint16]:
    wider = np.full((*weights.shape[:-1], padded(count)), new, np.uint16)
    wider[..., : weights.shape[-1]] = weights
    return wider


def _all_of(count: int) -> Bits:
    return as_bits(np.ones(count, np.bool_))


def _matrix(pairs: HardPairs) -> Matrix:
    return Matrix(by_pair=pairs.by_pair, by_guess=pairs.by_guess)
