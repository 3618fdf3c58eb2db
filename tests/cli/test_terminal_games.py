"""`assist` and `play`, through a real terminal where there is one."""

import os
import sys

import pytest

from guesstree.games.presets import load
from guesstree.play.host import Host

MINI = ("--game", "nerdle-mini")
needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal():
    import pexpect

    children = []

    def spawn(*arguments):
        env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        command = ["-m", "guesstree", *arguments]
        env["TERM"] = "xterm-256color"
        child = pexpect.spawn(sys.executable, command, env=env, encoding="utf-8", timeout=240)
        children.append(child)
        child.expect_exact("> ")
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def ask(child, line):
    child.sendline(line)
    child.expect_exact("\n")
    child.expect(r"(\n|\x1b\[[0-9;?]*[a-z])> ")
    return child.before


def leave(child):
    rest = child.read()
    child.close()
    assert "Traceback" not in rest
    return child.exitstatus, rest


@needs_terminal
def test_assist_explains_a_bad_line_and_keeps_the_history(terminal):
    child = terminal("assist", "--game", "wordle-2021")
    assert "no row to undo" in ask(child, "undo")
    assert "24 candidates" in ask(child, "gbybb")
    assert "has no colours" in ask(child, "plink")
    assert "not a colour" in ask(child, "plink BQBBB")
    assert "not added" in ask(child, "salet GGGGY")
    assert "4 guesses left" in ask(child, "plink BGBBB")
    assert "24 candidates" in ask(child, "undo")
    child.sendeof()
    assert leave(child)[0] == 0


@needs_terminal
def test_play_refuses_a_false_equation_hints_and_reviews(terminal):
    [secret] = Host(load("nerdle-mini"), seed=3).secrets
    child = terminal("play", *MINI, "--seed", "3")
    assert "the left side is 28" in ask(child, "4*7=29")
    shown = ask(child, f"0*{secret[0]}1=0")
    assert "5 guesses left" in shown and "\x1b[" in shown
    assert "optimal" in ask(child, "hint")
    child.sendline(secret)
    status, rest = leave(child)
    assert status == 0 and "Won in 2 guesses" in rest and "luck" in rest


@needs_terminal
@pytest.mark.parametrize(("key", "status"), [("d", 0), ("c", 130)])
def test_play_leaves_cleanly(terminal, key, status):
    child = terminal("play", *MINI)
    child.sendcontrol(key)
    assert leave(child)[0] == status


def test_a_slip_is_never_mended_into_a_won_game(cli):
    run = cli("assist", "salet:BBBBB", "crony:BYYBB", stdin="rigor YGGGG\nfix\n")
    assert "Play vigor" in run.out and "Solved" not in run.out and "GGGGG" not in run.err


def test_a_win_is_not_fixed_even_when_nothing_else_fits(cli):
    run = cli("assist", "--game", "wordle-2021", stdin="fjord GGGGY\nfix\n")
    assert "fjord:GGGGG" in run.err and "no slip to fix" in run.err and "Solved" not in run.out


def test_assist_fixes_a_slip_in_an_earlier_row(cli):
    lines = "geese BBBGB\nshote YGGYG\nfix\nthose ggggg\nnever read\n"
    run = cli("assist", "--game", "wordle-2021", stdin=lines)
    assert "row 1, tile 5" in run.err and "error" not in run.err
    assert "geese BBBGG\nshote YGGYG\nthose GGGGG\nSolved in 3" in run.out


def test_a_lost_game_shows_the_answer(cli):
    run = cli("play", *MINI, "--adversary", "--max-guesses", "1", stdin="4*7=28\n")
    assert "Lost after 1 guess. The answer is" in run.out


def test_a_probe_on_the_last_guess_is_marked(cli):
    hint = "hint", "--game", "wordle-2021", "crane:BBBBB", "light:BGGGG", "might:BGGGG"
    assert cli(*hint, "--max-guesses", 4).out.count("cannot win in time") == 1
    assert "cannot win" not in cli(*hint, "--max-guesses", 3).out
