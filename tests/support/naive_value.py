"""The value of a guess on any number of boards, by a search that prunes nothing.

It knows only the plain rules, and counts in whole numbers. A *board* is a tuple of candidates, and
a *state* has each board's rows and the guesses left. Where secrets must differ, it lists their
combinations one by one.
"""

import random
from collections import defaultdict
from functools import cache
from itertools import product
from math import inf, prod
from typing import NamedTuple

from guesstree.games.familiar import is_familiar
from guesstree.games.game import Game
from guesstree.rules.modes import broken_rule

LOSS_COST = 10


class Worth(NamedTuple):
    """The least is the best. It is `risky` if it may lose when all secrets are listed answers."""

    risky: bool
    cost: float
    lose: float

    @property
    def guesses(self):
        return self.cost - LOSS_COST * self.lose


class Twin:
    """`weights` are whole numbers, for the words that may be secrets.

    Without `sure_first` only the cost counts, so no strategy of any kind does better.
    """

    def __init__(self, game, weights=None, common=False, sure_first=True):
        self.game, self.common, self.sure_first = game, common, sure_first
        self.weights = weights or dict.fromkeys(game.answers, 1)
        for name in ("least", "total", "_totals", "_groups", "_still_legal", "whole", "listed"):
            setattr(self, name, cache(getattr(self, name)))
        self._row = cache(game.row)

    def candidates(self, rows):
        def fitting(words):
            return tuple(word for word in words if all(self.game.fits(word, x) for x in rows))

        words = fitting(self.weights) or fitting(self.game.guesses)
        return tuple(x for x in words if self.common and is_familiar(self.game, x)) or words

    def boards(self, state):
        return tuple(self.candidates(rows) for rows in _open(state))

    def legal(self, state):
        """The guesses that a hint may give."""
        game, rows, boards = self.game, max(state.boards, key=len), self.boards(state)
        return tuple(
            word
            for word in game.guesses
            if not broken_rule(game.mode, word, rows)
            and (not self.common or is_familiar(game, word) or any(word in x for x in boards))
        )

    def is_hopeless(self, state):
        different = _open(state) if self.game.distinct else set(_open(state))
        return state.left < (1 if self.game.commutative else len(different))

    def worth(self, state, guess=None):
        """Of any word, or else of the best guess."""
        boards, hopeless = self.boards(state), self.is_hopeless(state)
        position = boards, self.legal(state), inf if hopeless else state.left
        risky, cost, late, _ = self.total(*position, guess) if guess else self.least(*position)
        whole = self.whole(boards)
        if hopeless:
            return Worth(True, cost / whole + LOSS_COST, 1)
        return Worth(risky, cost / whole, late / whole)

    def can_reach(self, state, guess, cost, sure):
        """Whether some strategy that starts with the guess, and is `sure` if asked, costs that."""
        boards = self.boards(state)
        total = cost * self.whole(boards)
        found = self._totals(boards, self.legal(state), state.left, sure, guess)
        return abs(total - round(total)) < 1e-4 and round(total) in found

    def whole(self, boards):
        """The weight of all combinations of secrets."""
        if not self.game.distinct:
            return prod(sum(map(self._weight, board)) for board in boards)
        return sum(prod(map(self._weight, each)) for each in self.combinations(boards))

    def combinations(self, boards):
        every = product(*boards)
        return (x for x in every if not self.game.distinct or len(set(x)) == len(x))

    def listed(self, boards):
        """Whether all the secrets may be listed answers."""
        answers = [tuple(filter(self.game.is_answer, board)) for board in boards]
        return next(self.combinations(answers), None) is not None

    def least(self, boards, legal, left):
        """As a `Worth`, but summed over the weights of all combinations of secrets.

        Strategies of equal cost may lose more or less, so both the least and the most are given.
        """
        if left < 1:
            whole, risky = self.whole(boards), self.listed(boards)
            return risky and self.sure_first, (1 + LOSS_COST) * whole, whole, whole
        totals = [self.total(boards, legal, left, guess) for guess in self._useful(boards, legal)]
        best = min(totals)
        return *best[:3], max(each[3] for each in totals if each[:2] == best[:2])

    def total(self, boards, legal, left, guess):
        risky, cost, late, latest = False, self.whole(boards), 0, 0
        for times, listed, still, allowed in self._outcomes(boards, legal, guess):
            more = self.least(still, allowed, left - 1)
            risky |= listed and more[0]
            cost += times * more[1]
            late, latest = late + times * more[2], latest + times * more[3]
        return risky, cost, late, latest

    def _totals(self, boards, legal, left, sure, guess=None):
        """The costs of all strategies."""
        if left < 1:
            risky, cost, *_ = self.least(boards, legal, left)
            return set() if sure and risky else {cost}
        if guess is None:
            useful = self._useful(boards, legal)
            return {x for each in useful for x in self._totals(boards, legal, left, sure, each)}
        found = {self.whole(boards)}
        for times, listed, still, allowed in self._outcomes(boards, legal, guess):
            more = self._totals(still, allowed, left - 1, sure and listed)
            found = {cost + times * rest for cost in found for rest in more}
        return found

    def _useful(self, boards, legal):
        def tells(guess, board):
            (_, won, _), *others = self._groups(board, guess)
            return won or others

        return [guess for guess in legal if any(tells(guess, board) for board in boards)]

    def _outcomes(self, boards, legal, guess):
        """The weight of the secrets just solved, whether they may be listed, and what is left."""
        for groups in product(*(self._groups(board, guess) for board in boards)):
            still = tuple(words for _, won, words in groups if not won)
            solved = tuple(words for _, won, words in groups if won)
            if still and self.whole(still) and self.whole(solved):
                allowed = self._still_legal(legal, groups[0][0])
                yield self.whole(solved), self.listed(solved), still, allowed

    def _groups(self, board, guess):
        groups = defaultdict(list)
        for word in board:
            groups[self._row(guess, word)].append(word)
        return [(row, row.won, tuple(words)) for row, words in groups.items()]

    def _still_legal(self, legal, row):
        return tuple(word for word in legal if not broken_rule(self.game.mode, word, [row]))

    def _weight(self, word):
        return self.weights.get(word, 1)


def _open(state):
    return [rows for rows in state.boards if not (rows and rows[-1].won)]


def small_game(seed):
    """Three-letter words with two families among them, and a few other guesses to probe with."""
    rng = random.Random(seed)
    letters = "abcdefghi"

    def words(count):
        return ["".join(rng.choices(letters, k=3)) for _ in range(count)]

    families = [[x + stem[1:] for x in rng.sample(letters, rng.randint(4, 5))] for stem in words(2)]
    probes = ["".join(rng.sample([word[0] for word in family], 3)) for family in families]
    return Game([*families[0], *families[1], *words(1)], [*probes, *words(3)])


def small_commutative_game(seed):
    """A family like 3*1=3, some of whose reorderings are answers too, and sums to probe with."""
    rng = random.Random(seed)
    digits = rng.sample(range(2, 10), 5)
    pairs = [(f"{x}*1={x}", f"1*{x}={x}") for x in digits]
    answers = [x for pair in pairs for x in pair[: rng.choice([1, 1, 2])]]
    sums = [f"{a}+{b}={a + b}" for a in range(2, 8) for b in range(2, 10 - a)]
    return Game(
        [*answers, *rng.sample(sums, 2)], [pairs[0][1], *rng.sample(sums, 4)], commutative=True
    )
