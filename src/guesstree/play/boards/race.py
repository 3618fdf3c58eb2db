"""Advice where no proof is in reach: the most promising guesses race, on the same sampled secrets.

Each round plays games out after every guess that is still in, and drops the worse half.
"""

import math
from collections.abc import Sequence

import numpy as np

from guesstree.games.index import Floats
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.boards.proof import secrets_to_play
from guesstree.play.boards.sample import Sample
from guesstree.runtime.budget import Budget
from guesstree.search.table import Array

LIKELIEST = 32  # words of each board, which are rated beside the probes
RUNNERS, WINNERS, FINALISTS = 20, 12, 4
FAVOURITE = 0.51  # a word with more than this chance always runs
MOST_BATCHES = 256
LOSS_COST = 10  # guesses that a lost game counts for, beyond its own


class _Runner:
    """A first guess, with the results of its games, batch by batch."""

    def __init__(self, sample: Sample, column: int) -> None:
        self.sample, self.column = sample, column
        self.guess = sample.boards[0].game.guesses[sample.table.guesses[column]]
        self.results: list[Array] = []

    def means(self, batches: int | None = None) -> Floats:
        """The misses and the losses of a game, over the first so many batches."""
        misses, used = np.concatenate(self.results[:batches]).T
        return np.array([misses.mean(), (used > self.sample.left).mean()])


def raced(sample: Sample, top: int, budget: Budget) -> Advice:
    """Race the sample's `only` guesses, or else the most promising. Its `also` are valued too."""
    ranked = sample.only.tolist() or _ranked(sample)
    entrants = ranked if len(sample.only) else _entrants(sample, ranked)
    runners = [_Runner(sample, column) for column in entrants]
    best = _winner(sample, runners, budget)
    asked = [_Runner(sample, column) for column in sample.also.tolist()]
    others = [_Runner(sample, column) for column in ranked[:top] if column not in entrants]
    _run(sample, asked, len(best.results), Budget())
    _run(sample, others, 1, Budget())
    return Advice(_prospects(best, [*asked, *runners, *others]), "search", sampled=True)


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
    misses, losses = means.tolist()
    return round(misses + LOSS_COST * losses, 9)


def _prospects(best: _Runner, runners: Sequence[_Runner]) -> list[Prospect]:
    """Each guess's figures are the best one's, plus the gaps on the games that both played."""
    gaps = {best.guess: np.zeros(2)}
    for runner in runners:
        gap = runner.means() - best.means(len(runner.results))
        dropped = len(runner.results) < len(best.results)  # so it is not taken to be ahead
        gaps.setdefault(runner.guess, np.maximum(gap, 0) if dropped else gap)
    needed = secrets_to_play(best.sample.boards) + best.sample.guesses_beyond(best.guess)
    ranking = sorted(gaps, key=lambda guess: max(_cost(gaps[guess]), 0))
    figures = {guess: (best.means() + gaps[guess]).tolist() for guess in ranking}
    return [
        Prospect(guess, needed + misses, max(1 - losses, 0.0))
        for guess, (misses, losses) in figures.items()
    ]
