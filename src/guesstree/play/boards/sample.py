"""Sampled games on several boards: the table that they are played on, and their secrets."""

import math
from collections.abc import Sequence

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels.boards.playouts import play_out
from guesstree.kernels.boards.rating import Boards
from guesstree.kernels.boundary.arrays import Array
from guesstree.play.advice.estimate import sample_of
from guesstree.play.boards.secrets import are_distinct, secrets_to_play
from guesstree.play.boards.table import BoardsTable, Pool, distinct
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.runtime.threads import new_pool
from guesstree.search.greedy.measures import entropy
from guesstree.search.table import colour_codes, word_codes

SURVEY_ENTRIES = 6_000_000  # candidates by guesses, for the first rating of every guess
MOST_ROWS, TABLE_BYTES = 4096, 48 << 20  # of the table that the games are played on
PROBES = 128  # the best-rated guesses, which the table keeps
GROUPS, GROUP_ROWS, PROBES_A_GROUP = 16, 32, 4  # for the probes of later turns
BATCH = 32  # games
MOST_THREADS = 4  # the last round has so many guesses
SEED, REDRAWS = 0, 64


class Sample:
    """Games on the `boards`, which are all open, with a few of the `guesses`.

    The table's columns are its rows' own words, the guesses `only`, and the `probes`.
    Given `only`, no other first guess is looked for.
    """

    def __init__(
        self, boards: Sequence[Position], guesses: Numbers, only: Sequence[int], limits: Limits
    ) -> None:
        self.boards, self.left, self._game = boards, boards[0].left, boards[0].game
        self._guesses, self._threads = guesses, min(limits.cores, MOST_THREADS)
        self._distinct, self._kinds = distinct(boards)
        self._pools = self._thinned(min(MOST_ROWS, math.isqrt(min(TABLE_BYTES, limits.bytes) // 2)))
        now = np.array(only[:1], np.intp) if only else self._best_now()
        asked, later = np.array(only, np.intp), self._best_later(int(now[0]))
        columns = np.concatenate([*(pool.words for pool in self._pools), asked, later, now])
        self.table = BoardsTable(self._game, self._pools, self._kinds, columns, self._threads)
        others = np.arange(len(self.table.words), len(columns), dtype=np.int64)
        self.only, self.probes = np.split(others, [len(only)])
        members, sizes = self.table.load(self.table.start)
        self._start = members.copy(), sizes.copy()
        self._pool = new_pool(self._threads)  # its threads end with this object
        self._secrets: list[Array] = []
        self._rng = np.random.RandomState(SEED)  # repeats in every version, unlike a Generator

    def play(self, heats: Sequence[tuple[int, int]], budget: Budget) -> Array:
        """Each game's misses and guesses, for each first guess's column and batch of secrets."""
        while any(batch >= len(self._secrets) for _, batch in heats):
            self._secrets.append(self._new_secrets())
        results, waiting = np.empty((len(heats), BATCH, 2)), iter(list(enumerate(heats)))

        def play_some(boards: Boards) -> int:
            given = boards, *self._start, self.probes, self.left
            return sum(
                play_out(*given, column, self._secrets[batch], results[place])
                for place, (column, batch) in waiting
            )

        scratch = (self.table.with_own_scratch() for _ in range(self._threads - 1))
        others = [self._pool.submit(play_some, boards) for boards in scratch]
        budget.work -= play_some(self.table.boards) + sum(each.result() for each in others)
        return results

    def needed(self, guess: str) -> float:
        """The guesses besides a game's misses: one for each secret, and some for thinned boards.

        Those are what the candidates that were left out add, if each guess tells as much as this.
        """
        extra = [0.0]
        for board, pool in zip(self._distinct, self._pools, strict=True):
            if len(pool.words) < len(board):
                pace = entropy(np.bincount(word_codes(board, [guess])[0], board.chances))
                extra.append((entropy(board.chances) - entropy(pool.chances)) / max(pace, 1))
        return secrets_to_play(self.boards) + max(extra)

    def _thinned(self, rows: int) -> list[Pool]:
        """At most so many candidates in all. The large boards share what the small ones leave."""
        sizes = sorted(map(len, self._distinct))
        shares = ((rows - sum(sizes[:at])) // (len(sizes) - at) for at in range(len(sizes)))
        most = max(*shares, 2)
        samples = (sample_of(board, most) for board in self._distinct)
        return [
            Pool(words, np.full(len(words), 1 / len(words)) if chances is None else chances)
            for words, chances in samples
        ]

    def _best_now(self) -> Numbers:
        pools = self._thinned(SURVEY_ENTRIES // len(self._guesses))
        kinds = self._kinds if len(pools) > 1 else self._kinds[:2]  # if all are alike, two will do
        return self._best_rated(pools, kinds, PROBES)

    def _best_later(self, guess: int) -> Numbers:
        """Probes for later turns: the best for each of the hardest groups after this guess."""
        groups = []
        for words, chances in self._pools:
            codes = colour_codes(self._game, words, np.array([guess]))[:, 0]
            large = np.flatnonzero(np.bincount(codes) > 2)
            groups += [Pool(words[codes == code], chances[codes == code]) for code in large]
        groups.sort(key=lambda group: group.chances.max() - group.chances.sum())
        best = []
        for words, chances in groups[:GROUPS]:
            step = len(words) // GROUP_ROWS + 1
            best.append(
                self._best_rated([Pool(words[::step], chances[::step])], [0], PROBES_A_GROUP)
            )
        return np.array(list(dict.fromkeys(np.ravel(best, "F").tolist())), np.intp)

    def _best_rated(self, pools: Sequence[Pool], kinds: Sequence[int], count: int) -> Numbers:
        table = BoardsTable(self._game, pools, kinds, self._guesses, self._threads)
        return self._guesses[table.rate(table.start, np.arange(len(self._guesses))).order[:count]]

    def _new_secrets(self) -> Array:
        """A batch. Where secrets must differ, a repeat is drawn again, as the real games do."""
        secrets = np.column_stack([self._draw(kind) for kind in self._kinds]).astype(np.int64)
        for board, kind in enumerate(self._kinds if are_distinct(self.boards) else ()):
            for _ in range(REDRAWS):
                if not (repeats := (secrets[:, :board] == secrets[:, [board]]).any(axis=1)).any():
                    break
                secrets[repeats, board] = self._draw(kind)[repeats]
        return secrets

    def _draw(self, kind: int) -> Numbers:
        """One board's secrets for a batch, as rows: spread evenly by chance, and shuffled."""
        points = (self._rng.permutation(BATCH) + self._rng.random_sample(BATCH)) / BATCH
        first = self.table.start[self._kinds.index(kind)][0]
        return first + np.searchsorted(self._pools[kind].chances.cumsum()[:-1], points)
