"""Small random games of real words, some familiar and some obscure."""

import random

from guesstree.games.familiar import is_familiar
from guesstree.games.game import Game
from guesstree.games.presets import load

WORDLE = load("wordle")
ENDINGS = ("ight", "ound", "atch", "ower", "aste", "illy", "er", "ck", "ly", "ch")


def random_word_game(seed, mode="normal"):
    """Answers that end alike, with a limit that some guesses cannot meet."""
    rng = random.Random(seed)
    ending = rng.choice(ENDINGS)
    family = [word for word in WORDLE.answers if word.endswith(ending)]
    answers = rng.sample(family, min(len(family), rng.randint(3, 8)))
    others = rng.sample(WORDLE.guesses, 16)
    return Game(answers, others, mode=mode, max_guesses=rng.choice([2, 3, 3, 4, 6]))


def familiar_twin(game):
    """The game without its obscure guesses."""
    return game.replace(guesses=[word for word in game.guesses if is_familiar(game, word)])
