"""Keeping advice and reviews within the memory allowed."""

from dataclasses import replace

from guesstree.games.game import Game
from guesstree.runtime.limits import Limits
from guesstree.search.exact.workspaces import PROCESS_BYTES

BYTES_A_WORD = 260  # its text, its letters, and its place in the arrays of a few positions
BYTES_A_CODE = 2


def for_searches(game: Game, limits: Limits, suggestions: int = 0) -> Limits:
    """The limits, less the memory that advice takes without a search. Refuses if that is too much.

    Searches fit their tables to the rest; one that has no room gives way to an estimate.
    """
    if limits.memory is None:  # the default is only a share, which leaves room for the rest
        return limits
    words = len(game.guesses)
    needed = PROCESS_BYTES + words * (BYTES_A_WORD + BYTES_A_CODE * suggestions)
    limits.check_memory(f"advice in a game of {words:,} guesses", needed)
    return replace(limits, memory=limits.bytes - needed)
