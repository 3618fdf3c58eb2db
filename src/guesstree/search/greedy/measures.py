"""One-step measures of guesses: how well each splits the candidates, and which are legal."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.games.fitting import fitting
from guesstree.games.game import Game
from guesstree.rules.colours import BLACK, GREEN, Row
from guesstree.runtime.limits import thread_count
from guesstree.search.table import LANES, encoded_table

Letters = NDArray[np.uint16]  # a row a word, from `Game.encode`
Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]

MEASURES = ("worst", "entropy", "expected", "groups")
MORE_IS_BETTER = ("entropy", "groups")
DECIMALS = 9  # values that agree this far are tied: sums in another order round differently
ENTRIES_A_CHUNK = 1 << 19  # a chunk's table stays in the processor's cache


class Measures(NamedTuple):
    """An array for each measure, with a value for each guess.

    `worst` is the largest group's size and `groups` their number. `entropy` is that of the
    colours, in bits, and `expected` is the mean size of the secret's group; both are weighted.
    """

    worst: Numbers
    entropy: Floats
    expected: Floats
    groups: Numbers

    @staticmethod
    def joined(parts: Iterable["Measures"]) -> "Measures":
        return Measures(*map(np.concatenate, zip(*parts, strict=True)))

    def cost(self, by: str) -> Floats:
        """One measure, turned so that less is better, and rounded so that ties are equal."""
        values = np.round(getattr(self, by), DECIMALS)
        return -values if by in MORE_IS_BETTER else values

    def order(self, by: str, chances: NDArray[Any]) -> Numbers:
        """The guesses' numbers, best first.

        Ties go to the greater of the `chances` to win now, then to more groups, then to the
        smaller expected group, then to the earlier guess.
        """
        ties = self.cost("expected"), -self.groups, -chances.astype(np.float64)
        return np.lexsort((*ties, self.cost(by)))

    def take(self, numbers: NDArray[Any]) -> "Measures":
        """The measures of some guesses, by number or by mask."""
        return Measures(*(values[numbers] for values in self))


def measure(
    candidates: Letters,
    guesses: Letters,
    weights: Floats | None = None,
    *,
    threads: int | None = None,
) -> Measures:
    """Measure every guess. `weights` has one for each candidate, on any scale.

    Colours are worked out for a few guesses at a time, so no full table is needed: each thread
    holds at most `chunk_bytes`.
    """
    members = np.arange(len(candidates))
    step = LANES * (ENTRIES_A_CHUNK // LANES // len(candidates) | 1)  # odd: rows spread over cache

    def measure_chunk(first: int) -> Measures:
        chunk = guesses[first : first + step]
        table = encoded_table(candidates, chunk, threads=1)
        return measure_table(table, members, len(chunk), weights)

    chunks = [measure_chunk(0)]  # compile in this thread, where Ctrl-C is heard
    if len(guesses) > step:
        with ThreadPoolExecutor(thread_count(threads)) as pool:
            chunks += pool.map(measure_chunk, range(step, len(guesses), step))
    return Measures.joined(chunks)


def chunk_bytes(candidates: int) -> int:
    return 2 * (ENTRIES_A_CHUNK + LANES * candidates)


def measure_table(
    table: NDArray[Any], members: Numbers, guesses: int, weights: Floats | None = None
) -> Measures:
    """As `measure`, for the rows `members` and the first `guesses` columns of a colours table."""
    from guesstree.kernels.measures.one_step import Tally, sum_groups

    codes = 1 << 8 * table.itemsize
    tally = Tally(np.zeros(codes, np.uint32), np.zeros(codes), np.empty(codes + 1, np.uint32))
    sums = np.empty((4, guesses))
    if weights is None or not weights.any():
        whole, shares, bits = len(members), np.empty(0), size_bits(len(members))
    else:
        whole, shares, bits = 1, weights / weights.sum(), np.empty(0)
    sum_groups(table, members.astype(np.uint32), shares, bits, tally, sums)
    entropy = np.maximum(np.log2(whole) - sums[1] / whole, 0.0)
    return Measures(sums[0].astype(np.intp), entropy, sums[2] / whole, sums[3].astype(np.intp))


def size_bits(largest: int) -> Floats:
    """n log2 n for each size n up to the largest."""
    sizes = np.arange(largest + 1.0)
    return sizes * np.log2(np.maximum(sizes, 1))


def legal_guesses(
    game: Game, rows: Iterable[Row], guesses: Letters | None = None
) -> NDArray[np.bool_]:
    """Whether the mode allows each of the game's guesses, or of `guesses`, after the rows."""
    rows = tuple(rows)
    legal = np.ones(len(game.guesses if guesses is None else guesses), np.bool_)
    if game.mode == "normal" or not rows:
        return legal
    by_tile = np.ascontiguousarray((game.encode(game.guesses) if guesses is None else guesses).T)
    played = [(game.encode([row.guess])[0], row.colours) for row in rows]
    if game.mode == "strict":
        legal[:] = False
        legal[fitting(by_tile, played)] = True
        return legal
    for guess, colours in played:
        tiles = list(zip(guess.tolist(), colours, strict=True))
        for held, (letter, colour) in zip(by_tile, tiles, strict=True):
            if colour == GREEN:
                legal &= held == letter
        for letter, copies in Counter(x for x, colour in tiles if colour != BLACK).items():
            legal &= (by_tile == letter).sum(axis=0, dtype=np.uint8) >= copies
    return legal
