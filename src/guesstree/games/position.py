"""A game after some rows: what may still be the secret, and how many guesses are left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from guesstree.games.game import MAX_GUESSES, Game
from guesstree.games.index import Floats, Mask, Numbers
from guesstree.rules.colours import Row

UNLIMITED = 1 << 30  # guesses left


@dataclass(frozen=True, eq=False)
class Position:
    """Words are numbered by their places in the game's guesses.

    The `candidates` come likeliest first. `weights` has one for every guess, and is None if the
    answers are equally likely. `left` falls below 1 if play goes on past the limit.
    """

    game: Game
    rows: tuple[Row, ...]
    candidates: Numbers
    left: int
    weights: Floats | None = None

    @staticmethod
    def of(game: Game, rows: Iterable[Row] = (), weights: Floats | None = None) -> "Position":
        """The position after `rows`. With `weights`, each word that has one may be the secret."""
        rows = tuple(rows)
        possible = game.index.answers if weights is None else np.flatnonzero(weights)
        candidates = game.index.fitting(possible, rows)
        if weights is not None:
            candidates = candidates[np.argsort(-weights[candidates], stable=True)]
        return Position(game, rows, candidates, game.max_guesses - len(rows), weights)

    def __len__(self) -> int:
        return len(self.candidates)

    def after(self, row: Row, candidates: Numbers | None = None) -> "Position":
        """The next position. A caller that knows its `candidates` already may give them."""
        if candidates is None:
            candidates = self.game.index.fitting(self.candidates, [row])
        return Position(self.game, (*self.rows, row), candidates, self.left - 1, self.weights)

    def subset(self, candidates: Iterable[int]) -> "Position":
        return replace(self, candidates=np.fromiter(candidates, np.intp))

    def widen(self) -> "Position":
        """This position or, if it has no candidate, one with every guess that fits its rows."""
        index = self.game.index
        if len(self) or len(index.answers) == len(index.letters):
            return self
        return replace(self, candidates=index.fitting(np.arange(len(index.letters)), self.rows))

    def only_listed(self) -> "Position":
        return replace(self, candidates=self.candidates[self.listed])

    def unlimited(self) -> "Position":
        return replace(self, left=UNLIMITED)

    def unweighted(self) -> "Position":
        """The same rows over the listed answers alone, if any fit, and all equally likely."""
        return replace(Position.of(self.game, self.rows), left=self.left).widen()

    @property
    def limited(self) -> bool:
        """Whether there is a limit that can still be met."""
        return 0 < self.left <= MAX_GUESSES

    @property
    def words(self) -> list[str]:
        return self.game.index.words(self.candidates)

    @property
    def listed(self) -> Mask:
        """Whether each candidate is on the answer list."""
        return self.game.index.listed[self.candidates]

    @property
    def widened(self) -> bool:
        return len(self) > 0 and not self.listed.any()

    @cached_property
    def chances(self) -> Floats:
        weights = None if self.weights is None else self.weights[self.candidates]
        if weights is None or not weights.any():
            return np.full(len(self), 1 / (len(self) or 1))
        return weights / weights.sum()

    def chances_to_win(self, guesses: Numbers) -> Floats:
        """The chance that each of these guesses wins at once."""
        classes = self.game.index.classes
        by_class: Any = np.bincount(classes[self.candidates], self.chances, len(classes))
        return by_class[classes[guesses]]

    @property
    def top(self) -> int:
        """The most candidates that one guess can win."""
        if not self.game.commutative:
            return 1
        return int(np.bincount(self.game.index.classes[self.candidates]).max())

    @cached_property
    def legal(self) -> Numbers:
        """The guesses that the mode allows."""
        return self.game.index.legal(self.rows)
