"""One game of a log, from its fields: the keys of a line of JSON, or the columns of a table."""

import re
from ast import literal_eval
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from guesstree.rules.reading import is_colours
from guesstree.runtime.errors import FileError, option
from guesstree.runtime.files import DAMAGED

# Each field, with the headings that name it. `guess 1`, `guess 2` and so on hold one turn each.
HEADINGS = {
    "game id": r"(game|episode)(id|no|number)",
    "game": r"game|episode",
    "id": r"id",
    "answer": r"(answer|secret|solution|target)(word)?|(correct|hidden)?word",
    "guesses": r"guesses|moves|rows|words",
    "guess": r"guess|move",
    "colours": r"colou?rs|feedbacks?|patterns?",
    "date": r"(game|puzzle)?date",
    "turn": r"turn|step|round|attempt|(turn|step|round|attempt|guess|move)(no|num|number|index)",
}
NAMES = ("game id", "id", "game")  # the first that a log has names its games
NUMBERED = re.compile(r"(?:(guess|turn|move|word|try|attempt)|colou?rs|feedback|pattern)(\d{1,3})")
MISSING = ("-", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "None", "null", "NULL")  # an empty cell
COLOUR_NAMES = {"correct": "G", "green": "G", "present": "Y", "yellow": "Y", "purple": "P"}
COLOUR_NAMES |= dict.fromkeys(("absent", "gray", "grey", "black"), "B")
NESTED = re.compile(r"\[\s*[\[({]")
LISTED = re.compile(r"""\w*[\[(].*["']""")  # as Python, NumPy and R print a list of text
ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|\b(?:None|null|NA|nan)\b""")

Fields = dict[str, Any]
Typed = tuple[str, str | None]  # a guess, and its colours if they are given


class Entry(NamedTuple):
    """A game as the log has it. `name` is None if the log does not name its games."""

    name: str | int | None
    turns: list[Typed]
    answer: str | None
    date: str | None


@lru_cache(1024)
def field_named(heading: str) -> str | None:
    """`Guess 2` gives `guess 2`, and `Target word` gives `answer`."""
    plain = re.sub(r"[\W_]", "", heading.lower())
    if numbered := NUMBERED.fullmatch(plain):
        return f"{'guess' if numbered[1] else 'colours'} {int(numbered[2])}"
    return next((field for field, names in HEADINGS.items() if re.fullmatch(names, plain)), None)


def fields_of(record: object) -> Fields:
    """The fields that the record's keys name. A bare list is the guesses."""
    if isinstance(record, list | tuple):
        return {"guesses": record}
    if not isinstance(record, Mapping):
        raise FileError("a game must be a list of guesses, or an object that has one")
    return {field: record[key] for field, key in keys_of_fields(record).items()}


