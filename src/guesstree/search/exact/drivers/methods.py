"""The exact method for each objective. Each keeps its record up to date, in case it is stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from guesstree.games.position import Position
from guesstree.search.exact.drivers.goals import Goal, Plan, largest_first, plan
from guesstree.search.exact.drivers.minimising import minimise
from guesstree.search.exact.drivers.repair import repair
from guesstree.search.exact.drivers.winning import secure, suspect
from guesstree.search.exact.engine import MOST_LEFT
from guesstree.search.exact.objectives import LOSSES, TOTAL, Expected, Priced, Total, objective_of
from guesstree.search.exact.trees import completed, total_of
from guesstree.search.question import Question, Record
from guesstree.search.runs.parts import Part
from guesstree.search.runs.runner import Runner
from guesstree.strategy.tree import Node, depth_of


@dataclass
class Seeker:
    runner: Runner
    question: Question
    record: Record

    def total(self) -> None:
        with self._minimised(TOTAL) as root:
            self.record.impossible = self._refuted(secure, root)

    def expected(self) -> None:
        """Start from a sure win over the listed answers, grown to reach any other candidate."""
        if self.question.position.weights is None:
            return self.total()
        table, objective = self.runner.table, Expected(self.question.position)
        with self._minimised(objective) as root:
            goals = largest_first(root)
            listed = {
                goal: Goal(goal.position.only_listed())
                for goal in goals
                if not goal.position.widened
            }
            self.record.impossible = bool(secure(self.runner, list(listed.values())))
            for goal in () if self.record.impossible else goals:
                tree = completed(
                    table, goal.position, listed[goal].found.tree if goal in listed else None
                )
                goal.offer(total_of(table, goal.position, tree, objective), tree)

    def losses(self) -> None:
        """A sure win loses nothing, and is far easier to find or refute than the fewest losses."""
        with self._minimised(LOSSES) as root:
            self._first_trees(root)
            goals = {goal: Goal(goal.position) for goal in largest_first(root) if goal.found.total}
            lost = secure(self.runner, list(goals.values()))
            for goal, won in goals.items():
                goal.offer(0, won.found.tree)
                if lost and lost.rows == goal.position.rows:
                    goal.lower = max(goal.lower, 1)

    def priced(self) -> None:
        with self._minimised(objective_of(self.question)) as root:
            self._first_trees(root)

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
        while record.lower <= limit and self._refuted(suspect, self._plan(record.lower)):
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
        """Only the listed answers must be won in time, whatever else a prior weighs."""
        table, position = self.runner.table, self.question.position
        root = plan(table, position.only_listed(), self.question.start)
        lost = suspect(self.runner, largest_first(root)) or not repair(self.runner, root, old)
        if tree := root.best().tree:
            self.record.tree = completed(table, position, tree)
        self.record.impossible = bool(lost)

    def _plan(self, left: int, objective: Total = TOTAL) -> Plan:
        return plan(
            self.runner.table,
            replace(self.question.position, left=left),
            self.question.start,
            objective,
        )

    def _winning_tree(self, left: int) -> Node | None:
        root = self._plan(left)
        return None if self._refuted(secure, root) else root.best().tree

    def _refuted(self, search: Callable[[Runner, list[Goal]], Position | None], root: Plan) -> bool:
        lost = search(self.runner, largest_first(root))
        self.record.lost = lost or self.record.lost
        return lost is not None

    def _quick_tree(self) -> Node | None:
        root = self._plan(MOST_LEFT)
        self._first_trees(root)
        return root.best().tree

    def _first_trees(self, root: Plan) -> None:
        goals = {goal.position: goal for goal in largest_first(root)}
        parts = (Part("total", position, width=1) for position in goals)
        for part, outcome in self.runner.run("Building a first strategy", parts, len(goals)):
            goals[part.position].offer(outcome.total, outcome.tree)

    @contextmanager
    def _minimised(self, objective: Total) -> Iterator[Plan]:
        """The block gives each goal a tree, or finds that impossible. The proof then follows."""
        root = self._plan(max(self.question.position.left, 0), objective)
        unit = objective.charge(self.question.position) if objective.name == "expected" else 1
        unit = objective.price.denominator if isinstance(objective, Priced) else unit

        def best() -> tuple[str | None, float | None]:
            total, tree = root.best()
            return (tree.guess, total / unit) if tree else (None, None)

        self.runner.best = best
        try:
            yield root
            if not self.record.impossible:
                minimise(self.runner, root)
        finally:
            self.record.tree, self.record.lower = root.best().tree, root.bound()
