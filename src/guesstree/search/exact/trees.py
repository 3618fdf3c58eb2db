"""Reading a strategy back from a search. Whatever the memo has dropped is searched again."""

from collections.abc import Callable

from guesstree.games.position import Position
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine
from guesstree.search.table import Table
from guesstree.strategy.tree import Node


def best_tree(
    engine: Engine, position: Position, guess: str, width: int, budget: Budget
) -> tuple[int, Node]:
    """The total and tree of a guess whose total a search of this width has found."""

    def choose(group: Position) -> str | None:
        return (
            engine.least_total(group, width=width, budget=budget).guess
            or engine.least_total(group, budget=budget).guess
        )

    return _grow(engine, position, guess, choose)


def winning_tree(
    engine: Engine, position: Position, guess: str, width: int, budget: Budget
) -> tuple[int, Node]:
    """The total and tree of a guess that a search of this width has found to win in time."""

    def choose(group: Position) -> str | None:
        if len(group) <= group.left:  # anything wins, so play well
            return engine.least_total(group, width=1, budget=budget).guess
        return (
            engine.decide(group, width=width, budget=budget).guess
            or engine.decide(group, budget=budget).guess
        )

    return _grow(engine, position, guess, choose)


def _grow(
    engine: Engine, position: Position, guess: str | None, choose: Callable[[Position], str | None]
) -> tuple[int, Node]:
    if guess is None:
        raise RuntimeError(f"the search won and then lost the position after {position.rows}")
    total, branches = len(position), {}
    for reply, group in engine.table.branches(position, guess).items():
        if len(group) == 1:  # most are, so spare the call
            cost, branches[reply] = 1, Node(engine.game.guesses[group.candidates[0]])
        else:
            cost, branches[reply] = _grow(engine, group, choose(group), choose)
        total += cost
    return total, Node(guess, branches)


def total_of(table: Table, position: Position, tree: Node) -> int:
    groups = table.branches(position, tree.guess) if tree.branches else {}
    return len(position) + sum(
        total_of(table, group, tree.branches[reply]) for reply, group in groups.items()
    )
