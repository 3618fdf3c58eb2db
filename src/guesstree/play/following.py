"""Following a strategy that is worked out already."""

import numpy as np

from guesstree.games.position import Position
from guesstree.play.value import Value
from guesstree.rules.modes import broken_rule
from guesstree.strategy.tree import Node, Strategy


def followed(strategy: Strategy, position: Position) -> dict[str, Value]:
    """The strategy's next guess, with its value.

    Empty if the player has left the strategy, the mode forbids that guess, or the rest of the
    strategy wins none of the candidates.
    """
    node = _reached(strategy, position)
    if not node or broken_rule(position.game.mode, node.guess, position.rows):
        return {}
    games = map(Strategy(position.game, node).play, position.words)
    won = any(row.won for rows in games for row in rows)
    return {node.guess: tree_value(node, position)} if won else {}


def tree_value(tree: Node, position: Position) -> Value:
    """Of following it to the end. A candidate that it never reaches is lost."""
    game = position.game.replace(boards=1) if position.game.boards > 1 else position.game
    games = [list(rows) for rows in map(Strategy(game, tree).play, position.words)]
    late = np.array([len(rows) > position.left or not rows[-1].won for rows in games])
    guesses = np.where(late & position.limited, position.left + 1, list(map(len, games)))
    lose, sure = min(position.chances @ late, 1), not position.listed[late].any()
    return Value(float(position.chances @ guesses), float(lose), sure, "reachable")


def _reached(strategy: Strategy, position: Position) -> Node | None:
    if position.rows[: len(strategy.after)] != strategy.after:
        return None
    node = strategy.root
    for guess, colours in position.rows[len(strategy.after) :]:
        if guess != node.guess or colours not in node.branches:
            return None
        node = node.branches[colours]
    return node
