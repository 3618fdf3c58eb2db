"""How the rows of a game are shown."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from rich.text import Text

from guesstree.cli import output

if TYPE_CHECKING:
    from guesstree.games.game import Game

GAP = "   "  # between boards


def show_rows(game: "Game", rows: Sequence[tuple[str, Any]], *, open_only: bool = False) -> None:
    """Several boards stand side by side, in as many bands as the terminal's width needs."""
    boards = list(zip(*(replies(colours) for _, colours in rows), strict=True))
    columns = [
        [Text(f"Board {number}", "bold")] * (len(boards) > 1)
        + [tiles(game, row[0], reply) for row, reply in zip(rows, board, strict=True) if reply]
        for number, board in enumerate(boards, 1)
        if not (open_only and "G" * game.tiles in board[:-1])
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
        if len(boards) > 1:
            output.say()


def replies(colours: str | Sequence[str | None]) -> list[str | None]:
    """A row's colours on each board."""
    return [colours] if isinstance(colours, str) else list(colours)


def tiles(game: "Game", guess: str, colours: str) -> Text:
    return output.tiles(guess, colours, purple=game.is_equations)
