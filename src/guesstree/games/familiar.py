"""Which words a player knows, and which of them are the commoner.

A game's answers are familiar. So are its other guesses that are in the packaged list of ordinary
English words of five letters, which scripts/build_familiar_words.py makes.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from guesstree.games.game import Game
from guesstree.games.index import Mask, Numbers
from guesstree.games.presets import packaged

TILES = 5  # of the packaged words
UNRANKED = 1 << 30  # the rank of any other word


def commonness(game: Game) -> Mapping[str, int]:
    """Each packaged word's rank, from 0 for the commonest; empty if they cannot be the game's."""
    english = game.language in (None, "en") and not game.is_equations
    return _ranks() if english and game.tiles == TILES else {}


def is_familiar(game: Game, word: str) -> bool:
    return word in commonness(game) or game.is_answer(word)


def familiar_guesses(game: Game) -> Mask:
    """Whether each guess is familiar."""
    listed = game.index.listed
    return listed | (_guess_ranks(game) < UNRANKED) if commonness(game) else listed


def commonest_first(game: Game, guesses: Numbers) -> Numbers:
    """The guesses in that order. Those with no rank come last, as they were."""
    if not commonness(game):
        return guesses
    return guesses[np.argsort(_guess_ranks(game)[guesses], stable=True)]


@cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(packaged("familiar"))}


@lru_cache(8)
def _guess_ranks(game: Game) -> Numbers:
    ranks = _ranks()
    return np.array([ranks.get(word, UNRANKED) for word in game.guesses])
