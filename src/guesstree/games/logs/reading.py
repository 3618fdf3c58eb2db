"""Finding the records of a log as it is read: in JSON, in a table, or in lines of guesses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice, starmap, tee
from os import PathLike as FsPath
from typing import Any

from guesstree.games.game import MIN_TILES, MOST_ROWS, Game
from guesstree.games.history.dates import Calendar, date_in_cell
from guesstree.games.logs import records
from guesstree.games.logs.records import NAMES, Entry, Fields, field_named, fields_of, plays
from guesstree.rules.reading import is_colours
from guesstree.runtime.errors import FileError
from guesstree.runtime.files import CONTROL, PathLike, stream_lines
from guesstree.runtime.literals import is_json, stream_json
from guesstree.runtime.tables import DELIMITERS, Line, bare, header_among, most, stream_table

HEAD = 20  # the lines that decide the format, and the games that may show it to be nonsense
AHEAD = 1000  # games that are read on, at most, to settle which number of a date is the month
_TOLD = re.compile(r"(?i)(answer|secret|solution|target):(?![gypbx]+$)([^\W\d]+)")  # not colours
_DECORATION = re.compile(r"^\d{1,2}[.)] |^[-=*_ ]+$")  # a turn's number, or a rule between games
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


def read_log(game: Game, log: PathLike | Iterable[object]) -> Iterator[Entry]:
    """A log that is nonsense is refused at once, before any game is asked for."""
    if isinstance(log, str | FsPath):
        found = _in_file(game, log)
    else:
        found = (_fields(f"item {number}", value) for number, value in enumerate(log, 1))
    games, first = tee(records.entries(found, game.tiles))
    _check_sense(game, islice(first, HEAD))
    return games


def _check_sense(game: Game, entries: Iterable[Entry]) -> None:
    guesses, alone, odd = 0, 0, list[str]()
    for entry in entries:
        guesses += len(entry.turns)
        odd += [guess for guess, _ in entry.turns if not game.is_guess(game.spell(guess))]
        alone += len(entry.turns) == 1 and not (entry.answer or entry.date or entry.turns[0][1])
        if guesses > alone and guesses >= 2 * len(odd):
            return
    if len(odd) > 0.9 * guesses:
        cause = "it may be of another game, or mark its guesses otherwise than as [word]"
        raise FileError(f"the log's guesses, such as {odd[0][:40]!r}, are not this game's; {cause}")
    if alone == guesses > 2:
        raise FileError("the log reads as wins in one guess; put empty lines only between games")


def with_days(games: Iterable[Entry]) -> Iterator[Entry]:
    """The games, each with any date as a day. One whose date stays unclear has a fault."""
    (games, ahead), calendar, seen = tee(games), Calendar(), 0
    for count, game in enumerate(games):
        date = date_in_cell(game.date)
        while seen <= count or (date and calendar.days(date)[1:] and seen < count + AHEAD):
            calendar.see(date_in_cell(next(ahead, Entry("")).date))
            seen += 1
        if game.date and (doubt := calendar.doubt(date)):
            game = game._replace(fault=f"its date, {game.date[:40]!r}, {doubt}")
        yield game._replace(date=str(calendar.days(date)[0])) if date else game


def _fields(place: str, value: Any) -> Fields:
    if isinstance(value, list | tuple):
        chat = any(isinstance(item, dict) and "role" in item for item in value)
        value = {"messages" if chat else "guesses": value}
    if isinstance(value, Mapping):
        return fields_of(place, value.items())
    shape = "a game must be a list of guesses, or an object that has one"
    return {"place": place, "fault": value if isinstance(value, FileError) else shape}


def _in_file(game: Game, path: PathLike) -> Iterator[Fields]:
    lines, first = tee(map(bare, stream_lines(path, game.encoding)))
    head = list(islice(first, HEAD))
    top = [line for line in stream_table(head, " ", DELIMITERS) if line.text or line.fault]
    if (typed := [head[line.number - 1].strip() for line in top]) in ([], ["[]"]):
        raise FileError(f"{path} is empty")
    if is_json("\n".join(typed)) or most(typed, is_json):
        return starmap(_fields, stream_json(lines, typed, _games_in))
    if (place := header_among(top, _is_header)) is not None:
        header = top[place]
        names = header.cells[: max(at for at, name in enumerate(header.cells, 1) if name)]
        if fault := fields_of("", zip(names, names, strict=True)).get("fault"):
            raise FileError(f"{path}, {header.place}: {fault}")
        rows = (x for x in stream_table(lines, header.delimiter) if x.number > header.number)
        return (_row(names, line) for line in rows if line.text or line.fault)
    if any(map(CONTROL.search, head)):
        raise FileError(f"{path} is not a text file; save it as plain text or CSV")
    return _bare_games(game, top, stream_table(lines, " ", DELIMITERS))


def _games_in(value: Any) -> list[Any]:
    """The value, unless it holds games. Those in an object get its other fields too."""
    if isinstance(value, dict) and not plays(value):
        facts = {key: x for key, x in value.items() if type(x) is str and not field_named(key)}
        held = (y for x in value.values() for y in _games_in(x) if y is not x or type(x) is dict)
        return [facts | x if type(x) is dict else x for x in held if _is_game(x)] or [value]
    return value if isinstance(value, list) and any(map(_is_game, value)) else [value]


def _is_game(item: Any) -> bool:
    """Or a turn that names its game; but not a guess with its colours."""
    match item:
        case [str() as guess, colours]:
            tiles = range(MIN_TILES, len(guess) + 1)  # digraphs and brackets make a word longer
            return isinstance(colours, str) and not any(is_colours(colours, n) for n in tiles)
        case dict() if plays(item) == {"guess"}:
            return not {*NAMES, "answer"}.isdisjoint(map(field_named, item))
    return isinstance(item, list) or (isinstance(item, dict) and bool(plays(item)))


def _is_header(line: Line) -> bool:
    """One heading may be chance, as guess and moves are words too."""
    several = len(set(filter(None, map(field_named, line.cells)))) > 1
    return bool(plays(line.cells)) and (several or "guesses" in map(str.lower, line.cells))


def _row(names: list[str], line: Line) -> Fields:
    """Cells past the header are further guesses, if those are its last column."""
    if line.fault or (any(line.cells[len(names) :]) and field_named(names[-1]) != "guesses"):
        return {"place": line.place, "fault": line.fault or "it has more cells than the header"}
    cells = line.under(names).fields
    cells[names[-1]] = ",".join(filter(None, line.cells[len(names) - 1 :]))
    for name, cell in cells.items():  # a number is one, as it would be in JSON
        if field_named(str(name)) in ("", *NAMES) and (number := _NUMBER.fullmatch(cell)):
            cells[name] = float(cell) if number[2] else int(cell)
    return fields_of(line.place, cells.items())


def _bare_games(game: Game, top: list[Line], lines: Iterator[Line]) -> Iterator[Fields]:
    """A game on each line or, if no line has two guesses, in each block between empty lines."""
    played = [guesses for line in top if (guesses := _guesses(game, line))]
    for end in (0, -1):  # or a column of dates or scores would be graded as a faulty guess
        words = [game.spell(guesses[end].split(":")[0].lstrip("'")) for guesses in played]
        if not most(words, lambda word: len(word) == game.tiles):
            advice = "check the game, or head the columns as game, answer and guesses"
            raise FileError(f"the log has no header, and no words of {game.tiles} tiles; {advice}")
    blocks = all(len(guesses) == 1 for guesses in played)
    rows = ((line, _guesses(game, line)) for line in lines)
    for _, group in groupby(rows, lambda row: bool(row[1]) if blocks else row[0].number):
        (line, _), *_ = block = list(islice(group, MOST_ROWS + 1 if blocks else 1))
        if (guesses := [guess for _, row in block for guess in row]) or line.fault:
            told = {x: (match[1], match[2]) for x in guesses if (match := _TOLD.fullmatch(x))}
            moves = [guess for guess in guesses if guess not in told]
            fault = {} if moves else {"fault": line.fault or "it has only an answer"}
            yield fields_of(line.place, [*told.values(), ("guesses", moves)]) | fault


def _guesses(game: Game, line: Line) -> list[str]:
    """A title, such as `Game 1`, has none. A word may have its colours beside it."""
    cells = records.guesses_in(_DECORATION.sub("", " ".join(line.cells)))
    listed = [game.is_guess(game.spell(cell)) for cell in cells]
    if len(cells) == 2 and is_colours(cells[1], game.tiles) and not listed[1]:
        return [":".join(cells)]
    prose = len({*map(len, cells)}) > 1 and cells == line.text.split() and cells[0].istitle()
    return [] if prose and not (listed[0] or most(listed, bool)) else cells
