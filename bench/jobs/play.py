"""Hints, reviews, bulk grading, and whole games played by the assistant's advice."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bench.job import SHOW, Job, at_most, near

if TYPE_CHECKING:
    from guesstree.play.assistant import Assistant

RARE_SAMPLE = 500
MOVES = 100_000
OPENERS = ["adieu", "audio", "crane", "slate", "stare", "raise", "arise", "irate", "soare", "salet"]


def follow(assistant: "Assistant", secrets: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each secret that the advice reaches, with the guesses used. A position is asked once."""
    from guesstree.rules.colours import colours

    groups = defaultdict(list)
    for suggestion in assistant.hint().suggestions[:1]:
        for secret in secrets:
            groups[suggestion.guess, colours(suggestion.guess, secret)].append(secret)
    for row, group in groups.items():
        if assistant.record(*row).won:
            yield group[0], len(assistant.rows)
        else:
            yield from follow(assistant, group)
        assistant.undo()


def simulate(mode: str, rare_words: int | None) -> dict[str, object]:
    from guesstree.games.presets import load
    from guesstree.play.assistant import Assistant

    game = load("wordle", mode=mode)
    rare = [word for word in game.guesses if not game.is_answer(word)]
    old_answers = load("wordle-2022").answers
    sample = random.Random(0).sample(rare, rare_words or len(rare))
    secrets = sorted({*game.answers, *old_answers, *sample})
    used = dict(follow(Assistant(game), secrets))
    return {
        "dead_ends": len(secrets) - len(used),
        "lost_answers": sum(used[word] > game.max_guesses for word in game.answers),
        "mean_2309": statistics.mean(used[word] for word in old_answers),
        "mean_3158": statistics.mean(used[word] for word in game.answers),
        "rare_won": statistics.mean(used[word] <= game.max_guesses for word in sample),
    }


def simulate_normal() -> dict[str, object]:
    return simulate("normal", RARE_SAMPLE)


def simulate_hard() -> dict[str, object]:
    return simulate("hard", RARE_SAMPLE)


def simulate_every_word() -> dict[str, object]:
    return simulate("normal", None)


def follow_2021() -> dict[str, object]:
    from guesstree.games.presets import load
    from guesstree.play.assistant import Assistant

    game = load("wordle-2021")
    return {"total": sum(used for _, used in follow(Assistant(game), game.answers))}


def logged_moves() -> Iterator[tuple[list[tuple[str, str]], str]]:
    """Made-up games: one of ten popular openers, and then any candidate."""
    from guesstree.games.presets import load
    from guesstree.rules.colours import colours

    answers, rng = load("wordle-2021").answers, random.Random(0)
    groups = defaultdict(list)
    for opener in OPENERS:
        for answer in answers:
            groups[opener, colours(opener, answer)].append(answer)
    while True:
        secret, guess = rng.choice(answers), rng.choice(OPENERS)
        rows, candidates = [], groups[guess, colours(guess, secret)]
        yield [], guess
        while guess != secret:
            rows = [*rows, (guess, colours(guess, secret))]
            candidates = [word for word in candidates if colours(guess, word) == rows[-1][1]]
            guess = rng.choice(candidates)
            yield rows, guess


def grade_in_bulk() -> dict[str, object]:
    from itertools import islice

    from guesstree.games.presets import load
    from guesstree.play.grading.evaluator import Evaluator

    moves = list(islice(logged_moves(), MOVES))
    began, evaluator = time.perf_counter(), Evaluator(load("wordle-2021"))
    grades = [evaluator.grade(*move) for move in moves]
    return {
        "moves_a_second": round(MOVES / (time.perf_counter() - began)),
        "mean_loss": statistics.fmean(grade.loss for grade in grades),
        "proved": statistics.fmean(grade.exact for grade in grades),
    }


def hint(arguments: str, seconds: float = 1.5, megabytes: float = 400, **expect: object) -> Job:
    shown = {"suggestions.0.guess": SHOW, "exact": SHOW, **expect}
    return Job(f"hint {arguments}".strip(), f"hint {arguments}", shown, seconds, megabytes)


def review(arguments: str, **expect: object) -> Job:
    return Job(f"review {arguments}", f"review {arguments}", {"outcome": "won", **expect}, 5)


def played(mean: object) -> dict[str, object]:
    shown = dict.fromkeys(("mean_3158", "rare_won"), SHOW)
    return {"dead_ends": 0, "lost_answers": 0, "mean_2309": mean, **shown}


JOBS = [
    hint(""),
    hint("crane:BBYBB"),
    hint("fuzzy:BBBBB"),
    hint("--common"),
    hint("--start adieu"),
    hint("--mode hard tarse:BBBBB"),
    hint("--game wordle-2021 crane:BBYBB", exact=True, remaining=134),
    hint("--game nerdle --no-commutative"),
    hint("--game nerdle --no-commutative 99-99=00:BBBBBGBB"),
    hint("--game nerdle --commutative"),
    hint("--game nerdle-midi --commutative", exact=True),
    hint("--game nerdle-maxi --no-commutative", 5, 2000, sampled=True),
    hint("--game nerdle-maxi --no-commutative 12+34-5=41:YBYBBBBGBB", 5, 2000),
    review("adieu crony bloom gloom"),
    review("--common adieu crony bloom gloom"),
    review("--game wordle-2021 crane sloth salad", **{"turns.1.loss": near(18 / 134, 1e-9)}),
    review("--game nerdle --no-commutative 9*8-7=65 10+20=30 14+26=40"),
    review("--game nerdle --commutative 9*8-7=65 10+20=30 26+14=40 --secret 14+26=40"),
    Job("wordle-2021 by the advice", follow_2021, {"total": 7920}),
    Job("wordle by the advice", simulate_normal, played(at_most(3.55))),
    Job("wordle by the advice, hard mode", simulate_hard, played(SHOW)),
    Job("wordle by the advice, all 14,855", simulate_every_word, played(at_most(3.55)), long=True),
    Job(
        "Evaluator, 100,000 moves",
        grade_in_bulk,
        dict.fromkeys(("moves_a_second", "mean_loss", "proved"), SHOW),
    ),
]
