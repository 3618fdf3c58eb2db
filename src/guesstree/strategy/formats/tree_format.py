"""Alex Selby's format: on each line, `guess COLOURSn` for each turn n against one answer.

What a line shares with the one above may be left blank.
"""

import re
from collections.abc import Iterator

from guesstree.rules.colours import GREEN, YELLOW
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import most
from guesstree.strategy.formats.lines import FileLine
from guesstree.strategy.tree import MAX_TURNS, Strategy

REPLY = re.compile(r"([BYPG]+)([1-9][0-9]{0,5})", re.IGNORECASE)
_WIN = re.compile(r"(^|\s)G{2,10}\d+\s*$", re.IGNORECASE)


def write_tree(strategy: Strategy) -> str:
    return "".join(_hollow_lines(strategy))


def _hollow_lines(strategy: Strategy) -> Iterator[str]:
    above: list[str] = []
    for line in strategy.lines():
        cells = [
            cell for turn, row in enumerate(line, 1) for cell in (row.guess, f"{row.colours}{turn}")
        ]
        shared = 0
        while shared < len(above) and cells[shared] == above[shared]:
            shared += 1
        yield " ".join([" " * len(str(cell)) for cell in cells[:shared]] + cells[shared:]) + "\n"
        above = cells


def is_tree(text: str) -> bool:
    """Whether most lines end in a win and its turn, as `GGGGG3` does."""
    return most([line for line in text.split("\n") if line.strip()], _WIN.search)


def read_tree(text: str, name: str) -> list[FileLine]:
    lines: list[FileLine] = []
    above: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if (cells := line.split()) and cells[0] != "#":
            try:
                above = _filled_in(cells, above)
                lines.append(FileLine(f"line {number}", tuple(above[::2]), _colours(above[1::2])))
            except ValueError as error:
                raise FileError(f"{name}, line {number}: {error}") from error
    if not lines:
        raise FileError(f"{name} holds no guesses")
    return lines


def _filled_in(cells: list[str], above: list[str]) -> list[str]:
    """The last turn's number says how many cells are blank, so spacing does not matter."""
    turns = _reply(cells[-1])[1]
    if turns > MAX_TURNS:
        raise ValueError(f"more than {MAX_TURNS} guesses")
    blanks = 2 * turns - len(cells)
    if not 0 <= blanks <= len(above):
        raise ValueError(f"{cells[-1]} cannot be turn {turns} here")
    return above[:blanks] + cells


def _colours(cells: list[str]) -> tuple[str, ...]:
    replies, turns = zip(*map(_reply, cells), strict=True)
    for turn, given in enumerate(turns, 1):
        if given != turn:
            raise ValueError(f"{cells[turn - 1]} stands at turn {turn}")
    if replies[-1].strip(GREEN):
        raise ValueError(f"it ends in {cells[-1]}, not in a win")
    return replies


def _reply(cell: str) -> tuple[str, int]:
    if not (match := REPLY.fullmatch(cell)):
        raise ValueError(f"expected colours and a turn, such as BYBBG2, not {cell[:40]!r}")
    return match[1].upper().replace("P", YELLOW), int(match[2])
