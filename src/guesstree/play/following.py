"""Advice from a saved strategy."""

from guesstree.games.position import Position
from guesstree.play.describing import candidates_of
from guesstree.play.value import Analysis, Value
from guesstree.rules.modes import broken_rule
from guesstree.strategy.tree import Node, Strategy


def followed(strategy: Strategy, position: Position) -> Analysis | None:
    """The strategy's next guess, with the value of following it to the end.

    None if the player has left the strategy, the mode forbids that guess, or the rest of the
    strategy wins none of the candidates. A candidate that it never reaches is lost.
    """
    node = _reached(strategy, position)
    if not node or broken_rule(position.game.mode, node.guess, position.rows):
        return None
    rest, most = Strategy(strategy.game, node), position.left + 1
    guesses, lose, sure, reaches_any = 0.0, 0.0, True, False
    for candidate in candidates_of(position):
        rows = list(rest.play(candidate.word))
        late = not rows[-1].won or len(rows) >= most
        guesses += candidate.probability * (most if late and position.limited else len(rows))
        lose += candidate.probability * late
        sure, reaches_any = sure and not (late and candidate.listed), reaches_any or rows[-1].won
    value = Value(guesses, min(lose, 1.0), sure, "reachable")
    return Analysis({node.guess: value}) if reaches_any else None


def _reached(strategy: Strategy, position: Position) -> Node | None:
    if position.rows[: len(strategy.after)] != strategy.after:
        return None
    node = strategy.root
    for guess, colours in position.rows[len(strategy.after) :]:
        if guess != node.guess or colours not in node.branches:
            return None
        node = node.branches[colours]
    return node
