"""Greedy strategies: in each position, play the legal guess that one measure likes best."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from guesstree.games import priors
from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import check_choice
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.greedy.lookahead import Lookahead, check_lookahead
from guesstree.search.greedy.measures import MEASURES, Numbers
from guesstree.search.greedy.shortfall import NO_BOUND
from guesstree.search.greedy.splitter import Splitter, guess_numbers
from guesstree.search.runs.jobs import Watch
from guesstree.strategy.tree import Node

DEFAULT_MEASURE = "entropy"
SHORTLIST = 50  # with a lookahead of 2, the guesses that get the second look
# Unequal weights leave no ties for a likely winner to take, so one with this chance is just played.
LIKELY = 1 / 3
HURRIED = 32  # once time is up, the candidates that are tried as guesses


class _Open(NamedTuple):
    """A position that has no guess yet, and the place where its node belongs."""

    rows: tuple[Row, ...]
    members: Numbers
    start: tuple[str, ...]
    siblings: dict[str, Node]
    colours: str


def greedy_tree(
    game: Game,
    rows: Sequence[Row] = (),
    start: Sequence[str] = (),
    *,
    by: str | None = None,
    lookahead: int = 1,
    weights: priors.Prior | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    deadline: float = math.inf,
    progress: ProgressCallback | None = None,
    on_interrupt: Callable[[], object] | None = None,
) -> Node:
    """A tree that reaches every candidate of `rows`, be it past the game's limit.

    The words of `start` are played first, where the mode allows them. After the deadline, or
    Ctrl-C, the rest of the tree is grown in a hurry; `on_interrupt` is told of the latter.
    """
    by = by or DEFAULT_MEASURE
    check_choice("measure", by, MEASURES)
    check_lookahead(lookahead)
    chances = None if weights is None else priors.weights(game, weights)
    watch = Watch(deadline, threads, progress)

    def prepare() -> _Grower:
        splitter = Splitter(game, rows, chances, threads, memory)
        return _Grower(splitter, rows, start, by, lookahead, watch)

    root = watch.insist(watch.insist(prepare).grow)
    if watch.interrupted and on_interrupt:
        on_interrupt()
    return root


class _Grower:
    """Grows the tree a level at a time, so that the positions that matter most come first."""

    def __init__(
        self,
        splitter: Splitter,
        rows: Sequence[Row],
        start: Sequence[str],
        by: str,
        lookahead: int,
        watch: Watch,
    ) -> None:
        self.game, self.splitter, self.by, self.watch = splitter.game, splitter, by, watch
        self.ahead = Lookahead(splitter, by) if lookahead == 2 else None
        self.top: dict[str, Node] = {}
        members = np.arange(len(splitter.candidates))
        self.open = deque([_Open(tuple(rows), members, tuple(start), self.top, "")])
        self.reached = 0

    def grow(self) -> Node:
        while self.open and not self.watch.stopped:
            self.watch.run(self.choose, list(self.open), self.play)
        while self.open:
            self.play(self.open[0], self.choose(self.open[0]))
        return self.top[""]

    def play(self, position: _Open, choice: tuple[int, tuple[str, ...]]) -> Progress:
        """Close the first open position, and open its groups. Ctrl-C may make this run twice."""
        guess, start = choice
        branches: dict[str, Node] = {}
        groups = self.splitter.groups(position.members, guess)
        for row, group in sorted(groups, key=lambda pair: pair[0]):
            if row.won:
                self.reached += 1
            elif len(group) == 1 and not start:
                branches[row.colours] = Node(self.splitter.candidates[group[0]])
                self.reached += 1
            else:
                branches[row.colours] = Node("")  # holds the branch's place in the order
                self.open.append(_Open((*position.rows, row), group, start, branches, row.colours))
        position.siblings[position.colours] = Node(self.game.guesses[guess], branches)
        self.open.popleft()
        return Progress("Growing the tree", self.reached, len(self.splitter.candidates))

    def choose(self, position: _Open) -> tuple[int, tuple[str, ...]]:
        """The guess to play, and the words of `start` that are still to come."""
        for place, word in enumerate(position.start):
            if not broken_rule(self.game.mode, word, position.rows):
                return int(guess_numbers(self.game, [word])[0]), position.start[place + 1 :]
        return self.best_guess(position.rows, position.members), ()

    def best_guess(self, rows: tuple[Row, ...], members: Numbers) -> int:
        if self.splitter.weights is not None:
            weights = self.splitter.weights[members]
            if weights.max() > LIKELY * weights.sum():
                return int(self.splitter.as_guesses[members[weights.argmax()]])
        if len(members) <= 2:  # either tells both apart
            return int(self.splitter.as_guesses[members[0]])
        hopeful = self.splitter.as_guesses[members[:: -(-len(members) // HURRIED)]]
        if self.watch.stopped or len(members) <= HURRIED:
            guesses, worst = self.leaders(members, hopeful, 1)
            # A candidate that tells all apart is best by every measure, and it wins ties.
            if self.watch.stopped or worst == 1:
                return guesses[0]
        count = SHORTLIST if self.ahead else 1
        guesses, worst = self.leaders(members, self.splitter.legal(rows), count)
        if not self.ahead or worst <= 2:  # a second guess tells two apart
            return guesses[0]
        return self.best_of_two(self.ahead, rows, members, guesses)

    def leaders(self, members: Numbers, guesses: Numbers, count: int) -> tuple[list[int], int]:
        """The best few by one step, and the size of the very best one's worst group."""
        by, measures = self.by, self.splitter.measures(members, guesses)
        costs, last = measures.cost(by), min(count, len(guesses)) - 1
        close = np.flatnonzero(costs <= np.partition(costs, last)[last])  # the rest need no sorting
        order = close[
            measures.take(close).order(by, self.splitter.chances(members)[guesses[close]])
        ]
        return guesses[order[:count]].tolist(), int(measures.worst[order[0]])

    def best_of_two(
        self, ahead: Lookahead, rows: tuple[Row, ...], members: Numbers, guesses: list[int]
    ) -> int:
        best, least = guesses[0], NO_BOUND
        for guess in guesses:
            if least == 0 or self.watch.stopped or self.watch.late:
                break
            if (loss := ahead.loss(rows, members, guess, least)) < least:
                best, least = guess, loss
        return best
