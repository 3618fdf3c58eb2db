"""The colours of every guess against every answer, for a user's own analysis."""

import numpy as np

from guesstree.games.game import Game
from guesstree.kernels.boundary.arrays import Array
from guesstree.runtime.limits import Limits
from guesstree.search.table import check_room, colour_codes


def colours_table(
    game: Game, *, threads: int | None = None, memory: int | str | None = None
) -> Array:
    """A row for each of `game.answers`, and a column for each of `game.guesses`.

    An entry is the colours in base 3, first tile lowest, with black 0, yellow 1 and green 2.
    """
    limits, guesses = Limits(None, threads, memory), np.arange(len(game.guesses))
    check_room(game, len(game.answers), limits)
    return colour_codes(game, game.index.answers, guesses, limits.cores)[:, : len(guesses)]
