"""Grading each turn of a played game for skill and luck."""

from typing import NamedTuple

import numpy as np

from guesstree.play.grading import comments
from guesstree.play.grading.judge import Judge, Ruling, Void, sentence
from guesstree.play.grading.transcript import Transcript
from guesstree.play.notes import note
from guesstree.play.results import Outcome, Turn
from guesstree.play.state import State
from guesstree.play.value import DECIMALS, Value
from guesstree.runtime.budget import Budget

WORDS_NAMED = 10  # at most, as left after a turn
OFF_THE_LIST = Value(1.0, certainty="estimate")  # of playing an answer that is no word of the game


class Graded(NamedTuple):
    outcome: Outcome
    turns: tuple[Turn, ...]
    start: Value  # with best play


def grade(judge: Judge, played: Transcript, budget: Budget) -> Graded:
    """The turns share the time that the `budget` has."""
    moves, states, last = played.moves, played.states, played.states[-1]
    if _unfit(judge, last, played) == "":
        judge.analyst.analyse(last, budget)  # raises at once, and names the likeliest slip
    parts = (budget.part(share=1 / (later + 1)) for later in range(len(moves), 0, -1))
    rulings = [_ruling(judge, played, *each) for each in zip(states, moves, parts, strict=False)]
    turns = tuple(
        _turn(judge, played, place, ruling, budget) for place, ruling in enumerate(rulings)
    )
    outcome: Outcome = "lost" if last.left < 1 else "unfinished"
    return Graded("won" if not last.open and last.left >= 0 else outcome, turns, rulings[0].most)


def _unfit(judge: Judge, state: State, played: Transcript) -> str | None:
    """The answer of a board that no word of the game fits; empty if that is not known."""
    boards = zip(state.open, judge.analyst.positions(state), strict=True)
    return min((played.answers[board] or "" for board, x in boards if not len(x)), default=None)


def _ruling(
    judge: Judge, played: Transcript, state: State, move: str | Void, budget: Budget
) -> Ruling:
    if answer := _unfit(judge, state, played):  # playing it is the best guess
        own = OFF_THE_LIST._replace(guesses=1.0 + (move != answer))
        return Ruling(answer, OFF_THE_LIST, own, "estimate")
    return judge.rule(state, move, budget)


def _turn(judge: Judge, played: Transcript, place: int, ruling: Ruling, budget: Budget) -> Turn:
    analyst, move, (before, after) = judge.analyst, played.moves[place], played.states[place:][:2]
    if not (spent := before.left - after.left):  # the player tried again
        ruling = ruling._replace(own=ruling.most)
    rest = OFF_THE_LIST if _unfit(judge, after, played) else judge.worth(before, after, budget)
    loss = ruling.loss * spent
    luck = ruling.most.cost + loss - spent - rest.cost
    sizes = [sum(len(x) or 1 for x in analyst.positions(state)) for state in (before, after)]
    safe = ruling.best if ruling.gave_up else None
    if isinstance(move, Void):
        guess, faults, remarks = move.guess, move.faults, [note("no-colours")]
    else:
        guess, faults = move, tuple(comments.faults(analyst, before, move, ruling))
        remarks = [comments.choice(analyst, before, move, ruling, sizes[1] < sizes[0])]
        remarks += comments.past_answer(judge, before, move, loss, budget)
        remarks += comments.fortune(analyst, before, after, ruling.own.cost - 1 - rest.cost)
        for safe in analyst.obscure_win(before, ruling.most, budget, [move]):
            remarks.append(note("obscure-win", safe=safe))
    left, likely = _left(judge, before, after)
    few = next((each for each in (left, likely) if len(each) <= WORDS_NAMED), likely[:0])
    return Turn(
        guess=guess,
        colours=_colours(before, after),
        before=sizes[0],
        after=max(len(left), 1),
        best=ruling.best,
        loss=loss,
        luck=luck if round(luck, DECIMALS) else 0.0,
        fault=sentence(faults),
        safe=safe,
        skill=ruling.skill,
        words_left=tuple(dict.fromkeys(judge.game.index.words(few))) if after.open else (),
        comment=f"{sentence(tuple(remarks))}.",
        likely=len(likely),
        risk=ruling.risk,
        remarks=tuple(remarks),
        faults=faults,
        certainty=ruling.certainty,
    )


def _left(judge: Judge, before: State, after: State) -> tuple[np.ndarray, np.ndarray]:
    """The candidates of the open boards or, at the end, of those just solved; and the likely."""
    analyst, boards = judge.analyst, after.open or before.open
    words = np.concatenate([analyst.position(after.boards[x], 0).candidates for x in boards])
    return words, words[analyst.likely[words]]


def _colours(before: State, after: State) -> str | tuple[str | None, ...]:
    pairs = zip(before.boards, after.boards, strict=True)
    colours = tuple(new[-1].colours if len(new) > len(old) else None for old, new in pairs)
    return colours if len(colours) > 1 else colours[0] or ""
