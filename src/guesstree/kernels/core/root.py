"""Setting up the position that Python asks about."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.groups import least_possible, reset
from guesstree.kernels.core.legality import enter, restrict
from guesstree.kernels.core.memo import key_of_row
from guesstree.kernels.core.workspace import HARD, UNKEYED, Node, Workspace
from guesstree.kernels.language import helper


@helper
def root_node(work: Workspace, size: int, left: int, rows: Array, guesses: Array) -> Node:
    """The position whose candidates are words[1, :size], after these `rows`."""
    assert 0 < size <= len(work.as_guess) and left + 2 < work.levels
    for answer in work.words[1, :size]:
        assert answer < len(work.as_guess)
    for guess in guesses:
        assert 0 <= guess < len(work.letters)
    node = work.nodes[1, 0]
    reset(node, 1, size, left)
    node.bound = least_possible(work, node)
    legal, by_last = _legal_after(work, work.legal[0], rows), work.legal[1]
    if work.mode == HARD and len(rows):  # so that it has the key that it had as a group
        _legal_after(work, by_last, rows[-1:])
        differing = 0
        for block in range(len(legal)):
            differing |= legal[block] ^ by_last[block]
        # An illegal last guess may have left out clues that earlier rows gave.
        node.clues = UNKEYED if differing else key_of_row(rows[-1, :-1], rows[-1, -1])
    enter(work, node)
    return node


@helper
def _legal_after(work: Workspace, legal: Array, rows: Array) -> Array:
    for block in range(len(legal)):
        legal[block] = work.every_guess[block]
    for row in rows:
        restrict(work, legal, row[:-1], row[-1])
    return legal
