"""As naive.py, for a loss cost and for fresh letters. Nothing is pruned."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import dropwhile

from guesstree.games.game import Game
from guesstree.rules.modes import broken_rule


def least_priced(game, price, rows=(), start=(), left=None, words=None):
    """The least total plus `price` for each answer that is open when no guess is left."""
    words, legal, left = _position(game, rows, left, words)
    search = _priced_search(game, *price.as_integer_ratio())  # whole numbers are far quicker
    return Fraction(search(words, legal, tuple(start), max(left, 0)), price.as_integer_ratio()[1])


def wins_fresh(game, rows=(), start=(), left=None, words=None):
    words, legal, left = _position(game, rows, left, words)
    spent = frozenset("".join(row.guess for row in rows))
    return _fresh_search(game)(words, legal, spent, tuple(start), left)


def _position(game, rows, left, words):
    words = words or [word for word in game.answers if all(game.fits(word, row) for row in rows)]
    left = game.max_guesses - len(rows) if left is None else left
    return frozenset(words), _legal(game, tuple(rows)), left


@cache
def _legal(game, rows):
    return frozenset(word for word in game.guesses if not broken_rule(game.mode, word, rows))


@cache
def _splitter(game):
    """Gives the groups of a guess, but for the win, each with the guesses still legal there."""

    @cache
    def allowed_by(row):
        return frozenset(word for word in game.guesses if not broken_rule(game.mode, word, [row]))

    @cache
    def groups_of(words, guess):
        groups = defaultdict(list)
        for word in words:
            groups[reply(guess, word)].append(word)
        return [(frozenset(group), row) for row, group in groups.items() if not row.won]

    def split(words, legal, guess):
        for group, row in groups_of(words, guess):
            yield group, legal if game.mode == "normal" else legal & allowed_by(row)

    reply = cache(game.row)
    return split


@cache
def _priced_search(game, a_loss, a_guess):
    split = _splitter(game)

    @cache
    def best(words, legal, start, left):
        start = tuple(dropwhile(lambda word: word not in legal, start)) if left > 0 else ()
        costs = [
            sum(best(*group, start[1:], max(left - 1, -1)) for group in groups)
            for groups in ([*split(words, legal, guess)] for guess in start[:1] or legal)
            if left > 0 or all(group != words for group, _ in groups)  # or it could go on for ever
        ]
        return len(words) * (a_guess + a_loss * (left == 0)) + min(costs)

    return best


@cache
def _fresh_search(game):
    split, free = _splitter(game), {"="} if game.is_equations else set()

    @cache
    def fresh(spent):
        return frozenset(word for word in game.guesses if spent & set(word) <= free)

    @cache
    def winners(word):
        """Also the answers that the word wins."""
        return frozenset(guess for guess in game.guesses if game.row(guess, word).won)

    @cache
    def sure(words):
        return frozenset(word for word in winners(min(words)) if words <= winners(word))

    @cache
    def wins(words, legal, spent, start, left):
        start = tuple(dropwhile(lambda word: word not in legal, start))
        playable = frozenset(start[:1]) or legal
        if left < 1 or playable & sure(words):
            return left > 0
        return any(
            all(
                wins(*group, spent | set(guess), start[1:], left - 1)
                for group in split(words, legal, guess)
            )
            for guess in playable & fresh(spent)
        )

    return wins


def fresh_game(seed, mode="normal"):
    """Short words of many letters, so that several guesses in a row can be fresh."""
    rng = random.Random(seed)
    letters, tiles = "abcdefghijklmnopqr"[: rng.choice([10, 14, 18])], rng.choice([2, 3, 3])

    def words(count, alphabet):
        return ["".join(rng.choices(alphabet, k=tiles)) for _ in range(count)]

    answers = words(rng.choice([0, 3, 8]), letters)
    for stem in words(rng.choice([1, 1, 2]), letters[:2] + "xy"):
        place, varied = rng.randrange(tiles), rng.sample(letters, rng.randint(4, 8))
        answers += [stem[:place] + letter + stem[place + 1 :] for letter in varied]
    others = words(rng.choice([8, 14, 20, 30]), letters)
    return Game(answers, others, mode=mode, max_guesses=rng.choice([3, 4, 4, 5, 6]))
