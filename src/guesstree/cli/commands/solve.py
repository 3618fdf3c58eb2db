"""`guesstree solve`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from guesstree.cli import bars, output
from guesstree.cli.certificates import check_name, note_certificate
from guesstree.cli.options import PriorOptions, SearchOptions
from guesstree.cli.saved import (
    After,
    Flag,
    Plot,
    SavedGameOptions,
    Start,
    refuse_to_overwrite,
    show_game,
)
from guesstree.cli.solutions import show_solution, what_to_try

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.games.priors import Prior
    from guesstree.search.solve import Solution

METHOD = Group("Method", sort_key=0)
LONG = Group("Long searches", sort_key=4)


def solve(
    *,
    objective: Annotated[str, Parameter(metavar="total|win|depth|expected|losses")] = "total",
    loss_cost: Annotated[float | None, Parameter(metavar="C")] = None,
    fresh_letters: Flag = False,
    after: After = (),
    start: Start = (),
    out: Annotated[str | None, Parameter(name=("--output", "-o"), metavar="FILE")] = None,
    certificate: Annotated[str | None, Parameter(metavar="FILE.proof")] = None,
    plot: Plot = None,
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
    loss_cost
        With total, let answers miss the limit. Each that does counts the guesses that it takes,
        and so many more.
    fresh_letters
        With win, play no letter in two guesses of one game, except to name the last candidate.
    after
        Start once this row, typed WORD:COLOURS, has been played. Repeatable.
    start
        Play this word next, on every branch not yet won. Repeatable.
    out
        Save the strategy: .json, .csv, .tree, .html, .dot or .md.
    certificate
        Write the proof of an optimal total or depth, or of impossible, for `verify` to check.
    plot
        Draw how many answers take each number of guesses: .svg or .png.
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
    from guesstree.runtime.charts import check_chart
    from guesstree.search.question import resumed_game
    from guesstree.search.solve import aim_of, draw
    from guesstree.search.solve import solve as build
    from guesstree.strategy.formats.files import check_output

    files = {"the answers": game.answers, "the guesses": game.guesses, "the journal": journal}
    files |= {"the prior": prior.prior, "the past answers": prior.past}
    if cnf is not None:
        refuse_to_overwrite(cnf, files | {"the output": out, "the strategy to repair": repair})
    if certificate is not None:
        check_name(certificate)
        refuse_to_overwrite(certificate, files)
    if out is not None:
        check_output(out)
        refuse_to_overwrite(out, files)
    check_chart(plot)
    damaged = None if repair is None else game.load_strategy(repair, after, own_words=False)
    loaded = resumed_game(damaged.game if damaged else game.load(), journal)
    rows = damaged.after if damaged else loaded.rows(after, listed=False)
    with bars.progress_bar() as progress:
        solution = build(
            loaded,
            objective=objective,
            loss_cost=loss_cost,
            fresh_letters=fresh_letters,
            method=method,
            after=rows,
            start=start,
            by=by,
            lookahead=lookahead,
            prior=_weights(loaded, prior, objective),
            repair=damaged,
            cnf=cnf,
            certificate=certificate,
            journal=journal,
            scheduler=scheduler,
            progress=progress,
            **search.keywords(),
        )
    if certificate:
        note_certificate(solution, certificate)
    aim = aim_of(objective, loss_cost)
    try:
        _save(solution, aim, start, out, game.title)
        if plot:
            drawn = draw(solution, aim, start, plot)
            output.note(f"Wrote {plot}" if drawn else f"There is no strategy to draw in {plot}")
    finally:  # even if the disk has filled up, the result is worth showing
        if json:
            output.print_json(solution, without=["strategy"])
        else:
            show_game(loaded, rows)
            show_solution(solution, aim, loaded.max_guesses, start, fresh_letters)
            if solution.timed_out:
                output.say(what_to_try(search.time_limit, journal, resumable=method == "exact"))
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


def _save(
    solution: "Solution",
    objective: str,
    start: tuple[str, ...],
    path: str | None,
    title: str | None,
) -> None:
    from guesstree.runtime.files import write_whole
    from guesstree.strategy.explorer import Claim, page
    from guesstree.strategy.formats.files import save_strategy

    if path and (strategy := solution.strategy):
        if path.lower().endswith(".html"):  # the one format that can say how sure it is
            claim = Claim.of(solution, strategy.game, objective, start)
            write_whole(path, page(strategy, claim, title))
        else:
            save_strategy(strategy, path)
        output.note(f"Wrote {path}")
    elif path:
        output.note(f"There is no strategy to write to {path}")
