"""The driver of the search for the least total: a good strategy early, and then the proof."""

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import itemgetter

import numpy as np

from guesstree.kernels.core.workspace import LOST
from guesstree.search.exact.answers import WIN_WIDTHS
from guesstree.search.exact.drivers.goals import (
    LARGE,
    Found,
    Goal,
    Opened,
    Plan,
    largest_first,
    open_tree,
)
from guesstree.search.exact.drivers.winning import secure, useful_guesses
from guesstree.search.exact.objectives import TOTAL, Expected
from guesstree.search.exact.workspaces import traits
from guesstree.search.greedy.measures import measure_table
from guesstree.search.runs.parts import Part
from guesstree.search.runs.runner import Runner
from guesstree.search.table import Table

POLISHING_WIDTHS = (6, 32, 160)
MARGINS = (1.004, 1.001)  # over the best total, that each further width may still make up
SMALL = 40  # candidates, below which narrowing saves nothing
ROUGH, CLOSE = 2, 32  # widths at which openers are compared
TRUSTED = 0.995  # if polishing cuts a total below this share, the rough comparison was unreliable
PATIENCE = 12  # openers in a row that win in time but bring no gain
HUGE = 5000  # candidates, from which a proof may be far off
FAR_OFF = 0.93  # it is, if one ply bounds the best guess by less than this share of its total
LADDER = (0.5, 0.8, 0.93, 1.0)
RUNGS = (0.16, 0.12, 0.2)  # shares of the gap that is left, each proved before the next
SURVEYED = 100  # openers in a row that bring nothing, after which no more are tried
SCREENED_TOGETHER = 2048


def minimise(runner: Runner, root: Plan) -> None:
    """Prove the least total of each of the root's goals, which must all have a tree."""
    goals = [goal for goal in largest_first(root) if _is_open(goal)]
    if isinstance(root, Goal) and goals and len(root.position) >= LARGE:
        _choose_opener(runner, root)
        if len(root.position) >= HUGE and isinstance(root.objective, Expected):
            _bound_by_layer(runner, root, root.objective)
        elif len(root.position) >= HUGE and _raise_bound(runner, root):
            _survey(runner, root)
            spared: set[str] = set()
            for share in RUNGS:
                _climb(runner, root, share, spared)
        _prove_large(runner, root)
        return
    _polish(runner, root)
    small = {goal.position: goal for goal in goals if len(goal.position) < LARGE}
    parts = (
        Part("total", position, below=_to_beat(goal, goal.found.total))
        for position, goal in small.items()
    )
    for part, outcome in runner.run("Proving small groups", parts, len(small)):
        small[part.position].settle(outcome.tree, outcome.total)
    for goal in reversed(goals):
        if goal.position not in small:
            _prove_large(runner, goal)


def _is_open(goal: Goal) -> bool:
    return goal.lower < _to_beat(goal, goal.found.total)


def _to_beat(goal: Goal, total: int) -> int:
    """The `below` of a proof. To settle ties, it must also find guesses that do just as well."""
    return min(total + goal.objective.settles_ties, LOST)


def _choose_opener(runner: Runner, goal: Goal) -> None:
    """Compare openers roughly; if polishing the winner shows that was too rough, look closer."""
    _compare_openers(runner, goal, ROUGH)
    rough = goal.found.total
    with _opened(runner, goal) as opened:
        _polish(runner, opened)
    if goal.found.total < TRUSTED * rough:
        _compare_openers(runner, goal, CLOSE)


def _compare_openers(runner: Runner, goal: Goal, width: int) -> None:
    """Try the likeliest guesses by a narrow search, for as long as that brings gains."""
    guesses, idle = useful_guesses(runner, goal)[: 100 * PATIENCE], 0
    parts = (Part("total", goal.position, (guess,), goal.found.total, width) for guess in guesses)
    for _, outcome in runner.run("Comparing openers", parts, 0):
        idle = 0 if goal.offer(outcome.total, outcome.tree) else idle + (outcome.total < LOST)
        if idle == PATIENCE:
            break


@contextmanager
def _opened(runner: Runner, goal: Goal) -> Iterator[Opened]:
    """Work on the groups of the goal's best guess, as goals of their own."""
    assert goal.found.tree
    goal.opened = opened = open_tree(runner.table, goal.position, goal.found.tree, goal.objective)
    yield opened
    goal.found = opened.best()
    goal.opened = None


