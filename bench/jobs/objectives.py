"""The fewest losses, a cost for each, fresh letters, and the least weighted mean."""

from typing import Any

from bench.job import SHOW, Check, Job, at_most


def losses(options: str, lost: Any, seconds: float, **more: Any) -> Job:
    run = f"solve --game wordle-2021 --objective losses {options}"
    expect = {"status": "optimal", "opener": SHOW, "lower_bound": lost}
    return Job(f"wordle-2021, losses {options}", run, expect, seconds, 4000, **more)


def priced(options: str, cost: int, seconds: float, **more: Any) -> Job:
    run, expect = f"solve --game wordle-2021 {options}", {"status": "optimal", "cost": cost}
    return Job(f"wordle-2021 {options}", run, expect, seconds, 4000, **more)


def fresh(answers: str, status: str, seconds: float, **more: Any) -> Job:
    run = f"solve --game wordle-2021 {answers} --objective win --fresh-letters"
    name = f"wordle-2021 {answers} with fresh letters".replace("  ", " ")
    return Job(name, run, {"status": status}, seconds, 4000, **more)


JOBS = [
    priced("--max-guesses 4 --loss-cost 1", 7959, 15),
    priced("--max-guesses 4 --loss-cost 10 --start salet", 8187, 3),
    fresh("", "found", 5),
    fresh("--answers all", "impossible", 60, long=True),
    losses("--max-guesses 3", at_most(927), 30),
    losses("--max-guesses 4 --start tenor", 17, 60, long=True),
    losses("--max-guesses 4", at_most(17), 900, long=True, ratio=0.3),
    Job(
        "all, hard mode, losses, for 2 minutes",
        "solve --game wordle-2021 --answers all --mode hard --objective losses --time-limit 115",
        {"opener": SHOW, "lost": Check("120 or fewer", lambda lost: len(lost) <= 120)},
        seconds=120,
        megabytes=4000,
        long=True,
    ),
    Job(
        "wordle-2021 by frequency, from salet",
        "solve --game wordle-2021 --objective expected --prior frequency --start salet",
        {"status": "optimal", "expected": SHOW, "lower_bound": SHOW},
        seconds=30,
        megabytes=4000,
    ),
    Job(
        "wordle under its own prior, for 20 s",
        "solve --game wordle --objective expected --time-limit 20",
        {"opener": SHOW, "depth": at_most(6), "expected": SHOW, "lower_bound": SHOW},
        seconds=40,
        megabytes=4000,
        long=True,
    ),
]
