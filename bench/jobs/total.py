"""Least totals."""

from pathlib import Path
from typing import Any

from bench.job import SHOW, Job, at_least, at_most

DICTIONARY = Path("/usr/share/dict/spanish")  # from Debian's wspanish
SPANISH = f"--answers {DICTIONARY} --length 5 --language es --fold-accents"


def optimal(game: str, total: Any, seconds: float | None = None, **options: Any) -> Job:
    """A row that must prove `total`. `game` is a game's name, with any options after it."""
    expect = {"status": "optimal", "opener": SHOW, "total": total}
    options = {"megabytes": 4000, "selby": game.startswith("wordle"), **options}
    return Job(game, f"solve --game {game}", expect, seconds, **options)


def write_primes(folder: Path) -> None:
    primes = (n for n in range(10_000, 100_000) if all(n % d for d in range(2, 317)))
    (folder / "primes.txt").write_text("".join(f"{prime}\n" for prime in primes))


def write_family(folder: Path) -> None:
    (folder / "family.txt").write_text("".join(f"{first}00\n" for first in "abcdefghijklmnopqrst"))


JOBS = [
    optimal("wordle-2021 --start salet", 7920, 2, ratio=0.7),
    optimal("wordle-2021 --start raise", 8014),
    optimal("wordle-2021 --after salet:BBBBB", 609),
    optimal("wordle-2021 --mode hard --start salet", 8122, 4),
    optimal("wordle-2021 --mode hard --max-guesses 5 --start palet", 8206),
    optimal("wordle-2022 --start tarse", 7883),
    optimal("wordle --start tarse", 11_219, 10),
    optimal("nerdle-micro --no-commutative", 374),
    optimal("nerdle-mini --no-commutative", 544),
    optimal("nerdle --no-commutative --start 54-36=18", 53_512),
    optimal("nerdle-micro --commutative", 367),
    optimal("nerdle-mini --commutative", 525),
    optimal("nerdle --commutative --start 54-36=18", 52_226),
    optimal("wordle-2021", 7920, 25, megabytes=1500, ratio=0.7),
    optimal("wordle-2022", 7883, 30),
    optimal("nerdle-midi --no-commutative", SHOW, 60),
    optimal("nerdle-midi --commutative", 20_122, 120),
    optimal("wordle", 11_219, 300, long=True, ratio=0.7),
    optimal("wordle --mode hard", 11_627, 300, long=True, ratio=0.6),
    optimal("wordle --mode hard --start benne", 12_853, 15, long=True),
    optimal("wordle-2021 --mode hard", 8122, 600, long=True),
    optimal("nerdle --no-commutative", at_most(53_512), 900, long=True),
    optimal("nerdle --commutative", 52_226, 300, long=True, ratio=0.6),
    optimal("wordle-2021 --answers all --start lants", 52_896, long=True),
    Job(
        "a00 to t00",
        "solve --answers family.txt --max-guesses 30",
        {"status": "optimal", "total": 210},
        seconds=1.5,
        megabytes=4000,
        prepare=write_family,
    ),
    Job(
        "Primel",
        "solve --answers primes.txt",
        {"answers": 8363, "status": "optimal", "opener": SHOW, "total": at_most(29_011)},
        seconds=1800,
        megabytes=4000,
        long=True,
        prepare=write_primes,
    ),
    Job(
        "wordle-2021 --answers all",
        "solve --game wordle-2021 --answers all --time-limit 285",
        {
            "opener": SHOW,
            "total": at_most(52_775),
            "depth": at_most(6),
            "lower_bound": at_least(49_000),
        },
        seconds=300,
        megabytes=4000,
        long=True,
    ),
]
if DICTIONARY.exists():
    proved = {"answers": 4718, "status": "optimal", "opener": SHOW, "total": at_most(17_565)}
    JOBS.append(Job("Spanish", f"solve {SPANISH}", proved, 300, 4000, long=True, ratio=0.6))
