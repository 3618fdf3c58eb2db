"""The `history` command, and the history in the commands for players."""

import subprocess
import sys

import pytest

from guesstree.games.history import store

from support.answers import daily

pytestmark = pytest.mark.slow

ROW = "might:BGGGG"
HINT = ("hint", ROW, "--by", "entropy", "--json")


def chance(run, word="light"):
    return next(each["probability"] for each in run.json["candidates"] if each["word"] == word)


@pytest.fixture
def stored(home):
    store.add(daily(["cigar", "light", "rebut"]))


def test_update_and_report(cli, source, home):
    assert "no past answers" in cli("history").out
    source.instead = {"2021-06-20": (404, "", {})}.get
    run = cli("history", "--update", "--source", source.address)
    assert run.status == 1
    assert "Added 11 days" in run.out and "1 missing: 2021-06-20" in run.out
    assert "404" in run.err
    source.instead = {}.get
    run = cli("history", "--source", source.address, "--update", "--json")
    days = {"days": 12, "first": "2021-06-19", "last": "2021-06-30", "missing": 0, "added": 1}
    assert (run.status, run.json) == (0, {**days, "path": str(home / "history.json")})


def test_import(cli, source, tmp_path):
    (tmp_path / "list").write_text("2021-06-20 rebut")
    run = cli("history", "--update", tmp_path / "list", "--json")
    assert (run.status, run.json["days"], run.json["missing"], source.asked) == (0, 1, 11, [])


def test_the_history_is_used_and_announced(cli, stored):
    used, unused = cli(*HINT), cli(*HINT, "--no-history")
    assert chance(used) < 0.01 < chance(unused)
    assert "3 past answers up to 2021-06-21" in used.err
    assert "history" not in unused.err
    assert "3 past answers" in cli("assist", ROW, "--by", "entropy").err


def test_a_date_counts_only_the_days_before(cli, stored):
    on_the_day, after = (cli(*HINT, "--date", day) for day in ("2021-06-20", "2021-06-21"))
    assert chance(after) < 0.01 < chance(on_the_day)
    assert "no answer before 2021-06-19" in cli(*HINT, "--date", "2021-06-19").err


def test_the_note_on_a_date_gives_advice_that_works(cli, home):
    assert "history --update" in cli(*HINT, "--date", "2021-06-21").err
    assert "history --update" not in cli(*HINT, "--date", "2021-06-19").err
    store.add(daily(["cigar"]))
    assert "--no-history" not in cli(*HINT, "--date", "2021-06-21").err  # which --date refuses


def test_yesterday_in_any_case(cli, stored, set_today):
    set_today("2021-06-22")
    assert "up to 2021-06-20" in cli(*HINT, "--date", "Yesterday").err


def test_a_review_of_an_earlier_answer_names_its_day(cli, stored):
    assert "--date 2021-06-20" in cli("review", "light").err
    for arguments in ("light", "--date", "2021-06-21"), ("light", "--no-history"), ("night",):
        assert "repeat" not in cli("review", *arguments).err


def test_a_shared_grid_warns_of_a_repeat_without_naming_it(cli, stored):
    run = cli("review", "light", "--share")
    assert "--date 2021-06-20" in run.err and "light" not in run.out + run.err


def test_a_date_cuts_a_dated_file(cli, tmp_path):
    (tmp_path / "past").write_text("2022-01-01 cigar\n2022-01-02 light")
    past = (*HINT, "--past", tmp_path / "past")
    assert chance(cli(*past)) < 0.01 < chance(cli(*past, "--date", "2022-01-02"))


@pytest.mark.parametrize("exists", [False, True])
def test_other_games_and_priors_hear_nothing_of_it(exists, cli, home, tmp_path):
    if exists:
        store.add(daily(["light"]))
    (tmp_path / "past").write_text("night")
    assert cli(*HINT).err.count("\n") == 1
    assert ("history --update" in cli(*HINT).err) != exists
    for options in ("--game", "wordle-2021"), ("--prior", "uniform"), ("--past", tmp_path / "past"):
        run = cli(*HINT, *options)
        assert chance(run) > 0.05
        assert "history" not in run.err


def test_a_damaged_history_does_not_stop_a_hint(cli, stored, home):
    (home / "history.json").write_text("{")
    run = cli(*HINT)
    assert run.status == 0 and "not using the history" in run.err and "damaged" in run.err
    assert cli(*HINT, "--date", "yesterday").status == cli("history").status == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--date", "soon"), "--date must be"),
        (("--date", "yesterday", "--no-history"), "turned off"),
        (("--date", "yesterday", "--game", "wordle-2021"), "only for the game wordle"),
    ],
)
def test_bad_dates(options, message, cli):
    run = cli(*HINT, *options)
    assert run.status == 2 and message in run.err


def test_only_an_update_loads_the_http_client(stored):
    script = (
        "import sys; from guesstree.cli.app import main\n"
        f"assert main(['history']) == main({HINT}) == 0 and 'httpx' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
