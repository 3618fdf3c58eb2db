"""What the searches for fixed sets share: a table to score sets by, and the best sets so far."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.games.game import Game
from guesstree.runtime.limits import check_memory
from guesstree.runtime.progress import Progress
from guesstree.search.greedy.measures import Numbers
from guesstree.search.greedy.shortfall import NO_BOUND, Loss
from guesstree.search.table import LANES, code_type, encoded_table, table_bytes

Scored = tuple[NDArray[np.int64], Numbers]  # losses, and their sets as rows of guesses' numbers

STRIP = 3 * LANES  # guesses


class Standings:
    """The `top` sets of least loss, or all of them. Among equals, the first entered stays ahead."""

    def __init__(
        self, game: Game, table: NDArray[Any], size: int, by: str, top: int | None
    ) -> None:
        self.game, self.table, self.size, self.top = game, table, size, top
        self.loss = Loss(by, len(game.answers))
        self.bound = NO_BOUND  # a further set must lose less than this to enter
        self._entries: list[Scored] = [(np.empty(0, np.int64), np.empty((0, size), np.intp))]

    def score(self, sets: Numbers) -> Scored:
        """Those of the sets that may enter. Any thread may call this."""
        bound = self.bound
        losses = self.loss.of_sets(self.table, sets, bound)
        return losses[losses < bound], sets[losses < bound]

    def enter(self, scored: Scored) -> None:
        if len(scored[0]):
            self._entries.append(scored)
            if self.top is not None:
                self._entries = [(losses, _)] = [self.sorted()]
                self.bound = int(losses[-1]) if len(losses) == self.top else NO_BOUND

    def sorted(self) -> Scored:
        losses, sets = map(np.concatenate, zip(*self._entries, strict=True))
        order = np.argsort(losses, stable=True)[: self.top]
        return losses[order], sets[order]

    def progress(self, stage: str, done: int, parts: int) -> Progress:
        losses, sets = self._entries[0]
        if not len(losses):
            return Progress(stage, done, parts)
        words = " ".join(self.game.guesses[guess] for guess in sets[0])
        return Progress(stage, done, parts, words, self.loss.value(int(losses[0])))


def table_by_guess(game: Game, memory: int | str | None) -> NDArray[Any]:
    """The colours table, with each guess's colours side by side, for reading scattered guesses."""
    counts = len(game.answers), len(game.guesses)
    needed = 2 * table_bytes(game, *counts)  # with room for the bit sets of the search for pairs
    check_memory("a table of {:,} answers by {:,} guesses".format(*counts), needed, memory)
    answers, guesses = game.encode(game.answers), game.encode(game.guesses)
    table = np.empty(counts, code_type(game.tiles), order="F")
    for first in range(0, len(guesses), STRIP):
        strip = guesses[first : first + STRIP]
        table[:, first : first + STRIP] = encoded_table(answers, strip)[:, : len(strip)]
    return table
