"""A search on several boards that prunes nothing, and knows only the plain rules.

It plays every guess against every combination of secrets, in exact fractions.
"""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from math import inf, prod
from typing import NamedTuple

from guesstree.games.game import Game


class Value(NamedTuple):
    """`lost` is the chance of missing the limit with something at stake."""

    lost: Fraction
    mean: Fraction


def values(game, boards, left, listed_only):
    """Each guess's best value: the least chance of losing, and then the fewest guesses.

    A board maps each of its candidates to a weight. With `listed_only`, a loss counts only if every
    secret is a listed answer, or is on a board that has none.
    """
    reply = cache(lambda guess, secret: (row := game.row(guess, secret), row.won))

    @cache
    def best(cases, left):
        return min(cost(guess, cases, left) for guess in game.guesses)

    def cost(guess, cases, left):
        """A case is the secrets that are still open, with its weight and its stake."""
        groups = defaultdict(list)
        for secrets, weight, stake in cases:
            replies = tuple(secret and reply(guess, secret) for secret in secrets)
            still = tuple(
                None if not x or x[1] else s for s, x in zip(secrets, replies, strict=True)
            )
            if any(still):
                groups[replies].append((still, weight, stake))
        if left < 1 and list(groups.values()) == [list(cases)]:
            return inf, inf  # past the limit, such a guess could be repeated for ever
        lost = sum(stake for *_, stake in cases) if left == 0 else 0
        total = sum(weight for _, weight, _ in cases)
        for group in groups.values():
            more = best(tuple(group), max(left - 1, -1))
            lost, total = lost + more[0], total + more[1]
        return lost, total

    def case(secrets):
        pairs = list(zip(boards, secrets, strict=True))
        weight = prod(board[secret] for board, secret in pairs)
        listed = all(game.is_answer(x) or not any(map(game.is_answer, board)) for board, x in pairs)
        return secrets, weight, weight * (listed or not listed_only)

    cases = tuple(map(case, product(*boards)))
    whole = sum(weight for _, weight, _ in cases)
    costs = {guess: cost(guess, cases, max(left, 0)) for guess in game.guesses}
    return {
        guess: Value(Fraction(lost, whole), Fraction(total, whole))
        for guess, (lost, total) in costs.items()
        if total < inf
    }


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
