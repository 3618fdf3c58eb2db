import random
import subprocess
import sys
from itertools import product

import psutil
import pytest

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES, broken_rule
from guesstree.runtime.errors import FileError, MissingExtraError, TooLargeError
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Ticker
from guesstree.search.sat import cadical
from guesstree.search.sat import strategy as sat
from guesstree.search.sat.facts import facts
from guesstree.search.sat.strategy import sat_strategy
from guesstree.search.solve import solve
from guesstree.strategy.tree import Strategy

from support.naive import can_win, least_depth, random_game

pytestmark = pytest.mark.slow

pysat = pytest.importorskip("pysat.solvers")
CNF = pytest.importorskip("pysat.formula").CNF


@pytest.fixture
def in_process(monkeypatch):
    """Thousands of formulas take too long with a process for each."""

    def satisfy(dimacs, watch):
        with pysat.Cadical195(bootstrap_with=CNF(from_string=dimacs).clauses) as solver:
            return set(solver.get_model()) if solver.solve() else None

    monkeypatch.setattr(sat, "satisfy", satisfy)


@pytest.fixture(scope="module")
def ills():
    game = load("wordle-2021")
    return game.replace(answers=[word for word in game.guesses if word.endswith("ills")])


def decided(game, left, rows=(), start=(), cnf=None, watch=lambda: None, **limits):
    return sat_strategy(game, rows, start, left, Limits(**limits), watch, cnf)


def checked_status(game, rows, start, left, **options):
    root = decided(game, left, rows, start, **options)
    if root:
        limited = game.replace(max_guesses=len(rows) + left)
        strategy = Strategy(limited, root, tuple(rows))
        assert verify(limited, strategy).errors == ()
        for answer in game.candidates(rows):
            assert_plays_first(start, game.mode, rows, strategy.play(answer))
    return "found" if root else "impossible"


def assert_plays_first(start, mode, rows, played):
    rows, pending = list(rows), iter(start)
    for row in played:
        legal = (word for word in pending if not broken_rule(mode, word, rows))
        assert row.guess == next(legal, row.guess)
        rows.append(row)


def assert_agrees_at_the_edge(game, rows=(), start=()):
    depth = least_depth(game, rows, start)
    assert checked_status(game, rows, start, depth) == "found"
    assert checked_status(game, rows, start, depth - 1) == "impossible"


def test_facts_say_what_colours_and_modes_say():
    words = ["".join(word) for word in product("abc", repeat=3)]
    for guess, answer, word in product(words, repeat=3):
        row = Row(guess, colours(guess, answer))
        found, shown = (set(facts(guess)) & set(facts(other)) for other in (answer, word))
        assert (found == shown) == (colours(guess, word) == row.colours)
        assert (found == shown) == (not broken_rule("strict", word, [row]))
        assert (found <= shown) == (not broken_rule("hard", word, [row]))


@pytest.mark.parametrize("mode", MODES)
def test_agrees_with_the_naive_search(mode, in_process):
    for seed in range(50):
        assert_agrees_at_the_edge(random_game(seed, mode))


@pytest.mark.parametrize("mode", MODES)
def test_agrees_after_rows_and_forced_words(mode, in_process):
    for seed in range(50, 110):
        game, rng = random_game(seed, mode), random.Random(seed)
        guess, secret = rng.choice(game.guesses), rng.choice(game.answers)
        rows = [Row(guess, colours(guess, secret))] if seed % 2 and guess != secret else []
        assert_agrees_at_the_edge(game, rows, rng.choices(game.guesses, k=rng.randint(0, 3)))


@pytest.mark.parametrize("mode", MODES)
def test_agrees_on_one_family_where_guesses_are_put_in_order(mode, in_process):
    for seed in range(10):
        rng, letters = random.Random(seed), "abcdefgh"
        others = ["".join(rng.choices(letters + "z", k=3)) for _ in range(6)]
        assert_agrees_at_the_edge(Game([f"{first}zz" for first in letters], others, mode=mode))


def test_agrees_on_two_families_where_order_matters(in_process):
    """The narrow guess has to come first, to say which of the wide ones should follow."""
    answers = [f"{first}xxxx" for first in "abcdef"] + [f"{first}yyyy" for first in "ghijkl"]
    game = Game(answers, ["abcde", "ghijk"])
    assert least_depth(game) == 3
    assert_agrees_at_the_edge(game)


