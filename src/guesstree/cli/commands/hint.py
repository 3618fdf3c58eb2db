"""`guesstree hint`."""

from guesstree.cli import output
from guesstree.cli.hints import show_hint, show_slips
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.playing import AdviceOptions, show_notes
from guesstree.cli.rows import show_rows
from guesstree.cli.saved import Flag, SavedGameOptions


def hint(
    *rows: str,
    json: Flag = False,
    advice: AdviceOptions = AdviceOptions(),
    game: SavedGameOptions = SavedGameOptions(),
    prior: PastOptions = PastOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Suggest the best next guesses, as in: guesstree hint crane:BBYBB

    If no word fits, it names the tile that was probably mistyped, and the exit status is 1.

    Parameters
    ----------
    rows
        The rows so far, each WORD:COLOURS, with G for green, Y for yellow and B for black.
    json
        Print one JSON object.
    """
    from guesstree.play.rows import typed_rows

    assistant = advice.assistant(game, prior, search)
    for row in typed_rows(assistant.game, rows):
        assistant.record(*row)
    result = assistant.hint(advice.top)
    if not json:
        show_rows(assistant.game, result.rows)
    show_notes(result.notes)
    show_slips(result)
    if json:
        output.print_json(result)
    else:
        show_hint(result)
    return output.SAID_NO if result.status == "no-fit" else output.ANSWERED
