"""Defaults from the settings file and the environment."""

import pytest

pytestmark = pytest.mark.slow

HINT = ("hint", "--by", "entropy", "--json")
OLD = ("--game", "wordle-2021")


@pytest.fixture
def settle(home):
    home.mkdir()
    return lambda text: (home / "settings.toml").write_text(text, encoding="utf-8-sig")


def first(run):
    return run.json["suggestions"][0]["guess"]


def test_an_option_beats_a_variable_which_beats_the_file(cli, settle, monkeypatch):
    def suggested(*options):
        return len(cli(*HINT, "salet:BBBBB", *options).json["suggestions"])

    settle('top = 2\ngame = "wordle-2021"')
    assert (suggested(), cli(*HINT, "salet:BBBBB").json["remaining"]) == (2, 221)
    monkeypatch.setenv("GUESSTREE_TOP", "3")
    assert (suggested(), suggested("--top", 4), suggested("--no-top")) == (3, 4, 5)


def test_the_mode(cli, settle):
    settle('mode = "hard"')
    rows = (*HINT, *OLD, "salet:GBBBB", "crony:BBYBB")
    assert "breaks hard mode" in cli(*rows).err
    assert "breaks" not in cli(*rows, "--mode", "normal").err


@pytest.mark.parametrize("place", ["file", "variable"])
def test_the_mode_stays_with_wordle(place, cli, settle, monkeypatch):
    if place == "file":
        settle('mode = "hard"')
    else:
        monkeypatch.setenv("GUESSTREE_MODE", "hard")
    assert "breaks hard mode" in cli(*HINT, "salet:GBBBB", "crony:BBYBB").err
    nerdle = (*HINT, "--game", "nerdle-micro", "1+2=3:BGBGB", "9-5=4:YBYGY")
    assert "breaks hard mode" not in cli(*nerdle).err
    assert "breaks hard mode" in cli(*nerdle, "--mode", "hard").err
    assert cli("hint", "--boards", 2, "might:BGGGG,GGGGG", "--json").status == 0


def test_the_mode_does_not_follow_a_usual_game_to_nerdle(cli, settle):
    settle('game = "nerdle-micro"\nmode = "hard"')
    assert "breaks" not in cli(*HINT, "1+2=3:BGBGB", "9-5=4:YBYGY").err
    assert "breaks hard mode" in cli(*HINT, *OLD, "salet:GBBBB", "crony:BBYBB").err


def test_a_log_is_not_graded_by_your_own_rules(cli, settle, tmp_path):
    (log := tmp_path / "log").write_text('{"answer": "cat", "guesses": ["bat", "dog", "cat"]}')
    (words := tmp_path / "words").write_text("bat cat hat dog")
    batch = ("review", "--batch", log, "--answers", words)
    plain = cli(*batch)
    settle('mode = "hard"')
    assert plain.status == 0
    assert cli(*batch).out == plain.out != cli(*batch, "--mode", "hard").out


def test_switches_can_be_turned_back(cli, settle):
    settle("common = true\nhistory = false")
    row = (*HINT, "might:BGGGG")
    assert (cli(*row).json["common"], cli(*row).err) == (True, "")
    run = cli(*row, "--no-common", "--history")
    assert not run.json["common"] and "history --update" in run.err


def test_play_keeps_to_familiar_words_by_habit(cli, settle):
    settle("common = true")
    assert "among familiar words" in cli("play", *OLD, stdin="hint").out
    assert "among familiar words" not in cli("play", *OLD, "--no-common", stdin="hint").out


def test_an_opener_is_for_the_games_that_take_it(cli, settle, tmp_path):
    settle('start = "CRANE"\ncommon = true')
    assert first(cli("hint", *OLD, "--json")) == "crane"
    assert first(cli("hint", *OLD, "--json", "--no-start", "--no-common")) == "salet"
    (tmp_path / "words").write_text("bat cat hat")
    for options in ("--game", "nerdle-micro", "--commutative"), ("--answers", tmp_path / "words"):
        run = cli(*HINT, *options)
        assert (run.status, run.err) == (0, "")
    settle('start = "tarse"')
    run = cli("hint", *OLD, "--json")
    assert first(run) == "salet" and "tarse, is not a guess in wordle-2021" in run.err
    settle('start = "1+2=3"')
    assert first(cli(*HINT, "--game", "nerdle-micro")) == "1+2=3"
    assert cli(*HINT, "might:BGGGG").status == 0


def test_commutative_wins_are_for_nerdle_alone(cli, settle, tmp_path, monkeypatch):
    def won(*options):
        moves = ("3+2=5", "--secret", "2+3=5", "--json")
        return cli("review", *moves, *options).json["outcome"] == "won"

    micro = ("--game", "nerdle-micro")
    settle("commutative = true")
    assert won(*micro) and not won(*micro, "--no-commutative")
    (tmp_path / "words").write_text("bat cat hat")
    for options in OLD, ("--answers", tmp_path / "words"):
        assert cli(*HINT, *options).status == 0
    settle("commutative = false")
    assert not won(*micro) and won(*micro, "--commutative") and cli(*HINT, *OLD).status == 0
    (tmp_path / "sums").write_text("2+3=5 3+2=5")
    assert not won("--answers", tmp_path / "sums")
    assert cli("solve", *micro, "--json").json["total"] == 367
    settle('game = "nerdle-micro"')
    assert won()
    monkeypatch.setenv("GUESSTREE_COMMUTATIVE", "no")
    assert not won() and won("--commutative")


def test_proofs_and_saved_strategies_take_no_habits(cli, settle, tmp_path, monkeypatch):
    saved = tmp_path / "s.json"

    def results():
        solved = cli("solve", "--game", "nerdle-micro", "-o", saved, "--json").json
        hint = cli("hint", "--strategy", saved, "--json").json
        return solved["total"], saved.read_text(), cli("verify", saved, "--json").json, hint

    plain = results()
    settle('start = "1+1=2"\nmode = "strict"\ngame = "nerdle-mini"\ncommon = true')
    monkeypatch.setenv("GUESSTREE_MODE", "hard")
    assert results() == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('mdoe = "hard"', "unknown key 'mdoe'; did you mean mode?"),
        ('[hint]\nmode = "hard"', "unknown key 'hint'"),
        ('mode = "hrad"', "key mode: unknown mode 'hrad'"),
        ("mode = hard", "line 1"),
        ("game = 5", "key game: must be one word in quotes"),
        ('common = "maybe"', "key common: must be true or false"),
        ("top = 0", "key top: must be a number from 1"),
        ('start = "crnae"', "key start: 'crnae' is not in the guess list"),
        ('start = "cran"', "key start: 'cran' has 4 tiles"),
    ],
)
def test_a_mistake_gets_one_line(text, message, cli, settle, home):
    settle(text)
    run = cli(*HINT)
    [line] = run.err.splitlines()
    assert run.status == 2 and str(home / "settings.toml") in line and message in line
    assert cli("hint", "--help").status == cli("equations", "--check", "1+2=3").status == 0


def test_a_bad_variable_is_named(cli, monkeypatch):
    monkeypatch.setenv("GUESSTREE_MODE", "hrad")
    assert "GUESSTREE_MODE: unknown mode" in cli(*HINT).err


def test_help_says_where(cli, home):
    for command in (), ("hint",), ("serve",):
        assert str(home / "settings.toml") in "".join(cli(*command, "--help").out.split())
    assert "settings.toml" not in cli("solve", "--help").out
