"""Greedy trees are complete and legal, and each move is the best by its measure."""

import pytest

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import Row
from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, TooLargeError
from guesstree.runtime.limits import Limits
from guesstree.search.greedy.measures import MEASURES
from guesstree.search.greedy.tree import greedy_tree
from guesstree.search.question import Question
from guesstree.strategy.tree import Strategy

from support.naive import random_game
from support.naive_measures import cost_of, groups_ahead, legal, random_weights

pytestmark = pytest.mark.slow


def grown(game, rows=(), start=(), budget=None, by=None, lookahead=1, prior=None, **limits):
    question = Question.read(game, rows, start)
    return greedy_tree(question, Limits(**limits), budget or Budget(), by, lookahead, prior)


def positions(node, rows=()):
    yield rows, node.guess
    for colours, branch in node.branches.items():
        yield from positions(branch, (*rows, Row(node.guess, colours)))


@pytest.mark.parametrize("lookahead", [1, 2])
@pytest.mark.parametrize("by", MEASURES)
@pytest.mark.parametrize("mode", MODES)
def test_every_move_is_the_best_by_the_measure(mode, by, lookahead):
    for seed in range(12):
        game = random_game(seed, mode)
        weights = random_weights(game) if seed % 2 else None
        root = grown(game, by=by, lookahead=lookahead, prior=weights, threads=1 + seed % 3)
        assert verify(game, Strategy(game, root)).sound
        for rows, played in positions(root):
            shares = {word: weights[word] for word in game.candidates(rows)} if weights else {}
            if len(set((weights or {}).values())) > 1 and 3 * max(shares.values()) > sum(
                shares.values()
            ):
                assert shares[played] == max(shares.values())
                continue
            costs = {
                guess: cost_of(by, groups_ahead(game, rows, guess, by, lookahead, weights), weights)
                for guess in legal(game, rows)
            }
            best = {guess for guess, cost in costs.items() if cost < min(costs.values()) + 1e-6}
            assert played in best
            if lookahead == 1 and (could_win := best & set(game.candidates(rows))):
                assert played in could_win


def test_of_two_candidates_the_likelier_is_played():
    assert grown(Game(["ab", "ac"]), prior={"ab": 1, "ac": 2}).guess == "ac"


def test_a_prior_is_spelled_checked_and_read_as_anywhere_else(tmp_path):
    game = Game(["ab", "ac"])
    (tmp_path / "prior").write_text("ab 1\nac 2\n")
    for prior in ({"AB": 1, "AC": 2}, tmp_path / "prior"):
        assert grown(game, prior=prior).guess == "ac"
    with pytest.raises(OptionError, match="0 or more"):
        grown(game, prior={"ab": -1})


def test_start_words_are_played_unless_the_mode_forbids_them():
    game = Game(["ab", "ac", "de"], ["af", "gg"])
    assert grown(game, start=["af", "gg"]).branches["GB"].guess == "gg"
    root = grown(game.replace(mode="hard"), start=["af", "gg"])
    assert (root.branches["GB"].guess, root.branches["BB"].guess) == ("ab", "gg")


@pytest.mark.parametrize(
    ("options", "published"), [({}, 4.02), ({"mode": "hard"}, 3.67), ({"answers": "all"}, 4.43)]
)
def test_by_worst_from_salet_is_no_worse_than_a_published_solver(options, published):
    game = load("wordle-2021", **options)
    result = verify(game, Strategy(game, grown(game, start=["salet"], by="worst")))
    assert result.sound
    assert result.mean <= published


def test_the_tree_is_completed_after_the_deadline_and_after_ctrl_c():
    game, timed, interrupted = load("wordle-2021", mode="hard"), Budget(), Budget()
    rows = game.rows("salet:BBBBB")

    def interrupt(_):
        raise KeyboardInterrupt

    timed.start_clock(0)
    late = grown(game, rows, budget=timed)
    cut = grown(game, rows, progress=interrupt, budget=interrupted)
    assert interrupted.cancelled and not timed.cancelled
    for root in (late, cut):
        assert root != grown(game, rows)
        assert verify(game, Strategy(game, root, rows)).sound


def test_bad_options_are_refused():
    game = load("nerdle-mini")
    with pytest.raises(OptionError, match="entropy"):
        grown(game, by="entropi")
    with pytest.raises(OptionError, match="1 or 2"):
        grown(game, lookahead=3)
    with pytest.raises(TooLargeError, match="memory"):
        grown(game, memory="1KB")
