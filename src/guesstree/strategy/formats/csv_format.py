"""The leaderboards' format: on each line, the guesses against one answer, ending in it."""

import csv
import io
import logging
import re

from guesstree.rules.spelling import spell
from guesstree.runtime.errors import FileError
from guesstree.runtime.tables import (
    MAX_TITLE_LINES,
    WHOLE_COMMENT,
    Line,
    commonest,
    header_among,
    read_table,
)
from guesstree.strategy.formats.lines import FileLine
from guesstree.strategy.tree import Strategy

logger = logging.getLogger(__name__)

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first. It may
# trim the cell, and may start one after any semicolon or tab, whatever quotes are around them.
FORMULA = r"""(?=['"\s]*+[=+\-@])"""
CELL_START = r"(^|[;\t\n])"
TURN = re.compile(r"(?:guess|turn|move|word|column|col)[ _]?(\d{1,3})", re.I)
ANSWER = re.compile(r"answer|solution|secret|target", re.I)
HEADING = re.compile(rf"{TURN.pattern}|answer|opener|guesses", re.I)
DELIMITERS = ",\t;"  # no word holds a comma


def text_cell(word: str) -> str:
    return re.sub(CELL_START + FORMULA, r"\1'", word)


def for_spreadsheets(text: str) -> str:
    """Excel reads a file as UTF-8 only if it starts with a byte order mark."""
    return text if text.isascii() else "\ufeff" + text


def write_csv(strategy: Strategy) -> str:
    text = io.StringIO()
    doubtful = ";" in strategy.game.alphabet  # a tile that could pass for the delimiter
    csv.writer(
        text, lineterminator="\n", quoting=csv.QUOTE_ALL if doubtful else csv.QUOTE_MINIMAL
    ).writerows([text_cell(guess) for guess, _ in line] for line in strategy.lines())
    return for_spreadsheets(text.getvalue())


def read_csv(text: str, name: str) -> list[FileLine]:
    table = _in_turns(read_table(text, name, DELIMITERS, WHOLE_COMMENT), name)
    lines = [FileLine(line.place, _words(line.cells)) for line in table]
    lines = [line for line in lines if line.guesses]
    if not lines:
        raise FileError(f"{name} holds no guesses")
    _check_opener(lines, name)
    return _without_headings(lines, name)


def _in_turns(table: list[Line], name: str) -> list[Line]:
    """If a header numbers the turns, just the guesses below it, in that order."""
    if (header := header_among(table, lambda line: _turn_columns(line.cells))) is None:
        return table
    logger.warning("%s: read the columns by the header in %s", name, table[header].place)
    titles = table[header].cells
    turns = _turn_columns(titles)
    answers = [place for place, title in enumerate(titles) if ANSWER.fullmatch(title)]
    return [
        Line(number, _guesses(cells, [*turns, *range(len(titles), len(cells))], answers))
        for number, cells, *_ in table[header + 1 :]
    ]


def _turn_columns(titles: list[str]) -> list[int]:
    """The column of each turn; none unless the titles number two or more, from the first."""
    turns = sorted(
        (int(match[1]), place)
        for place, title in enumerate(titles)
        if (match := TURN.fullmatch(title))
    )
    numbers = [turn for turn, _ in turns]
    complete = len(turns) > 1 and numbers == list(range(1, len(turns) + 1))
    return [place for _, place in turns] if complete else []


def _guesses(cells: list[str], turns: list[int], answers: list[int]) -> list[str]:
    """A column of answers may repeat the winning guess, or stand for it."""
    guesses, answer = (
        [cells[place] for place in columns if place < len(cells) and cells[place]]
        for columns in (turns, answers[:1])
    )
    repeated = list(map(spell, answer)) == list(map(spell, guesses[-1:]))
    return guesses if repeated else guesses + answer


def _check_opener(lines: list[FileLine], name: str) -> None:
    """Lines that start with their answer, or a number, would give a fault for every answer."""
    starts = {spell(line.guesses[0]) for line in lines}
    if len(starts) > max(MAX_TITLE_LINES, len(lines) / 2):
        raise FileError(
            f"{name}: the lines do not start with one opener; put the guesses in order, "
            "or head their columns guess 1, guess 2 and so on"
        )


def _words(cells: list[str]) -> tuple[str, ...]:
    return tuple(re.sub(f"{CELL_START}'{FORMULA}", r"\1", cell) for cell in cells if cell)


def _without_headings(lines: list[FileLine], name: str) -> list[FileLine]:
    """Skip a title or header: lines at the top that neither open nor look like the rest."""
    opener = commonest(spell(line.guesses[0]) for line in reversed(lines))

    def is_data(line: FileLine) -> bool:
        words = [spell(word) for word in line.guesses]
        even = all(len(word) == len(opener) and " " not in word for word in words)
        return words[0] == opener or (even and not HEADING.fullmatch(words[0]))

    first = next(place for place, line in enumerate(lines) if is_data(line))
    if first:
        logger.warning("%s: skipped the title or header above %s", name, lines[first].place)
    return lines[first:]
