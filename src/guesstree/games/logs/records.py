"""One game of a log, from its fields: the keys of an object, or the columns of a table."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from guesstree.games.game import MOST_ROWS
from guesstree.games.logs.chats import chat_turns, final_guess
from guesstree.rules.reading import is_colours
from guesstree.rules.spelling import narrowed
from guesstree.runtime.errors import FileError, option
from guesstree.runtime.literals import literals

# Each field, with the headings that name it. `guess 1`, `guess 2` and so on hold one turn each.
HEADINGS = {
    "game id": r"(game|episode)(id|no|number)",
    "game": r"game|episode",
    "id": r"id",
    "answer": r"(answer|secret|solution|target)(word)?|(correct|hidden)?word",
    "guesses": r"guesses|moves|rows|words|guesshistory",
    "guess": r"guess|move",
    "chat": r"messages|conversations?|traces|nodes",
    "completion": r"completion",
    "colours": r"colou?rs|feedbacks?|patterns?",
    "date": r"(game|puzzle)?date",
    "turn": r"turn|step|round|attempt|(turn|step|round|attempt|guess|move)(no|num|number|index)",
}
NAMES = ("game id", "id", "game")  # the first that a log has names its games
PLAYS = ("guess", "chat", "completion")  # how the fields that hold the guesses start
NUMBERED = re.compile(r"(?:(guess|turn|move|word|try|attempt)|colou?rs|feedback|pattern)(\d{1,3})")
SECRET = re.compile(r"secret word was: \*\*(\w+)")  # as TextArena ends a lost game
MISSING = ("-", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "None", "null", "NULL")  # an empty cell
COLOUR_NAMES = {"correct": "G", "green": "G", "present": "Y", "yellow": "Y", "purple": "P"}
COLOUR_NAMES |= dict.fromkeys(("absent", "gray", "grey", "black", "wrong"), "B")

Fields = dict[str, Any]  # also with the record's "place", its "others", and any "fault"
Typed = tuple[str, str | None]  # a guess, and its colours if they are given


class Entry(NamedTuple):
    """A game as the log has it, unless a `fault` keeps it from being read."""

    place: str
    name: str | int | None = None
    turns: Sequence[Typed] = ()
    answer: str | None = None
    date: str | None = None
    others: Sequence[Fields] = ()  # of each of its records, the fields that mean nothing here
    fault: str = ""


@lru_cache(1024)
def field_named(heading: str) -> str:
    """`Guess 2` gives `guess 2`, and `Target word` gives `answer`."""
    plain = re.sub(r"[\W_]", "", narrowed(heading).lower())
    if numbered := NUMBERED.fullmatch(plain):
        return f"{'guess' if numbered[1] else 'colours'} {int(numbered[2])}"
    return next((field for field, names in HEADINGS.items() if re.fullmatch(names, plain)), "")


def fields_of(place: str, pairs: Iterable[tuple[Any, Any]]) -> Fields:
    fields: Fields = {"place": place, "others": {}}
    keys: dict[str, Any] = {}
    for key, value in pairs:
        if (field := field_named(str(key))) in keys and field != "chat":
            fields["fault"] = f"both {keys[field]!r} and {key!r} give the {field}; rename one"
        if field and (field not in keys or isinstance(value, list)):
            keys[field], fields[field] = key, value
        if field in ("", "date") and isinstance(key, str):
            fields["others"].update(_leaves(value, key, Mapping))
    return fields


def _leaves(value: Any, name: str, within: type) -> Iterator[tuple[str, Any]]:
    """The single values in containers of that kind, under names such as `info.model`."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        yield name, value
    elif isinstance(value, within) and name.count(".") < 8:
        for key, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(inner, f"{name}.{key}", within)


def plays(keys: Iterable[str]) -> set[str]:
    """Of the fields that the keys name, those that hold guesses."""
    return {field for field in map(field_named, keys) if field.startswith(PLAYS)}


def entries(records: Iterable[Fields], tiles: int) -> Iterator[Entry]:
    """A record holds a game, or else one turn of the game that the next records continue."""
    turns: list[Fields] = []
    unnumbered: set[str] = set()  # nothing else shows that such a game's turns are scattered
    for record in records:
        if turns and not _continues(turns[-1], record):
            yield _entry(turns, tiles)
            turns = []
        if not _is_turn(record):
            yield _entry([record], tiles)
            continue
        if not turns and "turn" not in record:
            if _identity(record) in unnumbered:
                record["fault"] = "it continues an earlier game; each needs its turns together"
            unnumbered.add(_identity(record))
        turns[MOST_ROWS:] = [record]  # one too many is enough to have the game refused
    if turns:
        yield _entry(turns, tiles)


def _is_turn(fields: Fields) -> bool:
    """A `guess` beside a whole chat is only its last, unless the record numbers its turn."""
    chat = isinstance(fields.get("completion", fields.get("chat")), list) and "turn" not in fields
    return "guess" in fields and "guesses" not in fields and not chat


def _identity(fields: Fields) -> str:
    return repr([_name(fields), fields.get("answer"), fields["others"].get("model")])


def _continues(old: Fields, new: Fields) -> bool:
    before, after = _turn_number(old), _turn_number(new)
    over = "turn" in new and str(old["guess"]) == str(old.get("answer"))
    restarted = after < before or (after == before and over)
    return _is_turn(new) and _identity(old) == _identity(new) and not restarted


def _name(fields: Fields) -> str | int | None:
    """Where each turn has a record, an `id` beside a `game` numbers the records."""
    names = sorted(NAMES, key=lambda field: field == "id" and _is_turn(fields))
    name = next((fields[field] for field in names if field in fields), None)
    return name if name is None or type(name) is int else str(name).removeprefix("'") or None


