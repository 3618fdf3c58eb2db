"""With no sure win, the advice loses as few answers as any strategy can."""

import random
import string

import pytest

import guesstree as gt
from guesstree.rules.modes import MODES

from support import naive


def game_of_families(seed, mode):
    """45 words, in families too large to be told apart in time."""
    rng = random.Random(seed)
    tiles, letters = rng.choice([2, 3, 4]), string.ascii_lowercase[: rng.randint(12, 26)]
    words = {}
    while len(words) < 45:
        stem, place = "".join(rng.choices(letters, k=tiles)), rng.randrange(tiles)
        for letter in rng.sample(letters, rng.randint(5, 12)):
            words[stem[:place] + letter + stem[place + 1 :]] = None
    return gt.Game(list(words)[:45], mode=mode, max_guesses=rng.choice([3, 4, 5, 6]))


def lost_by_following(assistant):
    """The answers that the first suggestions, played in turn, do not win in time."""
    hint = assistant.hint(1)
    if hint.status != "playing":
        return hint.remaining * (hint.status == "lost")
    lost, guess = 0, hint.suggestions[0].guess
    for colours in assistant.groups(guess):
        assistant.record(guess, colours)
        lost += lost_by_following(assistant)
        assistant.undo()
    return lost


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", [1, 2, 4, 8, 13, 21])
def test_the_chance_is_the_best_and_the_hints_reach_it(mode, seed):
    game = game_of_families(seed, mode)
    solved = gt.solve(game, objective="losses")
    assert solved.status == "optimal" and solved.lost
    first = gt.Assistant(game).hint().suggestions[0]
    assert first.risky and first.win_probability == pytest.approx(1 - len(solved.lost) / 45)
    assert lost_by_following(gt.Assistant(game)) == len(solved.lost)


@pytest.mark.parametrize("mode", MODES)
def test_of_the_best_chances_the_quickest_is_taken(mode):
    games = [naive.random_game(seed, mode) for seed in range(60)]
    risky = [game for game in games if not naive.can_win(game)]
    assert risky
    for game in risky:
        (lost, total), size = naive.least_cost(game), len(game.answers)
        hint = gt.Assistant(game).hint()
        figures = hint.suggestions[0].win_probability, hint.suggestions[0].expected_guesses
        assert hint.exact and figures == pytest.approx((1 - lost / size, total / size))
