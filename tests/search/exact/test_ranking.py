"""Guesses ranked by their exact totals and depths, against the naive search."""

import pytest

from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.search.exact.drivers.ranking import rank_by_depth, rank_by_total
from guesstree.search.exact.session import running
from guesstree.search.question import Question

from support import naive


def ranked(search, game, top=None):
    question = Question.read(game)
    with running(question, Limits(), Budget()) as runner:
        ranking, proved = search(runner, question.position, top, game.guesses)
    assert proved
    return ranking


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 25), marks=pytest.mark.slow)])
def test_exact_rankings_are_the_naive_ones(mode, seeds):
    for seed in seeds:
        game = naive.random_game(seed, mode)
        totals = {guess: naive.least_total(game, start=[guess]) for guess in game.guesses}
        ranking = ranked(rank_by_total, game)
        assert dict(ranking) == totals, seed
        assert ranked(rank_by_total, game, top=3) == ranking[:3], seed
        depths = {guess: naive.least_depth(game, start=[guess]) for guess in game.guesses}
        assert dict(ranked(rank_by_depth, game)) == depths, seed
