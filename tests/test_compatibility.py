"""Files that commit c417413 released still open. It wrote them, so never record them again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import guesstree as gt

DATA = Path(__file__).parent / "data"


def test_a_released_strategy_is_read():
    strategy = gt.load_strategy(DATA / "strategy-1.json")
    checked = gt.verify(strategy.game, strategy)
    assert (checked.valid, checked.answers, checked.total, checked.depth) == (True, 7, 15, 3)


def recorded(journal):
    with closing(sqlite3.connect(journal)) as database:
        return database.execute("SELECT part, below, outcome FROM parts ORDER BY id").fetchall()


def test_a_half_finished_released_journal_is_resumed(tmp_path):
    game = gt.Game(sorted(gt.load("wordle-2021").answers)[::6])
    journal = shutil.copy(DATA / "journal-1-half.db", tmp_path)
    before = recorded(journal)
    assert gt.solve(game, time_limit=0).strategy is None
    assert gt.solve(game, journal=journal, time_limit=0).status == "found"

    resumed, fresh = gt.solve(game, journal=journal), gt.solve(game)
    assert (resumed.status, resumed.total) == (fresh.status, fresh.total) == ("optimal", 1119)
    after = recorded(journal)
    assert after[: len(before)] == before and len(after) > len(before)
    searched_again = {row[:2] for row in before} & {row[:2] for row in after[len(before) :]}
    assert not searched_again
