"""Draw the answers lost against the mean, for wordle-2021 within 4, as docs/results.md shows it.

    python scripts/draw_loss_curve.py FOLDER --time-limit SECONDS

Each loss cost gets so much time, and a journal in the folder, so a later run goes further.
"""

import argparse
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

import guesstree as gt
from guesstree.runtime.charts import FAINT, FORMATS, GREEN, STYLE

CHART = Path(__file__).parents[1] / "docs/images/loss-cost.svg"
COSTS = {0.25: (), 1: (), 4: (), 10: (), 1000: ("tenor",)}  # with any opener that is given


def is_proved(point: gt.Solution, solutions: dict[float, gt.Solution]) -> bool:
    """Whether it reaches some proved least cost, so that none with as few losses totals less."""
    return any(
        (point.total or 0) + cost * len(point.lost) == best.cost
        for cost, best in solutions.items()
        if best.status == "optimal" and not COSTS[cost]
    )


def draw(solutions: dict[float, gt.Solution]) -> None:
    points = {(len(found.lost), found.mean or 0.0): found for found in solutions.values()}
    figure = Figure(figsize=(6, 3.4))
    axes = figure.add_subplot(xlabel="answers lost", ylabel="mean guesses")
    axes.set_title("wordle-2021 within 4 guesses: filled points are proved", loc="left", size=11)
    axes.plot(*zip(*sorted(points), strict=True), color=FAINT, linewidth=1)
    for point, found in points.items():
        fill = GREEN if is_proved(found, solutions) else "white"
        axes.plot(*point, "o", color=GREEN, markerfacecolor=fill)
        axes.annotate(str(found.opener), point, (5, 5), textcoords="offset points", size=10)
    axes.spines[["top", "right"]].set_visible(False)
    axes.margins(0.08)
    axes.locator_params("x", integer=True)
    figure.savefig(CHART, bbox_inches="tight", metadata=FORMATS[".svg"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--time-limit", type=float)
    options, game = parser.parse_args(), gt.load("wordle-2021").replace(max_guesses=4)
    options.folder.mkdir(exist_ok=True)
    solutions = {}
    for cost, start in COSTS.items():
        journal, seconds = options.folder / f"c{cost:g}.db", options.time_limit
        found = gt.solve(game, loss_cost=cost, start=start, journal=journal, time_limit=seconds)
        print(cost, found.status, found.opener, found.total, len(found.lost), found.lower_bound)
        if found.strategy:
            solutions[cost] = found
    with style.context(["default", STYLE]):
        draw(solutions)


if __name__ == "__main__":
    main()
