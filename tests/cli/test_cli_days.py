"""`review` and `review --batch` grade a game of Wordle on its own day, under one prior."""

import json

import pytest

import guesstree as gt
from guesstree.games.history import store

from support.answers import daily

pytestmark = pytest.mark.slow

LOST = ["tarse", "doily", "chump", "might", "fight", "night"]
FIGURES = ("guess", "best", "loss", "risk", "luck", "skill", "comment")


@pytest.fixture
def stored(home, set_today):
    set_today("2021-07-01")
    store.add(daily(["cigar", "light", "might"]))


def figures(turns):
    return [[turn[name] for name in FIGURES] for turn in turns]


@pytest.fixture
def batch(cli, tmp_path):
    def run(log, *options):
        (tmp_path / "log").write_text(log)
        done = cli("review", "--batch", tmp_path / "log", *options)
        return [json.loads(line) for line in done.out.splitlines()], done

    return run


def test_the_answer_gives_the_day(cli, stored):
    found = cli("review", "tarse", "light")
    assert "graded as the game of 2021-06-20" in found.err and "1 past answer up" in found.err
    assert found.out == cli("review", "tarse", "light", "--date", "2021-06-20").out
    repeat = cli("review", "tarse", "light", "--date", "2021-06-30")
    assert found.out != repeat.out and "the game of" not in repeat.err
    assert "the game of" not in cli("review", "tarse", "light", "--no-history").err


def test_the_date_gives_the_answer(cli, stored):
    run = cli("review", *LOST, "--date", "2021-06-20")
    assert "Lost after 6 guesses. The answer is light." in run.out
    assert "the answer on 2021-06-20 was light" in run.err
    assert "Won in 6" in cli("review", *LOST, "--date", "2021-06-20", "--secret", "night").out


@pytest.mark.parametrize("options", [(), ("--date", "2021-06-20")])
def test_a_shared_grid_names_no_answer(options, cli, stored):
    run = cli("review", "tarse", "light", "--share", *options)
    assert "2/6" in run.out and "light" not in run.out + run.err


def test_the_last_guess_needs_an_answer(cli, stored):
    run = cli("review", *LOST)
    assert (run.status, run.out) == (2, "") and "give the answer with --secret" in run.err


def test_a_past_answer_is_named_as_the_cause(cli, stored):
    moves = "review", "tarse", "night", "below", "might", "--secret", "fight"
    assert "might was unlikely, as it had been the answer on 2021-06-21" in cli(*moves).out
    assert "unlikely, as" not in cli(*moves, "--no-history").out


def test_a_log_is_graded_with_the_history_as_reviews_are(cli, batch, stored):
    games = [("", "tarse light"), ("", "tarse light fight"), ("2021-06-20", " ".join(LOST))]
    log = "date,guesses\n" + "".join(f"{day},{moves}\n" for day, moves in games)
    reviews = [
        cli("review", *moves.split(), *["--date", day] * bool(day), "--json").json
        for day, moves in games
    ]
    records, run = batch(log)
    assert figures(records) == figures(turn for each in reviews for turn in each["turns"])
    assert "2 won, 1 lost" in run.err and "past answers before its day" in run.err
    without, run = batch(log, "--no-history")
    assert figures(without[2:5]) != figures(records[2:5]) and "past answers" not in run.err
    assert {x["outcome"] for x in without[5:]} == {"unknown"}
    assert run.status == 0 and "1 game used every guess" in run.err


def test_a_log_of_unknown_outcomes_alone_is_summed_up(batch):
    records, run = batch(" ".join(LOST))
    assert (run.status, len(records)) == (0, 6) and "outcome is unknown" in run.err


@pytest.mark.parametrize("prior", [None, "uniform"])
def test_every_grader_has_the_prior_of_a_review(prior, batch):
    game, moves = gt.load(), ["tarse", "doily", "light"]
    turns = gt.review(game, moves, prior=prior).turns
    wanted = figures(map(vars, turns))
    assert figures(gt.review_batch(game, [moves], prior=prior)) == wanted
    assert figures(batch(" ".join(moves), *["--prior", prior] * bool(prior))[0]) == wanted
    evaluator, rows = gt.Evaluator(game, prior=prior), [game.row(x, "light") for x in moves]
    assert [evaluator.loss(rows[:at], x) for at, x in enumerate(moves)] == [x.loss for x in turns]

    def policy(rows):
        return game.candidates(rows)[0] if rows else "tarse"

    graded = gt.evaluate(game, policy, sample=2, prior=prior)
    assert graded.optimal == pytest.approx(evaluator.value())


def test_that_prior_is_not_uniform():
    game, rows = gt.load(), ["tarse:YBBBB", "doily:BBYYB"]
    assert gt.Evaluator(game).value(rows) != gt.Evaluator(game, prior="uniform").value(rows)
