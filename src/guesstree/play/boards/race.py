"""Advice where no proof is in reach: the most promising guesses race, on the same sampled secrets.

Each round plays games out after every guess that is still in, and drops the worse half.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from guesstree.games.index import Floats, Numbers
from guesstree.games.position import Position
from guesstree.kernels.boards.playouts import play_out
from guesstree.play.advice.one_step import sample_of
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.boards.proof import secrets_to_play
from guesstree.play.boards.table import BoardsTable, Pool, distinct
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.search.greedy.measures import entropy
from guesstree.search.table import Array, colour_codes, word_codes

SURVEY_ENTRIES = 6_000_000  # candidates by guesses, for the first rating of every guess
MOST_ROWS, TABLE_BYTES = 4096, 48 << 20  # of the table that the games are played on
PROBES, RUNNERS, WINNERS, FINALISTS = 128, 20, 12, 4
GROUPS, GROUP_ROWS, PROBES_A_GROUP = 16, 32, 4
BATCH, MOST_BATCHES = 32, 256  # games
FAVOURITE = 0.51  # a word with more than this chance always runs
LOSS_COST = 10  # guesses that a lost game counts for, beyond its own
SEED = 0


@dataclass
class _Runner:
    """`results` has an array for each batch of games, with each game's misses and guesses."""

    column: int
    results: list[Array] = field(default_factory=list)

    def means(self, left: int, batches: int | None = None) -> tuple[float, float]:
        """The misses and the losses of a game, over the first so many batches."""
        misses, used = np.concatenate(self.results[:batches]).T
        return float(misses.mean()), float((used > left).mean())

    def cost(self, left: int, batches: int | None = None) -> float:
        misses, losses = self.means(left, batches)
        return round(misses + LOSS_COST * losses, 9)


