"""Which guesses tell which pairs of answers apart, and what both searches do with those bits.

A pair is *open* while no chosen guess tells it apart. Pairs have weights, and a guess's *score* is
the weight of the open pairs that it tells apart. Weights and scores have 16 bits.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Array, Int64
from guesstree.kernels.boundary.layout import Layout
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, load, lowest_bit, only_lanes, splat, store


class Matrix(Layout):
    """The same bits, both ways round. There may be more pairs than a search was told of."""

    by_pair: Annotated[Int64, "pair_rows, blocks"]
    by_guess: Annotated[Int64, "guesses, pair_room"]


@helper
def add_weight(scores: Array, row: int, guesses: Array, among: Array, weight: int) -> None:
    """Raise the scores of those `guesses` that are `among` these."""
    step = splat(scores, weight)
    for block in range(len(among)):
        if among[block]:
            gains = only_lanes(guesses[block] & among[block], step)
            store(scores, row, block * LANES, load(scores, row, block * LANES) + gains)


@helper
def weight_of(pairs: Array, weights: Array) -> int:
    total, pair = 0, first_member(pairs)
    while pair >= 0:
        total, pair = total + weights[pair], next_member(pairs, pair)
    return total


@helper
def best_member(guesses: Array, scores: Array) -> int:
    """The first with the best score, or -1 if there is none."""
    best, top = -1, -1
    for block in range(len(guesses)):
        rest = guesses[block]
        while rest:
            guess = block * LANES + lowest_bit(rest)
            if scores[guess] > top:
                best, top = guess, scores[guess]
            rest &= rest - 1
    return best


@helper
def first_member(bits: Array) -> int:
    return next_member(bits, -1)


@helper
def next_member(bits: Array, after: int) -> int:
    """The first set bit past this place, or -1."""
    block, skipped = (after + 1) >> 6, (after + 1) & 63
    while block < len(bits):
        rest = bits[block] & (-1 << skipped)
        if rest:
            return block * LANES + lowest_bit(rest)
        block, skipped = block + 1, 0
    return -1


@helper
def remove(bits: Array, member: int) -> None:
    bits[member >> 6] &= ~(1 << (member & 63))
