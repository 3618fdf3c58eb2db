"""How the rows and the hint of a game on several boards are shown."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import hints, output, reordering
from guesstree.play.boards.wording import named_boards
from guesstree.play.wording import percent

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.boards.results import Board, BoardsHint, BoardsSuggestion
    from guesstree.play.boards.rules import BoardsRow

GAP = "   "  # between boards
CANDIDATES_SHOWN = 4  # of each board, so that it takes one line


def show_rows(game: "Game", rows: Sequence["BoardsRow"], *, open_only: bool = False) -> None:
    """The boards side by side, in as many bands as the terminal's width needs."""
    columns = [
        _column(
            game, number, [(row.guess, reply) for row, reply in zip(rows, replies, strict=True)]
        )
        for number, replies in enumerate(zip(*(row.colours for row in rows), strict=True), 1)
        if not (open_only and "G" * game.tiles in replies[:-1])
    ]
    width = max((cell.cell_len for column in columns for cell in column), default=0)
    across = max((output.console().width + len(GAP)) // (width + len(GAP)), 1)
    if across > 2:  # even bands, as in the real games
        across -= across % 2
    for first in range(0, len(columns), across):
        for cells in zip_longest(*columns[first : first + across], fillvalue=Text()):
            line = Text(GAP).join(cell + " " * (width - cell.cell_len) for cell in cells[:-1])
            line = Text.assemble(line, GAP * (len(cells) > 1), cells[-1])
            if not cells[-1]:
                line.rstrip()
            output.say(line)
        output.say()


def _column(game: "Game", number: int, rows: Sequence[tuple[str, str | None]]) -> list[Text]:
    tiles = [output.tiles(guess, x, purple=game.is_equations) for guess, x in rows if x]
    return [Text(f"Board {number}", "bold"), *tiles]


def reordering_notes(game: "Game", hint: "BoardsHint") -> tuple[str, ...]:
    played = [row.guess for row in hint.rows]
    notes = (reordering.candidate_notes(game, played, x.candidates) for x in hint.boards)
    return next(filter(None, notes), ())


def show_slips(hint: "BoardsHint") -> None:
    """Other slips than those that the notes have named."""
    for fits in (False, True):
        hints.list_slips([x.slips for x in hint.boards if bool(x.remaining) == fits], fits)


def show_candidates(hint: "BoardsHint", most: int | None = None) -> None:
    for number, board in enumerate(hint.boards, 1):
        output.say(Text(f"Board {number}:", "bold"), _standing_of(board, most))


def _standing_of(board: "Board", most: int | None) -> str:
    if board.solved:
        return f"{' or '.join(x.word for x in board.candidates)}, solved in row {board.solved_in}"
    count = output.counted(board.remaining, "candidate")
    if most is None:  # all of them, on lines of their own
        return f"{count}\n{hints.chances(board.candidates, board.remaining)}"
    if board.remaining == 1:
        return board.candidates[0].word
    return hints.chances(board.candidates[:most], board.remaining)


def show_hint(hint: "BoardsHint") -> None:
    if hint.status == "solved":
        used = output.counted(len(hint.rows), "guess")
        every = "both" if len(hint.boards) == 2 else f"all {len(hint.boards)}"
        output.say(Text("Solved", "bold green"), f"{every} boards in {used}.")
    if not hint.suggestions:
        return
    unsolved = output.counted(sum(not board.solved for board in hint.boards), "board")
    output.say(Text(f"{unsolved} to solve,", "bold"), f"{output.counted(hint.left, 'guess')} left:")
    if hint.rows:
        show_candidates(hint, CANDIDATES_SHOWN)
    else:
        output.say(f"Each has {output.counted(hint.boards[0].remaining, 'candidate')}.")
    output.say()
    _show_suggestions(hint)
    output.say()
    output.say(f"{hint.reason}.")
    if hint.familiar:
        output.say(f"A familiar guess: {hints.priced(hint.familiar, hint.suggestions[0])}.")
    output.say("Play", Text(hint.suggestions[0].guess, "bold"), f"({_standing(hint)}).")


def _show_suggestions(hint: "BoardsHint") -> None:
    each = hint.suggestions
    columns: dict[str, list[object]] = {
        "guess": [x.guess for x in each],
        "expected": [x.expected_guesses for x in each],
        "in time": [_in_time(x.win_probability, hint.sampled) for x in each],
        "": [_marks(x, hint.left) for x in each],
    }
    if not hint.left or all(x.win_probability in (None, 1) for x in each):
        del columns["in time"]
    output.table(list(columns), zip(*columns.values(), strict=True))


def _in_time(chance: float | None, sampled: bool) -> str:
    """A sample without a loss is not a sure win."""
    return "" if chance is None else "~" * (sampled and chance == 1) + percent(chance)


def _marks(suggestion: "BoardsSuggestion", left: int) -> Text:
    marks = []
    if suggestion.probability == 1:
        marks.append(Text("solves a board", "green"))
    elif solves := suggestion.solves:
        boards = named_boards(solves, "or") if len(solves) < 3 else "a board"
        marks.append(Text(f"could solve {boards} ({percent(suggestion.probability)})", "green"))
    if suggestion.risky and left:
        marks.append(
            Text("may lose" if suggestion.win_probability else "cannot win in time", "red")
        )
    return Text(", ").join(marks)


def _standing(hint: "BoardsHint") -> str:
    among, first = " among familiar words" * hint.common, hint.suggestions[0]
    estimate = "; its figure is an estimate" * (hint.sampled and first.expected_guesses is not None)
    if hint.exact:
        return f"optimal{among}"
    if hint.source == "start":
        return f"your opener{estimate}"
    if first.probability == 1:
        return f"it has to be played{estimate}"
    return f"the best found{among}, not proved" + "; the figures are estimates" * hint.sampled
