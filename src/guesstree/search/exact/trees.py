"""Reading a strategy back from a search. Whatever the memo has dropped is searched again."""

from collections.abc import Callable

from guesstree.games.position import Position
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.objectives import LOSSES, TOTAL, Total
from guesstree.search.table import Table
from guesstree.strategy.tree import Node


def best_tree(
    engine: Engine, position: Position, guess: str, objective: Total, width: int, budget: Budget
) -> tuple[int, Node]:
    """The total and tree of a guess whose total a search of this width has found."""

    def choose(group: Position) -> str | None:
        if objective is LOSSES and (group.left < 1 or len(group) <= group.left):
            return _good_guess(engine, group.unlimited(), budget)
        return (
            engine.least_total(group, objective.name, width=width, budget=budget).guess
            or engine.least_total(group, objective.name, budget=budget).guess
        )

    return _grow(engine.table, position, guess, objective, choose)


def winning_tree(
    engine: Engine, position: Position, guess: str, width: int, budget: Budget
) -> tuple[int, Node]:
    """The total and tree of a guess that a search of this width has found to win in time."""

    def choose(group: Position) -> str | None:
        if engine.is_easy(group):
            return _good_guess(engine, group, budget)
        return (
            engine.decide(group, width=width, budget=budget).guess
            or engine.decide(group, budget=budget).guess
        )

    return _grow(engine.table, position, guess, TOTAL, choose)


def _good_guess(engine: Engine, position: Position, budget: Budget) -> str | None:
    """For a position in which the objective does not mind what is played."""
    return engine.least_total(position, width=1, budget=budget).guess or position.words[0]


def _grow(
    table: Table,
    position: Position,
    guess: str | None,
    objective: Total,
    choose: Callable[[Position], str | None],
) -> tuple[int, Node]:
    if guess is None:
        raise RuntimeError(f"the search won and then lost the position after {position.rows}")
    total, branches = objective.charge(position), {}
    for reply, group in table.branches(position, guess).items():
        if len(group) == 1:  # most are, so spare the call
            cost, branches[reply] = objective.charge(group), Node(group.words[0])
        else:
            cost, branches[reply] = _grow(table, group, choose(group), objective, choose)
        total += cost
    return total, Node(guess, branches)


def total_of(table: Table, position: Position, tree: Node, objective: Total = TOTAL) -> int:
    groups = table.branches(position, tree.guess) if tree.branches else {}
    return objective.charge(position) + sum(
        total_of(table, group, tree.branches[reply], objective) for reply, group in groups.items()
    )


def completed(table: Table, position: Position, tree: Node | None) -> Node:
    """The tree, grown to reach every candidate by playing the likeliest wherever it ends."""
    tree = tree or Node(position.words[0])
    groups = table.branches(position, tree.guess).items()
    return Node(
        tree.guess,
        {reply: completed(table, group, tree.branches.get(reply)) for reply, group in groups},
    )
