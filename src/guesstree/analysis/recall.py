"""How readily each answer comes to a player's mind. docs/analysis.md says how this was fitted."""

import numpy as np

from guesstree.games.familiar import commonness
from guesstree.games.game import Game
from guesstree.games.index import Floats
from guesstree.games.priors import Prior, weights

FREQUENCY_POWER = 1 / 3
REPEATED_LETTER = 1 / 2  # what is left of a word's weight, for each letter that it has again


def recall(game: Game, prior: Prior | None) -> Floats:
    """A weight for each answer. Any prior but "frequency" gives the weights as they are."""
    if prior is None and not game.is_equations:
        return _as_people_recall(game, _frequencies_by_rank(game))
    chances = weights(game, prior)
    if chances is None:
        return np.ones(len(game.answers))
    given = chances[game.index.numbers(game.answers)]
    by_frequency = isinstance(prior, str) and prior == "frequency"
    return _as_people_recall(game, given) if by_frequency else given


def _as_people_recall(game: Game, frequencies: Floats) -> Floats:
    repeated = np.array([len(word) - len(set(word)) for word in game.answers])
    return frequencies**FREQUENCY_POWER * REPEATED_LETTER**repeated


def _frequencies_by_rank(game: Game) -> Floats:
    """By Zipf's law. All are alike in a list that is not mostly of the packaged English words."""
    ranks = commonness(game)
    if 2 * sum(word in ranks for word in game.answers) <= len(game.answers):
        return np.ones(len(game.answers))
    return 1 / np.array([ranks.get(word, len(ranks)) + 1 for word in game.answers])
