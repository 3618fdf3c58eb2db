"""A file of equations opens with the way of winning that it was made with.

Commit 6796889, whose default was literal wins, wrote the files. Never record them again.
"""

import shutil
from pathlib import Path

import pytest

import guesstree as gt

MICRO = ("--game", "nerdle-micro")
TOTALS = {"literal": 374, "commutative": 367}
FLAGS = {"literal": "--no-commutative", "commutative": "--commutative"}


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "data" / "nerdle-micro", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("rule", TOTALS)
@pytest.mark.parametrize("extension", ["json", "csv", "tree"])
class TestStrategies:
    @pytest.mark.parametrize("lists", [(), MICRO])
    def test_it_is_verified_under_its_own_rule(self, cli, rule, extension, lists):
        run = cli("verify", f"{rule}.{extension}", *lists)
        assert run.status == 0 and f"{rule} wins" in run.out and f"Total {TOTALS[rule]}" in run.out

    def test_the_library_keeps_its_rule(self, rule, extension):
        game = gt.load("nerdle-micro")
        for given in None, game:
            strategy = gt.load_strategy(f"{rule}.{extension}", given)
            assert strategy.game.commutative == (rule == "commutative")
            assert gt.verify(game, strategy).total == TOTALS[rule]
        assert gt.solve(game, repair=strategy).total == TOTALS[rule]

    def test_an_option_overrides_its_rule(self, cli, rule, extension):
        [other] = TOTALS.keys() - {rule}
        assert f"{other} wins" in cli("verify", f"{rule}.{extension}", FLAGS[other]).out


def test_lines_keep_their_rule_after_a_row_and_despite_a_slip(cli):
    part = cli("verify", "literal.csv", "--after", "3+2=5:YGYGG", "--json").json
    assert (part["valid"], part["answers"]) == (True, 1)
    first, *rest = Path("literal.csv").read_text().splitlines()
    Path("slip.csv").write_text("\n".join([first.replace("3+2=5", "9-1=8", 1), *rest]))
    run = cli("verify", "slip.csv")
    assert "literal wins" in run.out and "in 1 answer" in run.out
    assert "--no-commutative" in run.err


@pytest.mark.parametrize(
    ("rule", "options"), [("literal", ()), ("commutative", ("--commutative",))]
)
def test_a_journal_resumes_by_the_command_that_made_it(cli, rule, options):
    run = cli("solve", *MICRO, *options, "--journal", f"{rule}.db")
    assert run.status == 0 and f"{rule} wins" in run.out and f"Total {TOTALS[rule]}" in run.out
    assert gt.solve(gt.load("nerdle-micro"), journal=f"{rule}.db").total == TOTALS[rule]


def test_a_ranking_resumes_by_the_command_that_made_it(cli):
    run = cli("rank", *MICRO, "--by", "total", "--top", 2, "--journal", "literal-rank.db")
    assert run.status == 0 and "literal wins" in run.out and "374" in run.out


def test_a_journal_is_refused_for_a_chosen_rule_that_is_not_its_own(cli):
    run = cli("solve", *MICRO, "--commutative", "--journal", "literal.db")
    assert run.status == 2 and "mode normal, not normal, commutative" in run.err


def test_a_certificate_is_for_literal_wins(cli):
    run = cli("verify", "literal.proof")
    assert run.status == 0 and "literal wins" in run.out and "374" in run.out
    resumed = cli("solve", *MICRO, "--journal", "literal.db", "--certificate", "new.proof")
    assert resumed.status == 0 and gt.verify_certificate("new.proof").claim.value == 374
