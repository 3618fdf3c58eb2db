"""Advice that rests on a history, here a made-up one. bench/replay.py plays the real days."""

import random
from pathlib import Path

from bench.job import SHOW, Job

DAYS = 1800
DATE = "--date 2026-06-01"  # so that the rows do not change as the days pass


def write_history(folder: Path) -> None:
    """Mostly old answers, with a few others and a few repeats. `folder` is the data folder."""
    from guesstree.games.history.days import FIRST_DAY, ONE_DAY
    from guesstree.games.history.store import add
    from guesstree.games.presets import load

    rng, likely = random.Random(0), load("wordle").answers
    words = rng.sample(load("wordle-2022").answers, DAYS)
    words[::10] = rng.sample(likely, DAYS // 10)
    add({FIRST_DAY + number * ONE_DAY: word for number, word in enumerate(words)})


def row(command: str, moves: str, seconds: float, expect: dict[str, object]) -> Job:
    name = f"{command} {moves}".strip() + ", with a history"
    return Job(name, f"{command} {moves} {DATE}", expect, seconds, prepare=write_history)


ADVICE = {"suggestions.0.guess": SHOW, "candidates.0.word": SHOW, "exact": SHOW}

JOBS = [
    row("hint", "", 1.5, ADVICE),
    row("hint", "crane:BBYBB", 1.5, ADVICE),
    row("hint", "fuzzy:BBBBB", 1.5, ADVICE),
    row("hint", "--mode hard tarse:BBBBB", 1.5, ADVICE),
    row(
        "review", "adieu crony bloom gloom --secret gloom", 5, {"outcome": "won", "expected": SHOW}
    ),
]
