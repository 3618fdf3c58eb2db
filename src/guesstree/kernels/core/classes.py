"""Commutative wins: a guess wins every answer of its *class*, as 2+3=5 wins 3+2=5.

Candidates of one class are *mates*. Where the usual bounds count the one candidate of a group that
the next guess can win, they must count the group's largest class: its *top*. Without commutative
wins every class is one word, and `work.classes` is empty.
"""

from typing import Any

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.workspace import (
    Node,
    Workspace,
    candidates_of,
    new_stamp,
)
from guesstree.kernels.language import helper
from guesstree.kernels.simd import equal, lane_bits, load, minimum, splat, store

NONE = -1


@helper
def link_mates(work: Workspace, candidates: Array) -> int:
    """Point `mate` from each candidate to its last earlier mate. Returns the top."""
    if not work.commutative:
        return 1
    classes, stamp, top = work.classes, new_stamp(work), 1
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
    return link_mates(work, candidates_of(work, node))


@helper
def top_winner(work: Workspace, node: Node) -> int:
    """The first candidate that wins the most, as a guess."""
    top = top_of(work, node)
    for answer in candidates_of(work, node):
        if count_won(work, work.as_guess[answer]) == top:
            break
    return work.as_guess[answer]


@helper
def list_winners(work: Workspace, candidates: Array, among: Array) -> Array:
    """After `link_mates`: the guesses that win some candidate, but for mates not `among`."""
    winners, count = work.winners, 0
    for place, answer in enumerate(candidates):
        if not work.commutative:
            winners[place], count = work.as_guess[answer], place + 1
        elif work.mate[place] == NONE:
            guess = work.classes[work.as_guess[answer]].head
            while guess != NONE:
                winners[count] = guess
                count += has_bit(among, guess)
                guess = work.classes[guess].next
    return winners[:count]


@helper
def count_won(work: Workspace, winner: int) -> int:
    """After `link_mates`: how many candidates one of `list_winners` wins."""
    if not work.commutative:
        return 1
    return work.classes[work.classes[winner].head].size


@helper
def is_repeat(work: Workspace, codes: Array, place: int, stamp: int) -> bool:
    """Whether a candidate leaves its group's top as the earlier ones, with this stamp, made it."""
    code, together, mate = codes[place], 1, work.mate[place] if work.commutative else NONE
    while mate != NONE:
        together += codes[mate] == code
        mate = work.mate[mate]
    if work.seen[code] == stamp and together <= work.tops[code]:
        return True
    work.seen[code], work.tops[code] = stamp, together
    return False


@helper
def joins_top(work: Workspace, place: int, colours: Any) -> Any:
    """1 in each lane where a candidate raises its group's top by joining its mates.

    It does unless an earlier candidate of the group had as many mates there. `tile` holds the
    colours of the earlier ones.
    """
    tile = work.tile
    if not work.commutative:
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
def heaviest_class(work: Workspace, candidates: Array, amounts: Array) -> int:
    if not work.commutative:
        return 0
    heaviest = 0
    link_mates(work, candidates)
    for place in range(len(candidates)):
        amount, mate = 0, place
        while mate != NONE:
            amount, mate = amount + amounts[candidates[mate]], work.mate[mate]
        heaviest = max(heaviest, amount)
    return heaviest


@helper
def credit_class(work: Workspace, credits: Array, guess: int, amount: int) -> None:
    """Add the amount to each guess that wins the same answers as this one."""
    if not work.commutative:
        credits[guess] += amount
        return
    guess = work.classes[guess].head
    while guess != NONE:
        credits[guess] += amount
        guess = work.classes[guess].next
