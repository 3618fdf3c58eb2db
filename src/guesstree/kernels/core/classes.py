"""Commutative wins: a guess wins every answer of its *class*, as 2+3=5 wins 3+2=5.

Candidates of one class are *mates*. Where the usual bounds count the one candidate of a group that
the next guess can win, they must count the group's largest class: its *top*. Without commutative
wins every class is one word, and `work.classes` is None. The helpers that take it as an argument
are then compiled without their other branch, so such games pay nothing.
"""

from typing import Any

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import equal, lane_bits, load, minimum, splat, store
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.workspace import (
    Array,
    Node,
    Workspace,
    candidates_of,
    new_stamp,
    record,
)

# One for each guess. The last three are kept for a class under its head.
CLASS = record(
    "head",  # the first guess of its class
    "next",  # the next guess of its class, or NONE
    "stamp",  # whether the class has been met among the candidates in hand
    "latest",  # the place of the last of them
    "size",  # how many of them there are
)
NONE = -1


@helper
def has_classes(classes: Array | None) -> bool:
    return classes is not None


@helper
def link_mates(work: Workspace, classes: Array | None, candidates: Array) -> int:
    """Point `mate` from each candidate to its last earlier mate. Returns the top."""
    if classes is None:
        return 1
    stamp, top = new_stamp(work), 1
    for place, answer in enumerate(candidates):
        kind = classes[classes[work.as_guess[answer]].head]
        if kind.stamp != stamp:
            kind.stamp, kind.latest, kind.size = stamp, NONE, 0
        work.mate[place], kind.latest = kind.latest, place
        kind.size += 1
        top = max(top, kind.size)
    return top


@helper
def top_of(work: Workspace, node: Node) -> int:
    """The most candidates that one guess can win. It also links the node's mates."""
    return link_mates(work, work.classes, candidates_of(work, node))


@helper
def top_winner(work: Workspace, classes: Array | None, node: Node) -> int:
    """The first candidate that wins the most, as a guess."""
    top = top_of(work, node)
    for answer in candidates_of(work, node):
        if count_won(classes, work.as_guess[answer]) == top:
            break
    return work.as_guess[answer]


@helper
def list_winners(work: Workspace, classes: Array | None, candidates: Array, among: Array) -> Array:
    """After `link_mates`: the guesses that win some candidate, but for mates not `among`."""
    winners, count = work.winners, 0
    for place, answer in enumerate(candidates):
        if classes is None:
            winners[place], count = work.as_guess[answer], place + 1
        elif work.mate[place] == NONE:
            guess = classes[work.as_guess[answer]].head
            while guess != NONE:
                winners[count] = guess
                count += has_bit(among, guess)
                guess = classes[guess].next
    return winners[:count]


@helper
def count_won(classes: Array | None, winner: int) -> int:
    """After `link_mates`: how many candidates one of `list_winners` wins."""
    if classes is None:
        return 1
    return classes[classes[winner].head].size


@helper
def is_repeat(work: Workspace, codes: Array, place: int, stamp: int) -> bool:
    """Whether a candidate leaves its group's top as the earlier ones, with this stamp, made it."""
    code, together, mate = codes[place], 1, work.mate[place]
    while mate != NONE:
        together += codes[mate] == code
        mate = work.mate[mate]
    if work.seen[code] == stamp and together <= work.tops[code]:
        return True
    work.seen[code], work.tops[code] = stamp, together
    return False


@helper
def joins_top(work: Workspace, classes: Array | None, place: int, colours: Any) -> Any:
    """1 in each lane where a candidate raises its group's top by joining its mates.

    It does unless an earlier candidate of the group had as many mates there. `tile` holds the
    colours of the earlier ones.
    """
    tile = work.tile
    if classes is None:
        return splat(tile, 0)
    rank, mate = splat(tile, 0), work.mate[place]
    while mate != NONE:
        rank += equal(colours, load(tile, mate, 0))
        mate = work.mate[mate]
    store(work.ranks, place, 0, rank)
    raises = minimum(rank, splat(tile, 1))
    for earlier in range(place if lane_bits(rank) else 0):
        if work.mate[earlier] != NONE:
            differs = colours ^ load(tile, earlier, 0) | rank ^ load(work.ranks, earlier, 0)
            raises = minimum(raises, differs)
    return raises


@helper
def heaviest_class(
    work: Workspace, classes: Array | None, candidates: Array, amounts: Array
) -> int:
    if classes is None:
        return 0
    heaviest = 0
    link_mates(work, classes, candidates)
    for place in range(len(candidates)):
        amount, mate = 0, place
        while mate != NONE:
            amount, mate = amount + amounts[candidates[mate]], work.mate[mate]
        heaviest = max(heaviest, amount)
    return heaviest


@helper
def credit_class(classes: Array | None, credits: Array, guess: int, amount: int) -> None:
    """Add the amount to each guess that wins the same answers as this one."""
    if classes is None:
        credits[guess] += amount
        return
    guess = classes[guess].head
    while guess != NONE:
        credits[guess] += amount
        guess = classes[guess].next
