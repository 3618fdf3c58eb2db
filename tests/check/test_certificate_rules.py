"""The checker's arrays say what the manual's rules say, word by word, with any classes."""

import random
from collections import Counter, defaultdict
from functools import reduce
from itertools import combinations_with_replacement, product
from math import inf
from operator import or_

import numpy as np
import pytest

from guesstree.check import certificate as checker
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES, broken_rule

from support import naive


class Plain:
    """A random game with random classes, in which the naive search can play too."""

    def __init__(self, seed, mode="normal"):
        self.rng, game = random.Random(seed), naive.family_game(seed, mode)
        self.mode, self.answers = mode, game.answers[:11]
        self.guesses = sorted({*self.answers, *game.guesses[:14]})
        kinds = self.rng.choice([4, 8, 20, 10**9])
        self.kind = {word: self.rng.randrange(kinds) for word in self.guesses}
        classes = [[w for w in self.guesses if self.kind[w] == k] for k in {*self.kind.values()}]
        header = {"version": 2, "mode": mode, "max_guesses": 6, "after": [], "classes": classes}
        self.checked = checker.Game(header | {"answers": self.answers, "guesses": self.guesses})

    def row(self, guess, answer):
        won = self.kind[guess] == self.kind[answer]
        return Row(guess, colours(guess, guess if won else answer))

    def position(self, left, fitting=False):
        """Some of the words, with the clues of a row, and the guesses that those allow."""
        words = sorted(self.rng.sample(self.answers, self.rng.randint(1, len(self.answers))))
        row = self.row(self.rng.choice(self.guesses), words[0])
        if fitting:
            words = [word for word in words if self.row(row.guess, word) == row]
        numbers = np.array([self.answers.index(word) for word in words], np.uint16)
        legal = [word for word in self.guesses if not broken_rule(self.mode, word, [row])]
        return words, legal, checker.Position(numbers, checker.clues_of(*row, self.mode), left)

    def groups(self, words, guess):
        groups = defaultdict(list)
        for word in words:
            if not (row := self.row(guess, word)).won:
                groups[row.colours].append(word)
        return groups

    def top(self, words):
        return max(Counter(map(self.kind.get, words)).values())

    def score(self, words, guess):
        groups = self.groups(words, guess).values()
        return sum(map(self.top, groups)) + 2 * (len(words) - sum(map(len, groups)))

    def floor(self, words, left):
        size, top = len(words), self.top(words)
        if left < 1 or (left == 1 and top < size):
            return inf
        return 2 * size - top + all(self.score(words, g) < size + top for g in self.guesses)

    def total(self, words, legal, left):
        search = naive._search(self, False)
        lost, total = search(tuple((w, 1, 1) for w in words), frozenset(legal), (), left)
        return inf if lost else total


def test_floors():
    rises = 0
    for seed, left in product(range(40), (1, 2, 3)):
        game = Plain(seed)
        words, _, position = game.position(left)
        every = np.arange(len(game.guesses))
        found = zip(*game.checked.floors(position, every), strict=True)
        assert dict(found) == {
            place << 16 | checker.code_of(shown): game.floor(group, left - 1)
            for place, guess in enumerate(game.guesses)
            for shown, group in game.groups(words, guess).items()
        }, seed
        rises += game.floor(words, 2) > 2 * len(words) - game.top(words)
    assert rises > 10


@pytest.mark.parametrize("mode", MODES)
def test_the_screen_keeps_the_legal_guesses_that_score_enough(mode):
    for seed in range(12):
        game, lemmas, expected = Plain(seed, mode), [], []
        for left in game.rng.choices([2, 3, 4], k=70):
            words, legal, position = game.position(left)
            total = game.rng.choice([inf, *range(len(words), 3 * len(words))])
            lemmas.append(checker.Lemma(position, total))
            least = max(3 * len(words) - total + 1, len(words) * (left == 2))
            expected.append([g in legal and game.score(words, g) >= least for g in game.guesses])
        assert [found.tolist() for found in game.checked.screen(lemmas)] == expected, seed


@pytest.mark.parametrize("mode", MODES)
def test_no_rule_exceeds_the_true_total(mode):
    fired = Counter()
    for seed in range(30):
        game = Plain(seed, mode)
        for left in (1, 2, 2, 3, 3):
            words, legal, position = game.position(left, fitting=mode != "normal")
            if not set(words) <= set(legal):  # a win's clues may forbid a mate
                continue
            total, mates = game.total(words, legal, left), game.top(words) > 1
            assert game.floor(words, left) <= total
            fired["capacity", mates] += game.checked.overfills(checker.Lemma(position, total))
            fired["peeling", mates] += (peeled := game.checked.outlasts(position))
            if total < inf:
                assert not peeled and not game.checked.overfills(checker.Lemma(position, total + 1))
    assert fired["capacity", True] and fired["capacity", False] and fired["peeling", False]


def test_peels_that_leave_one_word():
    verdicts = Counter()
    for seed, turns in product(range(60), range(4)):
        rng = random.Random(seed)
        size = rng.randint(2, 8)
        peels = [rng.getrandbits(size) & rng.getrandbits(size) for _ in range(rng.randint(1, 6))]
        choices = combinations_with_replacement(peels, turns)
        enough = any(reduce(or_, some, 0).bit_count() >= size - 1 for some in choices)
        assert checker.leaves_one(np.array(peels), size, turns) == enough
        verdicts[enough] += 1
    assert min(verdicts[True], verdicts[False]) > 20
