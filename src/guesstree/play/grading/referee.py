"""Judging guesses under the game's limit, which the valuer's figures leave out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from guesstree.games.position import Position
from guesstree.play.advice.book import look_up
from guesstree.play.advice.common import can_advise
from guesstree.play.advice.contest import WORK, Contest
from guesstree.play.advice.opening import advise, contest_for, safe_guess
from guesstree.play.advice.prospects import Prospect
from guesstree.play.advice.sources import prospect_of
from guesstree.play.grading.safety import Safety
from guesstree.play.grading.valuer import KEPT, SMALL, TIED, Valuer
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

    def __init__(self, valuer: Valuer, limits: Limits) -> None:
        self._valuer, self._limits, self._common = valuer, limits, valuer.common
        self.rule = lru_cache(KEPT)(self._rule)
        self._advised = lru_cache(KEPT)(self._advise)

    def _rule(self, rows: tuple[Row, ...], left: int, guess: str | None) -> Ruling:
        """None for a turn that was spent on no word at all."""
        if guess is None:
            best = self.rule(rows, left, self._valuer.advice(rows).prospects[0].guess).grade
            return Ruling(replace(best, loss=1.0))
        position, grade = self._valuer.position(rows, left), self._valuer.grade(rows, guess)
        return self._in_time(position, guess, grade) if position.limited else Ruling(grade)

    def best_play(self, answer: str, ruled: Mapping[tuple[Row, ...], str]) -> tuple[str, ...]:
        """The guesses that best play makes against `answer`; empty if that is on no list.

        After rows that have been `ruled` on, it plays the guess that was called best there.
        """
        game = self._valuer.game
        rows: tuple[Row, ...] = ()
        while not (rows and rows[-1].won):
            if not len(self._valuer.position(rows)):
                return ()
            guess = ruled.get(rows) or self._advised(rows, game.max_guesses - len(rows)).guess
            rows = (*rows, game.row(guess, answer))
        return tuple(row.guess for row in rows)

    def _advise(self, rows: tuple[Row, ...], left: int) -> Prospect:
        return advise(self._contest(self._valuer.position(rows, left)), 1).prospects[0]

    def _in_time(self, position: Position, guess: str, grade: Grade) -> Ruling:
        contest = self._contest(position)
        safety = Safety(contest.position, self._limits, self._valuer.shared(position))
        flawless = grade.best == guess and grade.exact and safety.keeps(guess)
        if flawless or self._stands(contest.position, grade, safety):
            return self._risked(position, guess, grade, safety)
        best = self._advised(position.rows, position.left)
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
        """Whether to keep the valuer's best guess, and spare a search under the limit.

        It is kept in a large position that no book has, if it is shown to keep a sure win. It is
        also kept if that cannot be settled and the grade is only an estimate anyway.
        """
        if len(position) <= SMALL or look_up(position):
            return False
        kept = safety.keeps(grade.best)
        return grade.sampled if kept is None else kept

    def _against(self, position: Position, grade: Grade, best: str) -> Grade:
        """The grade, but against another best guess."""
        other = self._valuer.grade(position.rows, best)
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
        searched = self._valuer.searched(position)
        return contest_for(searched, self._limits, self._valuer.shared(position))
