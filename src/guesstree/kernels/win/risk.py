"""Learning from the sets that refuted guesses which guesses and groups to try first."""

from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.workspace import Node, Workspace, candidates_of
from guesstree.kernels.language import helper
from guesstree.kernels.simd import LANES, store
from guesstree.kernels.win.cover import largest_groups


@helper
def add_risk(work: Workspace, node: Node, lost: Array) -> None:
    """Charge each guess for the share of a lost set that it leaves in one group."""
    risk, words = work.risk[node.level], lost[:LANES]
    for block in range(work.legal.shape[1]):
        store(work.lane_counts, 0, 0, largest_groups(work, words, work.packed[:0], block)[0])
        for lane in range(LANES):
            share = work.lane_counts[0, lane] / len(words)
            risk[block * LANES + lane] += share * share * share


@helper
def safest_first(work: Workspace, node: Node, guesses: Array) -> None:
    """Swap the live guess with the least risk to the front."""
    risk, alive = work.risk[node.level], work.alive[node.level]
    safest, least = 0, 1e30
    for index, guess in enumerate(guesses):
        if risk[guess] < least and has_bit(alive, guess):
            safest, least = index, risk[guess]
    if safest:
        guesses[0], guesses[safest] = guesses[safest], guesses[0]


@helper
def add_guilt(work: Workspace, node: Node, lost: Array) -> None:
    """Share one unit of guilt among the words that refuted one of the node's guesses."""
    for answer in lost:
        work.guilt[node.left, answer] += 1 / len(lost)


@helper
def guiltiest_first(work: Workspace, groups: Array) -> None:
    """Sort a guess's groups by how often their words have been lost, keeping ties in order."""
    spare = work.nodes[0]  # no position is on level 0
    for end, group in enumerate(groups):
        guilt = 0.0
        for answer in candidates_of(work, group):
            guilt += work.guilt[group.left + 1, answer]
        group.guilt = int(1e6 * guilt / group.size)
        spare[0], place = group, end
        while place and groups[place - 1].guilt < spare[0].guilt:
            groups[place], place = groups[place - 1], place - 1
        groups[place] = spare[0]
