"""Answering one part of a search with the engine."""

import time
from collections.abc import Callable
from dataclasses import replace

from guesstree.kernels.core.workspace import COMPLETE, LOST
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine, Verdict
from guesstree.search.exact.objectives import LOSSES, TOTAL, Total
from guesstree.search.exact.trees import best_tree, winning_tree
from guesstree.search.runs.parts import Ask, Outcome, Part

# The easiest proof that a position is won or lost may lie anywhere, so that search starts narrow.
WIN_WIDTHS = (1, 6, 36, 216, COMPLETE)


def answer(engine: Engine, objective: Total, part: Part, budget: Budget) -> Outcome:
    started, nodes = time.perf_counter(), engine.nodes
    outcome = _ANSWERS[part.question](engine, objective.within(part.position), part, budget)
    return replace(outcome, nodes=engine.nodes - nodes, seconds=time.perf_counter() - started)


def _order(engine: Engine, objective: Total, part: Part, budget: Budget) -> Outcome:
    guesses, bounds = engine.ordered_guesses(part.position, LOST, objective.name, budget)
    words = engine.game.index.words(guesses)
    return Outcome(bounds=tuple(zip(words, bounds.tolist(), strict=True)))


def _screen(engine: Engine, objective: Total, part: Part, budget: Budget) -> Outcome:
    bounds = engine.screen(part.position, part.guesses, part.below, objective.name, budget)
    return Outcome(bounds=tuple(zip(part.guesses, bounds, strict=True)))


def _total(engine: Engine, objective: Total, part: Part, budget: Budget) -> Outcome:
    position, below, width = part.position, part.below, part.width
    if not part.guesses:
        total, guess = engine.least_total(
            position, objective.name, below=below, width=width, budget=budget
        )
    elif objective is TOTAL and _loses(engine, part, budget):
        return Outcome(LOST)
    else:
        guess = part.guesses[0]
        total = engine.guess_total(
            position, guess, objective.name, below=below, width=width, budget=budget
        )
    if guess is None or total >= below:
        return Outcome(total)
    total, tree = best_tree(engine, position, guess, objective, width, budget)
    return Outcome(total, tree, won=True)


def _loses(engine: Engine, part: Part, budget: Budget) -> bool:
    """Whether the part's guess need not be searched. A narrowed part also skips one in doubt."""
    if part.width != COMPLETE:
        return not _verdict(engine, part, part.width, budget).guess
    return part.below < LOST and engine.is_hopeless(
        part.position, part.guesses[0], part.below, budget
    )


def _decide(engine: Engine, objective: Total, part: Part, budget: Budget) -> Outcome:
    for width in WIN_WIDTHS[: WIN_WIDTHS.index(part.width) + 1]:
        guess, lost = _verdict(engine, part, width, budget)
        if guess or lost is not None:
            break
    if lost is not None:
        return Outcome(LOST, lost=tuple(sorted(lost.tolist())))
    if guess is None or part.question != "win":
        return Outcome(won=guess is not None)
    total, tree = winning_tree(engine, part.position, guess, width, budget)
    return Outcome(total, tree, won=True)


def _verdict(engine: Engine, part: Part, width: int, budget: Budget) -> Verdict:
    if part.guesses:
        return engine.decide_guess(part.position, part.guesses[0], width=width, budget=budget)
    decide = engine.suspect if part.question == "suspect" else engine.decide
    return decide(part.position, width=width, budget=budget)


_ANSWERS: dict[Ask, Callable[[Engine, Total, Part, Budget], Outcome]] = {
    "order": _order,
    "traps": lambda engine, _, part, budget: _order(engine, LOSSES, part, budget),
    "screen": _screen,
    "total": _total,
    "suspect": _decide,
    "decide": _decide,
    "win": _decide,
}
