"""Compare `difficulty` with the mean guesses that people took."""

import csv
import json
import statistics
from pathlib import Path

import numpy as np
from cyclopts import App, Parameter

import guesstree as gt

RESAMPLES = 1000

app = App(
    name="python -m bench.difficulty", version_flags=(), default_parameter=Parameter(negative=())
)


@app.default
def compare(path: Path, *, game: str = "wordle", prior: str | None = None) -> None:
    """Print the rank correlation and its standard error, as JSON.

    Parameters
    ----------
    path
        A CSV file with the columns word and mean.
    game
        The game to simulate.
    prior
        As for `guesstree difficulty`.
    """
    with path.open(encoding="utf-8-sig", newline="") as file:
        real = {row["word"]: float(row["mean"]) for row in csv.DictReader(file)}
    rated = gt.difficulty(gt.load(game), real, prior=prior).answers
    pairs = np.array([(each.mean, real[each.word]) for each in rated])
    resampled = np.random.default_rng(0).choice(pairs, (RESAMPLES, len(pairs)))
    figures = {
        "words": len(pairs),
        "correlation": rank_correlation(pairs),
        "standard_error": statistics.stdev(map(rank_correlation, resampled)),
        "simulated_mean": pairs[:, 0].mean(),
        "real_mean": pairs[:, 1].mean(),
    }
    print(json.dumps(figures))


def rank_correlation(pairs: np.ndarray) -> float:
    """Spearman's, between the two columns."""
    return statistics.correlation(*(ranks(column).tolist() for column in pairs.T))


def ranks(values: np.ndarray) -> np.ndarray:
    """Equal values share the middle of their places."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")) / 2


if __name__ == "__main__":
    try:
        app()
    except gt.GuesstreeError as error:
        raise SystemExit(f"error: {error}") from error
