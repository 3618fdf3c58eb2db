"""The other side of the game: it holds the secrets, and gives the colours."""

import random

import numpy as np

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.state import State, game_for, refuse_for_several
from guesstree.rules.colours import code_to_colours, winning_code
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import WordError
from guesstree.search.table import word_codes


class Host:
    """Draws a listed answer for each board, by any `prior`. An `adversary` draws none."""

    def __init__(
        self,
        game: Game,
        *,
        boards: int | None = None,
        seed: int | None = None,
        adversary: bool = False,
        prior: Prior | None = None,
        past: Past | None = None,
    ) -> None:
        self.game = game = game_for(game, boards)
        refuse_for_several(game, adversary=adversary)
        self.state = State.start(game)
        start = Position.of(game, (), weights(game, prior or "uniform", past))
        self._drawn = None if adversary else _draw(start, seed)

    @property
    def over(self) -> bool:
        return self.state.left < 1 or not self.state.open

    @property
    def secrets(self) -> list[str]:
        """The answers; for an adversary, one that fits so far."""
        return self._drawn or Position.of(self.game, self.state.clues).words[:1]

    def reply(self, text: str) -> None:
        """Play a guess. Like the real games, refuse what is not a word or a true equation."""
        game, state = self.game, self.state
        guess = game.word(text, listed=not game.is_equations)
        if breach := broken_rule(game.mode, guess, state.clues):
            raise WordError(f"in {game.mode} mode, {breach}")
        if self._drawn:
            self.state = state.against(game, guess, self._drawn)
        else:
            self.state = state.after(guess, [self._worst(guess)])

    def _worst(self, guess: str) -> str:
        """The largest group's colours; of equals, those with the fewest greens, then yellows.

        The guess wins only if it wins against every candidate.
        """
        tiles = self.game.tiles
        codes = word_codes(Position.of(self.game, self.state.clues), [guess])[0]
        missed = codes[codes != winning_code(tiles)]
        sizes = np.bincount(missed if len(missed) else codes)
        largest = np.flatnonzero(sizes == sizes.max()).tolist()
        replies = [code_to_colours(code, tiles) for code in largest]
        return min(replies, key=lambda reply: (reply.count("G"), reply.count("Y")))


def _draw(start: Position, seed: int | None) -> list[str]:
    rng = random.Random(seed)  # only `random()` is promised to repeat in every version of Python
    secrets: list[str] = []
    while len(secrets) < start.game.boards:
        place = int(np.searchsorted(start.chances.cumsum()[:-1], rng.random()))
        secrets.append(start.game.guesses[start.candidates[place]])
        start = start.subset(np.delete(start.candidates, place)) if start.game.distinct else start
    return secrets