def _polish(runner: Runner, root: Plan, widths: Sequence[int] = POLISHING_WIDTHS) -> None:
    """Search ever wider, for as long as that brings gains."""
    goals = [goal for goal in largest_first(root) if len(goal.position) >= SMALL and _is_open(goal)]
    for width in widths:
        if not _improve(runner, goals, width):
            break


def _improve(runner: Runner, goals: Sequence[Goal], width: int) -> bool:
    """Search all the goals with this width, and say whether any gained."""
    owners = {goal.position: goal for goal in goals}
    parts = (Part("total", goal.position, below=goal.found.total, width=width) for goal in goals)
    outcomes = runner.run(f"Trying {width} guesses in each position", parts, len(goals))
    gains = [owners[part.position].offer(found.total, found.tree) for part, found in outcomes]
    return any(gains)


def _raise_bound(runner: Runner, goal: Goal) -> bool:
    """Whether a proof is far off. If so, bound all guesses in steps, for a search that is stopped.

    No step goes past the bound of the best guess, since screening could raise it no further.
    """
    assert goal.found.tree
    part = Part("screen", goal.position, (goal.found.tree.guess,), goal.found.total)
    [(_, reach)] = runner.one("Bounding the best guess", part).bounds
    first, far_off = goal.lower, reach < FAR_OFF * goal.found.total
    for share in LADDER if far_off else ():
        _screen(runner, goal, first + int(share * (reach - first)))
    return far_off


def _climb(runner: Runner, goal: Goal, share: float, spared: set[str]) -> None:
    """Close a share of the gap by complete searches. That costs little beside the whole proof."""
    below = goal.lower + int(share * (goal.found.total - goal.lower))
    _screen(runner, goal, below)
    if goal.objective is TOTAL:
        _drop_lost(runner, goal, below, spared)
    waiting = _weakest_first(goal, below)
    parts = [Part("total", goal.position, (guess,), below) for guess in waiting]
    for part, outcome in runner.run(f"Proving at least {below:,}", parts, len(parts)):
        goal.offer(outcome.total, outcome.tree)
        goal.guesses[part.guesses[0]] = outcome.total
        del waiting[part.guesses[0]]
        goal.lower = max(goal.lower, min(below, goal.found.total, *islice(waiting.values(), 1)))


def _drop_lost(runner: Runner, goal: Goal, below: int, spared: set[str]) -> None:
    """Rule out the guesses that are plainly lost, while any are met. The others are `spared`.

    That is quicker than a small rise, and the total of a lost group can be very slow to raise.
    """
    guesses, idle = [guess for guess in _weakest_first(goal, below) if guess not in spared], 0
    parts = (Part("decide", goal.position, (guess,), width=WIN_WIDTHS[0]) for guess in guesses)
    for part, outcome in runner.run("Ruling out guesses that lose", parts, len(guesses)):
        if outcome.lost:
            goal.guesses[part.guesses[0]], idle = LOST, 0
            continue
        spared.add(part.guesses[0])
        if (idle := idle + 1) == SURVEYED:
            break


def _weakest_first(goal: Goal, below: int) -> dict[str, int]:
    """The guesses whose bounds are less than `below`, with those bounds, the least first."""
    return dict(sorted((x for x in goal.guesses.items() if x[1] < below), key=itemgetter(1)))


def _survey(runner: Runner, goal: Goal) -> None:
    """Try openers by a narrow search, and search each ever wider while it is near the best."""
    waiting = dict.fromkeys(_by_entropy(runner.table, goal))
    while (found := _next_rival(runner, goal, waiting)).tree:
        rival = Goal(goal.position, goal.objective)
        rival.offer(*found)
        for width, margin in zip(POLISHING_WIDTHS[1:], MARGINS, strict=True):
            if rival.found.total < margin * goal.found.total:
                with _opened(runner, rival) as opened:
                    _polish(runner, opened, [width])
                goal.offer(*rival.found)


def _by_entropy(table: Table, goal: Goal) -> list[str]:
    """Where groups are huge, entropy foretells a guess's total better than its score does."""
    rows = table.row_of[goal.position.candidates]
    order = np.argsort(
        measure_table(table.codes, rows, len(table.guesses)).cost("entropy"), stable=True
    )
    return [
        guess for guess in table.game.index.words(table.guesses[order]) if guess in goal.guesses
    ]


