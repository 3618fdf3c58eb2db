"""Rankings, greedy trees and fixed openings."""

from bench.job import SHOW, Job, at_most, near

WORDLE = "--game wordle-2021"
ALL = f"{WORDLE} --answers all"
GREEDY = "solve --method greedy --by worst --start salet"


def first(guess: object, value: object) -> dict[str, object]:
    return {"exact": True, "ranking.0.guess": guess, "ranking.0.value": value}


def best_set(value: object, status: str = "optimal") -> dict[str, object]:
    return {"status": status, "sets.0.guesses": SHOW, "sets.0.value": value}


JOBS = [
    Job("all: rank by worst", f"rank {ALL} --by worst", first("serai", 697), 2.5),
    Job("all: rank by entropy", f"rank {ALL} --by entropy", first("tares", near(6.194, 5e-4)), 2.5),
    Job(
        "nerdle: rank by entropy",
        "rank --game nerdle --no-commutative",
        first("48-32=16", near(9.775, 5e-4)),
    ),
    Job(
        "wordle-2021: rank by total, top 4",
        f"rank {WORDLE} --by total --top 4",
        {**first("salet", 7920), "ranking.1.value": 7923, "ranking.3.value": 7926},
        long=True,
    ),
    Job(
        "wordle-2021: rank two guesses ahead",
        f"rank {WORDLE} --lookahead 2",
        first(SHOW, SHOW),
        long=True,
    ),
    Job("wordle-2021: greedy", f"{GREEDY} {WORDLE}", {"mean": at_most(4.02)}),
    Job("wordle-2021: greedy, hard", f"{GREEDY} {WORDLE} --mode hard", {"mean": at_most(3.67)}),
    Job("all: greedy", f"{GREEDY} {ALL}", {"mean": at_most(4.43)}, 10),
    Job("wordle-2021: best pair by worst", f"openers {WORDLE}", best_set(16)),
    Job("all: best pair by worst", f"openers {ALL}", best_set(at_most(126)), 30),
    Job(
        "wordle-2021: best pair by entropy",
        f"openers {WORDLE} --by entropy",
        best_set(SHOW),
        long=True,
    ),
    Job(
        "wordle-2021: five disjoint words",
        f"openers {WORDLE} --size 5 --disjoint --all",
        {"status": "optimal", "count": 11},
        3,
    ),
    Job(
        "wordle-2021: five words by ambiguous",
        f"openers {WORDLE} --size 5 --by ambiguous --time-limit 60",
        best_set(at_most(28), "found"),
        long=True,
    ),
    Job(
        "wordle-2021: five fixed guesses refuted",
        f"openers {WORDLE} --size 5 --separate",
        {"status": "impossible"},
        900,
    ),
    Job(
        "wordle-2021: six fixed guesses found",
        f"openers {WORDLE} --size 6 --separate",
        best_set(1, "found"),
        300,
    ),
    Job(
        "wordle: six fixed guesses refuted",
        "openers --game wordle --size 6 --separate",
        {"status": "impossible"},
    ),
    Job(
        "nerdle: pairs that use every symbol",
        "openers --game nerdle --no-commutative --cover",
        {"count": SHOW},
    ),
    Job(
        "nerdle-maxi: split",
        "split 12+345=357 --game nerdle-maxi --no-commutative",
        {"worst": SHOW},
        5,
        2000,
    ),
]
