"""`guesstree split`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import output
from guesstree.cli.listing import All, Top, how_many
from guesstree.cli.options import GameOptions
from guesstree.cli.saved import After, Flag, Plot, show_game

if TYPE_CHECKING:
    from guesstree.analysis.split import Group, Split


def split(
    *words: Annotated[str, Parameter(metavar="WORD")],
    after: After = (),
    top: Top = None,
    every: All = False,
    with_words: Annotated[bool, Parameter(name="--list", show_default=False)] = False,
    plot: Plot = None,
    json: Flag = False,
    game: GameOptions = GameOptions(),
) -> None:
    """Show the groups that one or more fixed guesses make.

    Parameters
    ----------
    words
        The guesses, all played whatever their colours.
    after
        Split only the answers that fit this row, typed WORD:COLOURS. Repeatable.
    top
        Show this many of the largest groups; by default 10, or all with --list.
    every
        Show all the groups.
    with_words
        Show the words of each group.
    plot
        Draw the largest groups as a chart: .svg or .png.
    json
        Print one JSON object.
    """
    from guesstree.analysis.split import split as make_groups

    loaded = game.load()
    rows = loaded.rows(after, listed=False)
    shown = how_many(top, every, all_by_default=with_words)
    result = make_groups(loaded, words, after=rows, top=shown, plot=plot)
    if json:
        keys = ("colours", "size", "words") if with_words else ("colours", "size")
        largest = [{key: getattr(group, key) for key in keys} for group in result.largest]
        output.print_json(vars(result) | {"largest": largest})
    else:
        show_game(loaded, rows)
        _show(result, with_words, loaded.is_equations)
    if plot:
        output.note(f"Wrote {plot}")


def _show(result: "Split", with_words: bool, purple: bool) -> None:
    def label(group: "Group") -> Text:
        rows = zip(result.guesses, group.colours.split(), strict=True)
        return Text("  ").join(output.tiles(*row, purple=purple) for row in rows)

    answers = output.counted(result.answers, "answer")
    output.say(f"{' '.join(result.guesses)}: {answers} in {output.counted(result.groups, 'group')}")
    output.say(
        f"Worst group {result.worst:,}, expected {result.expected:,.2f}, "
        f"entropy {result.entropy:.3f} bits, ambiguous {result.ambiguous:,}."
    )
    output.say()
    if with_words:
        width = len(f"{result.worst:,}")
        for group in result.largest:
            output.say(label(group), f"{group.size:>{width},}", " ".join(group.words))
    else:
        output.bar_chart((label(group), group.size) for group in result.largest)
    if rest := result.groups - len(result.largest):
        output.say(f"and {output.counted(rest, 'more group')}; --all shows them")
