"""The named games of several boards, and a bare `--boards N`, in the commands for players."""

import pytest

import guesstree as gt
from guesstree.play.host import Host

pytestmark = pytest.mark.slow

LIMITS = {"dordle": 7, "quordle": 9, "octordle": 13, "bi-nerdle": 7, "quad-nerdle": 10}
each_game = pytest.mark.parametrize(("name", "limit"), LIMITS.items())
OLD = gt.load("wordle-2021")


def nearly_won(name):
    """The secrets of seed 0, and rows that solve all boards but the last."""
    host = Host(gt.load(name), seed=0)
    for secret in host.secrets[:-1]:
        host.reply(secret)
    return host.secrets, [str(row) for row in host.state.rows]


def advised(run):
    return [each["guess"] for each in run.json["suggestions"]]


@each_game
def test_hint_and_assist_know_the_boards_and_the_limit(name, limit, cli):
    secrets, rows = nearly_won(name)
    hint = cli("hint", "--game", name, *rows, "--json").json
    assert [board["solved"] for board in hint["boards"]] == [True] * len(rows) + [False]
    assert (hint["max_guesses"], hint["left"]) == (limit, limit - len(rows))
    last = f"{secrets[-1]} {'G' * len(secrets[-1])}\n"
    out = cli("assist", "--game", name, *rows, stdin=last).out
    assert f"{limit - len(rows)} guesses left" in out
    assert out.endswith(f"boards in {len(secrets)} guesses.\n")


@each_game
def test_play_knows_them(name, limit, cli):
    secrets, _ = nearly_won(name)
    out = " ".join(cli("play", "--game", name, "--seed", 0, stdin="quit\n").out.split())
    assert f"Find {len(secrets)} " in out and f"in {limit} guesses" in out
    assert out.endswith(f"The answers were {', '.join(secrets)}.")


@each_game
def test_a_review_knows_them(name, limit, cli, tmp_path):
    secrets, _ = nearly_won(name)
    (words := tmp_path / "words").write_text("\n".join(secrets))
    lists = "--answers", words, "--guesses", words
    review = "review", "--game", name, *lists, "--secret", ",".join(secrets), "--share"
    spare = secrets[:1] * (limit - len(secrets))
    assert f" {limit}/{limit}\n" in cli(*review, *spare, *secrets).out
    assert f" X/{limit}\n" in cli(*review, *spare, secrets[0], *secrets).out


def test_dordle_is_lost_after_seven_guesses(cli, tmp_path):
    (words := tmp_path / "words").write_text("bills fills hills")
    out = cli("play", "--game", "dordle", "--answers", words, stdin="salet\n" * 8).out
    assert "Lost after 7 guesses" in out


@pytest.mark.parametrize("limit", [8, 12])
def test_quordles_other_limits(limit, cli):
    _, rows = nearly_won("quordle")
    hint = cli("hint", "--game", "quordle", "--max-guesses", limit, *rows, "--json").json
    assert hint["max_guesses"] == limit


@pytest.mark.parametrize("command", ["hint", "assist", "play", "review salet"])
def test_a_named_game_keeps_its_boards(command, cli):
    run = cli(*command.split(), "--game", "dordle", "--boards", 3)
    assert (run.status, run.out) == (2, "") and "dordle has 2 boards, not 3" in run.err


@pytest.mark.parametrize("habit", ["", 'game = "wordle"', 'start = "tarse"'])
def test_bare_boards_advise_only_words_that_those_games_take(habit, cli, home):
    home.mkdir()
    (home / "settings.toml").write_text(habit)
    for rows in [], ["crane:BGGBG,GBYYY"]:
        words = advised(cli("hint", "--boards", 2, *rows, "--top", 30, "--json"))
        assert words and all(map(OLD.is_guess, words))
    out = cli("assist", "--boards", 2).out
    assert "Play" in out and "tarse" not in out
    assert "not in the guess list" in cli("play", "--boards", 2, stdin="tarse\n").err


def test_a_typed_game_keeps_its_own_words(cli):
    assert advised(cli("hint", "--boards", 2, "--game", "wordle", "--json"))[0] == "tarse"


def test_a_usual_nerdle_stays_the_game(cli, monkeypatch):
    monkeypatch.setenv("GUESSTREE_GAME", "nerdle-micro")
    assert "=" in advised(cli("hint", "--boards", 2, "--json"))[0]


@pytest.mark.parametrize("options", [("--game", "dordle"), ("--boards", 2)])
def test_an_unlisted_answer_is_no_dead_end(options, cli):
    hint = cli("hint", *options, "xylyl:GGGBB,BBBBB", "--json").json
    assert "xylem" in [each["word"] for each in hint["boards"][0]["candidates"]]
