"""Generating Nerdle's equations, and the second opinion from a SAT solver."""

from bench.job import Job
from bench.jobs.win import GAMES, write_ills


def sat(name: str, options: str, status: str, *, long: bool = False) -> Job:
    run = f"solve --method sat {options}"
    return Job(f"SAT: {name}", run, {"status": status}, prepare=write_ills, long=long)


CLASSES = {"nerdle-micro": 101, "nerdle-mini": 160, "nerdle-midi": 4017, "nerdle": 10_757}


def count_classes() -> dict[str, int]:
    from guesstree.games.presets import load

    return {name: len(set(load(name, commutative=True).index.classes)) for name in CLASSES}


ILLS = f"{GAMES['?ills']} --objective win"

JOBS = [
    Job("all 17,723 equations", "equations --length 8", {"count": 17_723}, seconds=1),
    Job("funnel, length 8", "equations --funnel", {"stages.2.count": 72_676_800}),
    Job("generating Maxi", "equations --maxi --count", {"count": 2_076_969}, 20, cold=True),
    Job("classes of reordered equations", count_classes, CLASSES),
    sat(
        "nerdle-mini, least depth",
        "--game nerdle-mini --no-commutative --objective depth",
        "optimal",
    ),
    sat("?ills in 6", ILLS, "found"),
    sat("?ills in 6 from salet", f"{ILLS} --start salet", "impossible", long=True),
]
