"""What `guesstree assist` does with each typed line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from guesstree.cli import hints, output, playing
from guesstree.cli.rows import replies, show_rows
from guesstree.rules.colours import Row
from guesstree.rules.reading import is_colours
from guesstree.runtime.errors import GuesstreeError, OptionError

if TYPE_CHECKING:
    from guesstree.play.assistant import Assistant
    from guesstree.play.results import Hint

Rows = Sequence[tuple[str, Any]]  # each guess with its colours, as the assistant records them

HELP = """\
WORD COLOURS  add a row: G for green, Y for yellow or P for purple, B for black
COLOURS       add a row for the suggested guess
undo          take back the last row
fix           correct the likeliest slip
list          show every candidate
quit          leave, as Ctrl-D does"""
BOARDS_HELP = "\nCOLOURS are those of every board or of the open ones, in order, as in BBYBB,GBBBY."


class Session:
    """`hint` is the `assistant`'s, for the rows that were last accepted."""

    hint: "Hint"

    def __init__(self, assistant: "Assistant", top: int) -> None:
        self.assistant, self.game, self.top = assistant, assistant.game, top
        self.mended: Rows | None = None  # the last rows typed, with their likeliest slip corrected

    @property
    def solved(self) -> bool:
        return self.hint.status == "solved"

    @property
    def invitation(self) -> str:
        if self.assistant.boards > 1:
            return "Type a guess and each open board's colours with commas between, or help."
        return "Type a guess and its colours, just colours for the suggested guess, or help."

    def obey(self, line: str) -> None:
        match line.lower():
            case "help" | "?":
                output.say(HELP + BOARDS_HELP * (self.assistant.boards > 1))
            case "undo":
                self.assistant.undo()
                self._move_to(self.assistant.rows)
            case "fix":
                if not self.mended:
                    raise OptionError("there is no slip to fix; undo takes back a row")
                self._move_to(self.mended)
            case "list":
                hints.show_candidates(self.hint)
            case _:
                self.add([self._with_guess(line)])

    def add(self, typed: Sequence[str]) -> None:
        from guesstree.play.rows import typed_rows

        self._move_to([*self.assistant.rows, *typed_rows(self.game, typed)])

    def _with_guess(self, line: str) -> str:
        """Bare colours are for the suggested guess. Solved boards may be left blank."""
        from guesstree.play.rows import with_commas

        game, line = self.game, with_commas(self.game, line) if self.assistant.boards > 1 else line
        firsts = (text.partition(",")[0] for text in (line, line.lstrip("-, ")))
        bare = any(is_colours(x, game.tiles) for x in firsts) and not game.is_guess(
            game.spell(line)
        )
        if bare and self.hint.suggestions:
            return f"{self.hint.suggestions[0].guess}:{''.join(line.split())}"
        return line

    def _move_to(self, rows: Rows) -> None:
        """Show the position after these rows. If they are bad or fit nothing, stay where we are."""
        before = self.assistant.rows
        try:
            self._replay(rows)
            hint = self.assistant.hint(self.top)
        except GuesstreeError:
            self._replay(before)
            raise
        refused = hint.status == "no-fit" and hasattr(self, "hint")
        if not refused:
            show_rows(self.game, hint.rows, open_only=True)
        playing.show_notes(hint.notes)
        hints.show_slips(hint)
        self.mended = _mended(hint)
        if self.mended:
            output.note("Type fix to make the likeliest correction.")
        if refused:
            self._replay(before)
            output.note("That was not added: type it again, or undo an earlier row.")
        else:
            self.hint = hint
            hints.show_hint(hint)

    def _replay(self, rows: Rows) -> None:
        while self.assistant.rows != tuple(rows[: len(self.assistant.rows)]):
            self.assistant.undo()
        for row in rows[len(self.assistant.rows) :]:
            self.assistant.record(*row)


def _mended(hint: "Hint") -> Rows | None:
    """A board that no word fits comes before one that is widened. No slip is mended into a win."""
    slips = (
        board.slips[0] for board in sorted(hint.boards, key=lambda x: x.widened) if board.slips
    )
    if not (slip := next((x for x in slips if not Row(x.guess, x.colours).won), None)):
        return None
    rows = [(guess, replies(colours)) for guess, colours in hint.rows]
    rows[slip.row - 1][1][(slip.board or 1) - 1] = slip.colours
    return rows
