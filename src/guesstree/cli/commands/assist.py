"""`guesstree assist`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from guesstree.cli import hints, output, playing, reordering
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.playing import AdviceOptions
from guesstree.cli.saved import SavedGameOptions
from guesstree.rules.colours import Row
from guesstree.runtime.errors import GuesstreeError, OptionError

if TYPE_CHECKING:
    from guesstree.play.assistant import Assistant
    from guesstree.play.results import Hint

HELP = """\
WORD COLOURS  add a row: G for green, Y for yellow or P for purple, B for black
COLOURS       add a row for the suggested guess
undo          take back the last row
fix           correct the likeliest slip
list          show every candidate
quit          leave, as Ctrl-D does"""


def assist(
    *rows: str,
    advice: AdviceOptions = AdviceOptions(),
    game: SavedGameOptions = SavedGameOptions(),
    prior: PastOptions = PastOptions(),
    search: SearchOptions = SearchOptions(),
) -> None:
    """Get help turn by turn while you play: type each guess with its colours.

    Parameters
    ----------
    rows
        Any rows played already, each WORD:COLOURS.
    """
    assistant = advice.assistant(game, prior, search)
    session = _Session(assistant, advice.top)
    session.move_to(assistant.game.rows(rows, listed=False))
    if session.hint.status == "solved":
        return
    output.say("Type a guess and its colours, just colours for the suggested guess, or help.")
    for line in playing.lines("> "):
        if line.lower() in ("quit", "exit", "q"):
            return
        try:
            session.obey(line)
        except GuesstreeError as error:
            output.note(f"error: {error}")
        if session.hint.status == "solved":  # type: ignore[comparison-overlap]
            return


def _is_fixable(hint: "Hint") -> bool:
    """A slip is never mended into a won game."""
    return bool(hint.slips) and not Row(hint.slips[0].guess, hint.slips[0].colours).won


class _Session:
    hint: "Hint"

    def __init__(self, assistant: "Assistant", top: int) -> None:
        self.assistant, self.top = assistant, top
        self.doubted: Hint | None = None  # the last rows typed, if a slip is suspected in them
        self.reminded: tuple[str, ...] = ()  # of --commutative, which is done only once

    def obey(self, line: str) -> None:
        from guesstree.rules.reading import is_colours

        game, rows = self.assistant.game, self.assistant.rows
        match line.lower():
            case "help" | "?":
                output.say(HELP)
            case "undo":
                self.assistant.undo()
                self.move_to(self.assistant.rows)
            case "fix":
                self.fix()
            case "list":
                output.say(hints.chances(self.hint.candidates, self.hint.remaining))
            case _:
                bare = is_colours(line, game.tiles) and not game.is_guess(game.spell(line))
                if bare and self.hint.suggestions:
                    line = f"{self.hint.suggestions[0].guess}:{''.join(line.split())}"
                self.move_to([*rows, *game.rows(line, listed=False)])

    def fix(self) -> None:
        if not self.doubted:
            raise OptionError("there is no slip to fix; undo takes back a row")
        slip, rows = self.doubted.slips[0], list(self.doubted.rows)
        rows[slip.row - 1] = rows[slip.row - 1]._replace(colours=slip.colours)
        self.move_to(rows)

    def move_to(self, rows: Sequence[Row]) -> None:
        """Show the position after these rows. If they are bad or fit nothing, stay where we are."""
        before = self.assistant.rows
        try:
            self.replay(rows)
            hint = self.assistant.hint(self.top)
        except GuesstreeError:
            self.replay(before)
            raise
        refused = hint.status == "no-fit" and hasattr(self, "hint")
        if not refused:
            playing.show_rows(self.assistant.game, hint.rows)
        playing.show_notes(hint.notes)
        if not self.reminded:
            self.reminded = reordering.hint_notes(self.assistant.game, hint)
            playing.show_notes(self.reminded)
        hints.show_slips(hint)
        self.doubted = hint if _is_fixable(hint) else None
        if self.doubted:
            output.note("Type fix to make the likeliest correction.")
        if refused:
            self.replay(before)
            output.note("That was not added: type it again, or undo an earlier row.")
        else:
            self.hint = hint
            hints.show_hint(hint)

    def replay(self, rows: Sequence[Row]) -> None:
        while self.assistant.rows != tuple(rows[: len(self.assistant.rows)]):
            self.assistant.undo()
        for row in rows[len(self.assistant.rows) :]:
            self.assistant.record(*row)
