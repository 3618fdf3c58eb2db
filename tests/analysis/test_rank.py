"""Rankings, against the measures' definitions and against published figures."""

import csv
import random

import pytest

from guesstree.analysis import rank as module
from guesstree.analysis.rank import rank
from guesstree.games.presets import load
from guesstree.rules.colours import Row, colours
from guesstree.rules.modes import MODES
from guesstree.runtime.errors import TooLargeError
from guesstree.search.greedy.measures import MEASURES

from support.naive import least_depth, least_total, random_game
from support.naive_measures import groups_ahead, groups_of, legal, random_weights, value_of

pytestmark = pytest.mark.slow

WORDLE = ("--game", "wordle-2021")


@pytest.mark.parametrize("lookahead", [1, 2])
@pytest.mark.parametrize("by", MEASURES)
@pytest.mark.parametrize("mode", MODES)
def test_rankings_agree_with_the_definitions(mode, by, lookahead, monkeypatch):
    monkeypatch.setattr(
        "guesstree.search.greedy.lookahead.CEILINGS_FROM", 3
    )  # so small games use them
    monkeypatch.setattr("guesstree.search.greedy.lookahead.PROMISING", 1)
    for seed in range(12):
        game, rng = random_game(seed, mode), random.Random(seed)
        first = rng.choice(game.guesses)
        rows = [Row(first, colours(first, rng.choice(game.answers)))] if seed % 3 == 0 else []
        prior = random_weights(game) if seed % 2 else None
        options = {"by": by, "lookahead": lookahead, "prior": prior}
        whole = rank(game, rows, top=None, threads=1, **options).ranking
        expected = {
            guess: value_of(by, groups_ahead(game, rows, guess, by, lookahead, prior), prior)
            for guess in legal(game, rows)
        }
        assert {line.guess: line.value for line in whole} == pytest.approx(expected, abs=1e-5)
        values = [line.value for line in whole]
        assert values == sorted(values, reverse=by in ("entropy", "groups"))
        assert rank(game, rows, top=2, threads=3, **options).ranking == whole[:2]


@pytest.mark.parametrize(
    ("options", "by", "guess", "value"),
    [
        ((*WORDLE, "--answers", "all"), "worst", "serai", 697),
        ((*WORDLE, "--answers", "all"), "entropy", "tares", pytest.approx(6.194, abs=5e-4)),
        (WORDLE, "entropy", "soare", pytest.approx(5.886, abs=5e-4)),
        (WORDLE, "expected", "roate", pytest.approx(60.42, abs=5e-3)),
        (WORDLE, "groups", "trace", 150),
        (("--game", "nerdle"), "entropy", "48-32=16", pytest.approx(9.775, abs=5e-4)),
    ],
)
def test_published_best_openers(cli, options, by, guess, value):
    [best] = cli("rank", *options, "--by", by, "--top", 1, "--json").json["ranking"]
    assert (best["guess"], best["value"]) == (guess, value)


@pytest.mark.parametrize(("by", "naive"), [("total", least_total), ("depth", least_depth)])
@pytest.mark.parametrize("mode", MODES)
def test_exact_rankings_agree_with_a_naive_search(mode, by, naive):
    for seed in range(12):
        game = random_game(seed, mode)
        rows = [Row(game.guesses[0], colours(game.guesses[0], game.answers[-1]))][: seed % 2]
        expected = {guess: naive(game, rows, [guess]) for guess in legal(game, rows)}
        whole = rank(game, rows, by=by, top=None, only=expected)
        assert whole.exact
        assert {line.guess: line.value for line in whole.ranking} == expected
        candidates = game.candidates(rows)
        useful = [w for w in expected if w in candidates or len(groups_of([w], candidates)) > 1]
        best = sorted(map(expected.get, useful), key=lambda value: value or 1000)
        for top in (3, None):
            assert [line.value for line in rank(game, rows, by=by, top=top).ranking] == best[:top]


def test_a_depth_past_the_limit_is_pointed_out(cli):
    options = "--game nerdle-mini --by depth --only 28/7=4 --max-guesses"
    assert "cannot always win" in cli("rank", *options.split(), 2).out
    assert "cannot always win" not in cli("rank", *options.split(), 3).out


def test_only_ranks_just_those_guesses(cli):
    run = cli("rank", *WORDLE, "--by", "groups", "--only", "QAJAQ, trace", "--only", "trace")
    assert [line.split() for line in run.out.splitlines()[-2:]] == [
        ["1", "trace", "150", "could", "win", "now"],
        ["2", "qajaq", "18"],
    ]


@pytest.mark.parametrize("lookahead", [1, 2])
def test_a_ranking_cut_short_says_so(lookahead):
    game = load("wordle-2021")

    def interrupt(_):
        raise KeyboardInterrupt

    late = rank(game, lookahead=lookahead, time_limit=0)
    cut = rank(game, lookahead=lookahead, progress=interrupt)
    assert (late.exact, late.interrupted, cut.exact, cut.interrupted) == (False, False, False, True)
    assert late.ranking == cut.ranking != ()


def test_csv_keeps_words_as_text(cli, tmp_path):
    words = ["=ab+c", "-1+x2", "@name", "false", "01234", "plain", "1+2=3"]
    (tmp_path / "words.json").write_text(str(words).replace("'", '"'))
    run = cli("rank", "--answers", tmp_path / "words.json", "--by", "worst", "--csv")
    heading, *lines = csv.reader(run.out.splitlines())
    assert heading == ["guess", "value"]
    assert {line[0] for line in lines} == {*(f"'{word}" for word in words[:5]), *words[5:]}


def test_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_COLOURS", 1000)
    with pytest.raises(TooLargeError, match=r"use only$"):
        rank(load("nerdle-mini"))


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--by entropi", 2, "did you mean entropy"),
        ("--top 0", 2, "--top must be"),
        ("--top 3 --all", 2, "not both"),
        ("--csv --json", 2, "not both"),
        ("--only salte", 2, "not in the guess list"),
        ("--only ,", 2, "at least one"),
        ("salet:GBBBB --mode hard --only crane", 2, "must keep s"),
        ("--by total --lookahead 2", 2, "no --lookahead"),
        ("--by total --prior frequency", 2, "never weighted"),
        ("--journal notes.db", 2, "only with --by total"),
        ("--memory 1KB", 2, "memory"),
        ("salet:GGGGY", 1, "no answer fits"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, status, message):
    run = cli("rank", *WORDLE, *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert message in run.err


def test_nothing_follows_a_win(cli):
    run = cli("rank", "1+2=3:GGGGG", "--game", "nerdle-micro", "--by", "total")
    assert (run.status, run.err) == (2, "error: the game is already won by 1+2=3:GGGGG\n")


def test_a_ranking_with_no_time_says_that_it_has_nothing(cli):
    run = cli("rank", "--game", "nerdle-micro", "--by", "depth", "--time-limit", 0)
    assert "before any guess was ranked" in run.err