class Race:
    """Compares guesses on the `boards`, which are all open."""

    def __init__(self, boards: Sequence[Position], guesses: Numbers, limits: Limits) -> None:
        self._boards, self._game, self._left = boards, boards[0].game, boards[0].left
        self._limits = limits
        self._distinct, self._kinds = distinct(boards)
        most_rows = min(MOST_ROWS, math.isqrt(min(TABLE_BYTES, limits.bytes) // 2))
        self._pools = self._sampled(most_rows)
        self._guesses = guesses
        self._secrets: list[Array] = []
        self._rng = random.Random(SEED)

    def run(self, only: Sequence[int], also: Sequence[int], top: int, budget: Budget) -> Advice:
        """Race the guesses numbered `only`, or else the most promising; and `also` those."""
        self._table = table = self._games_table(only, also)
        members, sizes = table.load(table.start)
        self._start = members.copy(), sizes.copy()
        extra = np.arange(len(table.words), len(table.guesses))
        asked, self._probes = np.split(extra, [len(only) + len(also)])
        ranked = asked[: len(only)].tolist() or self._ranked()
        entrants = ranked if only else self._entrants(ranked)
        runners = [_Runner(column) for column in entrants]
        best = self._winner(runners, budget)
        others = [_Runner(column) for column in ranked[:top] if column not in entrants]
        for runner in (own := [_Runner(column) for column in asked[len(only) :].tolist()]):
            self._play(runner, len(best.results), Budget())
        for runner in others:
            self._play(runner, 1, Budget())
        return Advice(self._prospects(best, [*own, *runners, *others]), "search", sampled=True)

    def _sampled(self, rows: int) -> list[Pool]:
        """At most so many candidates in all. The large boards share what the small ones leave."""
        sizes = sorted(map(len, self._distinct))
        shares = (
            (rows - sum(sizes[:place])) // (len(sizes) - place) for place in range(len(sizes))
        )
        most = max(*shares, 2)
        samples = (sample_of(board, most) for board in self._distinct)
        return [
            Pool(words, np.full(len(words), 1 / len(words)) if chances is None else chances)
            for words, chances in samples
        ]

    def _games_table(self, only: Sequence[int], also: Sequence[int]) -> BoardsTable:
        """Its columns are its rows' own words, those `asked` for, and then the probes."""
        asked = [*only, *also]
        pools = self._sampled(SURVEY_ENTRIES // len(self._guesses))
        kinds = self._kinds if len(pools) > 1 else self._kinds[:2]  # all alike, as at the start
        now = np.array(asked[:1], np.intp) if only else self._best_guesses(pools, kinds, PROBES)
        later = self._follow_ups(int(now[0]))
        columns = [*(pool.words for pool in self._pools), np.array(asked, np.intp), later, now]
        return BoardsTable(
            self._game, self._pools, self._kinds, np.concatenate(columns), self._limits.cores
        )

    def _best_guesses(self, pools: Sequence[Pool], kinds: Sequence[int], count: int) -> Numbers:
        table = BoardsTable(self._game, pools, kinds, self._guesses, self._limits.cores)
        return self._guesses[table.rate(table.start, np.arange(len(self._guesses))).order[:count]]

    def _follow_ups(self, guess: int) -> Numbers:
        """Probes for later turns: the best for each of the hardest groups after this guess."""
        groups = []
        for words, chances in self._pools:
            codes = colour_codes(self._game, words, np.array([guess]))[:, 0]
            for code in np.flatnonzero(np.bincount(codes) > 2):
                groups.append(Pool(words[codes == code], chances[codes == code]))
        groups.sort(key=lambda group: group.chances.max() - group.chances.sum())
        steps = ((group, slice(None, None, len(group.words) // GROUP_ROWS + 1)) for group in groups)
        pools = [Pool(words[step], chances[step]) for (words, chances), step in steps][:GROUPS]
        best = [self._best_guesses([pool], [0], PROBES_A_GROUP) for pool in pools]
        return np.array(list(dict.fromkeys(np.ravel(best, "F").tolist())), np.intp)

    def _ranked(self) -> list[int]:
        """The columns of the probes and of each board's likeliest words, best first, each once."""
        table = self._table
        likeliest = [row for rows in dict.fromkeys(table.start) for row in rows[: PROBES // 4]]
        by_word = {table.guesses[column]: column for column in [*self._probes.tolist(), *likeliest]}
        columns = np.array(list(by_word.values()), np.intp)
        return columns[table.rate(table.start, columns).order].tolist()

    def _entrants(self, ranked: list[int]) -> list[int]:
        """The estimate is least sure of the price of a miss, so both kinds of guess get places."""
        winners = [column for column in ranked if column < len(self._table.words)]
        probes = [column for column in ranked if column >= len(self._table.words)]
        favourites = [row for row in winners if self._table.boards.tops[row] > FAVOURITE]
        chosen = {*favourites, *winners[:WINNERS], *probes[:FINALISTS], *ranked[:RUNNERS]}
        return [column for column in ranked if column in chosen]

    def _winner(self, runners: list[_Runner], budget: Budget) -> _Runner:
        """Each round gets an equal share of the work, and plays whole batches."""
        rounds = 1 + max(math.ceil(math.log2(len(runners) / FINALISTS)), 0)
        batches = 0
        for rounds_left in range(rounds, 0, -1):
            reserve = budget.work - budget.work // rounds_left
            most = MOST_BATCHES >> rounds_left - 1
            while not batches or (batches < most and budget.work > reserve and not budget.spent):
                batches += 1
                for runner in runners:
                    self._play(runner, batches, budget)
            runners = sorted(runners, key=lambda runner: runner.cost(self._left))
            runners = runners[: max(len(runners) // 2, FINALISTS)]
        return runners[0]

    def _play(self, runner: _Runner, batches: int, budget: Budget) -> None:
        while len(self._secrets) < batches:
            self._secrets.append(np.column_stack([self._draw(kind) for kind in self._kinds]))
        for secrets in self._secrets[len(runner.results) : batches]:
            runner.results.append(results := np.empty((BATCH, 2)))
            position = self._table.boards, self._start, runner.column, self._probes, self._left
            budget.work -= play_out(*position, secrets, results)

    def _draw(self, kind: int) -> Numbers:
        """One board's secrets for a batch, as rows: spread evenly by chance, and shuffled."""
        # Only `random()` is promised to repeat for a seed in every version of Python.
        keys, shifts = np.array([self._rng.random() for _ in range(2 * BATCH)]).reshape(2, -1)
        points = (keys.argsort() + shifts) / BATCH
        first = self._table.start[self._kinds.index(kind)][0]
        return first + np.searchsorted(self._pools[kind].chances.cumsum()[:-1], points)

    def _prospects(self, best: _Runner, runners: Sequence[_Runner]) -> list[Prospect]:
        """A guess that was dropped is only compared with the best on the games that both played."""
        words = self._game.index.words(self._table.guesses)
        needed = secrets_to_play(self._boards) + self._beyond_sample(words[best.column])
        left = self._left
        found = {words[best.column]: [0.0, *best.means(left)]}
        for runner in runners:
            shared = len(runner.results)
            gaps: Floats = np.subtract(runner.means(left), best.means(left, shared))
            if shared < len(best.results):  # it was behind when it was dropped
                gaps = np.maximum(gaps, 0)
            gap = max(gaps[0] + LOSS_COST * gaps[1], 0)
            found.setdefault(words[runner.column], [gap, *(gaps + best.means(left)).tolist()])
        return [
            Prospect(guess, needed + misses, max(1 - losses, 0.0))
            for guess, (_, misses, losses) in sorted(found.items(), key=lambda item: item[1][0])
        ]

    def _beyond_sample(self, guess: str) -> float:
        """The guesses that a board takes beyond its sample, if each tells as much as this one."""
        extra = [0.0]
        for board, pool in zip(self._distinct, self._pools, strict=True):
            if len(pool.words) < len(board):
                pace = entropy(np.bincount(word_codes(board, [guess])[0], board.chances))
                extra.append((entropy(board.chances) - entropy(pool.chances)) / max(pace, 1))
        return max(extra)
