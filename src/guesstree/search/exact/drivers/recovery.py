"""The best strategy that a journal's trees make, whichever way the resumed search goes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from guesstree.games.position import Position
from guesstree.rules.colours import Row
from guesstree.search.exact.drivers.goals import plan
from guesstree.search.exact.objectives import LOSSES, objective_of
from guesstree.search.exact.trees import completed, total_of
from guesstree.search.question import Question, Record
from guesstree.search.runs.runner import Runner
from guesstree.search.table import Table
from guesstree.strategy.tree import Node, depth_of


@contextmanager
def recovering(runner: Runner, question: Question, record: Record) -> Iterator[None]:
    """See that a search cut short ends with no worse a strategy than its journal held."""
    if not runner.journal or question.objective == "repair":  # its trees mend one branch each
        yield
        return
    position = question.position
    recovery = Recovery(runner.table, runner.journal.trees(), question)
    recovered = recovery.strategy(position, question.start)
    try:
        yield
    finally:
        if not record.complete:
            record.tree = recovery.better(position, record.tree, recovered)


@dataclass
class Recovery:
    table: Table
    trees: Mapping[tuple[Row, ...], Sequence[Node]]
    question: Question

    def __post_init__(self) -> None:
        self.objective, self._sum = self.question.objective, objective_of(self.question)
        self._on_the_way = {rows[:end] for rows in self.trees for end in range(len(rows) + 1)}

    def strategy(self, position: Position, start: Sequence[str]) -> Node | None:
        root = plan(self.table, position, start)
        for goal in root.goals():
            goal.offer(0, self._best(goal.position, None))
        return root.best().tree

    def better(self, position: Position, *trees: Node | None) -> Node | None:
        """The first of the best trees that win in time."""

        def value(tree: Node) -> int:
            by_depth = self.objective == "depth"
            return depth_of(tree) if by_depth else total_of(self.table, position, tree, self._sum)

        in_time = [tree for tree in trees if tree and self._in_time(position, tree)]
        return min(in_time, key=value) if len(in_time) > 1 else next(iter(in_time), None)

    def _in_time(self, position: Position, tree: Node) -> bool:
        if self.question.may_lose or (self.objective == "expected" and position.widened):
            return True
        if self.objective == "expected":  # only the listed answers must be
            return not total_of(self.table, position.only_listed(), tree, LOSSES)
        return depth_of(tree) <= position.left

    def _best(self, position: Position, inherited: Node | None) -> Node | None:
        if position.rows not in self._on_the_way:
            return inherited
        trees = filter(None, (inherited, *self.trees.get(position.rows, ())))
        return self.better(position, *(self._grafted(position, tree) for tree in trees))

    def _grafted(self, position: Position, tree: Node) -> Node:
        """The tree, with each branch replaced by the best one known for its group."""
        branches = dict(tree.branches)
        for reply, group in self.table.branches(position, tree.guess).items():
            if position.weights is not None:  # the tree may be for only some of the candidates
                branches[reply] = completed(self.table, group, branches.get(reply))
            branches[reply] = self._best(group, branches[reply]) or branches[reply]
        return Node(tree.guess, branches)
