"""Dropping guesses unsearched: one that leaves a lost set in a single group loses too.

Say that a guess was refuted because it left bills, fills and hills together. Any other guess that
gives those three the same colours is then refuted too, provided that it leaves them no more legal
guesses than the first one did.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import STRICT, Node, Workspace
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, lane_bits, load


@helper
def drop_dominated(work: Workspace, node: Node, lost: Array) -> None:
    """Drop the guesses that do no better than the one just refuted, whose group holds `lost`.

    In normal mode all guesses stay legal, so the proviso always holds.

    In hard mode it holds for a guess that is itself legal in the lost group. Such a guess has each
    of the group's greens in place, as every lost word does, so it gets those greens too. And it
    holds each letter as often as the group's row showed it, as every lost word does, so it gets at
    least that many green or yellow copies. Its row therefore demands all that the group's did.

    In strict mode a row also forbids its black letters, which another guess need not repeat.
    """
    if work.mode != STRICT:
        drop_guesses(work, node, lost, work.legal[node.level + 1])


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
        work.state.work += 8 * index
    return dropped != 0
