"""What may still be the secret after some rows, and how likely each word is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from guesstree.games.fitting import fitting
from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.results import Candidate
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.search.greedy.measures import Floats, Letters, Numbers, legal_guesses
from guesstree.search.table import LANES, encoded_table

Mask = NDArray[np.bool_]

CHUNK = 1 << 16  # candidates whose colours are worked out at once


@dataclass(frozen=True, eq=False)
class Odds:
    """A game's guesses, by number: their letters, which are answers, and their weights.

    Without `weights` the answers are all alike. `own` weights are those that come with the game.
    """

    game: Game
    letters: Letters
    listed: Mask
    weights: Floats | None = None
    own: bool = True

    @staticmethod
    def of(game: Game, prior: "Prior | Odds | None" = None, past: Past | None = None) -> "Odds":
        if isinstance(prior, Odds):
            return prior
        odds = _uniform(game, game.name)
        if prior is None and past is None:
            return _own(game, game.name)
        chances = weights(game, prior, past=past)
        return replace(odds, weights=_by_number(game, chances), own=chances is None)

    def position(self, rows: Iterable[Row] = (), *, limited: bool = True) -> "Position":
        start = np.arange(len(self.letters))
        position = Position(self, (), start, limited)
        for row in rows:
            position = position.after(row)
        return position


@lru_cache(maxsize=8)
def _uniform(game: Game, _name: str | None) -> Odds:  # games of any name may be equal
    listed = np.ones(len(game.guesses), np.bool_)
    if len(game.answers) < len(game.guesses):
        listed[:] = list(map(set(game.answers).__contains__, game.guesses))
    # Stored tile by tile, which is how rows are fitted.
    return Odds(game, np.asfortranarray(game.encode(game.guesses)), listed)


@lru_cache(maxsize=8)
def _own(game: Game, name: str | None) -> Odds:
    return replace(_uniform(game, name), weights=_by_number(game, weights(game)))


def _by_number(game: Game, chances: dict[str, float] | None) -> Floats | None:
    return None if chances is None else np.array([chances.get(g, 0.0) for g in game.guesses])


@dataclass(frozen=True, eq=False)
class Position:
    """The game after `rows`. `fit` numbers every guess that fits them, answer or not."""

    odds: Odds
    rows: tuple[Row, ...]
    fit: Numbers
    limited: bool

    @property
    def game(self) -> Game:
        return self.odds.game

    @property
    def left(self) -> int:
        """The guesses left; 0 if there is no limit, or none any more."""
        return max(self.game.max_guesses - len(self.rows), 0) if self.limited else 0

    def __len__(self) -> int:
        return len(self.numbers)

    def after(self, row: Row) -> "Position":
        by_tile = self.odds.letters.T
        words = by_tile if len(self.fit) == by_tile.shape[1] else by_tile[:, self.fit]
        kept = fitting(words, [(self.game.encode([row.guess])[0], row.colours)])
        return replace(self, rows=(*self.rows, row), fit=self.fit[kept])

    def unweighted(self) -> "Position":
        """The same rows over the listed answers alone, if any fit, and all alike."""
        return replace(self, odds=Odds.of(self.game, "uniform"))

    @cached_property
    def numbers(self) -> Numbers:
        """The candidates, likeliest first. If no possible answer fits, any guess that does."""
        prior = self.odds.listed if self.odds.weights is None else self.odds.weights
        possible = self.fit[prior[self.fit] > 0]
        if self.odds.weights is not None:
            possible = possible[np.argsort(-self.odds.weights[possible], stable=True)]
        return possible if len(possible) else self.fit

    @cached_property
    def chances(self) -> Floats:
        prior = None if self.odds.weights is None else self.odds.weights[self.numbers]
        if prior is None or not prior.any():
            prior = np.ones(len(self))
        return prior / (prior.sum() or 1)

    @property
    def listed(self) -> Mask:
        return self.odds.listed[self.numbers]

    @property
    def widened(self) -> bool:
        return len(self) > 0 and not self.listed.any()

    @property
    def letters(self) -> Letters:
        return self.odds.letters[self.numbers]

    @cached_property
    def legal(self) -> Numbers:
        """The guesses that the mode allows."""
        return np.flatnonzero(legal_guesses(self.game, self.rows, self.odds.letters))

    def some_guesses(self, most: int) -> Numbers:
        """The legal guesses or, if there are more than `most`, candidates and an even sample."""
        if len(self.legal) <= most:
            return self.legal
        candidates = evenly(self.numbers, most // 2)
        return np.union1d(candidates, evenly(self.legal, most - len(candidates)))

    def words(self, numbers: Numbers) -> list[str]:
        return list(map(self.game.guesses.__getitem__, numbers.tolist()))

    def candidates(self, places: slice | Numbers) -> tuple[Candidate, ...]:
        words, chances = self.words(self.numbers[places]), self.chances[places].tolist()
        return tuple(map(Candidate, words, chances, self.listed[places].tolist()))

    def codes(self, guesses: Sequence[str]) -> NDArray[np.uint16]:
        """[guess, candidate]: the codes of the colours that a few guesses get."""
        played, letters = self.game.encode(guesses), self.odds.letters
        codes = np.empty((len(guesses), len(self)), np.uint16)
        step = CHUNK * LANES // max(len(guesses), LANES)
        for first in range(0, len(self), step):
            table = encoded_table(letters[self.numbers[first : first + step]], played, threads=1)
            codes[:, first : first + step] = table[:, : len(guesses)].T
        return codes


def allows(game: Game, guess: str, rows: Iterable[Row]) -> bool:
    return game.is_guess(guess) and not broken_rule(game.mode, guess, rows)


def evenly(numbers: Numbers, most: int) -> Numbers:
    return numbers if len(numbers) <= most else numbers[np.arange(most) * len(numbers) // most]
