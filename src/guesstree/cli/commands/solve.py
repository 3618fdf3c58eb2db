"""`guesstree solve`."""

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
    from guesstree.games.index import Floats
    from guesstree.search.solve import Solution
    from guesstree.strategy.tree import Strategy

METHOD = Group("Method", sort_key=0)
LONG = Group("Long searches", sort_key=4)
STYLES = {"optimal": "green", "found": "green", "impossible": "red"}


def solve(
    *,
    objective: Annotated[str, Parameter(metavar="total|win|depth")] = "total",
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
        best worst case.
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
            prior=_weights(loaded, prior),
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
    if solution.interrupted:
        return output.INTERRUPTED
    failed = check and solution.status not in ("optimal", "found")
    return output.SAID_NO if failed else output.ANSWERED


def _weights(game: "Game", options: PriorOptions) -> "Floats | None":
    from guesstree.games.priors import weights

    if options == PriorOptions():
        return None
    return weights(game, options.prior or "uniform", past=options.past)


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
    if (
        solution.lower_bound
        and objective != "win"
        and solution.status not in ("optimal", "impossible")
    ):
        output.say(f"Lower bound on the {objective}: {solution.lower_bound:,}")
    ending = "Interrupted after" if solution.interrupted else "Took"
    output.say(f"{ending} {solution.seconds:,.2f} s.")


def _verdict(solution: "Solution", objective: str, limit: int, start: tuple[str, ...]) -> str:
    guesses = output.counted(limit, "guess")
    strategy = f"strategy that starts with {', '.join(start)}" if start else "strategy"
    within = (
        "" if objective == "depth" and solution.status != "impossible" else f" within {guesses}"
    )
    match solution.status:
        case "optimal":
            return f"no {strategy} has a lower {objective}{within}."
        case "found" if objective == "win":
            return f"every answer is won{within}."
        case "found":
            return f"every answer is won{within}, but the {objective} is not proved least."
        case "partial":
            lost = output.counted(len(solution.lost), "answer")
            return f"it takes more than {guesses} for {lost}; --repair can search there again."
        case "impossible":
            return f"no {strategy} always wins{within}; `guesstree why` shows the reason."
    return "the search ended without a strategy, and without a proof that there is none."


def _show_extremes(strategy: "Strategy", fewest: int, most: int) -> None:
    for title, guesses in (("Hardest", most), ("Easiest", fewest)) if fewest < most else ():
        answers = sorted(line[-1].guess for line in strategy.lines(guesses))
        output.say(f"{title}, in {output.counted(guesses, 'guess')}: {output.listed(answers, 8)}")
