"""Setting up the position that Python asks about."""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.core.groups import least_possible, reset
from guesstree.kernels.core.legality import enter, restrict
from guesstree.kernels.core.workspace import Array, Node, Workspace


@helper
def root_node(work: Workspace, size: int, left: int, rows: Array) -> Node:
    """The position whose candidates are words[1, :size].

    Each of the `rows` is a guess's letters and then the code of its colours.
    """
    legal, node = work.legal[0], work.nodes[1, 0]
    for block in range(len(legal)):
        legal[block] = work.every_guess[block]
    for row in rows:
        restrict(work, legal, row[:-1], row[-1])
    reset(node, 1, size, left)
    node.bound = least_possible(work, node)
    enter(work, node)
    return node
