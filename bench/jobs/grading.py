"""Policies, logs of games, and the difficulty of answers."""

import json
import random
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from bench.job import SHOW, Job, near
from bench.jobs.play import OPENERS


def first_candidate() -> dict[str, object]:
    import guesstree as gt

    game = gt.load("wordle-2021")
    result = gt.evaluate(game, lambda rows: game.candidates(rows)[0])
    unexplained = result.mean - result.optimal - result.loss
    return {"mean": result.mean, "exact": result.exact, "unexplained": unexplained}


def write_log(games: int, openers: int, folder: Path) -> None:
    """Made-up games: the popular openers and some others, and then any candidate."""
    import guesstree as gt

    game, rng = gt.load("wordle-2021"), random.Random(0)
    choices = [*OPENERS, *rng.sample(game.answers, openers - len(OPENERS))]
    with (folder / "log.jsonl").open("w") as log:
        for _ in range(games):
            secret, words, left = (
                rng.choice(game.answers),
                [rng.choice(choices)],
                game.index.answers,
            )
            while words[-1] != secret and len(words) < game.max_guesses:
                left = game.index.fitting(left, [game.row(words[-1], secret)])
                words.append(game.guesses[rng.choice(left)])
            print(json.dumps({"answer": secret, "guesses": words}), file=log)


def review_log(name: str, prior: str = "uniform") -> dict[str, object]:
    from guesstree.cli.app import main

    with Path("turns.jsonl").open("w+") as turns:
        with redirect_stdout(turns):
            status = main(["review", "--game", name, "--prior", prior, "--batch", "log.jsonl"])
        turns.seek(0)
        return {"status": status, "unproved": sum('"exact": false' in line for line in turns)}


def log(
    games: int,
    openers: int,
    seconds: float | None,
    name: str = "wordle-2021",
    prior: str = "uniform",
) -> Job:
    return Job(
        f"{name}: a log of {games:,} games, with {openers} openers"
        + ", own prior" * (prior == "own"),
        partial(review_log, name, *[prior] * (prior != "uniform")),
        {"status": 0, "unproved": SHOW},
        seconds,
        megabytes=1000,
        long=seconds is None,
        prepare=partial(write_log, games, openers),
    )


def difficulty(name: str, seconds: float | None) -> Job:
    shown = {"games": 2000, "mean": SHOW, "answers.0.word": SHOW}
    return Job(f"{name}: difficulty", f"difficulty --game {name}", shown, seconds, long=not seconds)


JOBS = [
    Job(
        "wordle-2021: evaluate the first candidate",
        first_candidate,
        {"mean": SHOW, "exact": True, "unexplained": near(0, 1e-9)},
        30,
    ),
    log(10_000, 10, 60),
    log(100_000, 10, None),
    log(10_000, 300, None),
    log(10_000, 10, None, "wordle"),
    log(10_000, 10, None, "wordle", "own"),
    difficulty("wordle-2021", 60),
    difficulty("wordle", 120),
    difficulty("nerdle --no-commutative", None),
]
