"""The exact method for each objective. Each keeps its record up to date, in case it is stopped."""

from dataclasses import dataclass, replace

from guesstree.search.exact.drivers.goals import Plan, largest_first, plan
from guesstree.search.exact.drivers.minimising import minimise
from guesstree.search.exact.drivers.repair import repair
from guesstree.search.exact.drivers.winning import secure, suspect
from guesstree.search.exact.engine import MOST_LEFT
from guesstree.search.question import Question, Record
from guesstree.search.runs.parts import Part
from guesstree.search.runs.runner import Runner
from guesstree.strategy.tree import Node, depth_of


@dataclass
class Objectives:
    runner: Runner
    question: Question
    record: Record

    def total(self) -> None:
        root = self._plan(self.question.position.left)
        self._report_totals(root)
        try:
            if secure(self.runner, largest_first(root)):
                self.record.impossible = True
            else:
                minimise(self.runner, root)
        finally:
            self.record.tree, self.record.lower = root.best().tree, root.bound()

    def win(self) -> None:
        self.record.tree = self._winning_tree(self.question.position.left)
        self.record.impossible = self.record.tree is None

    def depth(self) -> None:
        """Start from a quick strategy, and ask for a guess fewer until that is refuted."""
        record, limit = self.record, self.question.position.left
        self.runner.best = lambda: (
            (tree.guess, depth_of(tree)) if (tree := record.tree) else (None, None)
        )
        record.lower = 1
        while record.lower <= limit and suspect(
            self.runner, largest_first(self._plan(record.lower))
        ):
            record.lower += 1
        if (tree := self._quick_tree()) and depth_of(tree) <= limit:
            record.tree = tree
        while (left := depth_of(record.tree) - 1 if record.tree else limit) >= record.lower:
            if shallower := self._winning_tree(left):
                record.tree = shallower
            else:
                record.lower = left + 1
        record.impossible = record.tree is None

    def repair(self, old: Node) -> None:
        root = self._plan(self.question.position.left)
        lost = suspect(self.runner, largest_first(root)) or not repair(self.runner, root, old)
        self.record.tree, self.record.impossible = root.best().tree, bool(lost)

    def _plan(self, left: int) -> Plan:
        return plan(
            self.runner.table, replace(self.question.position, left=left), self.question.start
        )

    def _winning_tree(self, left: int) -> Node | None:
        root = self._plan(left)
        return None if secure(self.runner, largest_first(root)) else root.best().tree

    def _quick_tree(self) -> Node | None:
        root = self._plan(MOST_LEFT)
        goals = {goal.position: goal for goal in largest_first(root)}
        parts = (Part("total", position, width=1) for position in goals)
        for part, outcome in self.runner.run("Building a first strategy", parts, len(goals)):
            goals[part.position].offer(outcome.total, outcome.tree)
        return root.best().tree

    def _report_totals(self, root: Plan) -> None:
        def best() -> tuple[str | None, int | None]:
            total, tree = root.best()
            return (tree.guess, total) if tree else (None, None)

        self.runner.best = best
