"""Reading a log of games, a line at a time, from JSON Lines or CSV."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from guesstree.games.game import MOST_ROWS, Game
from guesstree.games.logs.records import (
    NAMES,
    Entry,
    Fields,
    field_named,
    fields_of,
    game_by_turns,
    is_turn,
    keys_of_fields,
    name_of,
    turn_number,
    whole_game,
)
from guesstree.runtime.errors import FileError, WordError
from guesstree.runtime.files import DAMAGED, LONGEST_LINE, PathLike, stream_lines
from guesstree.runtime.tables import (
    DELIMITERS,
    WHOLE_COMMENT,
    Line,
    Unreadable,
    bare,
    delimiter_of,
    header_among,
    most,
    stream_table,
)

HEAD = 20  # the lines that decide the format


class Record(NamedTuple):
    number: int  # of its line
    fields: Fields


class Logged(NamedTuple):
    number: int  # of its first line
    entry: Entry


def read_log(game: Game, path: PathLike) -> Iterator[Logged | Unreadable]:
    """A file that is no log at all is refused at once, before any game is asked for."""
    lines = stream_lines(path, game.encoding)
    head = list(islice(lines, HEAD))
    if not (filled := [text for line in head if (text := _content(line))]):
        raise FileError(f"{path} is empty")
    if filled[0] in ("[", "{"):
        raise FileError(f"{path} is one JSON value over many lines; write one game a line")
    if filled[0].startswith("{") or most(filled, lambda line: line.startswith(("{", "["))):
        return games_of(game, _json_records(chain(head, lines)))
    return games_of(game, _table_records(game, head, lines, path))


def numbered_records(items: Iterable[object]) -> Iterator[Record | Unreadable]:
    return (_record(number, item) for number, item in enumerate(items, 1))


def games_of(game: Game, records: Iterable[Record | Unreadable]) -> Iterator[Logged | Unreadable]:
    unnumbered: set[object] = set()  # nothing else shows that such a game's turns are scattered
    for group in _by_game(records):
        if isinstance(group, Unreadable):
            yield group
            continue
        (number, first), lines = group[0], [record.fields for record in group]
        try:
            if not is_turn(first):
                yield Logged(number, whole_game(first, game.tiles))
                continue
            entry = game_by_turns(lines, game.tiles)
            if "turn" not in first:
                if (entry.name, entry.answer) in unnumbered:
                    raise FileError("it continues an earlier game; each needs its turns together")
                unnumbered.add((entry.name, entry.answer))
            yield Logged(number, entry)
        except FileError as error:
            yield Unreadable(number, str(error))


def _by_game(records: Iterable[Record | Unreadable]) -> Iterator[list[Record] | Unreadable]:
    """A record holds a game, or else one turn of the game that the next records continue."""
    turns: list[Record] = []
    for record in records:
        if turns and not (isinstance(record, Record) and _continues(turns[-1], record)):
            yield turns
            turns = []
        if isinstance(record, Unreadable):
            yield record
        elif not is_turn(record.fields):
            yield [record]
        elif len(turns) <= MOST_ROWS:  # one more is enough to have the game refused
            turns.append(record)
    if turns:
        yield turns


def _continues(last: Record, record: Record) -> bool:
    old, new = last.fields, record.fields
    if not is_turn(new) or name_of(old) != name_of(new):
        return False
    before, after = turn_number(old) or 0, turn_number(new) or 0
    won = "turn" in new and str(old["guess"]) == str(old.get("answer"))
    restarted = after < before or (after == before and won)
    return str(old.get("answer")) == str(new.get("answer")) and not restarted


def _record(number: int, item: object) -> Record | Unreadable:
    try:
        return Record(number, fields_of(item))
    except FileError as error:
        return Unreadable(number, str(error))


def _content(line: str) -> str:
    return WHOLE_COMMENT.sub("", bare(line)).strip()


def _json_records(lines: Iterable[str]) -> Iterator[Record | Unreadable]:
    for number, line in enumerate(lines, 1):
        try:
            if text := _content(line):
                yield _record(number, json.loads(text))
        except (ValueError, RecursionError) as error:
            long = f"it is damaged, or has over {LONGEST_LINE:,} characters"
            cause = f"it is not valid JSON: {getattr(error, 'msg', 'too deep or too long')}"
            yield Unreadable(number, long if line.startswith(DAMAGED) else cause)


def _table_records(
    game: Game, head: list[str], rest: Iterator[str], path: PathLike
) -> Iterator[Record | Unreadable]:
    for delimiter in (*DELIMITERS, " "):
        lines = _lines(head, delimiter)
        if (place := header_among(lines, _names_guesses)) is not None:
            header = _checked(lines[place], path)
            table = stream_table(chain(head, rest), delimiter)
            return (_under(header, line) for line in table if line.number > header.number)
    delimiter = delimiter_of(list(filter(_content, head)), DELIMITERS)
    if not _only_guesses(game, _lines(head, delimiter)):
        if any("\0" in line for line in head):
            raise FileError(f"{path} is not a text file; save it as plain text or CSV")
        raise FileError(
            f"{path} has no header, and its lines are not words of {game.tiles} tiles; "
            "check the game, or head the columns as game, answer and guesses"
        )
    return (_under(None, line) for line in stream_table(chain(head, rest), delimiter))


def _lines(head: list[str], delimiter: str) -> list[Line]:
    return [line for line in stream_table(head, delimiter) if isinstance(line, Line)]


def _names_guesses(line: Line) -> bool:
    """One heading may be chance, as guess and moves are words too."""
    fields = set(filter(None, map(field_named, line.cells)))
    named = any(field.startswith("guess") for field in fields)
    return named and (len(fields) > 1 or "guesses" in map(str.lower, line.cells))


def _checked(header: Line, path: PathLike) -> Line:
    """The header, less the empty cells that a spreadsheet may add at its end."""
    while not header.cells[-1]:
        header.cells.pop()
    try:
        keys_of_fields(header.cells)
    except FileError as error:
        raise FileError(f"{path}, {header.place}: {error}") from error
    return header


def _only_guesses(game: Game, lines: list[Line]) -> bool:
    """Without this, a column of dates or scores would be graded as a faulty guess."""
    for column in (0, -1):
        cells = [[cell for cell in line.cells if cell][column] for line in lines]
        if not most(cells, lambda cell: _is_word(game, cell.split(":")[0].lstrip("'"))):
            return False
    return True


def _is_word(game: Game, text: str) -> bool:
    try:
        return bool(game.word(text, listed=False))
    except WordError:
        return False


def _under(header: Line | None, line: Line | Unreadable) -> Record | Unreadable:
    """Cells past the header are further guesses, if those are its last column."""
    if isinstance(line, Unreadable):
        return line
    if header is None:
        guesses = line.text if line.delimiter == " " else list(filter(None, line.cells))
        return Record(line.number, {"guesses": guesses})
    titles = header.cells
    cells = [line.cell(place) for place in range(len(titles))]
    if extra := [cell for cell in line.cells[len(titles) :] if cell]:
        if field_named(titles[-1]) != "guesses":
            return Unreadable(line.number, "it has more cells than the header")
        cells[-1] = ",".join([cells[-1], *extra])
    return _record(line.number, dict(map(_with_type, titles, cells)))


def _with_type(title: str, cell: str) -> tuple[str, object]:
    """A game's number is a number, as it would be in JSON."""
    numbered = field_named(title) in NAMES and re.fullmatch(r"0|[1-9][0-9]{0,14}", cell)
    return title, int(cell) if numbered else cell
