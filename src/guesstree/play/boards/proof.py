"""Advice from the exact search: the best guess, proved, and exact figures for some runners-up."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from guesstree.games.position import Position
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.boards.endgame import NEVER, PENALTY, Endgame, Plan
from guesstree.runtime.budget import WORK_A_SECOND, Budget, Stopped
from guesstree.search.exact.weights import Stakes

RIVALS = 16  # probes, beyond the suggestions asked for, that are compared with the winners
RIVALS_WORK = WORK_A_SECOND // 16
FEW_MISSES = 1.15  # up to this estimate, floors rule out most probes
WORK_A_PAIR = 150  # past it, roughly, for each combination of secrets and each guess


def proved(search: Endgame, top: int, start: str | None) -> Advice | None:
    """None if its budget does not suffice. `start` is valued too, if it is among the guesses."""
    if _is_hopeless(search):
        return None
    try:
        if (best := search.best(search.root)).cost >= PENALTY:
            search.stakes = Stakes.WEIGHTS
            best = search.best(search.root)
    except Stopped:
        return None
    plans = [_preferred(search, best)]
    words = search.game.index.words(search.table.guesses)
    asked = [words.index(start)] if start in words else []
    search.budget = Budget(RIVALS_WORK)
    with suppress(Stopped):
        for column in dict.fromkeys([*asked, *(_rivals(search, top) if top > 1 else ())]):
            full = len(plans) >= top + len(asked) and column not in asked
            if column != plans[0].column:
                plans += filter(None, [_plan(search, column, plans[-1].cost if full else NEVER)])
                plans.sort(key=lambda plan: plan.cost)
                plans[top:] = [plan for plan in plans[top:] if plan.column in asked]
    prospects = [_prospect(search, words[plan.column], plan) for plan in plans]
    return Advice(prospects, "search", exact=True)


def secrets_to_play(boards: Sequence[Position]) -> float:
    """The expected guesses that solve a board: one a board, unless two hold the same secret."""
    classes = boards[0].game.index.classes
    absent = np.ones(len(classes))
    for board in boards:
        absent *= 1 - np.bincount(classes[board.candidates], board.chances, len(classes))
    return float((1 - absent).sum())


def _is_hopeless(search: Endgame) -> bool:
    """A large position is seldom proved if probes must be searched, so save the budget's time."""
    state, columns = search.root.state, np.arange(len(search.table.guesses))
    large = math.prod(map(len, state)) * len(columns) * WORK_A_PAIR > search.budget.work
    return large and search.table.rate(state, columns).estimates.min() > FEW_MISSES


def _preferred(search: Endgame, best: Plan) -> Plan:
    """Of the guesses that are as good as the best, the likeliest to solve a board now."""
    guesses, winners = search.table.guesses, search.winners(search.root.state)
    misses = math.prod(1 - board.chances_to_win(guesses) for board in search.boards)
    misses = np.round(misses, 12)
    search.budget = Budget(RIVALS_WORK // 2)
    with suppress(Stopped):
        for column in sorted(winners, key=misses.__getitem__):
            if column == best.column:
                break
            if plan := search.value(search.root, column, best.cost + 1):
                return plan
    return best


def _rivals(search: Endgame, top: int) -> list[int]:
    """The most promising guesses. While a word is known, only the other known words."""
    state = search.root.state
    if known := search.known(state):
        return known
    order = search.table.rate(state, np.arange(len(search.table.guesses))).order
    is_rival = np.isin(order, search.winners(state))
    is_rival[: top + RIVALS] = True
    return order[is_rival].tolist()


def _plan(search: Endgame, column: int, below: int) -> Plan | None:
    """Where the best guess is sure to win, another that is not gets its own best chance."""
    if search.stakes == Stakes.WEIGHTS:
        return search.value(search.root, column, below)
    plan = search.value(search.root, column, min(below, PENALTY))
    if plan or below <= PENALTY:
        return plan
    try:
        search.stakes = Stakes.WEIGHTS
        return search.value(search.root, column, below)
    finally:
        search.stakes = Stakes.LISTED


def _prospect(search: Endgame, guess: str, plan: Plan) -> Prospect:
    whole = search.whole(search.root.state)
    expected = secrets_to_play(search.boards) + plan.cost % PENALTY / whole
    if search.boards[0].left < 1:
        return Prospect(guess, expected, 0.0, True)
    return Prospect(guess, expected, (whole - plan.late) / whole, plan.cost >= PENALTY)
