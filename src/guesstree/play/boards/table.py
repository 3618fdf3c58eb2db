"""The candidates of several boards in one colours table, as the kernels take them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from guesstree.games.familiar import commonest_first
from guesstree.games.game import Game
from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.boards.playouts import WORK_A_BOARD, WORK_A_ROW
from guesstree.kernels.boards.rating import Boards, rate_guesses
from guesstree.kernels.boundary.arrays import Array
from guesstree.play.advice.scope import Scope
from guesstree.rules.colours import winning_code
from guesstree.search.table import colour_codes, word_codes

MOST_GUESSES = 1 << 15  # a longer list is sampled

Rows = tuple[int, ...]  # of a table: one board's candidates, likeliest first


class Pool(NamedTuple):
    """Some words that a board may hold, with their chances."""

    words: Numbers
    chances: Floats


class Ratings(NamedTuple):
    """For each guess, a lower bound on the expected misses and an estimate. And the work done."""

    floors: Floats
    estimates: Floats
    work: int

    @property
    def order(self) -> Numbers:
        """The best estimates first. Sums in another order round differently, so near ones tie."""
        return np.argsort(self.estimates.round(9), stable=True)


def distinct(boards: Sequence[Position]) -> tuple[list[Position], list[int]]:
    """The different positions, and which of them each board has.

    Boards that got the same colours have the same candidates. Any others have none in common.
    """
    by_rows = {board.rows: board for board in boards}
    return list(by_rows.values()), [list(by_rows).index(board.rows) for board in boards]


def guesses_for(scopes: Sequence[Scope]) -> tuple[Numbers, bool]:
    """The guesses to choose from, commonest first, and whether they are all that are allowed."""
    game, different = scopes[0].position.game, {x.position.rows: x for x in scopes}.values()
    chosen = np.zeros(len(game.guesses), np.bool_)
    for scope in different:
        chosen[scope.some_guesses(MOST_GUESSES)] = True
    complete = all(len(scope.guesses) <= MOST_GUESSES for scope in different)
    return commonest_first(game, np.flatnonzero(chosen)), complete


class BoardsTable:
    """The rows are the words of the `pools` in turn, and board b holds pool `kinds[b]`."""

    def __init__(
        self,
        game: Game,
        pools: Sequence[Pool],
        kinds: Sequence[int],
        guesses: Numbers,
        threads: int = 1,
    ) -> None:
        self.guesses, self._game = guesses, game
        self.words, chances = map(np.concatenate, zip(*pools, strict=True))
        ends = np.cumsum([len(pool.words) for pool in pools])
        rows = [tuple(part.tolist()) for part in np.split(np.arange(ends[-1]), ends[:-1])]
        self.start = tuple(rows[kind] for kind in kinds)
        self.codes = colour_codes(game, self.words, guesses, threads)
        self._shared = {
            "green": winning_code(game.tiles),
            "chances": chances,
            "tops": np.concatenate([_class_chances(game, pool) for pool in pools]),
            "boards": len(kinds),
            "largest": max(map(len, rows)),
        }
        self.boards = self.with_own_scratch()

    def column(self, word: str) -> int:
        """That of any word. One that is not among the guesses gets a new column, after theirs."""
        number = self._game.index.number(word)
        if number is not None and len(held := np.flatnonzero(self.guesses == number)):
            return int(held[0])
        codes = word_codes(Position(self._game, (), self.words, 0), [word])[0]
        self.codes = np.column_stack([self.codes, codes.astype(self.codes.dtype)])
        self.boards = self.with_own_scratch()
        return self.codes.shape[1] - 1

    def with_own_scratch(self) -> Boards:
        """The `boards` for one more thread."""
        return Boards(table=self.codes, **self._shared)

    def load(self, state: Sequence[Rows]) -> tuple[Array, Array]:
        """Give the kernels these open boards. Returns their members and sizes."""
        members, sizes = self.boards.members, self.boards.sizes
        sizes[:] = 0
        for board, rows in enumerate(state):
            members[board, : len(rows)], sizes[board] = rows, len(rows)
        return members, sizes

    def rate(self, state: Sequence[Rows], columns: Numbers) -> Ratings:
        self.load(state)
        rate_guesses(self.boards, columns.astype(np.int64), ratings := np.empty((4, len(columns))))
        miss, next_miss, next_miss_apart, estimates = ratings
        if len(set(state)) == len(state) and not self._game.commutative:  # no guess wins two boards
            next_miss = np.maximum(next_miss, next_miss_apart)
        work = len(columns) * sum(WORK_A_ROW * len(rows) + WORK_A_BOARD for rows in state)
        return Ratings(miss + next_miss, estimates, work)


def _class_chances(game: Game, pool: Pool) -> Floats:
    classes = game.index.classes[pool.words]
    return np.asarray(np.bincount(classes, pool.chances)[classes], np.float64)