def _turn_number(fields: Fields) -> float:
    return float(text) if re.fullmatch(r"\d+(\.0*)?", text := str(fields.get("turn"))) else -1


def _entry(records: Sequence[Fields], tiles: int) -> Entry:
    fields, others = records[0], [each.get("others", {}) for each in records]
    try:
        if "fault" in fields:
            raise FileError(fields["fault"])
        turns = _of_turns(records, tiles) if _is_turn(fields) else _of_game(fields, tiles)
        told = [x for key, x in others[0].items() if field_named(key.split(".")[-1]) == "answer"]
        answer = fields.get("answer", [*told, *SECRET.findall(str(fields)), ""][0])
        answer, date = _text(answer, tiles), _text(fields.get("date"), tiles)
        if "answer" in fields and not (answer or date or any(x for _, x in turns)):
            raise FileError("its answer is blank, and it has no colours")
    except (FileError, RecursionError) as error:
        return Entry(fields["place"], fault=str(error))
    return Entry(fields["place"], _name(fields), turns, answer or None, date or None, others)


def _of_game(fields: Fields, tiles: int) -> list[Typed]:
    if numbers := sorted(int(field[6:]) for field in fields if field.startswith("guess ")):
        turns = [_turn(fields[f"guess {n}"], fields.get(f"colours {n}"), tiles) for n in numbers]
        while turns and not turns[-1][0]:  # columns that this game did not need
            turns.pop()
        return turns
    if "guesses" in fields:
        guesses, colours = _items(fields["guesses"], tiles), fields.get("colours")
        colours = [] if isinstance(colours, Mapping) else _items(colours, tiles)
        if colours and len(colours) != len(guesses):
            raise FileError(f"it has {len(guesses)} guesses, but colours for {len(colours)}")
        return [_turn(guess, marks, tiles) for guess, marks in zip_longest(guesses, colours)]
    if fields.keys().isdisjoint(PLAYS):
        raise FileError("it has no guesses; call them guesses, or guess 1, guess 2 and so on")
    if isinstance(chat := fields.get("completion", fields.get("chat")), str) and chat:
        chat = _items(chat, tiles) if chat.startswith("[{") else {"role": "model", "content": chat}
    return chat_turns([chat, fields["others"].get("info.game_outcome")], tiles)


def _of_turns(records: Sequence[Fields], tiles: int) -> list[Typed]:
    """A turn that was tried again may repeat its number. A blank turn 0 stands for none."""
    numbers = list(dict.fromkeys(map(_turn_number, records)))
    if "turn" not in records[0] and _name(records[0]) is None:
        raise FileError("it is one turn, with no game or turn field to say where it belongs")
    if "turn" in records[0] and numbers not in [[*range(x, x + len(numbers))] for x in (0, 1)]:
        found = ", ".join(str(fields.get("turn")) for fields in records[:8])
        raise FileError(f"its turns are numbered {found}; each game needs them all, in order")
    turns = [_turn(each["guess"], each.get("colours"), tiles) for each in records]
    return turns[1:] if numbers[0] == 0 and not turns[0][0] else turns


def _items(value: object, tiles: int) -> list[Any]:
    """A list, or a cell that holds one, as `crane sloth`, `[crane] [sloth]` or `['crane']`."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return list(value)
    text = _text(value, tiles)
    if isinstance(value, Mapping) or (re.fullmatch(r"[\d.]+", text) and len(text) != tiles):
        raise FileError(f"{text[:40]} is not a list of words")
    if re.match(r"""\w*[\[(].*["']""", text):  # as JSON, Python, NumPy and R print a list
        return list(next(iter(literals(text).values()), re.findall(r"\w+(?=['\"])", text)))
    return guesses_in(text)


def guesses_in(text: str) -> list[str]:
    return re.findall(r"[^\s,;|→\[\]]+", re.sub(" > |-+>", " ", re.sub(r"\s*:\s*", ":", text)))


def _turn(guess: object, colours: object, tiles: int) -> Typed:
    """A guess may hold its own colours: as a pair, as an object, or as WORD:COLOURS."""
    if isinstance(guess, Mapping):
        fields = fields_of("", (("guess" if x == "word" else x, guess[x]) for x in guess))
        guess = [fields["guess"], fields.get("colours")] if "guess" in fields else []
    if isinstance(guess, list | tuple):
        if len(guess) != 2:
            raise FileError("a turn is not a guess, nor a guess with its colours")
        guess, colours = guess
    word, _, marks = (text := final_guess(_text(guess, tiles))).rpartition(":")
    if word and any(is_colours(marks, count) for count in (tiles - 1, tiles, tiles + 1)):
        return word, marks
    return text, _colours(colours, tiles) or None


def _colours(value: Any, tiles: int) -> str:
    """Text, a list with an item for each tile, or an object that has either among other facts."""
    if isinstance(value, Mapping):
        parts = [_colours(x, tiles) for x in [*value.values(), [value]] if isinstance(x, Sequence)]
        return next((part for part in parts if is_colours(part, tiles)), "")
    marks = [_text(each, tiles) for _, each in _leaves(value, "", Iterable)]
    named = [COLOUR_NAMES[mark.lower()] for mark in marks if mark.lower() in COLOUR_NAMES]
    return "".join(named if len(named) == tiles else marks)


def _text(value: object, tiles: int) -> str:
    """Less the apostrophe that keeps a cell as text in a spreadsheet. Empty for a missing value."""
    if "\ufffd" in (text := str(value).strip()):
        raise FileError(f"a character is damaged; save it as UTF-8, or give {option('encoding')}")
    if text in MISSING and not (isinstance(value, str) and len(text) == tiles):  # null is a word
        return ""
    return text[1:] if text.startswith("'") and not text.endswith("'") else text
