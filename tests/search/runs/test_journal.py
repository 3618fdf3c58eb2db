"""A journal survives any ending, changes no result, and is never harmed by another search."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields, replace
from pathlib import Path

import pytest

from guesstree.analysis.rank import rank
from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.rules.modes import MODES
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import FileError
from guesstree.search.exact import session
from guesstree.search.exact.answers import answer
from guesstree.search.exact.drivers import minimising, winning
from guesstree.search.exact.engine import LOST
from guesstree.search.runs import journal_file
from guesstree.search.runs.journal import Journal
from guesstree.search.runs.journal_file import JournalFile
from guesstree.search.runs.parts import Outcome, Part
from guesstree.search.solve import solve
from guesstree.strategy.tree import Node

from support import naive

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[2] / "data"
WORDS = random.Random(1).sample(load("wordle-2021").answers, 300)
GAME = Game(WORDS)
posix = pytest.mark.skipif(os.name != "posix", reason="needs limits on the size of a file")

# Solves GAME with a journal, after running the given lines; `report` sees all progress.
CHILD = """
import logging, os, signal, sys
from guesstree.games.game import Game
from guesstree.runtime import progress
from guesstree.search.runs import runner
from guesstree.search.solve import solve
progress.TICK_SECONDS = runner.TICK_SECONDS = 0.001
logging.basicConfig(format="%(message)s")
def report(now): pass
{lines}
print(solve(Game(sys.argv[2:]), journal=sys.argv[1], threads=2, progress=report).total)
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "search.db"


@pytest.fixture(scope="module")
def expected():
    return solve(GAME)


def child(path, *lines):
    command = [sys.executable, "-B", "-c", CHILD.format(lines="\n".join(lines)), path, *WORDS]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def parts(path):
    return sql(path, "SELECT * FROM parts ORDER BY id")


def check_resumes(path, expected):
    recorded = parts(path)
    result = solve(GAME, journal=path)
    assert (result.status, result.strategy) == ("optimal", expected.strategy)
    assert parts(path)[: len(recorded)] == recorded
    return len(recorded)


def check_refused(path, message, search=solve, game=GAME, **options):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(FileError, match=message):
        search(game, journal=path, **options)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.parametrize(("first", "second"), [(1, 7), (7, 1)])
def test_a_finished_journal_needs_no_search_with_any_threads(path, expected, first, second):
    assert solve(GAME, journal=path, threads=first).strategy == expected.strategy
    recorded = path.read_bytes()
    again = solve(GAME, journal=path, threads=second, time_limit=0)
    assert (again.status, again.strategy, again.nodes) == ("optimal", expected.strategy, 0)
    assert path.read_bytes() == recorded


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("objective", ["total", "win", "depth"])
def test_resuming_from_any_point_gives_the_naive_result(tmp_path, monkeypatch, mode, objective):
    for module, name in ((minimising, "LARGE"), (minimising, "SMALL"), (winning, "LARGE")):
        monkeypatch.setattr(module, name, 3)
    for seed in range(10):
        game, path = naive.random_game(seed, mode), tmp_path / f"{seed}.db"
        start = game.guesses[:1] if seed % 4 == 0 else ()
        options = {"objective": objective, "start": start, "journal": path}
        whole = solve(game, threads=3, **options)
        kept = random.Random(seed).randint(0, len(parts(path)))
        # Gaps make the driver take another way, as another release might.
        sql(path, f"DELETE FROM parts WHERE {f'id > {kept}' if seed % 2 else 'id % 3 = 0'}")
        hurried = solve(game, time_limit=0, **options)
        assert hurried.status in (whole.status, "found", "unknown"), seed
        result = solve(game, threads=2, **options)
        assert result.status == whole.status, seed
        if objective == "total":
            assert result.total == naive.least_total(game, (), start), seed
            assert result.strategy == whole.strategy, seed
        elif objective == "depth":
            assert result.depth == naive.least_depth(game, (), start, game.max_guesses), seed


@pytest.mark.parametrize("objective", ["total", "depth"])
@pytest.mark.parametrize("start", [(), WORDS[:1]])
def test_the_best_strategy_is_recovered_whichever_way_the_search_goes(path, objective, start):
    options = {"objective": objective, "start": start, "journal": path}
    whole = solve(GAME, **options)
    sql(path, "DELETE FROM parts WHERE outcome LIKE '%\"tree\":null%'")
    result = solve(GAME, time_limit=0, **options)
    assert (result.status, result.nodes) == ("found", 0)
    assert getattr(result, objective) == getattr(whole, objective)


