"""What is known so far of a position: its best tree, and a bound that no tree beats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from guesstree.games.position import Position
from guesstree.kernels.core.workspace import LOST
from guesstree.rules.modes import broken_rule
from guesstree.search.exact.objectives import TOTAL, Total
from guesstree.search.exact.trees import total_of
from guesstree.search.table import Table
from guesstree.strategy.tree import Node

LARGE = 250  # candidates, from which one position is cut into parts


class Found(NamedTuple):
    total: int
    tree: Node | None


class Goal:
    """A position in which any legal guess may be played.

    Ctrl-C may come between any two lines, so every single assignment leaves a goal true.
    """

    def __init__(self, position: Position, objective: Total = TOTAL) -> None:
        self.position, self.objective = position, objective
        self.found = Found(LOST, None)
        self.lower = objective.floor(position)
        self.opened: Opened | None = None  # the best tree, while its branches are being improved
        self.guesses: dict[str, int] = {}  # the useful ones in their fixed order, with bounds

    def best(self) -> Found:
        return self.opened.best() if self.opened else self.found

    def bound(self) -> int:
        return self.lower

    def goals(self) -> Iterator["Goal"]:
        yield self

    def offer(self, total: int, tree: Node | None) -> bool:
        """Keep the tree if it is the best so far, and say so."""
        better = tree is not None and total < self.found.total
        if better:
            self.found = Found(total, tree)
        return better

    def settle(self, tree: Node | None = None, total: int = LOST) -> None:
        """Take this tree, if any, and note that nothing beats the one kept."""
        self.found = Found(total, tree) if tree else self.found
        self.lower = self.found.total


class Opened:
    """A position in which the guess is fixed."""

    def __init__(
        self, position: Position, guess: str, branches: dict[str, "Plan"], objective: Total
    ) -> None:
        self.position, self.guess, self.branches = position, guess, branches
        self.charge = objective.charge(position)

    def best(self) -> Found:
        found = {reply: branch.best() for reply, branch in self.branches.items()}
        trees = {reply: tree for reply, (_, tree) in found.items() if tree}
        if len(trees) < len(found):
            return Found(LOST, None)
        total = self.charge + sum(total for total, _ in found.values())
        return Found(total, Node(self.guess, trees))

    def bound(self) -> int:
        return self.charge + sum(branch.bound() for branch in self.branches.values())

    def goals(self) -> Iterator[Goal]:
        for branch in self.branches.values():
            yield from branch.goals()


Plan = Goal | Opened


def plan(table: Table, position: Position, start: Sequence[str], objective: Total = TOTAL) -> Plan:
    """Play the `start` words on every branch, skipping any that the mode forbids there."""
    for place, guess in enumerate(start if position.left > 0 else ()):
        if not broken_rule(table.game.mode, guess, position.rows):
            groups = table.branches(position, guess).items()
            rest = start[place + 1 :]
            branches = {reply: plan(table, group, rest, objective) for reply, group in groups}
            return Opened(position, guess, branches, objective)
    return Goal(position, objective)


def open_tree(table: Table, position: Position, tree: Node, objective: Total) -> Opened:
    """The tree's first guess, with a goal for each group that starts from the tree's branch."""
    goals: dict[str, Plan] = {}
    for reply, group in table.branches(position, tree.guess).items():
        goal = goals[reply] = Goal(group, objective)
        goal.offer(total_of(table, group, tree.branches[reply], objective), tree.branches[reply])
    return Opened(position, tree.guess, goals, objective)


def largest_first(root: Plan) -> list[Goal]:
    return sorted(root.goals(), key=lambda goal: -len(goal.position))
