"""Advice where the game may be lost, and figures that rest on a sure win."""

import random
import string

import numpy as np
import pytest

import guesstree as gt
from guesstree.rules.modes import MODES

pytestmark = pytest.mark.slow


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


def by_following(assistant):
    """The cost over all candidates, and those lost, if the first suggestions are played in turn."""
    hint = assistant.hint(1)
    if hint.status != "playing":
        return np.array([11, 1]) * hint.remaining * (hint.status == "lost")
    totals, guess = np.array([hint.remaining, 0]), hint.suggestions[0].guess
    for colours in assistant.groups(guess):
        assistant.record(guess, colours)
        totals += by_following(assistant)
        assistant.undo()
    return totals


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", [1, 2, 8])
def test_the_hints_reach_their_figures_and_lose_as_few_as_can_be(mode, seed):
    game = game_of_families(seed, mode)
    solved = gt.solve(game, objective="losses")
    assert solved.status == "optimal" and solved.lost
    first = gt.Assistant(game).hint().suggestions[0]
    assert first.risky and first.win_probability == pytest.approx(1 - len(solved.lost) / 45)
    cost, lost = by_following(gt.Assistant(game))
    assert lost == len(solved.lost) and cost <= 45 * first.cost + 1e-6


def test_a_real_position_with_no_sure_win_loses_as_few_as_can_be():
    game = gt.load("wordle-2021", mode="hard", max_guesses=5)
    assistant = gt.Assistant(game)
    assistant.record("crane", "BYBBY")
    first = assistant.hint().suggestions[0]
    assert first.risky and first.win_probability == pytest.approx(1 - 2 / 122)
    assert by_following(assistant)[1] == 2


def test_a_sure_win_under_a_prior_is_no_quicker_than_the_solver_proves_possible():
    game = gt.load("wordle-2021", mode="strict", max_guesses=5)
    assistant = gt.Assistant(game, prior="frequency")
    assistant.record("fluff", "BYBBB")
    first = assistant.hint().suggestions[0]
    solved = gt.solve(game, after="fluff:BYBBB", objective="expected", prior="frequency")
    assert solved.status == "optimal" and first.risky is False
    assert solved.lower_bound - 1e-4 <= first.expected_guesses < solved.lower_bound + 0.05


def test_an_openers_figure_pays_for_its_sure_win():
    """mound leaves a family, whose favourite is quicker than the probe, but may lose."""
    game = gt.Game(["bills", "fills", "hills", "mound"], ["bfhzz"], max_guesses=3)
    prior = {"bills": 1000, "fills": 1, "hills": 1, "mound": 1}
    first = gt.Assistant(game, prior=prior, start="mound").hint().suggestions[0]
    assert first.risky is False and first.expected_guesses == pytest.approx((1 + 3 * 1002) / 1003)
