"""A search that prunes nothing and knows only the plain rules, to check the real ones against.

`rows` are already played. `start` are forced next words; one that the mode forbids is skipped.
`left` is the guesses still allowed, by default the rest of the game's limit. Totals and depths
count the guesses still to come.
"""

import random
from collections import defaultdict
from functools import cache, lru_cache
from itertools import count
from math import inf

from guesstree.games.game import Game
from guesstree.rules.colours import Row, colours, fits
from guesstree.rules.modes import broken_rule


def least_total(game, rows=(), start=(), left=None):
    """The least total of a strategy that always wins in time, or None if there is none."""
    rows = tuple(rows)
    candidates = tuple(word for word in game.answers if all(fits(word, row) for row in rows))
    legal = tuple(word for word in game.guesses if not broken_rule(game.mode, word, rows))
    left = game.max_guesses - len(rows) if left is None else left
    best = _search(game.mode, game.guesses)(candidates, legal, tuple(start), left)
    return None if best == inf else best


def can_win(game, rows=(), start=(), left=None):
    return least_total(game, rows, start, left) is not None


def least_depth(game, rows=(), start=(), left=None):
    """The least depth, whatever the game's limit; None if it is above a given `left`."""
    depths = count(1) if left is None else range(1, left + 1)
    return next((depth for depth in depths if can_win(game, rows, start, depth)), None)


@lru_cache(maxsize=4)
def _search(mode, guesses):
    """One memo for all the positions of a game."""
    reply = cache(colours)

    @cache
    def allowed_by(row):
        return {word for word in guesses if not broken_rule(mode, word, [row])}

    @cache
    def best_total(candidates, legal, start, left):
        if left <= 0:
            return inf
        while start and start[0] not in legal:
            start = start[1:]
        choices = start[:1] or legal
        return min(total(guess, candidates, legal, start[1:], left) for guess in choices)

    def total(guess, candidates, legal, start, left):
        groups = defaultdict(list)
        for answer in candidates:
            if answer != guess:
                groups[Row(guess, reply(guess, answer))].append(answer)
        return len(candidates) + sum(
            best_total(
                tuple(group), tuple(filter(allowed_by(row).__contains__, legal)), start, left - 1
            )
            for row, group in groups.items()
        )

    return best_total


def random_game(seed, mode="normal"):
    """Up to 14 answers and 12 other guesses, with a limit that often cannot be met.

    A few letters make repeats common. The words depend on the seed alone, not on the mode.
    """
    rng = random.Random(seed)
    tiles = rng.randint(2, 5)
    letters = "abcdefghij"[: rng.randint(3, 10)]

    def word():
        return "".join(rng.choices(letters, k=tiles))

    def family():
        stem, place = word(), rng.randrange(tiles)
        varied = rng.sample(letters, rng.randint(3, min(len(letters), 7)))
        return [stem[:place] + letter + stem[place + 1 :] for letter in varied]

    answers = [member for _ in range(rng.choice([0, 1, 1, 2])) for member in family()]
    answers += [word() for _ in range(rng.randint(0 if answers else 1, 14 - len(answers)))]
    others = [word() for _ in range(rng.choice([0, 3, 8, 12]))]
    return Game(answers, others, mode=mode, max_guesses=rng.choice([2, 3, 3, 3, 4, 4, 4, 5, 6]))
