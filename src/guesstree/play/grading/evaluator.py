"""Grading single moves, given as people type them."""

from functools import lru_cache, partial
from typing import Any

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior
from guesstree.play.analyst import KEPT, Analyst
from guesstree.play.grading.judge import Judge, sentence, word_or_void
from guesstree.play.results import Grade
from guesstree.play.rows import RowsLike, recorded, typed_rows
from guesstree.play.state import State, game_for
from guesstree.runtime.limits import Limits


class Evaluator:
    """Values many positions of one game, as hints and reviews do, and remembers its work.

    With `common`, the best play uses familiar words only. A `time_limit` is for each position or
    move. Threads may share an evaluator, and a pickled one keeps its options and weights.
    """

    def __init__(
        self,
        game: Game,
        *,
        boards: int | None = None,
        prior: Prior | None = None,
        past: Past | None = None,
        common: bool = False,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self.game = game_for(game, boards)
        self._limits = Limits(time_limit, threads, memory)
        self._judge = Judge(Analyst(self.game, prior, past, common, self._limits, grading=True))
        self._recorded = lru_cache(KEPT)(partial(recorded, self.game))

    def __reduce__(self) -> tuple[Any, ...]:
        analyst, limits = self._judge.analyst, self._limits
        options: dict[str, Any] = {"prior": analyst.prior, "common": analyst.common}
        options |= {name: getattr(limits, name) for name in ("time_limit", "threads", "memory")}
        return partial(Evaluator, **options), (self.game,)

    def value(self, rows: RowsLike = ()) -> float:
        """The guesses still to come with best play, a lost game counting 10 more; 0 once solved."""
        if not (state := self._read(rows)).open:
            return 0.0
        return self._limits.spend(partial(self._judge.analyst.analyse, state)).value.cost

    def loss(self, rows: RowsLike, guess: str) -> float:
        """The guesses that `guess` gives away against the best; never negative."""
        return self.grade(rows, guess).loss

    def grade(self, rows: RowsLike, guess: str) -> Grade:
        """The loss and the risk, with the best guess and the position's value.

        Any text is graded. What the game would refuse has a `fault`, and loses at least 1.
        """
        state, move = self._read(rows), word_or_void(self.game, guess or "")
        state.check_open(guess)
        ruling = self._limits.spend(partial(self._judge.rule, state, move))
        figures = ruling.most.cost, ruling.loss, ruling.risk
        return Grade(ruling.best, *figures, sentence(ruling.refusals), certainty=ruling.certainty)

    def _read(self, rows: RowsLike) -> State:
        state = State.start(self.game)
        for guess, colours in typed_rows(self.game, rows):
            state = self._recorded(
                state, guess, colours if isinstance(colours, str) else (*colours,)
            )
        return state
