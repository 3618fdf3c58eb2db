"""The driver of the search for a sure win: narrow at first, then wider, and at last complete."""

from collections.abc import Sequence

from guesstree.games.position import Position
from guesstree.search.exact.answers import WIN_WIDTHS
from guesstree.search.exact.drivers.goals import LARGE, Goal
from guesstree.search.runs.parts import Ask, Part
from guesstree.search.runs.runner import Runner

GUESSES_A_WIDTH = 4  # that may be left undecided in a large position before the search widens
FEW_LEFT = 3  # guesses; with no more, one part is quicker, as each refutation drops many guesses
STAGE = "Looking for a sure win"


def secure(runner: Runner, goals: Sequence[Goal], *, trees: bool = True) -> Position | None:
    """Give each goal a tree that wins in time, or return a lost subset of one of them."""
    if lost := suspect(runner, goals):
        return lost
    question: Ask = "win" if trees else "decide"
    if len(goals) == 1 and len(goals[0].position) >= LARGE and goals[0].position.left > FEW_LEFT:
        return _try_guesses(runner, goals[0], question)
    waiting = {goal.position: goal for goal in goals}
    for width in WIN_WIDTHS:
        parts = [Part(question, position, width=width) for position in waiting]
        for part, outcome in runner.run(STAGE, parts, len(parts)):
            if outcome.lost:
                return part.position.subset(outcome.lost)
            if outcome.won:
                waiting.pop(part.position).offer(outcome.total, outcome.tree)
    assert not waiting, "a complete search decides every position"
    return None


def suspect(runner: Runner, goals: Sequence[Goal]) -> Position | None:
    """A lost subset of one of the goals, if their hard families show one."""
    risky = [goal.position for goal in goals if len(goal.position) > goal.position.left]
    parts = [Part("suspect", position, width=WIN_WIDTHS[0]) for position in risky]
    for part, outcome in runner.run("Trying hard families", parts, len(parts)):
        if outcome.lost:
            return part.position.subset(outcome.lost)
    return None


def useful_guesses(runner: Runner, goal: Goal) -> list[str]:
    if not goal.guesses:
        goal.guesses = dict(runner.one("Scoring guesses", Part("order", goal.position)).bounds)
        goal.lower = max(goal.lower, min(goal.guesses.values(), default=0))
    return list(goal.guesses)


def _safest_first(runner: Runner, goal: Goal) -> list[str]:
    if goal.position.game.mode == "normal":
        return useful_guesses(runner, goal)
    return list(dict(runner.one("Scoring guesses", Part("traps", goal.position)).bounds))


def _try_guesses(runner: Runner, goal: Goal, question: Ask) -> Position | None:
    """Make each guess a part. If all lose, the words that refuted them are lost by themselves."""
    waiting = dict.fromkeys(_safest_first(runner, goal))
    blamed: set[int] = set()
    for width in WIN_WIDTHS:
        parts = (Part(question, goal.position, (guess,), width=width) for guess in list(waiting))
        undecided = 0
        for part, outcome in runner.run(STAGE, parts, len(waiting)):
            if outcome.won:
                goal.offer(outcome.total, outcome.tree)
                return None
            if outcome.lost:
                blamed.update(outcome.lost)
                del waiting[part.guesses[0]]
            elif (undecided := undecided + 1) == GUESSES_A_WIDTH * width:
                break
    assert not waiting, "a complete search decides every guess"
    return goal.position.subset(sorted(blamed))
