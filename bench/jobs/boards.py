"""Hints on several boards, and games played by their advice. For Doddle, see `bench.boards`."""

from functools import partial

from bench.job import SHOW, Job, at_most
from bench.jobs.play import hint

MOST_LOSS_RATE = 0.005


def simulate(boards: int, games: int) -> dict[str, object]:
    from bench import boards as simulation

    return simulation.simulate(boards, games)


def played(boards: int, games: int, **expect: object) -> Job:
    name, shown = f"{boards} boards, {games:,} games", {"mean": SHOW, "margin": SHOW, **expect}
    return Job(name, partial(simulate, boards, games), shown, long=True)


JOBS = [
    hint("--boards 2"),
    hint("--boards 4"),
    hint("--boards 4 salet:BBBBB,BYBBB,BBBBG,GBBYB"),
    hint("--boards 4 fuzzy:BBBBB,BYBBB,BBBBG,GBBBB"),
    hint("--boards 4 --game wordle-2021"),
    hint("--boards 2 --game wordle-2021 salet:GBBBB,BBGGB"),
    # The slowest kind of position: a proof uses up its budget, and then a race is run.
    hint("--boards 2 --game wordle-2021 salet:BBBYY,BBBBB chirp:BBBBB,BBBBB"),
    hint(
        "--boards 4 --game wordle-2021 salet:GGBBB,BBYBB,BBYBB,BGBYB croup:BBBBB,GBBYB,BBGBB,BBBYB"
    ),
    hint("--boards 3 --game wordle salet:BBBBB,BYBBB,BBBBG crony:BBGGB,YYBBB,BYBBB", exact=True),
    hint("--boards 8", 3),
    hint("--boards 8 salet:BBBBB,BYBBB,BBBBG,GBBYB,BBYBB,BBBYB,YBBBB,BGBBB", 3),
    hint("--boards 16", 3),
    hint("--boards 2 --game nerdle --no-commutative", 3),
    hint("--boards 2 --game nerdle --no-commutative 99-99=00:BBBBBGBB,BBYBBGBB", 3),
    hint("--boards 2 --game nerdle --commutative", 3),
    # Each mean is Doddle's, on the same games.
    played(2, 5000, mean=at_most(4.744), loss_rate_under=at_most(MOST_LOSS_RATE)),
    played(4, 1000, mean=at_most(6.95), loss_rate_under=at_most(MOST_LOSS_RATE)),
    played(8, 150, mean=at_most(10.753)),
    played(8, 1000, loss_rate_under=at_most(MOST_LOSS_RATE)),
]
