"""Hints on several boards, and games played by their advice. For Doddle, see `bench.boards`."""

from functools import partial

from bench.job import SHOW, Job, at_most
from bench.jobs.play import hint

GAMES = 1000
DODDLE_MEANS = {2: 4.76, 4: 6.94, 8: 10.75}  # on the first 1,000, 400 and 150 of these games


def simulate(boards: int) -> dict[str, object]:
    from bench import boards as simulation

    return simulation.simulate(boards, GAMES)


def played(boards: int) -> Job:
    expect = {"mean": at_most(DODDLE_MEANS[boards]), "margin": SHOW, "lost": at_most(GAMES / 250)}
    return Job(f"{boards} boards by the advice", partial(simulate, boards), expect, long=True)


JOBS = [
    hint("--boards 2"),
    hint("--boards 4"),
    hint("--boards 4 salet:BBBBB,BYBBB,BBBBG,GBBYB"),
    hint("--boards 4 fuzzy:BBBBB,BYBBB,BBBBG,GBBBB"),
    hint("--boards 4 --game wordle-2021"),
    hint("--boards 2 --game wordle-2021 salet:GBBBB,BBGGB"),
    hint("--boards 3 salet:BBBBB,BYBBB,BBBBG crony:BBGGB,YYBBB,BYBBB", exact=True),
    hint("--boards 8", 3),
    hint("--boards 8 salet:BBBBB,BYBBB,BBBBG,GBBYB,BBYBB,BBBYB,YBBBB,BGBBB", 3),
    hint("--boards 16", 3),
    hint("--boards 2 --game nerdle", 3),
    hint("--boards 2 --game nerdle 99-99=00:BBBBBGBB,BBYBBGBB", 3),
    hint("--boards 2 --game nerdle --commutative", 3),
    *map(played, DODDLE_MEANS),
]
