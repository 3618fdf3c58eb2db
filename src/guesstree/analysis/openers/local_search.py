"""A seeded local search for sets of three or more guesses.

Each walk starts from random words. At every step it makes the best swap of one word, even for the
worse, and may not take back a word that it dropped lately: a tabu search.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import count, takewhile

import numpy as np

from guesstree.analysis.openers.standings import Standings
from guesstree.games.index import Numbers
from guesstree.runtime.progress import Progress
from guesstree.search.greedy.shortfall import NO_BOUND, Shortfall
from guesstree.search.runs.jobs import Jobs

WALKS = 12  # without a time limit
STEPS = 60  # of one walk
TABU = 20  # steps for which a dropped word stays out

Shortfalls = dict[tuple[int, ...], int]


def search_locally(standings: Standings, jobs: Jobs, seed: int) -> None:
    walks = None if jobs.limits.time_limit is not None else WALKS
    under_way: dict[int, Shortfalls] = {}
    entered: set[tuple[int, ...]] = set()

    def walk(number: int) -> None:
        met = under_way[number] = {}
        for words in _walk(standings, np.random.default_rng([seed, number])):
            met[words] = int(standings.shortfall.of_sets(standings.table, np.array([words]))[0])
            # Walk 0 only gives a first set, since the others wait for it.
            if number == 0 or jobs.budget.spent:
                break

    def take(number: int, _: None = None) -> Progress:
        met = under_way.pop(number)
        new = [words for words in met if words not in entered and met[words] < standings.bound]
        entered.update(new)
        standings.enter((np.array([met[words] for words in new]), np.array(new)))
        return standings.progress("Swapping words", number, walks or 0)

    def wanted(number: int) -> bool:
        sets = math.comb(len(standings.game.guesses), standings.size)
        return number <= (walks or math.inf) and standings.bound > 0 and len(entered) < sets

    jobs.run(walk, takewhile(wanted, count()), take)
    for number in sorted(under_way):  # cut short, but what they met counts
        take(number)


def _walk(standings: Standings, random: np.random.Generator) -> Iterator[tuple[int, ...]]:
    """The sets that one walk meets."""
    shortfall, guesses = standings.shortfall, len(standings.game.guesses)
    # Most swaps leave the worst group as it is, so that measure alone would show no way down.
    guide = Shortfall("expected", shortfall.candidates) if shortfall.by == "worst" else shortfall
    words = random.choice(guesses, standings.size, replace=False).tolist()
    dropped = deque[int](maxlen=TABU)
    yield tuple(sorted(words))
    for step in range(STEPS):
        free = np.delete(np.arange(guesses), [*words, *dropped])
        if not len(free):
            return
        swapped = _best_swap(standings, guide if step < STEPS * 3 // 4 else shortfall, words, free)
        dropped.extend(set(words) - set(swapped))
        words = swapped
        yield tuple(sorted(words))


def _best_swap(
    standings: Standings, shortfall: Shortfall, words: list[int], free: Numbers
) -> list[int]:
    best, least = words, NO_BOUND
    sets = np.empty((len(free), len(words)), np.uint32)
    sets[:, -1] = free
    for place in range(len(words)):
        sets[:, :-1] = words[:place] + words[place + 1 :]
        shortfalls = shortfall.of_sets(standings.table, sets, least, least_only=True)
        if shortfalls.min() < least:
            best, least = sets[shortfalls.argmin()].tolist(), int(shortfalls.min())
    return best
