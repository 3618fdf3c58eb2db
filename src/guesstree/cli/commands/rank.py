"""`guesstree rank`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from guesstree.cli import bars, output
from guesstree.cli.listing import All, Top, how_many, print_places
from guesstree.cli.options import GameOptions, PriorOptions, SearchOptions
from guesstree.cli.saved import Flag, show_game
from guesstree.cli.sheets import check_one_format, print_csv
from guesstree.cli.solutions import how_far, what_to_try

if TYPE_CHECKING:
    from guesstree.analysis.rank import Ranking

LONG = Group("Long searches", sort_key=4)


def rank(
    *rows: Annotated[str, Parameter(metavar="ROW")],
    by: Annotated[str, Parameter(metavar="MEASURE")] = "entropy",
    top: Top = None,
    every: All = False,
    only: Annotated[tuple[str, ...], Parameter(metavar="WORD,...", show_default=False)] = (),
    lookahead: Annotated[int, Parameter(metavar="1|2")] = 1,
    csv: Flag = False,
    json: Flag = False,
    journal: Annotated[str | None, Parameter(metavar="FILE", group=LONG)] = None,
    scheduler: Annotated[str | None, Parameter(metavar="ADDRESS", group=LONG)] = None,
    game: GameOptions = GameOptions(),
    prior: PriorOptions = PriorOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Order the legal guesses by a measure.

    Parameters
    ----------
    rows
        The rows played so far, each typed WORD:COLOURS.
    by
        worst: the largest group; entropy: of the colours, in bits; expected: the mean size of the
        group that remains; groups: their number; total, depth: those of the best strategy.
    top
        Show this many guesses; by default 10, or all of --only.
    every
        Show all the guesses.
    only
        Rank just these guesses.
    lookahead
        With 2, score a guess by the best second guess in each group.
    csv
        Print CSV, for a spreadsheet.
    json
        Print one JSON object.
    journal
        With --by total, record finished parts here. The same command resumes from it.
    scheduler
        With --by total, search on the Dask cluster at this address.
    """
    from guesstree.analysis.rank import rank as order
    from guesstree.search.question import resumed_game

    check_one_format(csv, json)
    loaded = resumed_game(game.load(), journal)
    played = loaded.rows(rows, listed=False)
    with bars.progress_bar() as progress:
        result = order(
            loaded,
            played,
            by=by,
            top=how_many(top, every, all_by_default=bool(only)),
            only=only or None,
            lookahead=lookahead,
            prior=prior.prior,
            past=prior.past,
            journal=journal,
            scheduler=scheduler,
            progress=progress,
            **search.keywords(),
        )
    if json:
        output.print_json(result)
    elif csv:
        print_csv(loaded, ("guess", "value"), ((each.guess, each.value) for each in result.ranking))
    else:
        show_game(loaded, played)
        _show(result, lookahead, loaded.max_guesses - len(played))
    if not result.exact:
        so_far = ": these are the best so far, and not proved" if result.ranking else ""
        output.note(f"The search was cut short{so_far or ' before any guess was ranked'}.")
        if search.time_limit is not None and not result.interrupted:
            advice = what_to_try(search.time_limit, journal, resumable=by == "total")
            output.note(f"Time ran out{how_far(result.reached)}. {advice}")
    return output.INTERRUPTED if result.interrupted else output.ANSWERED


def _show(result: "Ranking", lookahead: int, left: int) -> None:
    steps = " after a second guess" if lookahead == 2 else ""
    output.say(f"{output.counted(result.remaining, 'candidate')}, by {result.by}{steps}:")
    lines = []
    for ranked in result.ranking:
        loses = ranked.value is None or (result.by == "depth" and ranked.value > left)
        notes = ["could win now"] * ranked.candidate + ["cannot always win in time"] * loses
        lines.append((ranked.guess, ranked.value, "; ".join(notes)))
    print_places(("guess", result.by), lines)
