"""A position as it is searched with familiar words only."""

from dataclasses import replace
from functools import cached_property

from guesstree.games.familiar import familiar_guesses, is_familiar
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.rules.modes import broken_rule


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


def can_advise(position: Position, guess: str, common: bool) -> bool:
    """Whether a hint could offer the guess. Only then can a review call it the best."""
    game = position.game
    if not game.is_guess(guess) or broken_rule(game.mode, guess, position.rows):
        return False
    return not common or is_familiar(game, guess) or guess in familiar_only(position).words
