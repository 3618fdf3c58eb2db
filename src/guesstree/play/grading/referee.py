"""Judging guesses under the game's limit, which the evaluator's figures leave out."""

from dataclasses import dataclass, replace

from guesstree.games.position import Position
from guesstree.play.advice.book import look_up
from guesstree.play.advice.common import can_advise, familiar_only
from guesstree.play.advice.contest import WORK, Contest
from guesstree.play.advice.opening import advise, contest_for, safe_guess
from guesstree.play.advice.sources import prospect_of
from guesstree.play.evaluator import SMALL, TIED, Evaluator
from guesstree.play.grading.safety import Safety
from guesstree.play.results import Grade
from guesstree.rules.colours import Row
from guesstree.runtime.limits import Limits


@dataclass(frozen=True)
class Ruling:
    """A grade, and the risk that the guess took."""

    grade: Grade
    gave_up: bool = False  # a sure win, which `safe` keeps
    safe: str | None = None  # without `gave_up`, only obscure words had a sure win
    chances: tuple[float, float] | None = None  # to win in time, if less than the best guess's

    @property
    def skill(self) -> int:
        """100 for the best guess and 0 for a wasted turn, less in proportion to any risk."""
        share = max(1 - self.grade.loss, 0) * (0.5 if self.gave_up else 1)
        share *= self.chances[0] / self.chances[1] if self.chances else 1
        return 100 if share == 1 else min(round(100 * share), 99)


class Referee:
    """Grades each guess against the one that a hint would give.

    That guess keeps a sure win if there is one, and otherwise has the best chance to win in time.
    """

    def __init__(self, evaluator: Evaluator, limits: Limits, common: bool) -> None:
        self._evaluator, self._limits, self._common = evaluator, limits, common
        self._best: dict[tuple[Row, ...], str] = {}

    def rule(self, position: Position, guess: str) -> Ruling:
        grade = self._evaluator.grade(position.rows, guess)
        ruling = self._in_time(position, guess, grade) if position.limited else Ruling(grade)
        self._best[position.rows] = ruling.grade.best
        return ruling

    def best_play(self, start: Position, answer: str) -> tuple[str, ...]:
        """The guesses that best play makes against `answer`; empty if that is on no list.

        In a position that has been ruled on, it plays the guess that the ruling called best.
        """
        position = start
        while not (position.rows and position.rows[-1].won):
            if not len(position):
                return ()
            guess = self._best.get(position.rows)
            guess = guess or advise(self._contest(position), 1).prospects[0].guess
            position = position.after(start.game.row(guess, answer)).widen()
        return tuple(row.guess for row in position.rows)

    def _in_time(self, position: Position, guess: str, grade: Grade) -> Ruling:
        contest = self._contest(position)
        safety = Safety(contest.position, self._limits)
        if self._stands(contest.position, grade, safety):
            return self._risked(position, guess, grade, safety)
        best = advise(contest, 1).prospects[0]
        against = self._against(position, grade, best.guess)
        own = replace(grade, best=guess, expected=grade.expected + grade.loss, loss=0.0)
        as_quick = not against.loss and can_advise(position, guess, self._common)
        if safety.keeps(guess):
            return Ruling(own if as_quick else against)
        if not best.risky:
            return self._risked(position, guess, against, safety)
        chance, most = self._chance(contest, guess), best.win_probability or 0.0
        safe = self._obscure_rescue(position, guess)
        if chance is not None and chance < most - TIED:
            return Ruling(against, safe=safe, chances=(chance, most))
        return Ruling(own if as_quick and chance is not None else against, safe=safe)

    def _stands(self, position: Position, grade: Grade, safety: Safety) -> bool:
        """Whether to keep the evaluator's best guess, and spare a search under the limit.

        It is kept in a large position that no book has, if it is shown to keep a sure win. It is
        also kept if that cannot be settled and the grade is only an estimate anyway.
        """
        if len(position) <= SMALL or look_up(position):
            return False
        kept = safety.keeps(grade.best)
        return grade.sampled if kept is None else kept

    def _against(self, position: Position, grade: Grade, best: str) -> Grade:
        """The grade, but against another best guess."""
        other = self._evaluator.grade(position.rows, best)
        loss = grade.loss - other.loss
        expected, exact = other.expected + other.loss, grade.exact and other.exact
        return Grade(best, expected, loss * (loss > TIED), exact, grade.sampled or other.sampled)

    def _risked(self, position: Position, guess: str, grade: Grade, safety: Safety) -> Ruling:
        """A sure win is given up only if it is proved that no words at all can save it."""
        if safety.keeps(guess) is not False or not safety.keeps(grade.best):
            return Ruling(grade)
        if self._common and Safety(position, self._limits).keeps(guess) is not False:
            return Ruling(grade)
        return Ruling(grade, gave_up=True, safe=grade.best)

    def _chance(self, contest: Contest, guess: str) -> float | None:
        """The best chance of winning in time after the guess, or None if it is not proved."""
        if contest.possible and self._limits.spend(lambda x: contest.value(guess, x), WORK // 4):
            return prospect_of(contest, contest.found[guess]).win_probability
        return None

    def _obscure_rescue(self, position: Position, guess: str) -> str | None:
        if self._common and Safety(position, self._limits).keeps(guess) is False:
            safe = safe_guess(position, self._limits)
            return safe.guess if safe else None
        return None

    def _contest(self, position: Position) -> Contest:
        return contest_for(familiar_only(position) if self._common else position, self._limits)
