"""The value of positions and moves, in expected guesses and without the game's limit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import starmap

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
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
from guesstree.play.assistant import check_unfinished
from guesstree.play.memory import for_searches
from guesstree.play.results import Grade
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike, split_rows
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.errors import NoCandidatesError
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import Engine
from guesstree.search.table import table_bytes

MEMO_BYTES = 128 << 20
POSITIONS_KEPT = 1 << 14
SMALL = 100  # candidates, up to which one call to the engine nearly always gives a proof
TIED = 1e-9


class Evaluator:
    """Values many positions of one game. Each is valued once, and the searches share one memo.

    The answers are equally likely unless `prior` says otherwise; None is the game's own prior.
    With `common`, the best play uses familiar words only. A `time_limit` is for each position or
    move. An evaluator is for one thread.
    """

    def __init__(
        self,
        game: Game,
        *,
        prior: Prior | None = "uniform",
        past: Past | None = None,
        common: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self.game, self._common = game, common
        self._limits = for_searches(game, Limits(time_limit, threads, memory))
        self._start = Position.of(game, (), weights(game, prior, past)).unlimited()
        self._advice: dict[tuple[Row, ...], Advice] = {}
        self._grades: dict[tuple[tuple[Row, ...], str], Grade] = {}
        self._position = lru_cache(POSITIONS_KEPT)(self._new_position)
        self._row = lru_cache(POSITIONS_KEPT)(self._new_row)
        self._contest = lru_cache(1)(self._new_contest)

    def value(self, rows: str | Iterable[RowLike] = ()) -> float:
        """The expected guesses still to come after the rows, with best play; 0 once solved."""
        played = self._read(rows)
        if played:
            check_unfinished(played[:-1], played[-1].guess)
            if played[-1].won:
                return 0.0
        return self._best(played).prospects[0].expected or 0.0

    def loss(self, rows: str | Iterable[RowLike], guess: str) -> float:
        """The expected guesses that `guess` gives away against the best; never negative."""
        return self.grade(rows, guess).loss

    def grade(self, rows: str | Iterable[RowLike], guess: str) -> Grade:
        """The loss, with the best guess, the position's value, and whether both are proved."""
        move = self._read(rows), self.game.word(guess, listed=False)
        if move not in self._grades:
            check_unfinished(*move)
            self._grades[move] = self._grade(*move)
        return self._grades[move]

    def _grade(self, rows: tuple[Row, ...], guess: str) -> Grade:
        advice = self._best(rows)
        best, value = advice.prospects[0].guess, advice.prospects[0].expected or 0.0
        grade = Grade(best, value, 0.0, advice.exact, advice.sampled)
        if guess == best:
            return grade
        known = {prospect.guess: prospect.expected for prospect in advice.prospects}
        if advice.source == "book" and guess in known:
            expected, exact = known[guess], advice.exact
        else:
            expected, exact = (None, False) if advice.sampled else self._played(rows, guess)
        if expected is None:  # an estimate is only fair against another estimate
            ours, theirs = (
                each.expected or 0.0 for each in estimates(self._position(rows), [best, guess])
            )
            expected, grade = value + theirs - ours, replace(grade, sampled=True)
        grade = replace(grade, exact=grade.exact and exact)
        if expected > value + TIED:
            return replace(grade, loss=expected - value)
        eligible = can_advise(self._position(rows), guess, self._common)
        return replace(grade, best=guess) if eligible else grade

    def _played(self, rows: tuple[Row, ...], guess: str) -> tuple[float | None, bool]:
        """The expected guesses that start with this one, and whether they are proved least."""
        position = self._position(rows)
        if engine := self._engine_if_small(position):
            with suppress(Stopped):
                return engine.guess_total(position, guess, budget=Budget(WORK)) / len(
                    position
                ), True
        contest = self._contest(rows)
        if not contest.possible:
            return None, False
        if position.weights is not None and good_openers(contest.position):
            best = self._best(rows).prospects[0]
            loss = opener_loss(contest, best.guess, guess)
            return None if loss is None else (best.expected or 0.0) + loss, False
        work = WORK if rows else OPENING_WORK
        exact = self._limits.spend(lambda budget: contest.value(guess, budget), work)
        return contest.expected(contest.found[guess]) if guess in contest.found else None, exact

    def _best(self, rows: tuple[Row, ...]) -> Advice:
        if rows not in self._advice:
            self._advice[rows] = self._new_advice(rows)
        return self._advice[rows]

    def _new_advice(self, rows: tuple[Row, ...]) -> Advice:
        position = self._position(rows)
        if not len(position):
            raise NoCandidatesError(no_fit(position, find_slips(position)))
        if rows and (engine := self._engine_if_small(position)):
            with suppress(Stopped):
                total, guess = engine.least_total(position, budget=Budget(WORK))
                if guess:
                    return Advice([Prospect(guess, total / len(position))], "search", exact=True)
        return advise(self._contest(rows), 1)

    def _engine_if_small(self, position: Position) -> Engine | None:
        return self._engine if len(position) <= SMALL and not position.widened else None

    def _read(self, rows: str | Iterable[RowLike]) -> tuple[Row, ...]:
        return tuple(starmap(self._row, split_rows(rows)))

    def _new_row(self, guess: str, colours: str) -> Row:
        return self.game.rows([(guess, colours)], listed=False)[0]

    def _new_position(self, rows: tuple[Row, ...]) -> Position:
        if not rows:
            return self._start
        before = self._position(rows[:-1])
        if self._engine and not before.widened:
            return self._engine.table.after(before, rows[-1]).widen()
        return before.after(rows[-1]).widen()

    def _new_contest(self, rows: tuple[Row, ...]) -> Contest:
        position = self._position(rows)
        shared = None if position.widened else self._engine
        room = TABLE_BYTES if rows else OPENING_BYTES
        return contest_for(self._searched(position), self._limits, shared, room)

    def _searched(self, position: Position) -> Position:
        return familiar_only(position) if self._common else position

    @cached_property
    def _engine(self) -> Engine | None:
        """One engine for every position, if the answers are alike and its table is not too big."""
        room = self._limits.bytes // 3
        needed = table_bytes(self.game, len(self._start), len(self.game.guesses))
        if self._start.weights is not None or needed > min(OPENING_BYTES, room):
            return None
        start = self._searched(self._start)
        return Engine(start, threads=self._limits.cores, memo_bytes=min(MEMO_BYTES, room))
