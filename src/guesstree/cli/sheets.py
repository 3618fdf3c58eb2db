"""Printing CSV in which words stay text when a spreadsheet opens it."""

import re
import sys
from collections.abc import Iterable, Sequence
from csv import writer
from typing import TYPE_CHECKING

from guesstree.cli.output import harmless
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.games.game import Game

# Besides formulas, what a spreadsheet would not keep as text: truth values, numbers and dates.
NOT_TEXT = re.compile(r"(?i)true|false|[^=]*\d[^=]*")
WORD_COLUMNS = ("word", "guess", "best", "safe", "words_left", "answer")


def check_one_format(csv: bool, json: bool) -> None:
    if csv and json:
        raise OptionError("give either --csv or --json, not both")


def print_csv(game: "Game", headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Each row is printed as it comes."""
    if not (game.alphabet.isascii() or sys.stdout.isatty()):
        print("\ufeff", end="")  # Excel reads a file as UTF-8 only if it starts so
    sheet = writer(sys.stdout, lineterminator="\n")
    sheet.writerow(_cell("", heading) for heading in headings)
    for row in rows:
        sheet.writerow(map(_cell, headings, row))
        sys.stdout.flush()


def _cell(heading: str, value: object) -> object:
    from guesstree.strategy.formats.csv_format import text_cell

    if not isinstance(value, str | tuple):
        return value
    text = harmless(value if isinstance(value, str) else " ".join(value))
    return f"'{text}" if heading in WORD_COLUMNS and NOT_TEXT.fullmatch(text) else text_cell(text)
