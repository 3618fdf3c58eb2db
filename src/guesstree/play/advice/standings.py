"""The guesses that have been valued in one position, in order."""

from functools import cached_property

import numpy as np

from guesstree.games.familiar import UNRANKED, commonness, is_familiar
from guesstree.games.position import Position
from guesstree.play.advice.search import Found
from guesstree.play.value import SCALE, Value


class Standings:
    """`found` comes best first. Of equals, the likelier to win now, and then the commoner."""

    def __init__(self, position: Position) -> None:
        self._position, self._commonness = position, commonness(position.game)
        self.found: list[Found] = []

    def keep(self, new: Found | None) -> None:
        """A guess keeps its most certain value and, of those, its best."""
        if new is None:
            return
        if not (old := self.value(new.guess)) or _merit(new.value) <= _merit(old):
            self.found = [*(each for each in self.found if each.guess != new.guess), new]
        if len(self.found) > 1:  # the preferences are dear to work out
            self.found.sort(key=lambda each: (each.value.order, self.preference(each.guess)))

    def value(self, guess: str) -> Value | None:
        return next((each.value for each in self.found if each.guess == guess), None)

    def place(self, place: int) -> Found | None:
        """Counted from 1."""
        return self.found[place - 1] if place <= len(self.found) else None

    def best_familiar(self) -> Found | None:
        return next((x for x in self.found if is_familiar(self._position.game, x.guess)), None)

    def lacks(self, top: int, guess: str) -> bool:
        """Whether a hint needs it: to show `top` guesses, one that could win, or a familiar one."""
        known = {each.guess for each in self.found}
        return guess not in known and (
            len(known) < top
            or (guess in self.winners and known.isdisjoint(self.winners))
            or (is_familiar(self._position.game, guess) and not self.best_familiar())
        )

    def preference(self, guess: str) -> tuple[float, bool, int, str]:
        """A sort key for equal guesses. A candidate comes before a reordering that wins it."""
        rank = self._commonness.get(guess, UNRANKED)
        return -self.winners.get(guess, 0.0), guess not in self._candidates, rank, guess

    @cached_property
    def winners(self) -> dict[str, float]:
        """The guesses that could win now, with their chances."""
        position, game = self._position, self._position.game
        if not game.commutative:
            return dict(zip(position.words, position.chances.tolist(), strict=True))
        chances = position.chances_to_win(position.legal)
        places = np.flatnonzero(chances)
        words = game.index.words(position.legal[places])
        return dict(zip(words, chances[places].round(12).tolist(), strict=True))

    @cached_property
    def _candidates(self) -> frozenset[str]:
        return frozenset(self._position.words)


def _merit(value: Value) -> tuple[float, ...]:
    return SCALE.index(value.certainty), *value.order