def killed_after_a_report(path, stage):
    """The parts done and the best total, as last reported by a search that died in this stage."""
    killed = child(
        path,
        "progress.TICK_SECONDS = 0",
        "def report(now):",
        f"    if now.stage.startswith({stage!r}) and now.done:",
        "        print(now.done, now.value or 'null', flush=True)",
        "        os.kill(os.getpid(), 9)",
    )
    assert killed.returncode and killed.stdout, killed.stderr
    return map(json.loads, killed.stdout.split())


def recorded_in(path, stage):
    return sum(name.startswith(stage) for [name] in sql(path, "SELECT stage FROM parts"))


@pytest.mark.parametrize("stage", ["Comparing", "Proving small", "Bounding"])
def test_kill_loses_nothing_that_was_reported(path, expected, stage):
    done, reported = killed_after_a_report(path, stage)
    assert reported, "no total was reported"
    assert recorded_in(path, stage) >= done
    recovered = solve(GAME, journal=path, time_limit=0)
    assert recovered.strategy and expected.total <= recovered.total <= reported
    assert check_resumes(path, expected)


def test_kill_before_the_first_strategy_loses_no_part(path, expected):
    done, reported = killed_after_a_report(path, "Trying hard")
    assert recorded_in(path, "Trying hard") >= done
    assert (reported, solve(GAME, journal=path, time_limit=0).strategy) == (None, None)
    assert check_resumes(path, expected)


@posix
@pytest.mark.parametrize("size", [6_000, 30_000, 50_000])
def test_death_in_the_middle_of_a_write(path, expected, size):
    killed = child(
        path,
        "import resource",
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL)",
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))",
    )
    assert killed.returncode < 0, killed.stderr
    assert path.stat().st_size == size  # half a page
    assert solve(GAME, journal=path).strategy == expected.strategy


@posix
def test_a_full_disk_costs_only_the_latest_parts(path, expected):
    full = child(path, "import resource", "resource.setrlimit(resource.RLIMIT_FSIZE, (40000,) * 2)")
    assert (full.returncode, int(full.stdout)) == (0, expected.total)
    assert [line.startswith("cannot write") for line in full.stderr.splitlines()] == [True] * 2
    assert 0 < check_resumes(path, expected) < len(parts(path))


def test_writing_goes_on_once_there_is_room(path, monkeypatch, caplog):
    monkeypatch.setattr(journal_file, "RETRY_SECONDS", 0)
    with closing(journal_file.JournalFile(path, {})) as file:
        file._database.execute("PRAGMA max_page_count = 1")
        file.add(journal_file.Entry(1, 1, 0, "", "long" * 9999, None, "", 0))
        file.write()
        file.write()
        assert len(caplog.messages) == 1
        assert "disk is full" in caplog.text
        with pytest.raises(FileError, match="in use"):
            journal_file.JournalFile(path, {})
        file._database.execute("PRAGMA max_page_count = 999")
    assert len(parts(path)) == 1


def test_ranking_resumes_and_may_then_go_further(path):
    first = rank(GAME, by="total", top=3, journal=path)
    assert first == rank(GAME, by="total", top=3)
    assert rank(GAME, by="total", top=3, journal=path, time_limit=0) == first
    assert rank(GAME, by="total", top=8, journal=path) == rank(GAME, by="total", top=8)
    check_refused(path, "objective rank, not total")


def test_an_entry_serves_only_the_parts_that_it_settles(path):
    root, tree = Position.of(GAME), Node("a", {"BBBBB": Node("b")})
    bounds = Outcome(bounds=(("a", 700), ("b", LOST)))
    with closing(Journal(path, GAME, {})) as journal:
        for part, outcome in [
            (Part("total", root, ("bound",), 800), Outcome(805)),
            (Part("total", root, ("exact",), 900), Outcome(850, tree, won=True)),
            (Part("total", root, ("narrow",), 900, width=2), Outcome(LOST)),
            (Part("screen", root, ("a", "b"), 800), bounds),
            (Part("decide", root), Outcome(LOST, lost=(3, 5))),
        ]:
            journal.record(1, 0, "", part, outcome)
    with closing(Journal(path, GAME, {})) as journal:
        for part, outcome in [
            (Part("total", root, ("bound",), 805), Outcome(805)),
            (Part("total", root, ("bound",), 806), None),
            (Part("total", root, ("exact",)), Outcome(850, tree, won=True)),
            (Part("total", root, ("exact",), 850), Outcome(850)),
            (Part("total", root, ("narrow",), 900), None),
            (Part("screen", root, ("a", "b"), 799), bounds),
            (Part("screen", root, ("a", "b"), 801), None),
            (Part("decide", root), Outcome(LOST, lost=(3, 5))),
            (Part("decide", root.subset([1, 2, 3])), None),
            (Part("decide", replace(root, left=7)), None),
        ]:
            assert journal.recall(part) == outcome, part