def _next_rival(runner: Runner, goal: Goal, waiting: dict[str, None]) -> Found:
    """Take openers from `waiting` until one comes near the best total.

    They get no `below`: with one, a narrow search spends its width on guesses that lose.
    """
    width = POLISHING_WIDTHS[0]
    parts = [Part("total", goal.position, (x,), LOST, width) for x in islice(waiting, SURVEYED)]
    for part, outcome in runner.run("Trying further openers", parts, 0):
        del waiting[part.guesses[0]]
        if outcome.tree and outcome.total < MARGINS[0] * goal.found.total:
            return Found(outcome.total, outcome.tree)
    return Found(LOST, None)


def _bound_by_layer(runner: Runner, goal: Goal, objective: Expected) -> None:
    """Bound a weighted goal by the plain total of its likeliest answers, which is far quicker.

    Weights 5, 4, 4 and 1 hold a layer of 4, 4, 4 and 0. Every strategy pays at least 4 times the
    least total of those three answers, and the floor of what is left: 1, 0, 0 and 1.
    """
    if goal.position.widened:  # then no answer need be won in time
        return
    answers, weight, rest = objective.layer(goal.position)
    layer = Goal(answers)
    try:
        secure(runner, [layer])
        minimise(runner, layer)
    finally:
        goal.lower = max(goal.lower, weight * layer.bound() + rest)


def _screen(runner: Runner, goal: Goal, below: int, known: Container[str] = ()) -> None:
    """Raise the bounds of the goal's guesses towards `below`, and the goal's own with them."""
    guesses = [
        guess for guess, bound in goal.guesses.items() if bound < below and guess not in known
    ]
    index, size = goal.position.game.index, SCREENED_TOGETHER
    kinds = traits(index.letters[index.numbers(guesses)], index.letters[goal.position.candidates])
    guesses = [
        guesses[place] for place in np.argsort(-kinds, stable=True).tolist()
    ]  # like with like
    chunks = [tuple(guesses[first : first + size]) for first in range(0, len(guesses), size)]
    parts = (Part("screen", goal.position, chunk, below) for chunk in chunks)
    for _, outcome in runner.run("Bounding every guess", parts, len(chunks)):
        goal.guesses.update(
            (guess, max(bound, goal.guesses[guess])) for guess, bound in outcome.bounds
        )
        goal.lower = max(goal.lower, min(goal.guesses.values()))


def _prove_large(runner: Runner, goal: Goal) -> None:
    """Prove the total of the best guess so far, cut into its groups; then challenge it."""
    order = {guess: place for place, guess in enumerate(useful_guesses(runner, goal))}
    with _opened(runner, goal) as opened:
        minimise(runner, opened)
    leaders = {opened.guess: goal.found}
    for _ in challenge(runner, goal, leaders, 1):
        goal.found = leaders[
            min(leaders, key=lambda guess: (leaders[guess].total, order.get(guess, 0)))
        ]
    goal.settle()


def challenge(runner: Runner, goal: Goal, leaders: dict[str, Found], top: int) -> Iterator[None]:
    """Search the goal's other guesses, and add to `leaders` each that is among the `top` best.

    Yields after each addition. Raises the goal's lower bound as guesses are refuted.
    """

    def below() -> int:
        totals = sorted(found.total for found in leaders.values())
        return _to_beat(goal, totals[top - 1]) if len(totals) >= top else LOST

    _screen(runner, goal, below(), leaders)
    rivals = [guess for guess in _weakest_first(goal, below()) if guess not in leaders]
    waiting = {guess: goal.guesses[guess] for guess in rivals}
    parts = (Part("total", goal.position, (guess,), below()) for guess in rivals)
    for part, outcome in runner.run("Refuting the last guesses", parts, len(rivals)):
        if outcome.tree:
            leaders[part.guesses[0]] = Found(outcome.total, outcome.tree)
            yield None
        del waiting[part.guesses[0]]
        totals = [found.total for found in leaders.values()]
        goal.lower = max(goal.lower, min([*totals, *islice(waiting.values(), 1)], default=LOST))
