"""Play real days by the assistant's advice, each knowing only the days before it."""

import json
import math
import statistics
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

import guesstree as gt
from guesstree.games.history.dated import read_dated
from guesstree.games.priors import weights

app = App(name="python -m bench.replay", version_flags=(), default_parameter=Parameter(negative=()))


@app.default
def replay(
    path: Path,
    *,
    common: bool = False,
    mode: str = "normal",
    first: Annotated[date, Parameter(name="--from")] = date(2025, 1, 1),
    last: Annotated[date, Parameter(name="--to", show_default=False)] = date.max,
    likelihood: bool = False,
    threads: int | None = None,
) -> None:
    """Print each day's guesses, and then the figures as JSON.

    Parameters
    ----------
    path
        A list of dates and answers, or the history file.
    common
        Advise with familiar words only.
    mode
        normal, hard or strict.
    first
        The first day to play.
    last
        The last day to play.
    likelihood
        Play nothing, but give the mean log of the chance that each day's answer had. It takes
        seconds, so use it to compare priors.
    threads
        How many threads search; by default, one for each core.
    """
    game, answers = gt.load("wordle", mode=mode), read_dated(path)
    days = [entry for entry in gt.History.of(answers).entries if first <= entry[0] <= last]
    if len(days) < 2:
        raise gt.OptionError(f"{path} has fewer than two days to play")
    games = ((secret, gt.History.of(answers, day)) for day, secret in days)
    if likelihood:
        dated, undated = zip(*(log_chances(game, *each) for each in games), strict=True)
        figures = {"with_dates": statistics.fmean(dated), "without": statistics.fmean(undated)}
    else:
        used = []
        for secret, past in games:
            guesses = play(gt.Assistant(game, past=past, common=common, threads=threads), secret)
            print(past.date, *guesses, flush=True)
            used.append(len(guesses))
        figures = summary(used, game.max_guesses)
    print(json.dumps({"days": len(days), **figures}))


def play(assistant: gt.Assistant, secret: str) -> list[str]:
    """The guesses up to the win, even past the limit."""
    while not (assistant.rows and assistant.rows[-1].won):
        guess = assistant.hint().suggestions[0].guess
        assistant.record(guess, gt.colours(guess, secret))
    return [row.guess for row in assistant.rows]


def log_chances(game: gt.Game, secret: str, past: gt.History) -> list[float]:
    """Given the history, and given only its words."""
    number = game.index.number(secret)
    return [math.log(weights(game, past=known)[number]) for known in (past, list(past))]


def summary(used: list[int], limit: int) -> dict[str, object]:
    return {
        "mean": statistics.fmean(used),
        "standard_error": statistics.stdev(used) / math.sqrt(len(used)),
        "lost": sum(count > limit for count in used),
        "distribution": dict(sorted(Counter(used).items())),
    }


if __name__ == "__main__":
    try:
        app()
    except gt.GuesstreeError as error:
        raise SystemExit(f"error: {error}") from error
