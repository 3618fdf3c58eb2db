"""`hint`, `assist`, `play` and `review` with `--boards`."""

import pytest

import guesstree as gt
from guesstree.play.host import Host

TWO = ("--game", "wordle-2021", "--boards", 2)
KNOWN = "salet:GGGBY,YYYBG"  # salty and blast


def test_hint(cli):
    run = cli("hint", *TWO, KNOWN)
    assert "Board 1: salty\nBoard 2: blast\n" in run.out
    assert run.out.endswith("(optimal).\n")


def test_json(cli):
    hint = cli("hint", *TWO, KNOWN, "blast:BYYYY,GGGGG", "--json").json
    assert [(x["remaining"], x["solved"]) for x in hint["boards"]] == [(1, False), (1, True)]
    assert hint["boards"][0]["candidates"][0]["word"] == hint["suggestions"][0]["guess"] == "salty"
    assert (hint["exact"], hint["left"]) == (True, 5)
    assert cli("hint", *TWO, KNOWN, "--max-guesses", 6, "--json").json["left"] == 5


def test_a_slip_exits_with_1(cli):
    run = cli("hint", *TWO, "salet:YYYBG,GGGGY")
    assert run.status == 1
    assert "the likeliest slip is board 2, row 1" in run.err


@pytest.mark.parametrize(
    "arguments",
    [
        "hint --boards 17",
        "hint --boards 0",
        "hint --boards 2 --mode hard",
        "hint --boards 2 --by entropy",
        "hint --boards 2 salet:BBBBB",
        "assist --boards 2 --mode strict",
        "play --boards 2 --adversary",
        "play --boards 2 --mode hard",
        "review --boards 2 --mode hard salet:BBBBB,BBBBB",
        "review --boards 2 salet --secret salty",
        "review --boards 2 --batch none.csv",
    ],
)
def test_refused_in_a_line(cli, arguments):
    run = cli(*arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "board" in run.err


@pytest.mark.parametrize("typed", ["salet BBBBB GBBB", "BBBBB,GBBBB"])
def test_a_row_without_its_word_or_its_commas(cli, typed):
    run = cli("hint", *TWO, *typed.split())
    assert f"'{typed.split()[-1]}' has no colours" in run.err
    assert "WORD:COLOURS,COLOURS,... with commas" in run.err


def test_a_sample_without_a_loss_is_not_shown_as_a_sure_win(cli):
    out = cli("hint", *TWO, "slate:BBBBB,BYBBB").out
    assert "~100%" in out and " 100%" not in out


def test_two_bad_boards_share_one_list_of_slips(cli):
    err = cli("hint", *TWO, "salet:GBBBB,GBBBB", "crony:GBBBB,GBBBB").err
    assert err.count("Other possible slips") == 1 and "  board 1," in err and "  board 2," in err


def test_a_habit_of_hard_mode_stands_aside(cli, monkeypatch):
    monkeypatch.setenv("GUESSTREE_MODE", "hard")
    assert cli("hint", *TWO, KNOWN).status == 0


def test_assist_fixes_undoes_and_takes_bare_colours(cli):
    typed = "salty GGGGG, YYYYY\nfix\nundo\nlist\nblast BYYYY,GGGGG\nGGGGG GGGGG\n"
    run = cli("assist", *TWO, KNOWN, stdin=typed)
    assert "board 2, row 2, tile 5" in run.err and "That was not added" in run.err
    assert "Board 1: salty, solved in row 2" in run.out
    assert run.out.endswith("Solved both boards in 3 guesses.\n")


def test_play_is_won_and_lost(cli):
    secrets = Host(gt.load("wordle-2021"), boards=2, seed=3).secrets
    won = cli("play", *TWO, "--seed", 3, stdin="{}\nzzzzz\nhint\n{}\n".format(*secrets))
    answers = "The answers are {}, {}.".format(*secrets)
    assert "1 board to solve" in won.out and f"Won in 2 guesses. {answers}" in won.out
    assert "skill" in won.out and "Best play: " in won.out
    lost = cli("play", *TWO, "--seed", 3, "--max-guesses", 2, stdin="salet\n" * 2)
    assert f"Lost after 2 guesses. {answers}" in lost.out
    left = cli("play", *TWO, "--seed", 3, stdin="quit\n")
    assert left.out.endswith("The answers were {}, {}.\n".format(*secrets))


def test_review(cli, tmp_path):
    (words := tmp_path / "words").write_text("bills\nfills\nhills\nmound")
    review = "review", "--answers", words, "--guesses", words, "--boards", 2
    bare = "fills", "mound", "bills", "--secret", "bills,mound"
    result = cli(*review, *bare, "--json").json
    colours = [["BGGGG", "BBBBB"], ["BBBBB", "GGGGG"], ["GGGGG", None]]
    assert [turn["colours"] for turn in result["turns"]] == colours
    assert (result["outcome"], result["answer"]) == ("won", ["bills", "mound"])
    assert [(turn["loss"], turn["risk"]) for turn in result["turns"]] == [(0, 0)] * 3
    rows = "fills:BGGGG,BBBBB", "mound:BBBBB,GGGGG", "bills:GGGGG"
    assert cli(*review, *rows, "--json").json == result
    out = cli(*review, *rows).out
    assert "Board 2" in out and "Won in 3 guesses. The answers are bills, mound." in out
    shared = cli(*review, *rows, "--share").out
    assert "3/7" in shared and "🟩🟩🟩🟩🟩 ⬜⬜⬜⬜⬜" in shared and "bills" not in shared
    wrong = cli(*review, *rows, "--secret", "bills,hills")
    assert wrong.status == 1 and "board 2, row 1" in wrong.err


@pytest.mark.parametrize(("game", "guess"), [("wordle", "salet"), ("nerdle-mini", "4*7=28")])
def test_sixteen_coloured_boards_fit_eighty_columns(cli, monkeypatch, game, guess):
    from rich.text import Text

    for name, value in {"COLUMNS": "80", "FORCE_COLOR": "1", "TERM": "xterm-256color"}.items():
        monkeypatch.setenv(name, value)
    out = cli("play", "--game", game, "--boards", 16, "--seed", 0, stdin=f"{guess}\n").out
    assert "\x1b[" in out and "Board 16" in out
    assert max(len(line) for line in Text.from_ansi(out).plain.splitlines()) <= 80
