"""What `guesstree assist` does with each typed line, on one board or several."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from guesstree.cli import boards, hints, output, playing, reordering
from guesstree.rules.colours import Row
from guesstree.runtime.errors import GuesstreeError, OptionError

if TYPE_CHECKING:
    from guesstree.play.boards.results import BoardsHint
    from guesstree.play.results import Hint, Slip

Rows = Sequence[tuple[str, Any]]  # each guess with its colours, as the assistant records them

HELP = """\
WORD COLOURS  add a row: G for green, Y for yellow or P for purple, B for black
COLOURS       add a row for the suggested guess
undo          take back the last row
fix           correct the likeliest slip
list          show every candidate
quit          leave, as Ctrl-D does"""
BOARDS_HELP = "COLOURS are those of every board or of the open ones, in order, as in BBYBB,GBBBY."


class Session(ABC):
    """`hint` is the `assistant`'s, for the rows that were last accepted."""

    invitation = "Type a guess and its colours, just colours for the suggested guess, or help."
    help = HELP
    hint: Any
    reminded: tuple[str, ...] = ()  # of --commutative, which is done only once

    def __init__(self, assistant: Any, top: int) -> None:
        self.assistant, self.game, self.top = assistant, assistant.game, top
        self.mended: Rows | None = None  # the last rows typed, with their likeliest slip corrected

    @abstractmethod
    def read(self, typed: Sequence[str]) -> Rows: ...

    @abstractmethod
    def is_colours(self, line: str) -> bool: ...

    @abstractmethod
    def mend(self, hint: Any) -> Rows | None: ...

    @abstractmethod
    def show_rows(self, hint: Any) -> None: ...

    @abstractmethod
    def reminders(self, hint: Any) -> tuple[str, ...]: ...

    @abstractmethod
    def show_slips(self, hint: Any) -> None: ...

    @abstractmethod
    def show_hint(self) -> None: ...

    @abstractmethod
    def show_candidates(self) -> None: ...

    def obey(self, line: str) -> None:
        match line.lower():
            case "help" | "?":
                output.say(self.help)
            case "undo":
                self.assistant.undo()
                self.move_to(self.assistant.rows)
            case "fix":
                if not self.mended:
                    raise OptionError("there is no slip to fix; undo takes back a row")
                self.move_to(self.mended)
            case "list":
                self.show_candidates()
            case _:
                bare = self.is_colours(line) and not self.game.is_guess(self.game.spell(line))
                if bare and self.hint.suggestions:
                    line = f"{self.hint.suggestions[0].guess}:{''.join(line.split())}"
                self.move_to([*self.assistant.rows, *self.read([line])])

    def move_to(self, rows: Rows) -> None:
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
            self.show_rows(hint)
        playing.show_notes(hint.notes)
        if not self.reminded:
            self.reminded = self.reminders(hint)
            playing.show_notes(self.reminded)
        self.show_slips(hint)
        self.mended = self.mend(hint)
        if self.mended:
            output.note("Type fix to make the likeliest correction.")
        if refused:
            self.replay(before)
            output.note("That was not added: type it again, or undo an earlier row.")
        else:
            self.hint = hint
            self.show_hint()

    def replay(self, rows: Rows) -> None:
        while self.assistant.rows != tuple(rows[: len(self.assistant.rows)]):
            self.assistant.undo()
        for row in rows[len(self.assistant.rows) :]:
            self.assistant.record(*row)


def _is_fixable(slips: Sequence["Slip"]) -> bool:
    """A slip is never mended into a win."""
    return bool(slips) and not Row(slips[0].guess, slips[0].colours).won


class OneBoardSession(Session):
    def read(self, typed: Sequence[str]) -> Rows:
        return self.game.rows(typed, listed=False)

    def is_colours(self, line: str) -> bool:
        from guesstree.rules.reading import is_colours

        return is_colours(line, self.game.tiles)

    def mend(self, hint: "Hint") -> Rows | None:
        if not _is_fixable(hint.slips):
            return None
        slip, rows = hint.slips[0], list(hint.rows)
        rows[slip.row - 1] = Row(slip.guess, slip.colours)
        return rows

    def show_rows(self, hint: "Hint") -> None:
        playing.show_rows(self.game, hint.rows)

    def reminders(self, hint: "Hint") -> tuple[str, ...]:
        return reordering.hint_notes(self.game, hint)

    def show_slips(self, hint: "Hint") -> None:
        hints.show_slips(hint)

    def show_hint(self) -> None:
        hints.show_hint(self.hint)

    def show_candidates(self) -> None:
        output.say(hints.chances(self.hint.candidates, self.hint.remaining))


class BoardsSession(Session):
    invitation = "Type a guess and each open board's colours with commas between, or help."
    help = f"{HELP}\n{BOARDS_HELP}"

    def obey(self, line: str) -> None:
        from guesstree.play.boards.rules import with_commas

        super().obey(with_commas(self.game, line))

    def read(self, typed: Sequence[str]) -> Rows:
        from guesstree.play.boards.rules import split_boards_rows

        return split_boards_rows(self.game, typed)

    def is_colours(self, line: str) -> bool:
        from guesstree.rules.reading import is_colours

        first = line.lstrip("-, ").partition(",")[0]  # solved boards may be left blank
        return any(is_colours(text, self.game.tiles) for text in (first, line.partition(",")[0]))

    def mend(self, hint: "BoardsHint") -> Rows | None:
        """The slip of a board that no word fits, before that of one which is only widened."""
        doubted = [board for board in hint.boards if _is_fixable(board.slips)]
        if not doubted:
            return None
        slip, rows = min(doubted, key=lambda board: board.widened).slips[0], list(hint.rows)
        colours = list(rows[slip.row - 1].colours)
        colours[slip.board - 1] = slip.colours
        rows[slip.row - 1] = rows[slip.row - 1]._replace(colours=tuple(colours))
        return rows

    def show_rows(self, hint: "BoardsHint") -> None:
        boards.show_rows(self.game, hint.rows, open_only=True)

    def reminders(self, hint: "BoardsHint") -> tuple[str, ...]:
        return boards.reordering_notes(self.game, hint)

    def show_slips(self, hint: "BoardsHint") -> None:
        boards.show_slips(hint)

    def show_hint(self) -> None:
        boards.show_hint(self.hint)

    def show_candidates(self) -> None:
        boards.show_candidates(self.hint)
