"""The value of positions and moves, in expected guesses and without the game's limit."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from threading import get_ident

from guesstree.games.game import Game
from guesstree.games.index import Floats
from guesstree.games.position import UNLIMITED, Position
from guesstree.play.advice.common import can_advise, familiar_only
from guesstree.play.advice.contest import TABLE_BYTES, WORK, Contest
from guesstree.play.advice.one_step import estimates
from guesstree.play.advice.opening import (
    OPENING_BYTES,
    OPENING_WORK,
    advise,
    contest_for,
    good_openers,
    opener_loss,
)
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.memory import for_searches
from guesstree.play.results import Grade
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.errors import NoCandidatesError
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import Engine
from guesstree.search.table import table_bytes

Rows = tuple[Row, ...]

MEMO_BYTES = 128 << 20
KEPT = 1 << 14  # the latest positions or moves that each cache holds
SMALL = 100  # candidates, up to which one call to the engine nearly always gives a proof
MOST_THREADS = 4  # more would only wait for Python
TIED = 1e-9


class Valuer:
    """What all the graders stand on. It takes rows and words that are checked already.

    With `common`, the best play uses familiar words only. A time limit is for each search;
    without one, a search may do `patience` times the work of a hint.
    """

    def __init__(
        self, game: Game, chances: Floats | None, common: bool, limits: Limits, patience: int = 1
    ) -> None:
        self.game, self.common, self._limits = game, common, for_searches(game, limits)
        self._start = Position.of(game, (), chances).unlimited()
        self._patience = patience
        self.advice = lru_cache(KEPT)(self._new_advice)
        self.grade = lru_cache(KEPT)(self._new_grade)
        self._position = lru_cache(KEPT)(self._new_position)
        self._contest = lru_cache(limits.cores)(self._new_contest)

    def position(self, rows: Rows, left: int = UNLIMITED) -> Position:
        """A copy, so that the large arrays that it may work out are not kept."""
        kept = self._position(rows)
        return Position(self.game, rows, kept.candidates, left, kept.weights)

    def value(self, rows: Rows) -> float:
        """The expected guesses still to come, with best play."""
        return 0.0 if rows and rows[-1].won else self.advice(rows).prospects[0].expected or 0.0

    def searched(self, position: Position) -> Position:
        return familiar_only(position) if self.common else position

    def shared(self, position: Position) -> Engine | None:
        """The engine that all positions share, if there is one and it serves this position."""
        return None if position.widened else self._engine

    def prepare_threads(self) -> int:
        """How many threads may grade at once, from now on. They need an engine to share."""
        if not self._engine:
            return 1
        self._engine.warm_up()  # in this thread, where Ctrl-C is heard
        return min(self._limits.cores, MOST_THREADS)

    def _new_grade(self, rows: Rows, guess: str) -> Grade:
        advice = self.advice(rows)
        best, value = advice.prospects[0].guess, advice.prospects[0].expected or 0.0
        grade = Grade(best, value, 0.0, advice.exact, advice.sampled)
        if guess == best:
            return grade
        position = self.position(rows)
        known = {prospect.guess: prospect.expected for prospect in advice.prospects}
        if advice.source == "book" and guess in known:
            expected, exact = known[guess], advice.exact
        else:
            expected, exact = (None, False) if advice.sampled else self._played(position, guess)
        if expected is None:  # an estimate is only fair against another estimate
            ours, theirs = (each.expected or 0.0 for each in estimates(position, [best, guess]))
            expected, grade = value + theirs - ours, replace(grade, sampled=True)
        grade = replace(grade, exact=grade.exact and exact)
        if expected > value + TIED:
            return replace(grade, loss=expected - value)
        return replace(grade, best=guess) if can_advise(position, guess, self.common) else grade

    def _played(self, position: Position, guess: str) -> tuple[float | None, bool]:
        """The expected guesses that start with this one, and whether they are proved least."""
        if engine := self._shared_if_small(position):
            with suppress(Stopped):
                total = engine.guess_total(position, guess, budget=Budget(WORK))
                return total / len(position), True
        contest = self._contest(position.rows, get_ident())
        if not contest.possible:
            return None, False
        if position.weights is not None and good_openers(contest.position):
            best = self.advice(position.rows).prospects[0]
            loss = opener_loss(contest, best.guess, guess)
            return None if loss is None else (best.expected or 0.0) + loss, False
        work = self._patience * (WORK if position.rows else OPENING_WORK)
        exact = self._limits.spend(lambda budget: contest.value(guess, budget), work)
        return contest.expected(contest.found[guess]) if guess in contest.found else None, exact

    def _new_advice(self, rows: Rows) -> Advice:
        position = self.position(rows)
        if not len(position):
            raise NoCandidatesError(no_fit(position, find_slips(position)))
        engine = self.shared(position) if self._patience > 1 else self._shared_if_small(position)
        if rows and engine:
            with suppress(Stopped):
                total, guess = engine.least_total(position, budget=Budget(self._patience * WORK))
                if guess:
                    return Advice([Prospect(guess, total / len(position))], "search", exact=True)
        return advise(self._contest(rows, get_ident()), 1)

    def _shared_if_small(self, position: Position) -> Engine | None:
        return self.shared(position) if len(position) <= SMALL else None

    def _new_position(self, rows: Rows) -> Position:
        if not rows:
            return self._start
        before = self._position(rows[:-1])
        if engine := self.shared(before):
            return engine.table.after(before, rows[-1]).widen()
        return before.after(rows[-1]).widen()

    def _new_contest(self, rows: Rows, thread: int) -> Contest:
        """A contest keeps what it finds, so each `thread` has its own."""
        position = self.position(rows)
        room = TABLE_BYTES if rows else OPENING_BYTES
        return contest_for(self.searched(position), self._limits, self.shared(position), room)

    @cached_property
    def _engine(self) -> Engine | None:
        """One engine for every position, if the answers are alike and its table is not too big."""
        room = self._limits.bytes // 3
        needed = table_bytes(self.game, len(self._start), len(self.game.guesses))
        if self._start.weights is not None or needed > min(OPENING_BYTES, room):
            return None
        start = self.searched(self._start)
        return Engine(start, threads=self._limits.cores, memo_bytes=min(MEMO_BYTES, room))
