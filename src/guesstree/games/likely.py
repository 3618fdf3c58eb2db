"""Which words a player would call likely."""

from guesstree.games.game import Game
from guesstree.games.index import Floats, Mask
from guesstree.games.priors import Past, Prior, weights

FADED = 1 / 3  # of the chance that a word would have without the past answers


def likely_words(
    game: Game, chances: Floats | None, prior: Prior | None, past: Past | None
) -> Mask:
    """For each guess: is it a listed answer, whose `chances` the `past` has not cut too far?

    A prior of the user's own is not read again, so under it every listed answer counts.
    """
    listed = game.index.listed
    built_in = prior is None or (isinstance(prior, str) and prior == "uniform")
    if chances is None or past is None or not built_in:
        return listed
    usual = weights(game, prior)
    return listed & (chances >= FADED * (listed / listed.sum() if usual is None else usual))
