"""The pairs of answers that few guesses tell apart, and which guesses those are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from guesstree.analysis.keys import row_keys
from guesstree.games.game import Game
from guesstree.games.index import Mask, Numbers
from guesstree.games.position import Position
from guesstree.kernels.boundary.arrays import padded
from guesstree.kernels.simd import LANES
from guesstree.runtime.progress import Progress
from guesstree.search.runs.jobs import Jobs
from guesstree.search.table import colour_codes, word_codes

Bits = NDArray[np.int64]

FIRST_PAIRS, FURTHER_PAIRS = 4096, 256  # to start with, and the most that one failed set adds
MANY_GUESSES = 1 << 17  # past so many, both numbers shrink in proportion
RATED = 8192  # the most pairs that one set of guesses offers to choose from
DRAWS, DRAWN = 16, 16  # sets of random guesses that offer the first pairs, and their greatest size
STRETCH = 1 << 15  # the most answers in one draw; neighbours in the list are alike
SAMPLE = 512  # guesses, to rate a pair by
STRIP = 1 << 15  # guesses whose colours are held at once


class HardPairs:
    """Row p of `by_pair` has a bit for each guess that tells pair p apart; `by_guess` is its
    transpose. Pairs are only ever added, so threads may go on reading the first `count`.

    With commutative wins, two answers of one class are never a pair: one guess wins both.
    """

    def __init__(self, game: Game, jobs: Jobs, other_bytes: int) -> None:
        """`other_bytes` is the memory that the rest of the search needs."""
        self.game, self.jobs, self.other_bytes = game, jobs, other_bytes
        self.start, self.guesses = Position.of(game), np.arange(len(game.guesses))
        self.sample = np.random.default_rng(0).permutation(self.guesses)[:SAMPLE]
        self.count = 0
        self.by_pair: Bits = np.zeros((0, padded(len(self.guesses)) // LANES), np.int64)
        self.by_guess: Bits = np.zeros((len(self.guesses), 0), np.int64)

    def add_first(self) -> None:
        """The hardest pairs are the likeliest to stay together through some random guesses."""
        wanted = self._affordable(FIRST_PAIRS)
        self._make_room(min(wanted, len(self.start) * (len(self.start) - 1) // 2))
        drawn: list[Numbers] = []

        def take(_: int, pairs: Numbers) -> Progress:
            drawn.append(pairs)
            return Progress("Finding hard pairs", len(drawn), DRAWS)

        self.jobs.run(self._draw, range(DRAWS), take)
        self.jobs.budget.check()
        self._add(self._hardest(np.unique(np.concatenate(drawn), axis=0), wanted))

    def add_missed_by(self, guesses: Sequence[str]) -> bool:
        """Add some pairs that these guesses leave together. False if they leave none."""
        keys = row_keys(word_codes(self.start, guesses), len(self.start))
        pairs = self._together(self.start.candidates, keys)
        self._add(self._hardest(pairs, self._affordable(FURTHER_PAIRS)))
        return len(pairs) > 0

    def _affordable(self, pairs: int) -> int:
        return min(pairs, pairs * MANY_GUESSES // len(self.guesses) + 1)

    def _draw(self, number: int) -> Numbers:
        """Play random guesses until few pairs are left together, and return those."""
        guesses = self.game.index.words(np.random.default_rng(number).choice(self.guesses, DRAWN))
        first = max(len(self.start) - STRETCH, 0) * number // DRAWS
        answers = self.start.candidates[first : first + STRETCH]
        keys = np.zeros(len(answers), np.int64)
        for codes in word_codes(replace(self.start, candidates=answers), guesses):
            if len(pairs := self._together(answers, keys)) < RATED:
                break
            keys = row_keys([keys, codes], len(keys))
        return pairs

    def _together(self, answers: Numbers, keys: NDArray[np.int64]) -> Numbers:
        """The pairs of answers with equal keys, as rows, up to RATED of them."""
        order = np.argsort(keys, stable=True)
        answers, keys = answers[order], keys[order]
        classes, found = self.game.index.classes[answers], np.empty((0, 2), np.intp)
        firsts, gap = np.arange(len(keys)), 0
        while len(firsts) and len(found) < RATED:
            gap += 1
            firsts = firsts[firsts + gap < len(keys)]
            firsts = firsts[keys[firsts] == keys[firsts + gap]]
            rivals = firsts[classes[firsts] != classes[firsts + gap]][: RATED - len(found)]
            found = np.vstack([found, answers[np.column_stack([rivals, rivals + gap])]])
        return found

    def _hardest(self, pairs: Numbers, wanted: int) -> Numbers:
        counts = np.zeros(len(pairs), np.intp)
        for first in range(0, len(pairs), SAMPLE):
            chunk = slice(first, first + SAMPLE)
            counts[chunk] = np.count_nonzero(self._told_apart(pairs[chunk], self.sample), axis=1)
        return pairs[np.argsort(counts, stable=True)[:wanted]]

    def _told_apart(self, pairs: Numbers, guesses: Numbers) -> Mask:
        """[pair, guess]"""
        codes = colour_codes(self.game, pairs.ravel(), guesses)[:, : len(guesses)]
        return codes[::2] != codes[1::2]

    def _add(self, pairs: Numbers) -> None:
        self._make_room(self.count + len(pairs))
        while len(pairs):
            fitting = LANES - self.count % LANES
            for first in range(0, len(self.guesses), STRIP):
                self.jobs.budget.check()
                self._fill(pairs[:fitting], first)
            self.count, pairs = self.count + len(pairs[:fitting]), pairs[fitting:]

    def _fill(self, pairs: Numbers, first: int) -> None:
        """Set the bits of the next pairs, which share a block, for a strip of guesses."""
        strip, (block, place) = slice(first, first + STRIP), divmod(self.count, LANES)
        apart = self._told_apart(pairs, self.guesses[strip])
        blocks = slice(first // LANES, (first + STRIP) // LANES)
        self.by_pair[self.count : self.count + len(pairs), blocks] = as_bits(apart)
        self.by_guess[strip, block] |= as_bits(apart.T)[:, 0] << place

    def _make_room(self, count: int) -> None:
        if count > len(self.by_pair):
            room = padded(count + count // 4)
            held = 3 * room * len(self.guesses) // 8  # both ways round, and a copy while it grows
            what = f"a search of {count:,} pairs of answers by {len(self.guesses):,} guesses"
            self.jobs.limits.check_memory(what, held + self.other_bytes)
            more = room - len(self.by_pair)
            self.by_pair = np.pad(self.by_pair, [(0, more), (0, 0)])
            self.by_guess = np.pad(self.by_guess, [(0, 0), (0, more // LANES)])


def as_bits(flags: Mask) -> Bits:
    """The last axis, 64 to a number."""
    whole = np.zeros((*flags.shape[:-1], padded(flags.shape[-1])), np.bool_)
    whole[..., : flags.shape[-1]] = flags
    return np.packbits(whole, axis=-1, bitorder="little").view("<i8").astype(np.int64)
