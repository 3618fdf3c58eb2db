"""Where advice on several boards comes from: the search of one board, a proof, or a race."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from guesstree.games.familiar import commonest_first
from guesstree.games.game import DEFAULT_LIMIT
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.play.advice.contest import some_guesses
from guesstree.play.advice.opening import advise, contest_for, good_openers
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.boards.endgame import Endgame
from guesstree.play.boards.proof import proved
from guesstree.play.boards.race import raced
from guesstree.play.boards.sample import Sample
from guesstree.play.boards.table import distinct
from guesstree.runtime.budget import WORK_A_SECOND, Budget
from guesstree.runtime.limits import Limits

PROOF_WORK, RACE_WORK = WORK_A_SECOND // 5, WORK_A_SECOND // 6
MOST_COMBINATIONS = 2_000  # of secrets, for which a proof is tried; more with a time limit
# Playing a known word first delays no win. So a word with this chance gives away 0.01 at most.
AS_GOOD_AS_KNOWN = 0.99
MOST_GUESSES = 1 << 15  # a longer list is sampled
PROOF_BYTES = 24 << 20  # for its table; the engines of the last boards take as much again


def advise_boards(
    boards: Sequence[Position], top: int, limits: Limits, start: str | None
) -> Advice:
    """The best guesses on these open boards, after `start` if that is given."""
    if len(boards) == 1:
        return advise(contest_for(boards[0], limits), top)
    guesses, complete = _guesses(boards)
    if limits.time_limit is not None:  # half for each attempt
        limits = replace(limits, time_limit=limits.time_limit / 2)

    def prove(budget: Budget) -> Advice | None:
        return proved(Endgame(boards, guesses, budget, limits.bytes // 3), top, start)

    provable = complete and _is_endgame(boards, guesses, limits)
    advice = limits.spend(prove, PROOF_WORK) if provable else None
    advice = advice or _raced(boards, guesses, top, start, limits)
    return _opened_with(start, advice) if start else advice


def _guesses(boards: Sequence[Position]) -> tuple[Numbers, bool]:
    """The guesses to choose from, commonest first, and whether they are all that are allowed."""
    game, positions = boards[0].game, distinct(boards)[0]
    chosen = np.zeros(len(game.guesses), np.bool_)
    for position in positions:
        chosen[some_guesses(position, MOST_GUESSES)] = True
    complete = all(len(position.legal) <= MOST_GUESSES for position in positions)
    return commonest_first(game, np.flatnonzero(chosen)), complete


def _is_endgame(boards: Sequence[Position], guesses: Numbers, limits: Limits) -> bool:
    rows = sum(map(len, distinct(boards)[0]))
    most = MOST_COMBINATIONS * max((limits.time_limit or 0) * WORK_A_SECOND / PROOF_WORK, 1)
    fits = 2 * rows * len(guesses) <= min(PROOF_BYTES, limits.bytes // 3)
    return fits and math.prod(map(len, boards)) <= most


def _raced(
    boards: Sequence[Position], guesses: Numbers, top: int, start: str | None, limits: Limits
) -> Advice:
    index = boards[0].game.index
    known = _known(boards, guesses)
    only = known or index.numbers(_openers(boards[0])).tolist()
    also = [] if start is None or (number := index.number(start)) is None else [number]
    sample = Sample(boards, guesses, only, also, limits)

    def run(budget: Budget) -> Advice:
        timed = (limits.time_limit or 0) * WORK_A_SECOND
        budget.work = int(min(budget.work, timed or RACE_WORK))  # so that it can be shared out
        return raced(sample, top, budget)

    return limits.spend(run, RACE_WORK // 8 if known else RACE_WORK)


def _known(boards: Sequence[Position], guesses: Numbers) -> list[int]:
    """The guesses that are all but sure to solve a board."""
    chances = np.max([board.chances_to_win(guesses) for board in distinct(boards)[0]], axis=0)
    return np.sort(guesses[chances > AS_GOOD_AS_KNOWN]).tolist()


def _openers(board: Position) -> list[str]:
    """Those of the books for one board. A race is too short to pick them from all guesses."""
    return list(good_openers(replace(board, left=DEFAULT_LIMIT)))


def _opened_with(start: str, advice: Advice) -> Advice:
    own = next((each for each in advice.prospects if each.guess == start), Prospect(start))
    others = [each for each in advice.prospects if each.guess != start]
    exact = advice.exact and own[1:] == advice.prospects[0][1:]
    return Advice([own, *others], "start", exact, advice.sampled)
