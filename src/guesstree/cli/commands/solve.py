"""`guesstree solve`."""

import math
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter
from rich.text import Text

from guesstree.cli import output
from guesstree.cli.options import PriorOptions, SearchOptions
from guesstree.cli.saved import (
    After,
    Flag,
    SavedGameOptions,
    Start,
    refuse_to_overwrite,
    show_figures,
    show_game,
)

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.games.priors import Prior
    from guesstree.runtime.progress import Progress
    from guesstree.search.solve import Solution
    from guesstree.strategy.tree import Strategy

METHOD = Group("Method", sort_key=0)
LONG = Group("Long searches", sort_key=4)
AIMS = {"expected": "weighted mean", "losses": "number of lost answers"}
STYLES = {"optimal": "green", "found": "green", "impossible": "red"}


def solve(
    *,
    objective: Annotated[str, Parameter(metavar="total|win|depth|expected|losses")] = "total",
    after: After = (),
    start: Start = (),
    out: Annotated[str | None, Parameter(name=("--output", "-o"), metavar="FILE")] = None,
    repair: Annotated[str | None, Parameter(metavar="FILE")] = None,
    check: Flag = False,
    json: Flag = False,
    method: Annotated[str, Parameter(metavar="exact|greedy|sat", group=METHOD)] = "exact",
    by: Annotated[str | None, Parameter(metavar="MEASURE", group=METHOD)] = None,
    lookahead: Annotated[int, Parameter(metavar="1|2", group=METHOD)] = 1,
    cnf: Annotated[str | None, Parameter(metavar="FILE", group=METHOD)] = None,
    journal: Annotated[str | None, Parameter(metavar="FILE", group=LONG)] = None,
    scheduler: Annotated[str | None, Parameter(metavar="ADDRESS", group=LONG)] = None,
    game: SavedGameOptions = SavedGameOptions(),
    prior: PriorOptions = PriorOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Build a strategy, and say how sure it is.

    At the time limit, or on Ctrl-C, it reports and saves the best strategy so far.

    Parameters
    ----------
    objective
        total: the fewest guesses over all answers; win: any strategy that always wins; depth: the
        best worst case; expected: the least mean under a prior; losses: the fewest answers that
        miss the limit.
    after
        Start once this row, typed WORD:COLOURS, has been played. Repeatable.
    start
        Play this word next, on every branch not yet won. Repeatable.
    out
        Save the strategy: .json, .csv, .tree, .html, .dot or .md.
    repair
        Keep the sound branches of this strategy, and search again where it fails.
    check
        Exit with 1 unless a strategy within the limit was found.
    json
        Print one JSON object.
    method
        exact: search with proof; greedy: take the best guess by a measure at each turn; sat: a
        second opinion on win or depth, for small games.
    by
        The measure for greedy: worst, entropy, expected or groups.
    lookahead
        With 2, greedy scores a guess by the best second guess in each group.
    cnf
        With sat, also write the formula in DIMACS.
    journal
        Record finished parts here. The same command resumes from it.
    scheduler
        Search on the Dask cluster at this address.
    """
    from guesstree.search.solve import solve as build
    from guesstree.strategy.formats.files import check_output

    files = {"the answers": game.answers, "the guesses": game.guesses, "the journal": journal}
    files |= {"the prior": prior.prior, "the past answers": prior.past}
    if cnf is not None:
        refuse_to_overwrite(cnf, files | {"the output": out, "the strategy to repair": repair})
    if out is not None:
        check_output(out)
        refuse_to_overwrite(out, files)
    damaged = None if repair is None else game.load_strategy(repair, after, own_words=False)
    loaded = damaged.game if damaged else game.load()
    rows = damaged.after if damaged else loaded.rows(after, listed=False)
    with output.progress_bar() as progress:
        solution = build(
            loaded,
            objective=objective,
            method=method,
            after=rows,
            start=start,
            by=by,
            lookahead=lookahead,
            prior=_weights(loaded, prior, objective),
            repair=damaged,
            cnf=cnf,
            journal=journal,
            scheduler=scheduler,
            progress=progress,
            **search.keywords(),
        )
    try:
        _save(solution.strategy, out)
    finally:  # even if the disk has filled up, the result is worth showing
        if json:
            output.print_json(solution, without=["strategy"])
        else:
            show_game(loaded, rows)
            _show(solution, objective, loaded.max_guesses, start)
            if solution.timed_out:
                output.say(_what_to_try(search.time_limit, method, journal))
    if solution.interrupted:
        return output.INTERRUPTED
    failed = check and (solution.lost or not solution.strategy)
    return output.SAID_NO if failed else output.ANSWERED


def _weights(game: "Game", options: PriorOptions, objective: str) -> "Prior | None":
    from guesstree.games.priors import weights

    if options == PriorOptions():
        return None
    own = None if objective == "expected" else "uniform"
    chances = weights(game, options.prior or own, options.past)
    return "uniform" if chances is None and objective == "expected" else chances


def _save(strategy: "Strategy | None", path: str | None) -> None:
    from guesstree.strategy.formats.files import save_strategy

    if path and strategy:
        save_strategy(strategy, path)
        output.note(f"Wrote {path}")
    elif path:
        output.note(f"There is no strategy to write to {path}")


def _show(solution: "Solution", objective: str, limit: int, start: tuple[str, ...]) -> None:
    status = Text(
        f"{solution.status.capitalize()}:", f"bold {STYLES.get(solution.status, 'yellow')}"
    )
    output.say(status, _verdict(solution, objective, limit, start))
    if solution.strategy and solution.total and solution.distribution:
        if solution.strategy.after:
            output.say(f"Play {solution.opener}. Guesses are counted from here.")
        else:
            output.say(f"Open with {solution.opener}.")
        show_figures(solution.total, solution.distribution)
        _show_extremes(solution.strategy, min(solution.distribution), max(solution.distribution))
    if solution.lost:
        output.say(f"Lost: {output.listed(solution.lost, 20)}")
    if solution.expected is not None:
        output.say(f"Weighted by the prior, the mean is {solution.expected:.4f}.")
    _show_bound(solution, objective)
    seconds = f"{solution.seconds:,.2f} s"
    if solution.interrupted or solution.timed_out:
        ending = "Interrupted" if solution.interrupted else "Time ran out"
        output.say(f"{ending} after {seconds}{_how_far(solution.reached)}.")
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


def _how_far(reached: "Progress | None") -> str:
    if reached is None:
        return ""
    count = f", {reached.done:,} of {reached.parts:,}" if reached.parts else ""
    return f", at the step: {reached.stage[0].lower()}{reached.stage[1:]}{count}"


def _what_to_try(seconds: float | None, method: str, journal: str | None) -> str:
    longer = f"give a --time-limit above {seconds or 0:g}"
    if journal:
        return f"To go on from here, run the same command again, or {longer}."
    resume = " With --journal FILE, a later run goes on from where this one stops."
    return f"To get further, {longer}.{resume * (method == 'exact')}"


def _verdict(solution: "Solution", objective: str, limit: int, start: tuple[str, ...]) -> str:
    guesses, aim = output.counted(limit, "guess"), AIMS.get(objective, objective)
    strategy = f"strategy that starts with {', '.join(start)}" if start else "strategy"
    within = (
        "" if objective == "depth" and solution.status != "impossible" else f" within {guesses}"
    )
    lost = output.counted(len(solution.lost), "answer")
    yet = " yet" * solution.timed_out
    match solution.status:
        case "optimal" if objective == "losses":
            return f"it loses {lost}, and no {strategy} loses fewer{within}."
        case "optimal":
            return f"no {strategy} has a lower {aim}{within}."
        case "found" if objective == "win":
            return f"every answer is won{within}."
        case "found":
            return f"every answer is won{within}, but the {aim} is not{yet} proved least."
        case "partial" if objective == "losses":
            return f"it loses {lost}{within}, which is not{yet} proved the fewest."
        case "partial":
            return f"it takes more than {guesses} for {lost}; --repair can search there again."
        case "impossible":
            return f"no {strategy} always wins{within}; `guesstree why` shows the reason."
    ended = "time ran out" if solution.timed_out else "the search ended"
    return f"{ended} without a strategy, and without a proof that there is none."


def _show_extremes(strategy: "Strategy", fewest: int, most: int) -> None:
    for title, guesses in (("Hardest", most), ("Easiest", fewest)) if fewest < most else ():
        answers = sorted(line[-1].guess for line in strategy.lines(guesses))
        output.say(f"{title}, in {output.counted(guesses, 'guess')}: {output.listed(answers, 8)}")
