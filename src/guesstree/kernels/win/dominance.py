"""Dropping guesses unsearched: one that leaves a lost set in a single group loses too.

That includes every guess that a refuted one equals or dominates, as those leave its lost group
whole.
"""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import LANES, lane_bits, load
from guesstree.kernels.core.workspace import WORK, Array, Node, Workspace


@helper
def drop_guesses(work: Workspace, node: Node, lost: Array, among: Array) -> bool:
    """Of the guesses `among`, drop those that leave `lost` whole. Say whether there were any."""
    table, alive, dropped = work.table, work.alive[node.level], 0
    for block in range(len(alive)):
        whole, index = alive[block] & among[block], 1
        while whole and index < len(lost):
            first = load(table, lost[0], block * LANES)
            whole &= ~lane_bits(first ^ load(table, lost[index], block * LANES))
            index += 1
        alive[block] &= ~whole
        dropped |= whole
        work.state[WORK] += 8 * index
    return dropped != 0
