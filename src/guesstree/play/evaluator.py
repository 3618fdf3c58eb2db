"""Grading single moves, given as people type them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.assistant import check_unfinished
from guesstree.play.grading.faults import refusal
from guesstree.play.grading.transcript import Void, word_or_void
from guesstree.play.grading.valuer import KEPT, Rows, Valuer
from guesstree.play.results import Grade
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike, split_rows
from guesstree.runtime.limits import Limits


class Evaluator:
    """Values many positions of one game. It remembers its work, and the searches share one memo.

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
        self.game = game
        limits = Limits(time_limit, threads, memory)
        self._valuer = Valuer(game, weights(game, prior, past), common, limits)
        self._row = lru_cache(KEPT)(self._new_row)

    def value(self, rows: str | Iterable[RowLike] = ()) -> float:
        """The expected guesses still to come after the rows, with best play; 0 once solved."""
        played = self._read(rows)
        if played:
            check_unfinished(played[:-1], played[-1].guess)
        return self._valuer.value(played)

    def loss(self, rows: str | Iterable[RowLike], guess: str) -> float:
        """The expected guesses that `guess` gives away against the best; never negative.

        It does not say whether the guess is legal; `grade` does.
        """
        return self.grade(rows, self.game.word(guess, listed=False)).loss

    def grade(self, rows: str | Iterable[RowLike], guess: str) -> Grade:
        """The loss, with the best guess, the position's value, and whether both are proved.

        A guess that the game would refuse has a `fault`. Text that is no word loses a whole turn.
        """
        played, word = self._read(rows), word_or_void(self.game, guess)
        check_unfinished(played, guess)
        if isinstance(word, Void):
            best = self._valuer.advice(played).prospects[0].guess
            return replace(self._valuer.grade(played, best), loss=1.0, fault=word.fault)
        grade, fault = self._valuer.grade(played, word), refusal(self.game, played, word)
        return replace(grade, fault=fault) if fault else grade

    def _read(self, rows: str | Iterable[RowLike]) -> Rows:
        return tuple(starmap(self._row, split_rows(rows)))

    def _new_row(self, guess: str, colours: str) -> Row:
        return self.game.rows([(guess, colours)], listed=False)[0]
