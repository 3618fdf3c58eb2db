"""Putting a solution into words, and what to try when a search runs out of time."""

import math
from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output
from guesstree.cli.saved import show_figures

if TYPE_CHECKING:
    from guesstree.runtime.progress import Progress
    from guesstree.search.solve import Solution
    from guesstree.strategy.tree import Strategy

AIMS = {"expected": "weighted mean", "losses": "number of lost answers"}
STYLES = {"optimal": "green", "found": "green", "impossible": "red"}


def show_solution(
    solution: "Solution", objective: str, limit: int, start: tuple[str, ...], fresh: bool = False
) -> None:
    status = Text(
        f"{solution.status.capitalize()}:", f"bold {STYLES.get(solution.status, 'yellow')}"
    )
    output.say(status, _verdict(solution, objective, limit, start, fresh))
    if solution.strategy and solution.total and solution.distribution:
        if solution.strategy.after:
            output.say(f"Play {solution.opener}. Guesses are counted from here.")
        else:
            output.say(f"Open with {solution.opener}.")
        show_figures(solution.total, solution.distribution)
        _show_extremes(solution.strategy, min(solution.distribution), max(solution.distribution))
    if solution.lost:
        output.say(f"Lost: {output.listed(solution.lost, 20)}")
    if solution.cost is not None and solution.lost:
        lost = output.counted(len(solution.lost), "answer")
        output.say(f"With {lost} lost, the cost is {solution.cost:,}.")
    if solution.expected is not None:
        output.say(f"Weighted by the prior, the mean is {solution.expected:.4f}.")
    _show_bound(solution, objective)
    seconds = f"{solution.seconds:,.2f} s"
    if solution.interrupted or solution.timed_out:
        ending = "Interrupted" if solution.interrupted else "Time ran out"
        output.say(f"{ending} after {seconds}{how_far(solution.reached)}.")
    else:
        output.say(f"Took {seconds}.")


def _show_bound(solution: "Solution", objective: str) -> None:
    bound, aim = solution.lower_bound, AIMS.get(objective, objective)
    if bound and solution.status != "optimal":
        shown = f"{math.floor(bound * 1e4) / 1e4:.4f}" if objective == "expected" else f"{bound:,}"
        output.say(f"Lower bound on the {aim}: {shown}")
    elif bound and solution.expected is not None and bound < solution.expected:
        gap = f"{solution.expected - bound:.1e}"
        output.say(
            f"The proof is for rounded weights; under the true ones, {gap} could be gained at most."
        )


def how_far(reached: "Progress | None") -> str:
    if reached is None:
        return ""
    done = f" ({reached.done:,} of {reached.parts:,} parts done)" if reached.parts else ""
    return f", while {reached.stage[0].lower()}{reached.stage[1:]}{done}"


def what_to_try(seconds: float | None, journal: str | None = None, *, resumable: bool) -> str:
    """Advice for a search whose time ran out."""
    longer = f"give a --time-limit above {seconds or 0:g}."
    if journal:
        return f"To go on from here, run the command again. If it gets no further, {longer}"
    resume = " With --journal FILE, a later run goes on from where this one stops."
    return f"To get further, {longer}{resume * resumable}"


def _verdict(
    solution: "Solution", objective: str, limit: int, start: tuple[str, ...], fresh: bool
) -> str:
    guesses, aim = output.counted(limit, "guess"), AIMS.get(objective, objective)
    strategy = f"strategy that starts with {', '.join(start)}" if start else "strategy"
    within = (
        "" if objective == "depth" and solution.status != "impossible" else f" within {guesses}"
    )
    within += " with fresh letters" * fresh
    lost = output.counted(len(solution.lost), "answer")
    yet = " yet" * solution.timed_out
    match solution.status:
        case "optimal" | "found" if objective == "losses" and not solution.lost:
            return f"every answer is won{within}."
        case "optimal" if objective == "losses":
            return f"it loses {lost}, and no {strategy} loses fewer{within}."
        case "optimal" if solution.cost is not None:
            won = f"it loses {lost}" if solution.lost else "every answer is won"
            return f"{won}{within}, and no {strategy} has a lower {aim}."
        case "optimal":
            return f"no {strategy} has a lower {aim}{within}."
        case "found" if objective == "win":
            return f"every answer is won{within}."
        case "found":
            return f"every answer is won{within}, but the {aim} is not{yet} proved least."
        case "partial" if objective == "losses":
            return f"it loses {lost}{within}, which is not{yet} proved the fewest."
        case "partial" if solution.cost is not None:
            return f"it loses {lost}{within}, and the {aim} is not{yet} proved least."
        case "partial":
            return f"it takes more than {guesses} for {lost}; --repair can search there again."
        case "impossible" if fresh:
            return f"no {strategy} always wins{within}."
        case "impossible":
            return f"no {strategy} always wins{within}; `guesstree why` shows the reason."
    ended = "time ran out" if solution.timed_out else "the search ended"
    return f"{ended} without a strategy, and without a proof that there is none."


def _show_extremes(strategy: "Strategy", fewest: int, most: int) -> None:
    """Another tree that is as good has other words there, so these are not the hardest answers."""
    for title, guesses in (("Deepest", most), ("Shallowest", fewest)) if fewest < most else ():
        answers = sorted(line[-1].guess for line in strategy.lines(guesses))
        level = f"{title} in this tree, at {output.counted(guesses, 'guess')}"
        output.say(f"{level}{', alphabetically' * (len(answers) > 1)}: {output.listed(answers, 8)}")
