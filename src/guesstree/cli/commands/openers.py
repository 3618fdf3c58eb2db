"""`guesstree openers`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import bars, output
from guesstree.cli.listing import All, Top, how_many, print_places
from guesstree.cli.options import GameOptions, SearchOptions
from guesstree.cli.saved import Flag, show_game
from guesstree.cli.solutions import how_far
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.analysis.openers.search import Openers


def openers(
    *,
    size: Annotated[int, Parameter(metavar="K")] = 2,
    by: Annotated[str, Parameter(metavar="MEASURE")] = "worst",
    disjoint: Flag = False,
    cover: Flag = False,
    separate: Flag = False,
    top: Top = None,
    every: All = False,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    json: Flag = False,
    game: GameOptions = GameOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Search for the best guesses to play blind, whatever their colours.

    All pairs are searched, and so are all sets under --disjoint or --cover. For other sets of
    three or more, a local search uses all of --time-limit, and proves nothing. --separate is exact.

    Parameters
    ----------
    size
        How many guesses a set has.
    by
        worst: the largest group; entropy: of the colours, in bits; ambiguous: the answers that
        share their group; expected: the mean size of the group that remains; groups: their number.
    disjoint
        Allow only sets in which no letter occurs twice.
    cover
        List the sets that use every letter or symbol of the game.
    separate
        Decide whether any set tells all answers apart: show one, or prove that there is none.
    top
        Show this many sets; by default 10, or all with --cover.
    every
        Show every set, scored.
    seed
        Where the local search starts.
    json
        Print one JSON object.
    """
    from guesstree.analysis.openers.search import openers as find

    if separate and (top or 1) > 1:
        raise OptionError(f"--separate finds one set, and cannot show --top {top}")
    loaded = game.load()
    with bars.progress_bar() as progress:
        result = find(
            loaded,
            size,
            by=by,
            top=how_many(top, every, all_by_default=cover),
            disjoint=disjoint,
            cover=cover,
            separate=separate,
            seed=seed,
            progress=progress,
            **search.keywords(),
        )
    if json:
        output.print_json(result)
    else:
        show_game(loaded, ())
        _show(result, _separation(result, size) if separate else _ranking(result))
    return output.INTERRUPTED if result.interrupted else output.ANSWERED


def _ranking(result: "Openers") -> str:
    return {
        "optimal": f"the best by {result.by} among {output.counted(result.count or 0, 'set')}.",
        "found": f"the best by {result.by} that the search met; there may be better.",
        "impossible": "the game has no such set.",
        "unknown": "the search ended before it met such a set.",
    }[result.status]


def _separation(result: "Openers", size: int) -> str:
    ending = "the search was interrupted" if result.interrupted else "time ran out"
    return {
        "found": "the colours of this set always tell you a word that wins.",
        "impossible": f"no set of {output.counted(size, 'guess')} tells all answers apart.",
        "unknown": f"{ending}{how_far(result.reached)}.",
    }[result.status]


def _show(result: "Openers", verdict: str) -> None:
    output.say(Text(f"{result.status.capitalize()}:", "bold"), verdict)
    if result.sets:
        lines = [(" ".join(found.guesses), found.value, "") for found in result.sets]
        print_places(("guesses", result.by), lines)
