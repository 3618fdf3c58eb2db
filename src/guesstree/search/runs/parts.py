"""A part of a search: one question about one position, for a thread or a machine to answer."""

import time
from dataclasses import dataclass, replace
from typing import Literal

from guesstree.runtime.budget import Budget
from guesstree.search.board import Position
from guesstree.search.exact.engine import LOST, Engine
from guesstree.search.exact.trees import best_tree, winning_tree
from guesstree.strategy.tree import Node

Question = Literal["order", "screen", "total", "suspect", "decide", "win"]
WIDTHS = (1, 6, 36, 216, 0)  # of the search for a sure win; 0 is complete


@dataclass(frozen=True, eq=False)
class Part:
    """What each question asks, of the position or of its one given guess:

    order: all useful guesses, with bounds. screen: bounds for the given guesses, raised towards
    `below`. total: the least total and its tree, if less than `below`. suspect: whether a subset
    is lost. decide: whether it can be won in time. win: the same, with a tree.
    """

    question: Question
    position: Position
    guesses: tuple[str, ...] = ()
    below: int = LOST
    width: int = 0


@dataclass(frozen=True)
class Outcome:
    """`total` is that of `tree`; with no tree, it is a lower bound unless the part was narrowed."""

    total: int = 0
    tree: Node | None = None
    won: bool = False
    lost: tuple[int, ...] = ()  # candidates that cannot be won
    bounds: tuple[tuple[str, int], ...] = ()
    nodes: int = 0
    seconds: float = 0.0


def answer(engine: Engine, part: Part, budget: Budget) -> Outcome:
    started, nodes = time.perf_counter(), engine.nodes
    outcome = _ANSWERS[part.question](engine, part, budget)
    return replace(outcome, nodes=engine.nodes - nodes, seconds=time.perf_counter() - started)


def _order(engine: Engine, part: Part, budget: Budget) -> Outcome:
    return Outcome(bounds=tuple(engine.ordered_guesses(part.position, budget=budget)))


def _screen(engine: Engine, part: Part, budget: Budget) -> Outcome:
    bounds = engine.screen(part.position, part.guesses, part.below, budget)
    return Outcome(bounds=tuple(zip(part.guesses, bounds, strict=True)))


def _total(engine: Engine, part: Part, budget: Budget) -> Outcome:
    position, below, width = part.position, part.below, part.width
    if not part.guesses:
        total, guess = engine.least_total(position, below=below, width=width, budget=budget)
    elif width and not engine.guess_wins(position, part.guesses[0], width=width, budget=budget):
        return Outcome(LOST)
    else:
        guess = part.guesses[0]
        total = engine.guess_total(position, guess, below=below, width=width, budget=budget)
    if guess is None or total >= below:
        return Outcome(total)
    total, tree = best_tree(engine, position, guess, width, budget)
    return Outcome(total, tree, won=True)


def _decide(engine: Engine, part: Part, budget: Budget) -> Outcome:
    position, deep = part.position, part.question != "suspect"
    for width in [part.width] if part.width else WIDTHS:  # the cheapest proof may lie anywhere
        guess, lost = engine.decide(position, *part.guesses, deep=deep, width=width, budget=budget)
        if guess or lost is not None:
            break
    if lost is not None:
        return Outcome(LOST, lost=tuple(sorted(lost.tolist())))
    if guess is None or part.question != "win":
        return Outcome(won=guess is not None)
    total, tree = winning_tree(engine, position, guess, width, budget)
    return Outcome(total, tree, won=True)


_ANSWERS = {"order": _order, "screen": _screen, "total": _total}
_ANSWERS |= {"suspect": _decide, "decide": _decide, "win": _decide}
