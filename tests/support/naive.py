"""A search that prunes nothing and knows only the plain rules, to check the real ones against.

`rows` are already played. `start` are forced next words; one that the mode forbids is skipped.
`left` is the guesses still allowed, by default the rest of the game's limit. Totals and depths
count the guesses still to come.
"""

import random
import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import count, dropwhile
from math import inf

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.modes import broken_rule


def least_total(game, rows=(), start=(), left=None):
    """The least total of a strategy that always wins in time, or None if there is none."""
    lost, total = least_cost(game, rows, start, left, play_on=False)
    return None if lost else total


def fewest_lost(game, rows=(), start=(), left=None):
    return least_cost(game, rows, start, left, play_on=False)[0]


def least_cost(game, rows=(), start=(), left=None, weights=None, play_on=True):
    """The fewest answers that are not won in time, and then the least weighted sum of guesses.

    `weights` maps each word that may be the secret to its weight.
    """
    rows, words = tuple(rows), weights or game.answers
    candidates = tuple(
        (word, weights[word] if weights else 1, game.is_answer(word))
        for word in words
        if all(game.fits(word, row) for row in rows)
    )
    legal = frozenset(word for word in game.guesses if not broken_rule(game.mode, word, rows))
    left = max(game.max_guesses - len(rows) if left is None else left, 0)
    search = _search(game.replace(answers=game.guesses, max_guesses=1), play_on)
    return search(candidates, legal, tuple(start), left)


def can_win(game, rows=(), start=(), left=None):
    return least_total(game, rows, start, left) is not None


def least_depth(game, rows=(), start=(), left=None):
    """The least depth, whatever the game's limit; None if it is above a given `left`."""
    depths = count(1) if left is None else range(1, left + 1)
    return next((depth for depth in depths if can_win(game, rows, start, depth)), None)


@lru_cache(maxsize=8)
def _search(game, play_on):
    """One memo for all the positions of a game."""
    reply = cache(lambda guess, answer: (row := game.row(guess, answer), row.won))

    @cache
    def allowed_by(row):
        return frozenset(word for word in game.guesses if not broken_rule(game.mode, word, [row]))

    @cache
    def still_legal(legal, row):
        return legal if legal <= allowed_by(row) else legal & allowed_by(row)

    @cache
    def split(candidates, guess):
        groups = defaultdict(list)
        for candidate in candidates:
            row, won = reply(guess, candidate[0])
            if not won:
                groups[row].append(candidate)
        return [(row, tuple(group)) for row, group in groups.items()]

    @cache
    def best(candidates, legal, start, left):
        lost = sum(stake for _, _, stake in candidates) if left == 0 else 0
        if left == 0 and not play_on:
            return lost, 0
        start = tuple(dropwhile(lambda word: word not in legal, start)) if left > 0 else ()
        weight = sum(weight for _, weight, _ in candidates)
        more, total = min(
            cost(guess, candidates, weight, legal, start[1:], left) for guess in start[:1] or legal
        )
        return lost + more, total

    def cost(guess, candidates, total, legal, start, left):
        lost, later = 0, max(left - 1, -1)
        for row, group in split(candidates, guess):
            if left <= 0 and len(group) == len(candidates):
                return inf, inf  # past the limit, such a guess could be repeated for ever
            more = best(group, still_legal(legal, row), start, later)
            lost, total = lost + more[0], total + more[1]
        return lost, total

    return best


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


def family_game(seed, mode, limit=6):
    """Families that share letters, some other answers, and guesses that test a few letters each."""
    rng = random.Random(seed)
    letters, tiles = "abcdefghijklmn"[: rng.choice([5, 8, 11, 14])], rng.choice([2, 3, 3, 4])

    def words(count, alphabet):
        return ["".join(rng.choices(alphabet, k=tiles)) for _ in range(count)]

    answers = words(rng.choice([0, 4, 9]), letters)
    for stem in words(rng.choice([1, 2, 2]), letters[:3] + "x"):
        place, varied = (
            rng.randrange(tiles),
            rng.sample(letters, rng.randint(4, min(len(letters), 7))),
        )
        answers += [stem[:place] + letter + stem[place + 1 :] for letter in varied]
    others = words(rng.choice([0, 8, 14, 90 if len(answers) < 11 else 20]), letters + "xyz")
    return Game(answers, others, mode=mode, max_guesses=limit)


def random_question(seed, mode):
    """A game with some rows played and some words forced, or neither."""
    game, rng = random_game(seed, mode), random.Random(seed)
    secret, guess = rng.choice(game.answers), rng.choice(game.guesses)
    rows = [game.row(guess, secret)] if guess != secret and seed % 3 == 0 else []
    start = rng.choices(game.guesses, k=rng.choice([0, 0, 1, 2]))
    return game, rows, [] if start and broken_rule(mode, start[0], rows) else start


def random_equations(seed, mode="normal"):
    """Some of nerdle-mini or nerdle-midi, in whole and broken classes, with commutative wins."""
    rng, game = (
        random.Random(seed),
        load(["nerdle-midi", "nerdle-mini"][seed % 4 == 0], commutative=True),
    )
    tile = rng.choice("123456789")
    near = [word for word in game.answers if word.endswith(tile)]
    kinds = [game.index.answers_won_by(word) for word in rng.sample(near, rng.randint(2, 9))]
    answers = [
        word for kind in kinds for word in rng.sample(kind, rng.randint(1, min(len(kind), 3)))
    ]
    others = [word for kind in kinds for word in kind if rng.random() < 0.6] + rng.sample(near, 6)
    limit = rng.choice([2, 2, 3, 3, 4])
    return Game(answers, others, mode=mode, max_guesses=limit, commutative=True)


def crowded_equations(seed, mode="normal"):
    """As `random_equations`, but all of one shape, so that the limit often cannot be met."""
    rng, game = random.Random(seed), load("nerdle-midi", commutative=True)
    shape = rng.choice([r"1\+.\+.=.", r".\+.-.=1", r"1\*..=2.", r"9\+..=.1", r"2.\+.=2."])
    alike = [word for word in game.answers if re.fullmatch(shape, word)]
    kinds = [game.index.answers_won_by(word) for word in rng.sample(alike, rng.randint(5, 7))]
    answers = [
        word for kind in kinds for word in rng.sample(kind, min(len(kind), rng.randint(1, 3)))
    ]
    others = [rng.choice(kind) for kind in kinds]
    limit = rng.choice([1, 2, 2, 2, 3])
    return Game(answers, others, mode=mode, max_guesses=limit, commutative=True)


def any_equations(seed, mode="normal"):
    return (crowded_equations if seed % 2 else random_equations)(seed, mode)
