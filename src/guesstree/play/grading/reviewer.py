"""Grading each turn of a played game for skill and luck."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from guesstree.games.familiar import familiar_guesses
from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.grading.comments import comment
from guesstree.play.grading.faults import faults
from guesstree.play.grading.referee import Referee, Ruling
from guesstree.play.grading.transcript import Transcript, Void
from guesstree.play.grading.valuer import TIED, Valuer
from guesstree.play.likely import likely_words
from guesstree.play.memory import for_searches
from guesstree.play.results import Grade, Outcome, Turn
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import NoCandidatesError
from guesstree.runtime.limits import Limits

WORDS_NAMED = 10  # at most, as left after a turn


class Graded(NamedTuple):
    """`positions` has the one before each turn, and the one after the last."""

    outcome: Outcome
    turns: tuple[Turn, ...]
    grades: tuple[Grade, ...]
    positions: Sequence[Position]


class Reviewer:
    """Grades any number of games, which share its work. A time limit is for each search.

    With `retry`, a guess that got no colours spends no turn.
    """

    def __init__(
        self,
        game: Game,
        prior: Prior | None,
        past: Past | None,
        common: bool,
        limits: Limits,
        retry: bool = False,
    ) -> None:
        room = for_searches(game, limits).bytes // 3  # the valuer may take the rest
        chances = weights(game, prior, past)
        self._game, self._likely = game, likely_words(game, chances, prior, past)
        self._retry = retry
        self.valuer = Valuer(game, chances, common and not familiar_guesses(game).all(), limits)
        self.referee = Referee(self.valuer, Limits(limits.time_limit, limits.threads, room))

    def grade(self, played: Transcript) -> Graded:
        moves, positions = played.moves, self._positions(played)
        last = positions[-1]
        if played.answer is None and not len(last):
            raise NoCandidatesError(no_fit(last, find_slips(last)))
        rulings = list(map(partial(self._ruling, played.answer), positions, moves))
        grades = tuple(ruling.grade for ruling in rulings)
        won = bool(last.rows) and last.rows[-1].won
        values = [grade.expected for grade in grades[1:]]
        values.append(self.valuer.value(last.rows) if won or len(last) else 1.0)
        turns = tuple(map(self._turn, moves, positions, positions[1:], rulings, values))
        outcome: Outcome = "lost" if last.left < 1 else "unfinished"
        return Graded("won" if won and last.left >= 0 else outcome, turns, grades, positions)

    def _positions(self, played: Transcript) -> list[Position]:
        positions = [self.valuer.position((), self._game.max_guesses)]
        for move in played.moves:
            before = positions[-1]
            rows = (*before.rows, move) if isinstance(move, Row) else before.rows
            free = self._retry and isinstance(move, Void)
            positions.append(self.valuer.position(rows, before.left - (not free)))
        return positions

    def _ruling(self, answer: str | None, position: Position, move: Row | Void) -> Ruling:
        guess = move.guess if isinstance(move, Row) else None
        if len(position) or answer is None:
            return self.referee.rule(position.rows, position.left, guess)
        # No word of the game fits, so the answer is on no list. Playing it is the best guess.
        won = isinstance(move, Row) and move.won
        return Ruling(Grade(answer, 1.0, float(not won), exact=False, sampled=False))

    def _turn(
        self, move: Row | Void, before: Position, after: Position, ruling: Ruling, value: float
    ) -> Turn:
        """`value` is the expected guesses after it."""
        grade, won = ruling.grade, isinstance(move, Row) and move.won
        spent = before.left - after.left
        loss = grade.loss * spent
        luck = grade.expected + loss - spent - value
        illegal = isinstance(move, Void) or broken_rule(self._game.mode, move.guess, before.rows)
        likely = after.candidates[self._likely[after.candidates]]
        few = next((each for each in (after.candidates, likely) if len(each) <= WORDS_NAMED), None)
        if isinstance(move, Void):
            colours, fault, remark = "", move.fault, "It got no colours, so it told nothing."
        else:
            colours, fault = move.colours, "; ".join(faults(before, move.guess, ruling))
            remark = comment(before, after, ruling, luck, self.valuer.common)
        return Turn(
            guess=move.guess,
            colours=colours,
            before=max(len(before), 1),
            after=max(len(after), 1),
            best=grade.best,
            loss=loss,
            luck=luck if abs(luck) > TIED else 0.0,
            fault=fault or None,
            exact=grade.exact,
            safe=ruling.safe,
            skill=0 if illegal else ruling.skill,
            words_left=() if won or few is None else tuple(self._game.index.words(few)),
            comment=remark,
            likely=len(likely),
        )
