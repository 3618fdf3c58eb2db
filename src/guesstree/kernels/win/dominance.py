"""Dropping guesses unsearched: one that leaves a lost set in a single group loses too.

Say that a guess was refuted because it left bills, fills and hills together. Any other guess that
gives those three the same colours is then refuted too, provided that it leaves them no more legal
guesses than the first one did.
"""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import as_bits, only_among
from guesstree.kernels.core.workspace import STRICT, Node, Workspace
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, lane_bits, load, lowest_bit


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
def undominated(work: Workspace, node: Node, lost: Array, guesses: Array) -> Array:
    """The same for a list of guesses. Those that are left stay in order, in the same array."""
    alive = as_bits(guesses, work.alive[node.level])
    drop_dominated(work, node, lost)
    work.state.work += 6 * len(guesses)
    return only_among(guesses, alive)


@helper
def drop_guesses(work: Workspace, node: Node, lost: Array, among: Array) -> bool:
    """Of the guesses `among`, drop those that leave `lost` whole. Say whether there were any."""
    alive, dropped = work.alive[node.level], 0
    for first in range(0, len(alive), LANES):
        blocks = lane_bits(load(work.alive, node.level, first))  # most soon have none alive
        work.state.work += 20
        while blocks:
            block, blocks = first + lowest_bit(blocks), blocks & blocks - 1
            whole = _leaving_whole(work, lost, block, alive[block] & among[block])
            alive[block] &= ~whole
            dropped |= whole
    return dropped != 0


@helper
def _leaving_whole(work: Workspace, lost: Array, block: int, lanes: int) -> int:
    table, index = work.table, 1
    while lanes and index < len(lost):
        first = load(table, lost[0], block * LANES)
        lanes &= ~lane_bits(first ^ load(table, lost[index], block * LANES))
        index += 1
    work.state.work += 8 * index
    return lanes
