"""What the searches for fixed sets share: a table to score sets by, and the best sets so far."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.game import Game
from guesstree.games.index import Numbers
from guesstree.runtime.progress import Progress
from guesstree.search.greedy.shortfall import NO_BOUND, Shortfall

Scored = tuple[NDArray[np.int64], Numbers]  # shortfalls, and their sets as rows of guesses' numbers


class Standings:
    """The `top` sets of least shortfall, or all. Among equals, the first entered stays ahead."""

    def __init__(
        self, game: Game, table: NDArray[Any], size: int, by: str, top: int | None
    ) -> None:
        self.game, self.table, self.size, self.top = game, table, size, top
        self.shortfall = Shortfall(by, len(game.answers))
        self.bound = NO_BOUND  # a further set must fall short by less than this to enter
        self._entries: list[Scored] = [(np.empty(0, np.int64), np.empty((0, size), np.intp))]

    def score(self, sets: Numbers) -> Scored:
        """Those of the sets that may enter. Any thread may call this."""
        bound = self.bound
        shortfalls = self.shortfall.of_sets(self.table, sets, bound)
        return shortfalls[shortfalls < bound], sets[shortfalls < bound]

    def enter(self, scored: Scored) -> None:
        if len(scored[0]):
            self._entries.append(scored)
            if self.top is not None:
                self._entries = [(shortfalls, _)] = [self.sorted()]
                self.bound = int(shortfalls[-1]) if len(shortfalls) == self.top else NO_BOUND

    def sorted(self) -> Scored:
        shortfalls, sets = map(np.concatenate, zip(*self._entries, strict=True))
        order = np.argsort(shortfalls, stable=True)[: self.top]
        return shortfalls[order], sets[order]

    def progress(self, stage: str, done: int, parts: int) -> Progress:
        shortfalls, sets = self._entries[0]
        if not len(shortfalls):
            return Progress(stage, done, parts)
        words = " ".join(self.game.guesses[guess] for guess in sets[0])
        return Progress(stage, done, parts, words, self.shortfall.value(int(shortfalls[0])))
