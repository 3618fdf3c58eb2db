"""Sparing the search where the likeliest of a few candidates tells all the others apart."""

from collections.abc import Sequence

from guesstree.games.position import Position
from guesstree.play.advice.standings import Standings
from guesstree.play.value import Analysis, Value
from guesstree.rules.colours import colours
from guesstree.runtime.budget import Budget

FEW = 10  # candidates


class Obvious:
    """Such a guess wins as often as any, and leaves the rest one guess each. None does better."""

    rough = False

    def __init__(self, position: Position) -> None:
        self._standings, self._words = Standings(position), position.words

    @staticmethod
    def suits(position: Position) -> bool:
        alone = position.left == 1 or position.game.commutative
        return len(position) <= (1 if alone else FEW)

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        if top > 1 and len(self._words) > 1:
            return None
        chances = self._standings.winners
        likeliest = max(chances.values())
        for guess in sorted(chances, key=self._standings.preference):
            if chances[guess] == likeliest and (values := self.values([guess], budget)):
                return Analysis({guess: values[0]}, optimal=True)
        return None

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value] | None:
        chances, words = self._standings.winners, self._words
        for guess in guesses:
            if guess not in chances or len({colours(guess, word) for word in words}) < len(words):
                return None
        return [Value(2 - chances[guess]) for guess in guesses]