def keys_of_fields(keys: Iterable[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key in keys:
        if (field := field_named(str(key))) in found:
            raise FileError(f"both {found[field]!r} and {key!r} give the {field}; rename one")
        if field:
            found[field] = key
    return found


def is_turn(fields: Fields) -> bool:
    """Whether the record holds one turn, and not a whole game."""
    return "guess" in fields and "guesses" not in fields


def name_of(fields: Fields) -> str | int | None:
    """Where each turn has a record, an `id` beside a `game` numbers the records."""
    names = sorted(NAMES, key=lambda field: field == "id" and is_turn(fields))
    name = next((fields[field] for field in names if field in fields), None)
    return name if name is None or type(name) is int else str(name).removeprefix("'") or None


def turn_number(fields: Fields) -> float | None:
    try:
        return float(fields["turn"])
    except (KeyError, TypeError, ValueError):
        return None


def whole_game(fields: Fields, tiles: int) -> Entry:
    numbers = sorted(int(field[6:]) for field in fields if field.startswith("guess "))
    if numbers:
        turns = [_turn(fields[f"guess {n}"], fields.get(f"colours {n}"), tiles) for n in numbers]
        while turns and not turns[-1][0]:  # columns that this game did not need
            turns.pop()
    elif "guesses" in fields:
        guesses, colours = _items(fields["guesses"], tiles), _items(fields.get("colours"), tiles)
        if colours and len(colours) != len(guesses):
            raise FileError(f"it has {len(guesses)} guesses, but colours for {len(colours)}")
        turns = [_turn(guess, marks, tiles) for guess, marks in zip_longest(guesses, colours)]
    else:
        raise FileError("it has no guesses; call them guesses, or guess 1, guess 2 and so on")
    return _entry(fields, turns, tiles)


def game_by_turns(lines: Sequence[Fields], tiles: int) -> Entry:
    """From one record for each turn. A turn that was tried again may repeat its number."""
    if "turn" in lines[0]:
        numbers = list(dict.fromkeys(map(turn_number, lines)))
        if numbers not in [list(range(first, first + len(numbers))) for first in (0, 1)]:
            found = ", ".join(str(fields.get("turn")) for fields in lines[:8])
            raise FileError(f"its turns are numbered {found}; each game needs them all, in order")
    elif name_of(lines[0]) is None:
        raise FileError("it is one turn, with no game or turn field to say where it belongs")
    turns = [_turn(each["guess"], each.get("colours"), tiles) for each in lines]
    return _entry(lines[0], turns, tiles)


def _entry(fields: Fields, turns: list[Typed], tiles: int) -> Entry:
    answer = _text(fields.get("answer"), tiles) or None
    if not turns:
        raise FileError("it has no guesses")
    if (
        "answer" in fields
        and answer is None
        and "date" not in fields
        and not any(colours for _, colours in turns)
    ):
        raise FileError("its answer is blank, and it has no colours")
    return Entry(name_of(fields), turns, answer, _text(fields.get("date"), tiles) or None)


def _items(value: object, tiles: int) -> list[Any]:
    """A list, or a cell that holds one, as `crane sloth` or `['crane', 'sloth']`."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return list(value)
    text = _text(value, tiles)
    if isinstance(value, Mapping) or (re.fullmatch(r"[\d.]+", text) and len(text) != tiles):
        raise FileError(f"{text[:40]} is not a list of words")
    if NESTED.match(text):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return list(literal_eval(text))
    if LISTED.match(text):
        return ["".join(quoted) for quoted in ITEM.findall(text)]
    parts = re.split(r"(?: > |-+>|[\s,;|→])+", re.sub(r"\s*:\s*", ":", text.strip("[]")))
    return list(filter(None, parts))


def _turn(guess: object, colours: object, tiles: int) -> Typed:
    """A guess may hold its own colours: as a pair, as an object, or as WORD:COLOURS."""
    if isinstance(guess, Mapping):
        fields = fields_of({"guess" if key == "word" else key: guess[key] for key in guess})
        if "guess" not in fields:
            raise FileError("a turn has no guess; a line must hold one game")
        guess, colours = fields["guess"], fields.get("colours")
    elif isinstance(guess, list | tuple):
        if len(guess) != 2:
            raise FileError("a turn is a list, but not of a guess and its colours")
        guess, colours = guess
    word, _, marks = (text := _text(guess, tiles)).rpartition(":")
    if word and any(is_colours(marks, count) for count in (tiles - 1, tiles, tiles + 1)):
        return word, marks
    if isinstance(colours, Iterable) and not isinstance(colours, str):  # one for each tile
        colours = "".join(COLOUR_NAMES.get(str(each).lower(), str(each)) for each in colours)
    return text, _text(colours, tiles) or None


def _text(value: object, tiles: int) -> str:
    """Less the apostrophe that keeps a cell as text in a spreadsheet. Empty for a missing value."""
    text = str(value).strip()
    if DAMAGED in text:
        raise FileError(f"a character is damaged; save it as UTF-8, or give {option('encoding')}")
    if text in MISSING and not (isinstance(value, str) and len(text) == tiles):  # null is a word
        return ""
    return text[1:] if text.startswith("'") and not text.endswith("'") else text
