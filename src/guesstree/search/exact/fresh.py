"""The engine's verdicts, for games in which no letter may be played in two guesses."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from guesstree.games.position import Position
from guesstree.kernels import entries
from guesstree.kernels.boundary.arrays import Array
from guesstree.kernels.core.workspace import COMPLETE, LOST, Workspace
from guesstree.kernels.fresh.letters import Letters
from guesstree.kernels.fresh.search import ask_fresh
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine, Listing
from guesstree.search.exact.weights import Stakes
from guesstree.search.exact.workspaces import holders


class FreshEngine(Engine):
    """Only `decide`, `suspect`, `decide_guess` and `ordered_guesses` keep to the rule."""

    def _start(self, shared: dict[str, Any]) -> None:
        """Only families of one free tile are kept: others have too many covers to be of use."""
        super()._start(shared | {"families": shared["families"][: self.game.tiles]})

    def is_easy(self, position: Position) -> bool:
        return False

    def ordered_guesses(
        self,
        position: Position,
        below: int = LOST,
        objective: str = "total",
        budget: Budget | None = None,
        stakes: Stakes = Stakes.PLAY_ON,
    ) -> Listing:
        guesses, bounds = super().ordered_guesses(position, below, objective, budget, stakes)
        spent = np.setdiff1d(self._played(position), self._free)
        fresh = ~np.isin(self.game.index.letters[guesses], spent).any(axis=1)
        if len(position) == position.top:  # the last candidate may be named
            fresh |= guesses == position.candidates[0]
        return Listing(guesses[fresh], bounds[fresh])

    def _decider(self, position: Position) -> Callable[..., int]:
        def ask(space: Workspace, question: int, *asked: Any) -> int:
            deep = question != entries.SUSPECT
            size, left, rows, guesses, _ = asked
            letters, played = self._letters(space), self._played(position)
            space.state["width"] = COMPLETE
            return ask_fresh(space, letters, played, deep, size, left, rows, guesses)

        return ask

    def _played(self, position: Position) -> Array:
        """The letters of the rows, but for any that no guess holds."""
        letters = self.game.encode(row.guess for row in position.rows).ravel()
        return letters[letters < self._shared["alphabet"]].astype(np.uint16)

    def _letters(self, space: Workspace) -> Letters:
        """This thread's own."""
        if not hasattr(self._local, "letters") or self._local.letters.levels != space.levels:
            self._local.letters = Letters(**self._game, levels=space.levels)
        return self._local.letters

    @cached_property
    def _game(self) -> dict[str, Any]:
        """The fields of `Letters` that threads share."""
        letters = self._shared["letters"].astype(np.int64)
        bits = np.where((letters < 63) & (letters != self._free), 1 << letters % 63, 0)
        return {
            "holders": holders(self._shared["letters"], self._shared["alphabet"]),
            "masks": np.bitwise_or.reduce(bits, axis=1),
            "free": self._free,
            "answers": len(self.root),
        }

    @property
    def _free(self) -> int:
        return self.game.alphabet.index("=") if self.game.is_equations else -1
