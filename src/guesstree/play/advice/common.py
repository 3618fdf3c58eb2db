"""A position as it is searched with familiar words only."""

from dataclasses import replace
from functools import cached_property

from guesstree.games.familiar import familiar_guesses
from guesstree.games.index import Numbers
from guesstree.games.position import Position


class FamiliarPosition(Position):
    """Its legal guesses are the familiar ones, and its own candidates."""

    @cached_property
    def legal(self) -> Numbers:
        playable = familiar_guesses(self.game).copy()
        playable[self.candidates] = True
        legal = self.game.index.legal(self.rows)
        return legal[playable[legal]]

    def unweighted(self) -> Position:
        return familiar_only(super().unweighted())


def familiar_only(position: Position) -> Position:
    """Obscure candidates are set aside until no other fits, and can be played from then on.

    If the game has no obscure word, this is the position itself.
    """
    familiar = familiar_guesses(position.game)
    if familiar.all():
        return position
    if len(known := position.candidates[familiar[position.candidates]]):
        position = replace(position, candidates=known)
    return FamiliarPosition(
        position.game, position.rows, position.candidates, position.left, position.weights
    )
