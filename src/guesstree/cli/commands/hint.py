"""`guesstree hint`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from guesstree.cli import boards, output, reordering
from guesstree.cli.hints import show_hint, show_slips
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.playing import AdviceOptions, show_notes, show_rows
from guesstree.cli.saved import Flag, SavedGameOptions

if TYPE_CHECKING:
    from guesstree.play.boards.assistant import BoardsAssistant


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
    if advice.boards is not None:
        assistant_of_boards = advice.boards_assistant(advice.boards, game, prior, search)
        return _hint_on_boards(assistant_of_boards, rows, advice.top, json)
    assistant = advice.assistant(game, prior, search)
    for row in assistant.game.rows(rows, listed=False):
        assistant.record(*row)
    result = assistant.hint(advice.top)
    result = replace(result, notes=result.notes + reordering.hint_notes(assistant.game, result))
    if not json:
        show_rows(assistant.game, result.rows)
    show_notes(result.notes)
    show_slips(result)
    if json:
        output.print_json(result)
    else:
        show_hint(result)
    return output.SAID_NO if result.status == "no-fit" else output.ANSWERED


def _hint_on_boards(assistant: "BoardsAssistant", rows: Sequence[str], top: int, json: bool) -> int:
    from guesstree.play.boards.rules import split_boards_rows

    for row in split_boards_rows(assistant.game, rows):
        assistant.record(*row)
    result = assistant.hint(top)
    result = replace(result, notes=result.notes + boards.reordering_notes(assistant.game, result))
    if not json:
        boards.show_rows(assistant.game, result.rows)
    show_notes(result.notes)
    boards.show_slips(result)
    if json:
        output.print_json(result)
    else:
        boards.show_hint(result)
    return output.SAID_NO if result.status == "no-fit" else output.ANSWERED
