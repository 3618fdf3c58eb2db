"""Repairing a strategy: keep its sound branches, and search again from the failing nodes up."""

from guesstree.games.position import Position
from guesstree.rules.modes import broken_rule
from guesstree.search.exact.drivers.goals import Goal, Plan
from guesstree.search.exact.drivers.winning import secure
from guesstree.search.exact.trees import total_of
from guesstree.search.runs.runner import Runner
from guesstree.strategy.tree import Node


def repair(runner: Runner, root: Plan, old: Node | None) -> bool:
    """Give each of the root's goals a tree, from `old` where it can; False if one is lost."""
    if isinstance(root, Goal):
        tree = _mend(runner, root.position, old)
        return tree is not None and root.offer(total_of(runner.table, root.position, tree), tree)
    kept = old.branches if old and old.guess == root.guess else {}
    return all(repair(runner, branch, kept.get(reply)) for reply, branch in root.branches.items())


def _mend(runner: Runner, position: Position, old: Node | None) -> Node | None:
    if old and _is_playable(runner, position, old.guess):
        branches = {}
        groups = runner.table.branches(position, old.guess)
        for reply, group in sorted(groups.items(), key=lambda item: -len(item[1])):
            if not (branch := _mend(runner, group, old.branches.get(reply))):
                break
            branches[reply] = branch
        else:
            return Node(old.guess, branches)
    goal = Goal(position)
    secure(runner, [goal])
    return goal.found.tree


def _is_playable(runner: Runner, position: Position, guess: str) -> bool:
    game = runner.table.game
    in_time = position.left > (len(position) > position.top)
    return in_time and game.is_guess(guess) and not broken_rule(game.mode, guess, position.rows)
