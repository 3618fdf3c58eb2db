"""One game of a log, from its fields: the keys of a line of JSON, or the columns of a table."""

import json
import re
from ast import literal_eval
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from guesstree.play.grading.transcript import Typed
from guesstree.rules.reading import is_colours
from guesstree.runtime.errors import FileError, option
from guesstree.runtime.files import DAMAGED

# Each field, with the headings that name it. `guess 1`, `guess 2` and so on hold one turn each.
HEADINGS = {
    "id": r"(game|episode|run)?(id|no|number)",
    "game": r"game|episode",
    "answer": r"(answer|secret|solution|target)(word)?",
    "guesses": r"guesses|moves|rows|words",
    "guess": r"guess|move",
    "colours": r"colou?rs|feedbacks?|patterns?",
    "turn": r"(turn|step|round|attempt)(no|number)?",
}
NUMBERED = re.compile(r"(?:(guess|turn|move|word|try|attempt)|colou?rs|feedback|pattern)(\d{1,3})")
MISSING = ("", "NA", "N/A", "#N/A", "NaN")  # as programs write an empty cell

Fields = dict[str, Any]


class Entry(NamedTuple):
    """A game as the log has it. `name` is None if the log does not name its games."""

    name: str | int | None
    turns: list[Typed]
    answer: str | None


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


def name_of(fields: Fields) -> str | int | None:
    name = fields.get("id", fields.get("game"))
    return name if name is None or type(name) is int else _text(name) or None


def whole_game(fields: Fields, tiles: int) -> Entry:
    if numbered := _numbered(fields):
        turns = [_turn(guess, colours, tiles) for guess, colours in numbered]
    elif "guesses" in fields:
        guesses, colours = _items(fields["guesses"]), _items(fields.get("colours") or [])
        if colours and len(colours) != len(guesses):
            raise FileError(f"it has {len(guesses)} guesses, but colours for {len(colours)}")
        turns = [_turn(*turn, tiles) for turn in zip_longest(guesses, colours)]
    else:
        raise FileError("it has no guesses; call them guesses, or guess 1, guess 2 and so on")
    return _entry(fields, turns)


def game_by_turns(lines: Sequence[Fields], tiles: int) -> Entry:
    """From one record for each turn."""
    numbers = [str(fields["turn"]) for fields in lines if "turn" in fields]
    first = int(numbers[:1] != ["0"])
    if numbers != [str(first + place) for place in range(len(numbers))]:
        found = f"its turns are numbered {', '.join(numbers[:8])}"
        raise FileError(f"{found}; each game needs its turns together, and in order")
    return _entry(lines[0], [_turn(each["guess"], each.get("colours"), tiles) for each in lines])


def _entry(fields: Fields, turns: list[Typed]) -> Entry:
    answer = None if _missing(fields.get("answer")) else _text(fields["answer"])
    if not turns:
        raise FileError("it has no guesses")
    if "answer" in fields and answer is None and not any(colours for _, colours in turns):
        raise FileError("its answer is blank, and it has no colours")
    return Entry(name_of(fields), turns, answer)


def _numbered(fields: Fields) -> list[tuple[object, object]]:
    """The turns that have columns of their own, but for the empty ones at the end."""
    numbers = sorted(int(field[6:]) for field in fields if field.startswith("guess "))
    turns = [(fields[f"guess {number}"], fields.get(f"colours {number}")) for number in numbers]
    while turns and _missing(turns[-1][0]):
        turns.pop()
    return turns


def _items(value: object) -> list[Any]:
    """A list, or a cell that holds one, as `crane sloth` or `['crane', 'sloth']`."""
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, str):
        raise FileError(f"{json.dumps(value, default=str)[:40]} is not a list of words")
    if value.startswith("["):
        try:
            return list(literal_eval(value))
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            value = value.strip("[]")
    return re.findall(r"[^\s,;|]+", re.sub(r"\s*:\s*", ":", value))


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
    word, _, marks = (text := _text(guess)).rpartition(":")
    if word and (is_colours(marks, tiles) or len(word) == tiles):
        return word, marks
    if isinstance(colours, list | tuple):  # one for each tile, as [0, 2, 1] or ["G", "Y"]
        colours = "".join(map(str, colours))
    return text, None if _missing(colours) else _text(colours)


def _missing(value: object) -> bool:
    return value is None or value != value or value in MISSING  # only NaN differs from itself


def _text(value: object) -> str:
    """Less the apostrophe that keeps a cell as text in a spreadsheet."""
    text = "" if value is None else str(value).strip()
    if DAMAGED in text:
        raise FileError(f"a character is damaged; save it as UTF-8, or give {option('encoding')}")
    return text[1:] if text.startswith("'") and not text.endswith("'") else text
