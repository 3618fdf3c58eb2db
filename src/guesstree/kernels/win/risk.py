"""Reordering a large position's guesses by how well they split the sets that refuted others."""

from guesstree.kernels.compiler.jit import helper
from guesstree.kernels.compiler.simd import LANES, store
from guesstree.kernels.core.blocks import has_bit
from guesstree.kernels.core.workspace import Array, Node, Workspace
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
