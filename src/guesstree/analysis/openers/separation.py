"""Decide whether so many fixed guesses can tell all answers apart.

The searches see only some hard pairs of answers. If no set tells those apart, none tells all apart.
A set that does is tried on all answers, and pairs that it fails on are added.

Branches of the exact search take turns with walks, which find a set sooner. A turn is an amount of
work, and turns are queued and judged in a fixed order, so the threads do not change the result.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from guesstree.analysis.openers import turns
from guesstree.analysis.openers.hard_pairs import HardPairs
from guesstree.analysis.openers.turns import Branch, Root, Walker, stack_bytes
from guesstree.games.game import Game
from guesstree.games.index import Numbers
from guesstree.runtime.progress import WHILE_BUSY, Progress
from guesstree.search.runs.jobs import Jobs

BRANCHES, WALKERS = 16, 4  # under way at once
WORK_A_WALK = 3  # turns' worth that the branches do for each turn of a walk

Turn = tuple[Branch | Walker, int]  # and how many of the pairs it is to see


class Separation:
    """After `run`, a set is `found`, or all are `refuted`, or the search stopped at `reached`."""

    def __init__(self, game: Game, size: int, seed: int, jobs: Jobs) -> None:
        self.game, self.size, self.jobs = game, size, jobs
        self.pairs = HardPairs(game, jobs, (BRANCHES + 1) * stack_bytes(size, len(game.guesses)))
        self.found: tuple[str, ...] = ()
        self.refuted = False
        self.reached = Progress("Finding hard pairs", 0, 0)
        random = np.random.default_rng(seed)
        self._resting = deque(Walker(self.pairs, size, random) for _ in range(WALKERS))
        self._unstarted: Iterator[Branch] = iter(())
        self._queue: deque[Turn] = deque()
        self._work_since_walk = 0

    def run(self) -> None:
        with self.jobs.budget.until_spent():
            self.pairs.add_first()
            if not self.pairs.count:
                self._try([])
            if not self.found:
                self._search()
        if self.found:
            with WHILE_BUSY.get()("Checking the set"):
                if not tells_apart(self.game, self.found):
                    raise RuntimeError(f"guesstree's result failed its own check: {self.found}")

    def _search(self) -> None:
        root = Root(self.pairs, self.size)
        self._unstarted = root.branches()
        self.reached = Progress("Trying first guesses", 0, len(root.firsts))
        self._start_branches(BRANCHES)
        while self._undecided:  # a run ends early if all that was queued is under way
            self.jobs.budget.check()
            self.jobs.run(lambda turn: turn[0].take_turn(turn[1]), self._turns(), self._judge)
        self.refuted = not self.found

    @property
    def _undecided(self) -> bool:
        return not self.found and self.reached.done < self.reached.parts

    def _turns(self) -> Iterator[Turn]:
        while self._queue and self._undecided:
            yield self._queue.popleft()

    def _judge(self, turn: Turn, guesses: Numbers | None) -> Progress:
        if guesses is not None and not self.found:
            self._try(self.game.index.words(guesses))
        if isinstance(search := turn[0], Branch):
            self._go_on(search)
        elif guesses is None:
            self._resting.append(search)
        else:  # a walk that keeps finding sets is near one that holds
            self._queue.append((search, self.pairs.count))
        return self.reached

    def _go_on(self, branch: Branch) -> None:
        self._work_since_walk += branch.work
        if self._resting and self._work_since_walk >= WORK_A_WALK * turns.WORK_A_TURN:
            self._work_since_walk = 0
            self._queue.append((self._resting.popleft(), self.pairs.count))
        if branch.level >= 0:
            self._queue.append((branch, self.pairs.count))
        else:
            self.reached = replace(self.reached, done=self.reached.done + 1)
            self._start_branches(1)

    def _start_branches(self, most: int) -> None:
        self._queue.extend((branch, self.pairs.count) for branch in islice(self._unstarted, most))

    def _try(self, words: list[str]) -> None:
        """Fill the set up to its size. It is then found, or else brings new pairs."""
        spare = (word for word in self.game.guesses if word not in words)
        full = tuple(sorted([*words, *islice(spare, self.size - len(words))]))
        if not self.pairs.add_missed_by(full):
            self.found = full


def tells_apart(game: Game, guesses: Sequence[str]) -> bool:
    """By the plain rules alone: whether the colours always name a word that wins."""
    named: dict[str, str] = {}
    for answer in game.answers:
        word = named.setdefault("".join(game.row(g, answer).colours for g in guesses), answer)
        if word != answer and not game.row(word, answer).won:
            return False
    return True
