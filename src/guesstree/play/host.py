"""The other side of the game: it holds the secret, and gives the colours."""

import random

import numpy as np

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.rules.colours import Row, code_to_colours, winning_code
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import WordError
from guesstree.search.table import word_codes


def draw_secrets(
    game: Game, count: int, seed: int | None, prior: Prior | None, past: Past | None
) -> list[str]:
    """Listed answers, each drawn by itself."""
    start, rng = Position.of(game, (), weights(game, prior or "uniform", past)), random.Random(seed)
    # Only `random()` is promised to repeat for a seed in every version of Python.
    places = np.searchsorted(start.chances.cumsum()[:-1], [rng.random() for _ in range(count)])
    return game.index.words(start.candidates[places])


class Host:
    """Draws a listed answer, by any `prior`. An `adversary` draws none until it is forced to."""

    def __init__(
        self,
        game: Game,
        *,
        seed: int | None = None,
        adversary: bool = False,
        prior: Prior | None = None,
        past: Past | None = None,
    ) -> None:
        self._position = Position.of(game)
        self._secret = None if adversary else draw_secrets(game, 1, seed, prior, past)[0]

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._position.rows

    @property
    def over(self) -> bool:
        return not self._position.limited or (bool(self.rows) and self.rows[-1].won)

    @property
    def secret(self) -> str:
        """The answer; for an adversary, one that fits so far."""
        return self._secret or self._position.game.guesses[self._position.candidates[0]]

    def reply(self, text: str) -> Row:
        """Play a guess. Like the real games, refuse what is not a word or a true equation."""
        game = self._position.game
        guess = game.word(text, listed=not game.is_equations)
        if fault := broken_rule(game.mode, guess, self.rows):
            raise WordError(f"in {game.mode} mode, {fault}")
        row = game.row(guess, self._secret) if self._secret else Row(guess, self._worst(guess))
        self._position = self._position.after(row)
        return row

    def _worst(self, guess: str) -> str:
        """The largest group's colours; of equals, those with the fewest greens, then yellows.

        The guess wins only if it wins against every candidate.
        """
        tiles, codes = self._position.game.tiles, word_codes(self._position, [guess])[0]
        missed = codes[codes != winning_code(tiles)]
        sizes = np.bincount(missed if len(missed) else codes)
        largest = np.flatnonzero(sizes == sizes.max()).tolist()
        replies = [code_to_colours(code, tiles) for code in largest]
        return min(replies, key=lambda reply: (reply.count("G"), reply.count("Y")))
