"""A local search for guesses that leave no pair open. It proves nothing.

Each step swaps one guess for one that tells an open pair apart, so that the least weight is left
open. The pairs still open then grow heavier, which drives the walk out of any rut.
"""

from typing import Annotated

from guesstree.kernels.boundary.arrays import Int64, Uint16
from guesstree.kernels.boundary.kernel import kernel
from guesstree.kernels.boundary.layout import SCRATCH, Layout
from guesstree.kernels.language import helper
from guesstree.kernels.separation.matrix import (
    Matrix,
    add_weight,
    best_member,
    first_member,
    next_member,
    remove,
    weight_of,
)

HEAVY = 64  # all weights are halved when one is above this; a score that overflows only misleads


class Walk(Layout):
    chosen: Annotated[Int64, "size"]
    dropped: Annotated[Int64, "tabu"]  # the last few guesses to leave, which may not come back yet
    pairs: Annotated[Int64, "pair_blocks"]  # all of them, as bits
    weights: Annotated[Uint16, "pair_blocks * LANES"]  # 1 or more
    blocks: int  # of guesses
    open: Annotated[Int64, "pair_blocks"] = SCRATCH
    entrants: Annotated[Int64, "blocks"] = SCRATCH  # the guesses that may come in at this step
    scores: Annotated[Uint16, "1, blocks * LANES"] = SCRATCH


@kernel
def walk_on(matrix: Matrix, walk: Walk, allowed: int) -> bool:
    """Walk until so many blocks of bits are read. True as soon as no pair is open."""
    assert len(walk.pairs) <= matrix.by_guess.shape[1]
    work, newest = 0, -1
    while _open_without(matrix, walk, -1) and work < allowed:
        heaviest = _raise_open(walk)
        for block in range(len(walk.entrants)):
            walk.entrants[block] = matrix.by_pair[heaviest, block]
        for guess in walk.dropped:
            remove(walk.entrants, guess)
        place, guess, rows = _best_swap(matrix, walk, newest)
        work += (rows + 1) * len(walk.entrants)
        for age in range(len(walk.dropped) - 1, 0, -1):
            walk.dropped[age] = walk.dropped[age - 1]
        walk.dropped[0] = walk.chosen[place]
        if guess >= 0:
            walk.chosen[place], newest = guess, place
    return first_member(walk.open) < 0


@helper
def _best_swap(matrix: Matrix, walk: Walk, spared: int) -> tuple[int, int, int]:
    """The place to change, its new guess or -1, and the rows read."""
    best_place, best_guess, least, rows = 0, -1, 1 << 62, 0
    for place in range(len(walk.chosen)):
        if place == spared:
            continue
        _open_without(matrix, walk, place)
        walk.scores[0, :] = 0
        pair = first_member(walk.open)
        while pair >= 0:
            add_weight(walk.scores, 0, matrix.by_pair[pair], walk.entrants, walk.weights[pair])
            rows, pair = rows + 1, next_member(walk.open, pair)
        guess = best_member(walk.entrants, walk.scores[0])
        if guess >= 0:
            left_open = weight_of(walk.open, walk.weights) - walk.scores[0, guess]
            if left_open < least:
                best_place, best_guess, least = place, guess, left_open
    return best_place, best_guess, rows


@helper
def _open_without(matrix: Matrix, walk: Walk, skipped: int) -> bool:
    """Work out the pairs that are open without the guess in this place. False if there are none."""
    for block in range(len(walk.open)):
        walk.open[block] = walk.pairs[block]
    for place, guess in enumerate(walk.chosen):
        if place != skipped:
            for block in range(len(walk.open)):
                walk.open[block] &= ~matrix.by_guess[guess, block]
    return first_member(walk.open) >= 0


@helper
def _raise_open(walk: Walk) -> int:
    """Make the open pairs heavier, and return the heaviest."""
    pair = first_member(walk.open)
    while pair >= 0:
        walk.weights[pair] += 1
        pair = next_member(walk.open, pair)
    heaviest = best_member(walk.open, walk.weights)
    if walk.weights[heaviest] > HEAVY:
        for pair in range(len(walk.weights)):
            walk.weights[pair] = (walk.weights[pair] + 1) >> 1
    return heaviest