def test_the_format_holds_every_field_of_a_part_and_its_outcome(path):
    solve(load("nerdle-micro"), journal=path)
    [(part, outcome)] = sql(path, "SELECT part, outcome FROM parts LIMIT 1")
    assert {field.name for field in fields(Part)} - set(json.loads(part)) == {"position", "below"}
    assert {field.name for field in fields(Outcome)} - set(json.loads(outcome)) == {
        "nodes",
        "seconds",
    }


def test_a_part_stopped_half_way_is_not_recorded(path, monkeypatch, expected):
    def stopping(engine, objective, part, budget):
        if part.question == "total":
            budget = Budget(work=1)
        return answer(engine, objective, part, budget)

    with monkeypatch.context() as patch:
        patch.setattr(session, "answer", stopping)
        assert solve(GAME, journal=path).status == "found"
    assert "total" not in {json.loads(part)["question"] for _, _, _, _, part, *_ in parts(path)}
    assert check_resumes(path, expected)


def test_format_1_is_still_read(path):
    shutil.copy(DATA / "journal-1.db", path)
    game = load("nerdle-micro", commutative=False)
    assert solve(game, start="2+3=5", journal=path, time_limit=0).total == (
        solve(game, start="2+3=5").total
    )
    assert solve(game, start="2+3=5", journal=path).status == "optimal"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"game": Game(WORDS[1:], WORDS)}, r"answers 300 \(.*not 299"),
        ({"game": Game(WORDS, ["qajaq"])}, r"guesses 300 \(.*not 301"),
        ({"game": GAME.replace(mode="hard")}, "mode normal, not hard"),
        ({"game": GAME.replace(max_guesses=5)}, "limit 6, not 5"),
        ({"objective": "win"}, "objective total, not win"),
        ({"objective": "depth"}, "objective total, not depth"),
        ({"search": rank, "by": "total"}, "objective total, not rank"),
        ({"after": "qajaq:BBBBB"}, r"rows \(none\), not qajaq:BBBBB"),
        ({"start": WORDS[0]}, rf"start \(none\), not {WORDS[0]}"),
    ],
)
def test_another_search_is_refused(path, options, message):
    solve(GAME, journal=path, time_limit=0.02)
    check_refused(path, message, **options)


def test_a_journal_in_use_is_refused(path, expected):
    refusals = []

    def intrude(now):
        if not refusals:
            with pytest.raises(FileError, match="in use"):
                solve(GAME, journal=path)
            refusals.append(child(path).stderr)

    assert solve(GAME, journal=path, progress=intrude).strategy == expected.strategy
    assert "in use by another search" in refusals[0]


@pytest.mark.parametrize("content", [b"\n", b"crane\nsalet\n", bytes(5000)])
def test_other_files_are_refused(path, content):
    path.write_bytes(content)
    check_refused(path, "not a journal")


@pytest.mark.parametrize("kind", ["DELETE", "WAL"])
def test_another_database_is_refused(path, kind):
    sql(path, f"PRAGMA journal_mode = {kind}")
    sql(path, "CREATE TABLE parts (name)")
    check_refused(path, "not a journal")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "version 2 .* install a newer"),
        ("UPDATE parts SET outcome = replace(outcome, '7', '8')", "damaged at part"),
        ("UPDATE parts SET below = 99999", "damaged at part 1"),
        ("DROP TABLE parts", "no such table"),
    ],
)
def test_a_newer_or_changed_journal_is_refused(path, change, message):
    solve(GAME, journal=path)
    sql(path, change)
    check_refused(path, message)


def test_a_journal_cut_short_is_refused(path):
    solve(GAME, journal=path)
    path.write_bytes(path.read_bytes()[:20_000])
    check_refused(path, "damaged")


@pytest.mark.parametrize("command", ["solve", "rank --by total"])
def test_the_command_line(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    arguments = [*command.split(), "--game", "nerdle-micro", "--json", "--journal"]
    first, again = cli(*arguments, "é #1.db"), cli(*arguments, "é #1.db", "--time-limit", 0)
    changing = {"seconds": 0, "nodes": 0}
    assert (first.json | changing, again.err) == (again.json | changing, "")
    for name in ("", ".", "absent/search.db", os.devnull):
        run = cli(*arguments, name)
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1), name


@pytest.mark.parametrize("commutative", [False, True])
def test_a_journal_is_for_one_way_of_winning(path, commutative):
    game = load("nerdle-mini", commutative=commutative)
    first = solve(game, journal=path)
    check_refused(path, "commutative", game=game.replace(commutative=not commutative))
    again = solve(game, journal=path, time_limit=0)
    assert (again.status, again.strategy, again.nodes) == ("optimal", first.strategy, 0)


def test_commits_ask_macos_for_a_full_sync(tmp_path):
    with closing(JournalFile(tmp_path / "journal", {})) as journal:
        assert journal._database.execute("PRAGMA fullfsync").fetchall() == [(1,)]
