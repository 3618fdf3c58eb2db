"""The exact search on several boards: the best guess, proved, and exact values for others."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from guesstree.kernels.weighted.screen import LOSS_COST
from guesstree.play.advice.scope import Scope
from guesstree.play.boards.endgame import PENALTY, Endgame, Plan
from guesstree.play.boards.table import distinct, guesses_for
from guesstree.play.value import Analysis, Value
from guesstree.runtime.budget import WORK_A_SECOND, Budget, Stopped
from guesstree.runtime.limits import Limits

PROOF_WORK, RIVALS_WORK = WORK_A_SECOND // 5, WORK_A_SECOND // 16
MOST_COMBINATIONS = 2_000  # of secrets, for which a proof is tried; more with a time limit
TABLE_BYTES = 24 << 20  # the engines of the last boards take as much again
RIVALS = 16  # probes, beyond the suggestions asked for, that are compared with the winners
FEW_MISSES = 1.15  # up to this estimate, floors rule out most probes
WORK_A_PAIR = 150  # past it, roughly, for each combination of secrets and each guess

Ranked = tuple[bool, Plan]  # whether it may lose, which sorts after a sure win


class Proof:
    rough = False

    def __init__(self, scopes: Sequence[Scope], limits: Limits) -> None:
        self._scopes, self._limits = scopes, limits
        self._boards = [scope.position for scope in scopes]

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        if not (search := self._search):
            return None
        search.budget = budget.part(PROOF_WORK, 0.5)
        try:
            plans = [_preferred(search, _best(search), budget.part(RIVALS_WORK // 2, 0.2))]
        except Stopped:
            return None
        search.budget = budget.part(RIVALS_WORK, 0.5)
        with suppress(Stopped):
            for column in _rivals(search, top) if top > 1 else ():
                if column != plans[0][1].column:
                    found = _plan(search, column, plans[-1] if len(plans) >= top else None)
                    others = sorted(filter(None, [*plans[1:], found]), key=_order)
                    plans[1:] = others[: top - 1]
        words = search.game.index.words(search.table.guesses[[x.column for _, x in plans]])
        return Analysis({w: _value(search, *x) for w, x in zip(words, plans, strict=True)}, True)

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value] | None:
        if not (search := self._search):
            return None
        search.budget = budget.part(PROOF_WORK, 0.5)
        try:
            plans = [_plan(search, search.table.column(guess), None) for guess in guesses]
        except Stopped:
            return None
        return [_value(search, *plan) for plan in plans if plan]

    @cached_property
    def _search(self) -> Endgame | None:
        """None where a proof is out of reach, so that no time is spent on one."""
        limits, combinations = self._limits, math.prod(map(len, self._boards))
        work = max((limits.time_limit or 0) * WORK_A_SECOND / 2, PROOF_WORK)
        if combinations > MOST_COMBINATIONS * work / PROOF_WORK:
            return None
        (guesses, complete), room = guesses_for(self._scopes), limits.bytes // 3
        rows = sum(map(len, distinct(self._boards)[0]))
        if not complete or 2 * rows * len(guesses) > min(TABLE_BYTES, room):
            return None
        search = Endgame(self._boards, guesses, Budget(), room)
        if combinations * len(guesses) * WORK_A_PAIR <= work:
            return search
        ratings = search.table.rate(search.root.state, np.arange(len(guesses)))
        return search if ratings.estimates.min() <= FEW_MISSES else None


def _best(search: Endgame) -> Ranked:
    root, plan = search.root, search.best(search.root)
    at_stake = search.may_be_listed(root.state)
    return at_stake and search.best(root._replace(sure=True)).cost >= PENALTY, plan


def _order(ranked: Ranked) -> tuple[bool, int]:
    return ranked[0], ranked[1].cost


def _plan(search: Endgame, column: int, rival: Ranked | None, tie: bool = False) -> Ranked | None:
    """The guess's plan, if it beats the rival's."""
    risky, below = (rival[0], rival[1].cost + tie) if rival else (True, PENALTY)
    root = search.root._replace(sure=search.may_be_listed(search.root.state))
    if plan := search.value(root, column, PENALTY if risky else below):
        return False, plan
    plan = search.value(search.root, column, below) if risky else None
    return (True, plan) if plan else None


def _preferred(search: Endgame, best: Ranked, budget: Budget) -> Ranked:
    """Of the guesses that are as good as the best, the likeliest to solve a board now."""
    guesses, winners = search.table.guesses, search.winners(search.root.state)
    misses = np.round(math.prod(1 - board.chances_to_win(guesses) for board in search.boards), 12)
    search.budget = budget
    with suppress(Stopped):
        for column in sorted(winners, key=misses.__getitem__):
            if found := best if column == best[1].column else _plan(search, column, best, tie=True):
                return found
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


def _value(search: Endgame, risky: bool, plan: Plan) -> Value:
    whole = search.whole(search.root.state)
    guesses = search.secrets(search.root.state) + plan.cost - LOSS_COST * plan.late
    return Value(guesses / whole, plan.late / whole, not risky)
