"""`guesstree difficulty`."""

from dataclasses import astuple, fields
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from guesstree.cli import bars, output
from guesstree.cli.listing import All, Top, how_many
from guesstree.cli.options import GameOptions, SearchOptions
from guesstree.cli.saved import Flag, Plot, show_game
from guesstree.cli.sheets import check_one_format, print_csv

if TYPE_CHECKING:
    from guesstree.analysis.difficulty import Difficulty


def difficulty(
    *words: Annotated[str, Parameter(metavar="WORD")],
    top: Top = None,
    every: All = False,
    games: Annotated[int, Parameter(metavar="N")] = 2000,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    prior: Annotated[str | None, Parameter(metavar="uniform|frequency|FILE")] = None,
    plot: Plot = None,
    csv: Flag = False,
    json: Flag = False,
    game: GameOptions = GameOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Rate how hard each answer is: its mean guesses, and its share of lost games.

    Simulated players open with one of many good words. On each turn they think of a few words,
    and play the one that tells the most. Common words, and those with no letter twice, come to
    mind sooner.

    Parameters
    ----------
    words
        Rate just these words. They need not be on the answer list.
    top
        Show this many of the hardest; by default 10, or all the words given.
    every
        Show all the answers.
    games
        How many games are played for each answer.
    seed
        Another seed gives other players.
    prior
        How readily each answer comes to a player's mind: all alike, or by a file of words and
        weights. Only English words of five letters are known to be common or rare; for others,
        give frequency.
    plot
        Draw them as a chart: .svg or .png.
    csv
        Print CSV, for a spreadsheet.
    json
        Print one JSON object.
    """
    from guesstree.analysis.difficulty import Rated
    from guesstree.analysis.difficulty import difficulty as rate

    check_one_format(csv, json)
    loaded, shown = game.load(), how_many(top, every, all_by_default=bool(words))
    with bars.progress_bar() as progress:
        result = rate(
            loaded,
            words,
            top=shown,
            games=games,
            seed=seed,
            prior=prior,
            plot=plot,
            progress=progress,
            **search.keywords(),
        )
    if json:
        output.print_json(result)
    elif csv:
        print_csv(loaded, [each.name for each in fields(Rated)], map(astuple, result.answers))
    else:
        show_game(loaded, ())
        _show(result)
    if result.added:
        output.note(f"note: rated as if on the answer list: {output.listed(result.added)}")
    if result.timed_out or result.interrupted:
        ending = "Interrupted" if result.interrupted else "Time ran out"
        output.note(f"{ending} after {result.games:,} of the {games:,} games for each answer.")
    if plot:
        output.note(f"Wrote {plot}")
    return output.INTERRUPTED if result.interrupted else output.ANSWERED


def _show(result: "Difficulty") -> None:
    games, openers = output.counted(result.games, "game"), output.counted(result.openers, "opener")
    output.say(f"{games} for each answer, by simulated players with {openers}.")
    output.say(f"The average answer takes {result.mean:.2f} guesses, with {result.lost:.1%} lost.")
    output.say()
    output.table(
        ("rank", "answer", "mean", "error", "lost"),
        (
            (each.rank, each.word, f"{each.mean:.2f}", f"{each.error:.2f}", f"{each.lost:.1%}")
            for each in result.answers
        ),
    )
