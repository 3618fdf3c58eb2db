"""What a search is asked, checked before any work, and what it has established so far."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from guesstree.games.game import Game, check_one_board, no_answer_fits, with_stored_rule
from guesstree.games.index import Floats
from guesstree.games.position import Position
from guesstree.rules.modes import broken_rule, reused_letter
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import OptionError, WordError, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.progress import Progress
from guesstree.strategy.tree import Node


@dataclass(frozen=True)
class Question:
    """The best play from `position` by some `objective`, with the words of `start` played first."""

    position: Position
    start: tuple[str, ...] = ()
    objective: str = "total"
    loss_cost: Fraction | None = None  # with the objective total
    fresh_letters: bool = False  # with the objective win

    @property
    def may_lose(self) -> bool:
        """Whether a strategy that loses some answers can be the best."""
        return self.objective == "losses" or self.loss_cost is not None

    @staticmethod
    def read(
        game: Game,
        after: str | Iterable[RowLike] = (),
        start: str | Iterable[str] = (),
        objective: str = "total",
        weights: Floats | None = None,
    ) -> "Question":
        """From rows and words as a user types them."""
        check_one_board(game)
        rows = game.rows(after, listed=False)
        words = tuple(map(game.word, [start] if isinstance(start, str) else start))
        position = Position.of(game, rows, weights)
        if not position.listed.any():
            raise no_answer_fits(rows)
        for row in rows:
            if row.won:
                raise OptionError(f"the game is already won by {row}")
        if words and (rule := broken_rule(game.mode, words[0], rows)):
            raise WordError(f"in {game.mode} mode, {rule}")
        return Question(position, words, objective)

    def with_fresh_letters(self) -> "Question":
        """The `start` words must keep to the rule, unless the first is sure to win."""
        game, played = self.position.game, [row.guess for row in self.position.rows]
        for place, word in enumerate(self.start):
            if not place and all(game.row(word, answer).won for answer in self.position.words):
                break
            if reuse := reused_letter(word, [*played, *self.start[:place]], game.is_equations):
                raise WordError(f"with {option('fresh_letters')}, {reuse}")
        return replace(self, fresh_letters=True)


@dataclass(frozen=True)
class LongSearch:
    """Where a search is recorded, and the Dask cluster that runs it: by address, or by client."""

    journal: PathLike | None = None
    scheduler: str | None = None
    client: Any = None

    @property
    def on_cluster(self) -> bool:
        return self.scheduler is not None or self.client is not None


def resumed_game(game: Game, journal: PathLike | None) -> Game:
    """The game with the way of winning that its journal was begun with, unless one was chosen."""
    from guesstree.search.runs.journal_file import recorded_search

    mode = None if journal is None else recorded_search(journal).get("mode")
    return game if mode is None else with_stored_rule(game, "commutative" in mode)


@dataclass
class Record:
    """`lower` is a proved bound, in the objective's units. Only a proof sets `impossible`."""

    tree: Node | None = None
    lower: int | None = None
    impossible: bool = False
    lost: Position | None = None  # the last subset that was refuted
    complete: bool = False  # the method ran to its end
    certifying: bool = False  # its certificate has been begun, and not ended
    certified: bool = False
    nodes: int = 0
    reached: Progress | None = None
