"""`verify` and `convert`."""

from pathlib import Path

import pytest

from guesstree.games.presets import load
from guesstree.strategy.formats.files import load_strategy, save_strategy

from support.strategies import GAME, STRATEGY, first_candidate

LISTS = ("--answers", "answers.txt", "--guesses", "guesses.txt")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("s.json", "s.csv"):
        save_strategy(STRATEGY, name)
    Path("answers.txt").write_text("\n".join(GAME.answers))
    Path("guesses.txt").write_text("\n".join(GAME.guesses))


def test_json_needs_no_options(cli):
    run = cli("verify", "s.json", "--json")
    assert run.status == 0
    assert run.json == {
        "valid": True,
        "errors": [],
        "answers": 7,
        "total": 15,
        "mean": 15 / 7,
        "depth": 3,
        "distribution": {"1": 1, "2": 4, "3": 2},
        "lost": [],
    }


def test_options_override_only_what_they_name(cli):
    assert cli("convert", "s.json", "hard.json", "--mode", "hard").status == 0
    run = cli("verify", "hard.json")
    assert run.status == 1
    assert "cat, turn 2: illegal guess: chb must keep a in place 2" in run.out
    assert "within 3 guesses" in cli("verify", "hard.json", "--mode", "normal").out
    assert cli("verify", "s.json", "--max-guesses", 2, "--json").json["lost"] == ["cat", "hat"]
    Path("more.txt").write_text("dog\nlog\ncat")
    [error] = cli("verify", "s.json", "--answers", "more.txt", "--json").json["errors"]
    assert (error["answer"], error["turn"], error["kind"]) == ("log", 3, "missing answer")


def test_a_file_is_never_verified_against_its_own_words(cli):
    run = cli("verify", "s.csv")
    assert (run.status, "give --game or --answers" in run.err) == (2, True)
    assert cli("verify", "s.csv", *LISTS).status == 0


def test_a_named_game_is_recognised(cli):
    save_strategy(first_candidate(load("nerdle-micro")), "micro.tree")
    run = cli("verify", "micro.tree", "--max-guesses", 20, "--json")
    assert (run.status, run.json["answers"], "--game nerdle-micro" in run.err) == (0, 127, True)


def test_a_file_for_one_position(cli):
    cli("convert", "s.json", "part.tree", "--after", "bat:BGG")
    run = cli("verify", "part.tree", *LISTS)
    assert (run.status, "--after bat:BGG" in run.err) == (1, True)
    assert cli("verify", "part.tree", *LISTS, "--after", "bat:BGG", "--json").json["total"] == 4


def test_convert_through_every_format(cli):
    assert cli("convert", "s.csv", "a.tree").status == 0
    assert cli("convert", "a.tree", "a.json", *LISTS, "--max-guesses", 3).status == 0
    assert load_strategy("a.json") == STRATEGY
    for name in ("a.dot", "a.md", "a.html"):
        assert cli("convert", "a.json", name).status == 0
        assert "chb" in Path(name).read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("verify absent.json", "cannot read absent.json"),
        ("verify answers.txt", "do not start with one opener"),
        ("verify s.json --game nerdle-micro", "3 tiles"),
        ("verify s.csv --game nerdle-micro", "s.csv, line 1"),
        ("convert s.json s.pdf", "must end in"),
        ("convert s.json absent/s.csv", "cannot write"),
        ("convert s.csv ./s.csv", "also the source"),
        ("convert damaged.json s.csv", "damaged.json is damaged at line 1"),
    ],
)
def test_bad_input_harms_nothing(cli, arguments, message):
    Path("damaged.json").write_text('{"format')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run = cli(*arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
