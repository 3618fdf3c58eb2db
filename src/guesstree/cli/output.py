"""Everything that the commands print: results to standard output, notes to standard error.

Strings are always plain text, never markup; style them with `rich.text.Text`.
"""

import dataclasses
import datetime
import json
import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from guesstree.runtime.errors import counted as counted
from guesstree.runtime.errors import some

ANSWERED, SAID_NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

TILE_STYLES = {"G": "bold white on green4", "Y": "bold black on gold3", "B": "bold white on grey30"}
PURPLE_STYLE = "bold white on dark_magenta"
BAR_WIDTH = 40
PLAIN = str | int | None  # JSON takes these as they are
CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which here means that a check said no


def console(*, stderr: bool = False) -> Console:
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(*parts: str | Text) -> None:
    """Print one line of a result, its parts joined by spaces."""
    console().print(Text(" ").join(map(_text, parts)), soft_wrap=True)


def note(message: str) -> None:
    """Print one line on standard error, above the progress bar if there is one."""
    print(harmless(message), file=sys.stderr, flush=True)


def print_json(result: object, *, without: Iterable[str] = ()) -> None:
    """Print a dataclass or a mapping as one JSON object, leaving out the keys `without`."""
    fields = _fields(result)
    for key in without:
        del fields[key]
    print(json.dumps(_jsonable(fields)))


def can_encode(text: str, stream: TextIO | None = None) -> bool:
    """Whether the stream, by default standard output, can show this text."""
    try:
        text.encode((stream or sys.stdout).encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def tiles(guess: str, colours: str, *, purple: bool = False) -> Text:
    """A row as coloured tiles, or as `guess COLOURS` where there is no colour."""
    terminal = console()
    if terminal.no_color or not terminal.color_system:
        return _text(f"{guess} {colours}")
    styles = {**TILE_STYLES, "Y": PURPLE_STYLE} if purple else TILE_STYLES
    row = Text()
    for letter, colour in zip(guess, colours, strict=True):
        shown = letter.upper() if len(letter.upper()) == len(letter) else letter  # ß stays one tile
        row.append(harmless(f" {shown} "), styles[colour])
    return row


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. Those that hold only figures are aligned to the right."""
    cells = [[_cell(value) for value in row] for row in rows]
    grid = Table(box=None, pad_edge=False, show_header=any(headings))
    for place, heading in enumerate(headings):
        figures = all(re.fullmatch(r"[-+<>~]?[\d,.]*%?", row[place].plain) for row in cells)
        grid.add_column(_text(heading), justify="right" if figures else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    terminal = console()
    if not terminal.is_terminal:
        terminal.width = 10_000  # a file or a pipe has no edge to wrap at
    for segments in terminal.render_lines(grid, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        terminal.print(line, soft_wrap=True)


def bar_chart(bars: Iterable[tuple[str | Text, int]]) -> None:
    """Print one labelled bar for each count; a count above 0 always shows."""
    counts = [(_text(label), count) for label, count in bars]
    largest = max((count for _, count in counts), default=0) or 1
    label_width = max((label.cell_len for label, _ in counts), default=0)
    count_width = len(f"{largest:,}")
    room = max(1, min(BAR_WIDTH, console().width - label_width - count_width - 3))
    block = "█" if can_encode("█") else "#"
    for label, count in counts:
        label.align("right", label_width)
        bar = Text(block * math.ceil(room * count / largest), "green")
        say(label, f"{count:>{count_width},}", *([bar] if count else []))


def listed(words: Sequence[str], most: int = 10) -> str:
    """A result has room for more words than a note."""
    return some(words, most)


def harmless(text: str) -> str:
    """Control codes in a user's text are shown, not obeyed."""
    return CONTROL_CODES.sub(lambda code: ascii(code[0])[1:-1], text)


def _text(value: str | Text) -> Text:
    return value.copy() if isinstance(value, Text) else Text(harmless(value))


def _cell(value: object) -> Text:
    if isinstance(value, str | Text):
        return _text(value)
    if isinstance(value, float):
        return Text(f"{value:z,.3f}")
    return Text(f"{value:,}") if isinstance(value, int) else _text(str(value or ""))


def _fields(result: Any) -> dict[Any, Any]:
    if isinstance(result, Mapping):
        return dict(result)
    if hasattr(result, "_asdict"):
        return result._asdict()
    return {name: getattr(result, name) for name in _field_names(result.__class__)}


@cache
def _field_names(kind: Any) -> list[str]:
    return (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )


def _jsonable(value: Any) -> Any:
    if isinstance(value, PLAIN):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, datetime.date):
        return str(value)
    if names := _field_names(value.__class__):
        return {name: _jsonable(getattr(value, name)) for name in names}
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        return {str(key): _jsonable(item) for key, item in _fields(value).items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return _jsonable(value.tolist())
    return [_jsonable(item) for item in value]
