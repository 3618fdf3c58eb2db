"""Draw the answers lost against the mean, for wordle-2021 within 4, as docs/results.md shows it.

    python scripts/draw_loss_curve.py FOLDER --time-limit SECONDS

Each loss cost gets so much time, and a journal in the folder, so a later run goes further.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

import guesstree as gt
from guesstree.runtime.charts import FAINT, FORMATS, GREEN, STYLE

CHART = Path(__file__).parents[1] / "docs/images/loss-cost.svg"
COSTS = (0.25, 1, 4, 10, 1000)


def draw(solutions: dict[float, gt.Solution]) -> None:
    points = defaultdict(list)
    for cost, solution in solutions.items():
        points[len(solution.lost), solution.mean or 0.0].append(cost)
    figure = Figure(figsize=(6, 3.4))
    axes = figure.add_subplot(xlabel="answers lost", ylabel="mean guesses")
    axes.set_title("wordle-2021 within 4 guesses: filled points are proved", loc="left", size=11)
    axes.plot(*zip(*sorted(points), strict=True), color=FAINT, linewidth=1)
    for point, costs in points.items():
        proved = any(solutions[cost].status == "optimal" for cost in costs)
        axes.plot(*point, "o", color=GREEN, markerfacecolor=GREEN if proved else "white")
        label = f"{solutions[costs[0]].opener}, C = {', '.join(f'{cost:g}' for cost in costs)}"
        axes.annotate(label, point, (5, 5), textcoords="offset points", size=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.locator_params("x", integer=True)
    figure.savefig(CHART, bbox_inches="tight", metadata=FORMATS[".svg"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--time-limit", type=float)
    options, game = parser.parse_args(), gt.load("wordle-2021").replace(max_guesses=4)
    options.folder.mkdir(exist_ok=True)
    solutions = {}
    for cost in COSTS:
        journal = options.folder / f"c{cost:g}.db"
        found = gt.solve(game, loss_cost=cost, journal=journal, time_limit=options.time_limit)
        print(cost, found.status, found.opener, found.total, len(found.lost), found.lower_bound)
        if found.strategy:
            solutions[cost] = found
    with style.context(["default", STYLE]):
        draw(solutions)


if __name__ == "__main__":
    main()
