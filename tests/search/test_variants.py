"""A loss cost and fresh letters, against the naive search."""

import random
import sqlite3
from contextlib import closing
from fractions import Fraction
from functools import cache

import pytest

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.rules.modes import MODES, broken_rule, reused_letter
from guesstree.runtime.errors import GuesstreeError, OptionError, TooLargeError, WordError
from guesstree.search import prices
from guesstree.search.solve import solve
from guesstree.strategy.tree import Node, Strategy

from support import naive
from support.naive_variants import fresh_game, least_priced, wins_fresh

pytestmark = pytest.mark.slow

every_mode = pytest.mark.parametrize("mode", MODES)
SEEDS = range(24)
PRICES = [0, Fraction(1, 3), Fraction(1, 2), 1, Fraction(5, 2), 10, 10**12]
FAMILY = Game([f"{letter}x" for letter in "abcde"], ["ab", "cd"], max_guesses=3)


@cache
def priced_question(seed, mode):
    """A game, the arguments of `solve`, and the least cost."""
    game, rows, start = naive.random_question(seed, mode)
    if seed % 4 == 3:
        game, rows, start = naive.any_equations(seed // 4, mode), [], []
    game, price = game.replace(max_guesses=1 + seed % 5), PRICES[seed % len(PRICES)]
    asked = {"loss_cost": float(price), "after": rows, "start": start}
    return game, asked, least_priced(game, price, rows, start)


@cache
def fresh_question(seed, mode):
    game = (naive.any_equations if seed % 6 == 5 else fresh_game)(seed, mode)
    rng = random.Random(seed)
    row = game.row(rng.choice(game.guesses), rng.choice(game.answers))
    rows, start = [row] * (seed % 3 == 1 and not row.won), []
    for word in rng.sample(game.guesses, rng.choice([0, 0, 1, 2])):
        played = [*(row.guess for row in rows), *start]
        if not (reused_letter(word, played, game.is_equations) or broken_rule(mode, word, rows)):
            start.append(word)
    asked = {"objective": "win", "fresh_letters": True, "after": rows, "start": start}
    return game, asked, wins_fresh(game, rows, start)


@every_mode
def test_the_least_cost_is_the_naive_one(mode, threads):
    losses = set()
    for seed in SEEDS:
        game, asked, best = priced_question(seed, mode)
        result = solve(game, threads=threads, **asked)
        assert result.status == "optimal", seed
        assert result.cost == result.lower_bound == float(best), seed
        losses.add(len(result.lost))
    assert len(losses) > 3


@every_mode
def test_fresh_verdicts_are_the_naive_ones(mode, threads):
    statuses = set()
    for seed in SEEDS:
        game, asked, wins = fresh_question(seed, mode)
        status = solve(game, threads=threads, **asked).status
        assert status == ("found" if wins else "impossible"), seed
        statuses.add(status)
    assert len(statuses) == 2


def test_a_higher_cost_trades_guesses_for_losses():
    traded = 0
    for seed in range(12):
        game = naive.family_game(seed, "normal", limit=3)
        free, dear = (solve(game, loss_cost=cost) for cost in (0, 1e9))
        assert free.total == solve(game.replace(max_guesses=50)).total
        assert len(dear.lost) == len(solve(game, objective="losses").lost)
        traded += dear.total > free.total
    assert traded


@pytest.mark.parametrize("question", [priced_question, fresh_question])
def test_a_journal_cut_short_gives_a_true_bound_and_resumes(question, threads, tmp_path):
    stopped = 0
    for seed in (2, 6, 8):
        game, asked, best = question(seed, "normal")
        whole = solve(game, journal=(path := tmp_path / f"{seed}.db"), threads=threads, **asked)
        assert solve(game, journal=path, time_limit=0, **asked).status == whole.status
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("DELETE FROM parts WHERE 2 * id > (SELECT max(id) FROM parts) + 1")
        early = solve(game, journal=path, time_limit=0, **asked)
        stopped += early.timed_out
        assert early.timed_out or early.status == whole.status
        assert (early.lower_bound or 0) <= float(best)
        resumed = solve(game, journal=path, **asked)
        assert (resumed.status, resumed.cost) == (whole.status, whole.cost)
    assert stopped


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("one", "other", "name"),
    [
        ({"loss_cost": 0}, {}, "loss cost"),
        ({"loss_cost": 2}, {"loss_cost": 2.5}, "loss cost"),
        ({"objective": "win", "fresh_letters": True}, {"objective": "win"}, "letters"),
    ],
)
def test_a_journal_refuses_another_question(one, other, name, order, tmp_path):
    first, second = (one, other)[::order]
    solve(FAMILY, journal=tmp_path / "run.db", **first)
    with pytest.raises(GuesstreeError, match=f"with {name}"):
        solve(FAMILY, journal=tmp_path / "run.db", **second)


@pytest.mark.parametrize("cost", [-1, float("nan"), float("inf"), 0.12345, 1e-9, "2"])
def test_a_bad_cost_is_refused(cost):
    with pytest.raises(OptionError, match="loss_cost takes a number"):
        solve(FAMILY, loss_cost=cost)


def test_a_cost_whose_sums_would_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr(prices, "LOST", 1000)
    with pytest.raises(TooLargeError, match="too many decimals"):
        solve(FAMILY, loss_cost=0.001)


@pytest.mark.parametrize("asked", [{"loss_cost": 0}, {"objective": "win", "fresh_letters": True}])
@pytest.mark.parametrize(
    "other", [{"objective": "depth"}, {"method": "greedy"}, {"certificate": "a.proof"}, "repair"]
)
def test_options_that_do_not_go_together(asked, other):
    other = {"repair": solve(FAMILY).strategy} if other == "repair" else other
    with pytest.raises(OptionError, match=list(asked)[-1]):
        solve(FAMILY, **asked | other)


def test_start_words_must_be_fresh_unless_sure_to_win():
    asked = {"objective": "win", "fresh_letters": True}
    with pytest.raises(WordError, match="ax may not play a again after ab"):
        solve(FAMILY, start=["ab", "ax"], **asked)
    with pytest.raises(WordError, match="cx may not play x again after ax"):
        solve(FAMILY, after="ax:BG", start="cx", **asked)
    assert solve(FAMILY, after="ab:GB", start="ax", **asked).status == "found"


def test_verify_lets_only_the_last_candidate_reuse_a_letter():
    game = Game(["ax", "bx", "cx"])
    tree = Node("ax", {"BG": Node("bx", {"BG": Node("cx")})})
    assert verify(game, Strategy(game, tree)).valid
    faults = verify(game, Strategy(game, tree), fresh_letters=True).errors
    assert [(fault.answer, fault.turn, fault.kind) for fault in faults] == [
        ("bx", 2, "illegal guess"),
        ("cx", 2, "illegal guess"),
    ]


def test_an_alphabet_of_over_64_letters():
    letters = [chr(0x4E00 + place) for place in range(80)]
    pairs = [one + other for one, other in zip(letters[::2], letters[1::2], strict=True)]
    game = Game([f"{letter}x" for letter in letters[60:69]], pairs)
    for limit, status in ((4, "impossible"), (5, "found")):
        result = solve(game.replace(max_guesses=limit), objective="win", fresh_letters=True)
        assert result.status == status