@pytest.mark.parametrize("mode", MODES)
def test_agrees_when_shallower_formulas_are_tried_first(mode, in_process, monkeypatch):
    monkeypatch.setattr(sat, "FEW_CLAUSES", 0)
    for seed in range(20):
        game = random_game(seed, mode)
        expected = "found" if can_win(game) else "impossible"
        assert checked_status(game, (), (), game.max_guesses) == expected


@pytest.mark.parametrize("mode", MODES)
def test_the_size_is_never_underestimated(mode, in_process, monkeypatch, tmp_path):
    for seed, left in product(range(10), (2, 3, 4)):
        game, path = random_game(seed, mode), tmp_path / "game.cnf"
        monkeypatch.setattr(sat, "MAX_CLAUSES", 10**6)
        decided(game, left, cnf=path)
        if clauses := len(CNF(from_file=str(path)).clauses):
            monkeypatch.setattr(sat, "MAX_CLAUSES", clauses - 1)
            with pytest.raises(TooLargeError, match="clauses"):
                decided(game, left, cnf=path)


def test_real_games_through_the_child_process(ills):
    assert checked_status(load("nerdle-micro", commutative=False), (), (), 3) == "impossible"
    assert checked_status(ills, (), (), 6) == "found"
    assert checked_status(Game(["ab"]), (), (), 1) == "found"


@pytest.mark.parametrize("left", [0, 1, 2, 3, 4])
def test_another_solver_reads_the_dimacs_file(left, tmp_path):
    game, path = Game(["ax", "bx", "cx", "dx"], ["ab"]), tmp_path / "game.cnf"
    root = decided(game, left, cnf=path)
    formula = CNF(from_file=str(path))
    assert f"p cnf {formula.nv} {len(formula.clauses)}" in path.read_text().splitlines()
    assert pysat.Minisat22(bootstrap_with=formula.clauses).solve() == (left >= 3)
    assert (root is not None) == (left >= 3)


def test_the_deadline_gives_unknown_and_keeps_the_file(ills, tmp_path):
    path = tmp_path / "game.cnf"
    path.write_text("before")
    game = ills.replace(max_guesses=5)
    result = solve(game, method="sat", objective="win", cnf=path, time_limit=0)
    assert (result.status, result.strategy) == ("unknown", None)
    assert path.read_text() == "before"


def solvers_of(process):
    return [child for child in process.children() if cadical.__file__ in child.cmdline()]


def test_an_interrupt_ends_the_solver(ills):
    seen, ticker = [], Ticker()

    def watch():
        if ticker.due():  # it is called for every clause
            seen.extend(solvers_of(psutil.Process()))
        if seen:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decided(ills, 5, watch=watch)
    assert not seen[0].is_running()


def test_the_solver_ends_when_its_parent_is_gone(ills, tmp_path):
    formula, model = tmp_path / "game.cnf", tmp_path / "model"

    def watch():
        if formula.exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decided(ills, 5, cnf=formula, watch=watch)
    command = [sys.executable, "-m", "guesstree.search.sat.cadical", formula, model]
    ended = subprocess.run(command, input=b"", capture_output=True, check=False)
    assert (ended.returncode, ended.stderr, model.exists()) == (1, b"", False)


def test_bad_requests_are_refused(tmp_path, monkeypatch):
    tiny = Game(["ab", "cd"])
    with pytest.raises(TooLargeError, match="2,315 candidates times 12,972 guesses"):
        decided(load("wordle-2021"), 6)
    with pytest.raises(TooLargeError, match="6 guesses need up to"):
        decided(load("nerdle-mini"), 6, cnf=tmp_path / "game.cnf")
    with pytest.raises(TooLargeError, match=r"clauses needs .* of memory"):
        decided(load("nerdle-micro"), 3, memory="1MB")
    with pytest.raises(FileError):
        decided(tiny, 2, cnf=tmp_path / "missing" / "game.cnf")
    monkeypatch.setattr(sat, "find_spec", lambda name: None)
    with pytest.raises(MissingExtraError, match="sat"):
        decided(tiny, 2)


def test_a_solver_that_dies_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr("guesstree.search.sat.cadical._run", lambda *_: -9)
    options = "--game", "nerdle-micro", "--objective", "win", "--max-guesses", 2
    run = cli("solve", "--method", "sat", *options)
    assert (run.status, run.out) == (2, "")
    assert run.err == "error: CaDiCaL ended with status -9; it may have run out of memory\n"
