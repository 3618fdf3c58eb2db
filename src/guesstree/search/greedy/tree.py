"""Greedy strategies: in each position, play the legal guess that one measure likes best."""

from collections import deque
from typing import NamedTuple

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.games.priors import Prior
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import check_choice
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress
from guesstree.search.greedy.lookahead import Lookahead, check_lookahead
from guesstree.search.greedy.measures import MEASURES
from guesstree.search.greedy.shortfall import NO_BOUND
from guesstree.search.greedy.splitter import Splitter, weighed
from guesstree.search.question import Question
from guesstree.search.runs.jobs import Jobs
from guesstree.strategy.tree import Node

DEFAULT_MEASURE = "entropy"
SHORTLIST = 50  # with a lookahead of 2, the guesses that get the second look
# A measure prefers a guess that could win only in a tie, and under a prior ties are rare. It would
# probe even when one word is all but certain, so a word with more than this chance is just played.
LIKELY = 1 / 3
HURRIED = 32  # once time is up, the candidates that are tried as guesses


class _Open(NamedTuple):
    """A position that has no guess yet, and the place where its node belongs."""

    position: Position
    start: tuple[str, ...]
    siblings: dict[str, Node]
    colours: str


def greedy_tree(
    question: Question,
    limits: Limits,
    budget: Budget,
    by: str | None = None,
    lookahead: int = 1,
    prior: Prior | None = None,
) -> Node:
    """A tree that reaches every candidate, even if that takes more guesses than the limit.

    Once the budget is spent, the rest of the tree is grown in a hurry.
    """
    by = by or DEFAULT_MEASURE
    check_choice("measure", by, MEASURES)
    check_lookahead(lookahead)
    jobs, root = Jobs(limits, budget), question.position
    root = weighed(root, prior) if root.weights is None else root
    grower = jobs.insist(
        lambda: _Grower(Splitter(root, limits), question.start, by, lookahead, jobs)
    )
    return jobs.insist(grower.grow)


class _Grower:
    """Grows the tree a level at a time, so that the positions that matter most come first."""

    def __init__(
        self, splitter: Splitter, start: tuple[str, ...], by: str, lookahead: int, jobs: Jobs
    ) -> None:
        self.game, self.splitter, self.by, self.jobs = splitter.game, splitter, by, jobs
        self.ahead = Lookahead(splitter, by) if lookahead == 2 else None
        self.top: dict[str, Node] = {}
        self.open = deque([_Open(splitter.root, start, self.top, "")])
        self.reached = 0

    def grow(self) -> Node:
        while self.open and not self.jobs.cut_short:
            self.jobs.run(self.choose, list(self.open), self.play)
        while self.open:
            self.play(self.open[0], self.choose(self.open[0]))
        return self.top[""]

    def play(self, at: _Open, choice: tuple[str, tuple[str, ...]]) -> Progress:
        """Close the first open position, and open its groups. Ctrl-C may make this run twice."""
        (guess, start), unreached = choice, 0
        branches: dict[str, Node] = {}
        for reply, group in sorted(self.splitter.branches(at.position, guess).items()):
            branches[reply] = Node(self.game.guesses[group.candidates[0]])
            if len(group) > 1 or start:  # that node only holds the branch's place in the order
                self.open.append(_Open(group, start, branches, reply))
                unreached += len(group)
        at.siblings[at.colours] = Node(guess, branches)
        self.open.popleft()
        self.reached += len(at.position) - unreached
        return Progress("Growing the tree", self.reached, len(self.splitter.root))

    def choose(self, at: _Open) -> tuple[str, tuple[str, ...]]:
        """The guess to play, and the words of `start` that are still to come."""
        for place, word in enumerate(at.start):
            if not broken_rule(self.game.mode, word, at.position.rows):
                return word, at.start[place + 1 :]
        return self.best_guess(at.position), ()

    def best_guess(self, position: Position) -> str:
        likely = position.weights is not None and position.chances[0] > LIKELY
        if likely or len(position) <= max(2, position.top):  # either of a pair tells both apart
            return self.game.guesses[position.candidates[0]]
        hopeful = position.candidates[:: -(-len(position) // HURRIED)]
        if self.jobs.cut_short or len(position) <= HURRIED:
            guesses, worst = self.leaders(position, hopeful, 1)
            # A candidate that tells all apart is best by every measure, and it wins ties.
            if self.jobs.cut_short or worst == 1:
                return guesses[0]
        guesses, worst = self.leaders(position, position.legal, SHORTLIST if self.ahead else 1)
        if not self.ahead or worst <= 2:  # a second guess tells two apart
            return guesses[0]
        return self.best_of_two(self.ahead, position, guesses)

    def leaders(self, position: Position, guesses: Numbers, count: int) -> tuple[list[str], int]:
        """The best few by one step, and the size of the very best one's worst group."""
        by, measures = self.by, self.splitter.measures(position, guesses)
        costs, last = measures.cost(by), min(count, len(guesses)) - 1
        close = np.flatnonzero(costs <= np.partition(costs, last)[last])  # the rest need no sorting
        order = close[measures.take(close).order(by, position.chances_to_win(guesses[close]))]
        return self.game.index.words(guesses[order[:count]]), int(measures.worst[order[0]])

    def best_of_two(self, ahead: Lookahead, position: Position, guesses: list[str]) -> str:
        best, least = guesses[0], NO_BOUND
        for guess in guesses:
            if least == 0 or self.jobs.budget.spent:
                break
            if (shortfall := ahead.shortfall(position, guess, least)) < least:
                best, least = guess, shortfall
        return best
