"""`solve` and `why`, as the command line presents them."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from guesstree.strategy.formats.files import load_strategy

FAMILY = ("--answers", "family.txt")  # a guess rules out one word, so the last takes five


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("family.txt").write_text("bat\ncat\nhat\nmat\nrat\n")


def test_report(cli):
    run = cli("solve", *FAMILY)
    assert run.status == 0
    assert "Optimal: no strategy has a lower total within 6 guesses." in run.out
    assert "Total 15 guesses for 5 answers: mean 3.0000, depth 5." in run.out
    assert "\n5 1 █" in run.out
    assert "Deepest in this tree, at 5 guesses: rat\n" in run.out
    assert "Shallowest in this tree, at 1 guess: " in run.out


def test_json_and_the_saved_file_agree(cli):
    solved = cli("solve", "--game", "nerdle-micro", "-o", "s.json", "--json").json
    assert solved.keys() >= {"opener", "lower_bound", "seconds"} and "strategy" not in solved
    assert (solved["status"], solved["total"]) == ("optimal", 367)
    verified = cli("verify", "s.json", "--json").json
    for key in ("answers", "total", "mean", "depth", "distribution", "lost"):
        assert solved[key] == verified[key]


@pytest.mark.parametrize("name", ["s.json", "s.csv", "s.tree"])
def test_a_position_is_saved_with_its_rows(cli, name):
    position = (*FAMILY, "--after", "cat:BGG")
    assert cli("solve", *position, "-o", name, "--json").json["total"] == 10
    assert cli("verify", name, *position, "--json").json["total"] == 10


def test_impossible_is_an_answer_unless_checked(cli):
    Path("s.json").write_text("kept")
    run = cli("solve", *FAMILY, "--max-guesses", 4, "-o", "s.json")
    assert (run.status, "Impossible" in run.out, Path("s.json").read_text()) == (0, True, "kept")
    assert cli("solve", *FAMILY, "--max-guesses", 4, "--check").status == 1
    assert cli("solve", *FAMILY, "--max-guesses", 5, "--check").status == 0


def test_depth_obeys_only_a_limit_that_is_given(cli):
    Path("family.txt").write_text(" ".join(f"{first}at" for first in "bcfhmprs"))
    depth = ("solve", *FAMILY, "--objective", "depth", "--json")
    assert cli(*depth, "-o", "s.json").json["depth"] == 8
    assert cli("verify", "s.json").status == 0
    assert cli(*depth, "--max-guesses", 6).json["status"] == "impossible"


def test_a_partial_strategy_is_repaired_in_its_own_game(cli):
    Path("guesses.txt").write_text("chm\n")
    game = (*FAMILY, "--guesses", "guesses.txt", "--max-guesses", 4)
    Path("s.csv").write_text("bat\nbat,cat\nbat,cat,hat\nbat,cat,hat,mat\nbat,cat,hat,mat,rat\n")
    assert "give --game or --answers" in cli("solve", "--repair", "s.csv").err
    assert cli("convert", "s.csv", "s.json", *game).status == 0
    assert cli("verify", "s.json", "--json").json["lost"] == ["rat"]
    assert cli("solve", "--repair", "s.json", "-o", "s.json", "--check").status == 0
    assert cli("verify", "s.json").status == 0
    assert load_strategy("s.json").root.guess == "bat"


def test_greedy_lists_what_it_loses(cli):
    run = cli(
        "solve", *FAMILY, "--max-guesses", 4, "--method", "greedy", "--by", "worst", "--check"
    )
    assert (run.status, "Partial" in run.out, "Lost: rat" in run.out) == (1, True, True)


def test_ctrl_c_saves_the_best_so_far(cli, monkeypatch):
    def press(now):
        if now.value is not None:
            raise KeyboardInterrupt

    monkeypatch.setattr("guesstree.cli.bars.progress_bar", contextmanager(lambda: (yield press)))
    run = cli("solve", "--game", "wordle-2021", "-o", "s.json", "--json")
    assert (run.status, run.json["status"]) == (130, "found")
    assert run.json["lower_bound"] <= 7920 <= run.json["total"]
    assert cli("verify", "s.json", "--json").json["total"] == run.json["total"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("solve -o absent/s.json", 2, "cannot write absent"),
        ("solve -o s.pdf", 2, "must end in"),
        ("solve --answers s.csv -o s.csv", 2, "also the answers"),
        ("solve --game wordle-2012", 2, "did you mean wordle-202"),
        ("solve --start sallet", 2, "6 tiles"),
        ("solve --start salte", 2, "did you mean"),
        ("solve --objective totl", 2, "did you mean total"),
        ("solve --after salet:GGGGY", 1, "fit"),
        ("solve --memory 1MB", 2, "MB"),
        ("why -o kept.txt", 2, "give --drop"),
        ("why --drop --answers family.txt -o family.txt", 2, "also the answers"),
    ],
)
def test_refused_before_the_search(cli, arguments, status, message):
    run = cli(*arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)
    assert message in run.err


def test_why(cli):
    run = cli("why", *FAMILY, "--max-guesses", 3)
    assert run.status == 0
    assert "any of 4 words, all of the form ?at" in run.out and "This is a core" in run.out
    result = cli("why", *FAMILY, "--max-guesses", 3, "--json").json
    assert (result["status"], len(result["core"]), result["minimal"]) == ("impossible", 4, True)
    assert "can be won" in cli("why", *FAMILY).out


def test_why_drop_writes_a_list_that_can_be_won(cli):
    run = cli("why", *FAMILY, "--max-guesses", 3, "--drop", "-o", "kept.txt")
    assert "Demote 2 answers" in run.out
    kept = ("--answers", "kept.txt", "--guesses", "family.txt", "--max-guesses", 3)
    assert cli("solve", *kept, "--objective", "win", "--json").json["status"] == "found"


def test_why_drop_keeps_the_likeliest(cli):
    Path("prior.txt").write_text("bat 9\ncat 1\nhat 8\nmat 2\nrat 7\n")
    command = ("why", *FAMILY, "--max-guesses", 3, "--prior", "prior.txt")
    assert cli(*command, "--drop", "--json").json["dropped"] == ["cat", "mat"]
    assert cli(*command, "--drop", "--json", "--time-limit", 0).json["dropped"] == ["cat", "mat"]
    assert "it is also the prior" in cli(*command, "--drop", "-o", "prior.txt").err
    assert "give --drop too" in cli(*command).err


def test_a_second_value_is_named(cli):
    run = cli("solve", "--start", "salet", "crane")
    assert (run.status, run.err[:25]) == (2, "error: unexpected 'crane'")


@pytest.fixture
def rhymes(tmp_path):
    """Options for five words of which only two can be won in time."""
    (tmp_path / "rhymes.txt").write_text("bat\ncat\nhat\nmat\nrat\n")
    return "--answers", tmp_path / "rhymes.txt", "--max-guesses", 2


def test_the_fewest_losses_are_saved_and_fail_the_check(cli, rhymes, tmp_path):
    run = cli("solve", *rhymes, "--objective", "losses", "--check", "-o", tmp_path / "tree.json")
    assert run.status == 1
    assert "Optimal: it loses 3 answers" in run.out
    assert (tmp_path / "tree.json").exists()


def test_past_answers_weigh_less(cli, rhymes, tmp_path):
    (tmp_path / "past.txt").write_text("bat\ncat\nhat\nmat\n")
    options = "--objective", "expected", "--past", tmp_path / "past.txt", "--check", "--json"
    run = cli("solve", *rhymes[:2], *options)
    assert (run.status, run.json["status"], run.json["opener"]) == (0, "optimal", "rat")
    assert run.json["lower_bound"] == run.json["expected"] == pytest.approx(64 / 54)


@pytest.mark.parametrize(
    "command", ["solve", "solve --journal j.db", "solve --method greedy", "why", "rank --by total"]
)
def test_a_search_out_of_time_says_so_and_what_to_try(cli, rhymes, command):
    run = cli(*command.split(), *rhymes, "--time-limit", 0)
    assert "Time ran out" in run.out + run.err
    assert "--time-limit above 0" in run.out + run.err


@pytest.mark.parametrize("command", ["solve", "why", "why --drop", "rank --by total"])
def test_a_search_out_of_time_names_its_step(cli, rhymes, command):
    arguments = *command.split(), *rhymes, "--time-limit", 0
    run, stage = cli(*arguments), cli(*arguments, "--json").json["reached"]["stage"]
    assert f", while {stage.lower()} (0 of 1 parts done)." in run.out + run.err


def test_drop_writes_a_list_with_no_time_at_all(cli, rhymes, tmp_path):
    run = cli("why", *rhymes, "--drop", "-o", tmp_path / "kept.txt", "--time-limit", 0)
    assert "not minimal" in run.out
    assert len((tmp_path / "kept.txt").read_text().split()) == 2


def test_a_loss_cost(cli):
    command = ("solve", *FAMILY, "--max-guesses", "3", "--loss-cost", "2.5")
    claim = "has a lower total plus 2.5 for each answer lost."
    run = cli(*command, "-o", "s.html")
    assert f"it loses 2 answers within 3 guesses, and no strategy {claim}" in flat(run.out)
    assert "With 2 answers lost, the cost is 20." in run.out
    assert f"No strategy {claim}" in Path("s.html").read_text("utf-8")
    solved = cli(*command, "--json").json
    assert (solved["total"], len(solved["lost"]), solved["cost"]) == (15, 2, 20)
    assert cli(*command, "--check").status == 1


def test_fresh_letters(cli):
    Path("guesses.txt").write_text("bcx\nhmy\n")
    command = ("solve", *FAMILY, "--objective", "win", "--fresh-letters")
    assert "no strategy always wins within 6 guesses with fresh letters." in cli(*command).out
    run = cli(*command, "--guesses", "guesses.txt", "-o", "fresh.json")
    assert "every answer is won within 6 guesses with fresh letters." in run.out
    assert cli("verify", "fresh.json", "--fresh-letters").status == 0
    cli("solve", *FAMILY, "-o", "plain.json")
    run = cli("verify", "plain.json", "--fresh-letters")
    assert run.status == 1 and "may not play a again after" in run.out


def flat(text):
    return " ".join(text.split())
