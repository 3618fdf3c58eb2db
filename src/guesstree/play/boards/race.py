"""Advice where no proof is in reach: the most promising guesses race, on the same sampled secrets.

Each round plays games out after every guess that is still in, and drops the worse half.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from guesstree.games.game import DEFAULT_LIMIT
from guesstree.games.index import Floats
from guesstree.kernels.boundary.arrays import Array
from guesstree.play.advice.book import Book
from guesstree.play.advice.scope import Scope
from guesstree.play.boards.sample import Sample
from guesstree.play.boards.table import distinct, guesses_for
from guesstree.play.value import Analysis, Value
from guesstree.runtime.budget import WORK_A_SECOND, Budget
from guesstree.runtime.limits import Limits

RACE_WORK = WORK_A_SECOND // 6
# Playing a known word first delays no win. So a word with this chance gives away 0.01 at most.
AS_GOOD_AS_KNOWN = 0.99
LIKELIEST = 32  # words of each board, which are rated beside the probes
RUNNERS, WINNERS, FINALISTS = 20, 12, 4
FAVOURITE = 0.51  # a word with more than this chance always runs
MOST_BATCHES = 256


class _Runner:
    """A first guess, with the results of its games, batch by batch."""

    def __init__(self, sample: Sample, column: int) -> None:
        self.sample, self.column = sample, column
        self.results: list[Array] = []

    @property
    def guess(self) -> str:
        return self.sample.boards[0].game.guesses[self.sample.table.guesses[self.column]]

    def means(self, batches: int | None = None) -> Floats:
        """The misses that count and the losses of a game, over the first so many batches."""
        misses, used = np.concatenate(self.results[:batches]).T
        over = used - self.sample.left
        return np.array([(misses - np.maximum(over - 1, 0)).mean(), (over > 0).mean()])


class Race:
    """The last resort on several boards."""

    rough = True

    def __init__(self, scopes: Sequence[Scope], limits: Limits) -> None:
        self._scopes, self._limits = scopes, limits
        self._boards = [scope.position for scope in scopes]

    def rank(self, top: int, budget: Budget) -> Analysis:
        """A race is too short to tell good openers apart, so one board's book ranks them."""
        alone = replace(self._scopes[0], position=replace(self._boards[0], left=DEFAULT_LIMIT))
        if not (openers := Book(alone, True).openers(rivals=0)):
            return self._raced(top, budget)
        best, first = next(iter(openers.items()))
        [value], left = self.values([best], budget), self._boards[0].left
        others = {word: each._replace(sure=None) for word, each in openers.items()}
        return Analysis({word: x.beside(first, value, left) for word, x in others.items()})

    def values(self, guesses: Sequence[str], budget: Budget) -> list[Value]:
        """On the same secrets. Each guess has a sample of its own, whose later probes suit it."""
        values, batches, index = [], 0, self._boards[0].game.index
        for guess in guesses:
            if (number := index.number(guess)) is None:
                number = int(self._boards[0].candidates[0])
            sample = Sample(self._boards, self._guesses, [number], self._limits)
            runner = _Runner(sample, sample.table.column(guess))
            if batches:
                _run(sample, [runner], batches, budget)
            else:
                batches = len(_winner(sample, [runner], self._part(budget, 4)).results)
            values.append(_value(sample, sample.needed(guesses[0]), runner.means()))
        return values

    def _raced(self, top: int, budget: Budget) -> Analysis:
        sample = Sample(self._boards, self._guesses, self._known(), self._limits)
        ranked = sample.only.tolist() or _ranked(sample)
        entrants = ranked if len(sample.only) else _entrants(sample, ranked)
        runners = [_Runner(sample, column) for column in entrants]
        best = _winner(sample, runners, self._part(budget, 8 if len(sample.only) else 1))
        others = [_Runner(sample, column) for column in ranked[:top] if column not in entrants]
        _run(sample, others, 1, budget)
        gaps = {runner.guess: _gap(runner, best) for runner in (best, *runners, *others)}
        order = sorted(gaps, key=lambda guess: max(_cost(gaps[guess]), 0))
        needed = sample.needed(best.guess)
        return Analysis({x: _value(sample, needed, best.means() + gaps[x]) for x in order})

    def _part(self, budget: Budget, fraction: int) -> Budget:
        """Even under a clock it has an amount of work, which the rounds can share out."""
        part = budget.part(RACE_WORK // fraction)
        if part.seconds is not None:
            part.work = int(min(part.work, part.seconds * WORK_A_SECOND))
        return part

    def _known(self) -> list[int]:
        """The guesses that are all but sure to solve a board."""
        guesses, boards = self._guesses, distinct(self._boards)[0]
        chances = np.max([board.chances_to_win(guesses) for board in boards], axis=0)
        return np.sort(guesses[chances > AS_GOOD_AS_KNOWN]).tolist()

    @cached_property
    def _guesses(self) -> Array:
        return guesses_for(self._scopes)[0]


def _value(sample: Sample, needed: float, means: Floats) -> Value:
    (misses, lose), most = means.tolist(), sample.left + 1.0
    guesses = most if lose >= 1 else min(needed + misses, most)
    return Value(guesses, min(max(lose, 0.0), 1.0), None, "estimate")


def _ranked(sample: Sample) -> list[int]:
    """The columns of the probes and of each board's likeliest words, best first, each word once."""
    table = sample.table
    likeliest = [row for rows in dict.fromkeys(table.start) for row in rows[:LIKELIEST]]
    by_word = {table.guesses[column]: column for column in [*sample.probes.tolist(), *likeliest]}
    columns = np.array(list(by_word.values()), np.intp)
    return columns[table.rate(table.start, columns).order].tolist()


def _entrants(sample: Sample, ranked: list[int]) -> list[int]:
    """The rating is least sure of the price of a miss, so both kinds of guess get places."""
    winners = [column for column in ranked if column < len(sample.table.words)]
    probes = [column for column in ranked if column >= len(sample.table.words)]
    favourites = [row for row in winners if sample.table.boards.tops[row] > FAVOURITE]
    chosen = {*favourites, *winners[:WINNERS], *probes[:FINALISTS], *ranked[:RUNNERS]}
    return [column for column in ranked if column in chosen]


def _run(sample: Sample, runners: Sequence[_Runner], batches: int, budget: Budget) -> None:
    """Play on until each runner has so many batches."""
    due = [(each, batch) for each in runners for batch in range(len(each.results), batches)]
    played = sample.play([(runner.column, batch) for runner, batch in due], budget)
    for (runner, _), results in zip(due, played, strict=True):
        runner.results.append(results)


def _winner(sample: Sample, runners: list[_Runner], budget: Budget) -> _Runner:
    """Each round gets an equal share of the work, and plays whole batches."""
    rounds, batches = 1 + max(math.ceil(math.log2(len(runners) / FINALISTS)), 0), 0
    for rounds_left in range(rounds, 0, -1):
        reserve, most = budget.work - budget.work // rounds_left, MOST_BATCHES >> rounds_left - 1
        while not batches or (batches < most and budget.work > reserve and not budget.spent):
            batches += 1
            _run(sample, runners, batches, budget)
        runners = sorted(runners, key=lambda runner: _cost(runner.means()))
        runners = runners[: max(len(runners) // 2, FINALISTS)]
    return runners[0]


def _cost(means: Floats) -> float:
    return Value(*means.tolist()).order[1]


def _gap(runner: _Runner, best: _Runner) -> Floats:
    """On the games that both played. A runner that was dropped is not taken to be ahead."""
    gap = runner.means() - best.means(len(runner.results))
    return np.maximum(gap, 0) if len(runner.results) < len(best.results) else gap
