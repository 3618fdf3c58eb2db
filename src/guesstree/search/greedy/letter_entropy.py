"""A cheap ceiling on the entropy of every guess.

The colours of one letter's tiles do not depend on the guess's other letters, and the entropy of
the whole is at most the sum over its parts. A list has few such parts: a few hundred in Wordle.
"""

import numpy as np

from guesstree.games.index import Floats, Letters, Numbers
from guesstree.search.greedy.measures import measure_table
from guesstree.search.table import letter_codes


class LetterEntropy:
    """A part is a letter and its places in a guess, played with `blank` on the other tiles."""

    def __init__(self, candidates: Letters, guesses: Letters, blank: int) -> None:
        tiles = guesses.shape[1]
        bits, keys = 1 << np.arange(tiles), np.empty(guesses.T.shape, np.int32)
        for tile, letters in enumerate(guesses.T):
            same = guesses == letters[:, None]
            repeated = same[:, :tile].any(axis=1)  # then it is counted already: the empty part
            keys[tile] = np.where(repeated, 0, letters.astype(np.int32) << tiles | same @ bits)
        parts = np.unique(keys)
        self.count, self.parts_of = len(parts), np.searchsorted(parts, keys)
        words = np.where(parts[:, None] & bits, parts[:, None] >> tiles, blank)
        self.table = letter_codes(candidates, words.astype(np.uint16))

    def ceilings(self, members: Numbers, weights: Floats | None) -> Floats:
        entropy = measure_table(self.table, members, self.count, weights).entropy
        return entropy.take(self.parts_of).sum(axis=0)
