"""Setting up the position that Python asks about."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.groups import least_possible, reset
from guesstree.kernels.core.legality import enter, restrict
from guesstree.kernels.core.workspace import Node, Workspace
from guesstree.kernels.language import helper


@helper
def root_node(work: Workspace, size: int, left: int, rows: Array, guesses: Array) -> Node:
    """The position whose candidates are words[1, :size], after these `rows`."""
    assert 0 < size <= len(work.as_guess) and left + 2 < work.levels
    for answer in work.words[1, :size]:
        assert answer < len(work.as_guess)
    for guess in guesses:
        assert 0 <= guess < len(work.letters)
    legal, node = work.legal[0], work.nodes[1, 0]
    for block in range(len(legal)):
        legal[block] = work.every_guess[block]
    for row in rows:
        restrict(work, legal, row[:-1], row[-1])
    reset(node, 1, size, left)
    node.bound = least_possible(work, node)
    enter(work, node)
    return node
