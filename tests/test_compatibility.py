"""What commit c417413 released may be added to, but not removed, renamed, reordered or changed.

`released-interface.json` holds what `library`, `flags`, `printed` and `routes` yielded at that
commit, and the strategy and the journal were written by it. Never record them again.
"""

import dataclasses
import inspect
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import guesstree as gt
from guesstree.web.app import create_app

DATA = Path(__file__).parent / "data"
RELEASED = json.loads((DATA / "released-interface.json").read_text("utf-8"))
FLAG_LINE = re.compile(r"^│ [* ]*((?:--?[a-z][\w-]* )+)(\S*)(?:.*(\[default: .*?\]))?", re.M)
FIGURES = {"distribution", "legend", "letters"}  # their keys are data


def check(released, offered):
    """Both map a place to a list. Additions to an `in order` list must come last."""
    broken = {}
    for place, old in released.items():
        new = offered.get(place, [])
        if place.endswith("required"):
            faults = [name for name in new if name not in old]
        elif place.endswith("in order"):
            faults = [name for at, name in enumerate(old) if new[at : at + 1] != [name]]
        else:
            faults = [name for name in old if name not in new]
        if faults or place not in offered:
            broken[place] = faults
    assert not broken


def call(place, function):
    given = inspect.signature(function).parameters.values()
    plain = {p: p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in given}
    yield f"{place}() in order", [plain[p] for p in given if p.kind < p.KEYWORD_ONLY]
    yield f"{place}() by name", [plain[p] for p in given if p.kind > p.POSITIONAL_ONLY]
    yield f"{place}() required", [p.name for p in given if p.default is p.empty]


def shape(place, kind):
    fields = getattr(kind, "_fields", None) or getattr(kind, "__dataclass_fields__", ())
    names = [name for name in dict.fromkeys([*fields, *dir(kind)]) if name[0] != "_"]
    yield f"{place} has", names
    if fields:
        yield f"{place} fields in order", list(fields)
        for name, hint in get_type_hints(kind).items():
            yield from nested(f"{place}.{name}", hint)


def nested(place, hint):
    """Results that `__all__` does not name are known by the way to them."""
    for argument in get_args(hint):
        yield from nested(place, argument)
    if dataclasses.is_dataclass(hint) and hint.__name__ not in RELEASED["library"]["__all__"]:
        yield from shape(place, hint)


def library():
    yield "__all__", gt.__all__
    for name in gt.__all__:
        thing = getattr(gt, name)
        if not inspect.isclass(thing):
            yield from call(name, thing)
            continue
        yield f"{name} is a", [base.__name__ for base in thing.__mro__[1:]]
        if not issubclass(thing, Exception):
            yield from call(name, thing)
            yield from shape(name, thing)
        for method, function in inspect.getmembers(thing, inspect.isfunction):
            if method[0] != "_":
                yield from call(f"{name}.{method}", function)
    game = gt.Game(["bat", "cat", "hat"])
    for thing in (game, gt.Assistant(game), gt.Evaluator(game)):
        yield f"{type(thing).__name__} has", [name for name in dir(thing) if name[0] != "_"]
    yield from shape("Evaluator.grade", type(gt.Evaluator(game).grade([], "bat")))
    yield from shape("Assistant.groups", type(gt.Assistant(game).groups("bat")["GGG"][0]))


def flags(cli, command):
    for names, value, default in FLAG_LINE.findall(cli(command, "--help").out):
        for name in names.split():
            yield name
            yield from (f"{name} {choice}" for choice in value.split("|") if "|" in value)
            yield from [f"{name} {default}"] if default else []


def printed(value, place=""):
    if isinstance(value, list):
        for item in value:
            yield from printed(item, place)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield place + key
            yield from printed(None if key in FIGURES else item, f"{place}{key}.")


def keys(schema, models, place="", within=()):
    """The dotted keys in a JSON schema, with their defaults and choices."""
    if (model := schema.get("$ref")) and model not in within:
        yield from keys(models[model.rpartition("/")[2]], models, place, (*within, model))
    yield from (f"{place[:-1]}:{choice}" for choice in schema.get("enum", ()))
    yield from [f"{place[:-1]}={schema['default']}"] if "default" in schema else []
    inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", ())]
    for part in filter(lambda part: isinstance(part, dict), inner + schema.get("prefixItems", [])):
        yield from keys(part, models, place, within)
    for key, part in schema.get("properties", {}).items():
        yield place + key
        yield from keys(part, models, f"{place}{key}.", within)


def routes():
    api = create_app().openapi()
    models = api["components"]["schemas"]

    def schema_of(message):
        return message.get("content", {}).get("application/json", {}).get("schema", {})

    for path, methods in api["paths"].items():
        for method, route in methods.items():
            place, given = f"{method.upper()} {path}", route.get("parameters", ())
            name = schema_of(route.get("requestBody", {})).get("$ref", "").rpartition("/")[2]
            body, query = models.get(name, {}), {p["name"]: p["schema"] for p in given}
            required = [p["name"] for p in given if p["required"]] + body.get("required", [])
            yield f"{place} takes", [*keys({"properties": query}, models), *keys(body, models)]
            yield f"{place} required", required
            for status, reply in route["responses"].items():
                yield f"{place} gives {status}", list(keys(schema_of(reply), models))


def test_library():
    check(RELEASED["library"], dict(library()))


def test_routes():
    check(RELEASED["routes"], dict(routes()))


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "500")  # a flag's help stays on one line
    check({command: RELEASED["flags"][command]}, {command: list(flags(cli, command))})


def test_flags_without_a_command(cli):
    assert [cli(flag).status for flag in ("--help", "-h", "--version")] == [0, 0, 0]


@pytest.mark.parametrize("command", RELEASED["json"])
def test_json_keys(cli, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "strategy-1.json", "strategy.json")
    Path("words").write_text("bat\nbit\ncat\ncot\ndog\nhat\nmat\ntab\n")
    Path("edges").write_text("1 2\n2 3\n")
    result = cli(*command.split(), "--json").json
    check({command: RELEASED["json"][command]}, {command: list(printed(result))})


def test_a_released_strategy_is_read():
    strategy = gt.load_strategy(DATA / "strategy-1.json")
    checked = gt.verify(strategy.game, strategy)
    assert (checked.valid, checked.answers, checked.total, checked.depth) == (True, 7, 15, 3)


def recorded(journal):
    with closing(sqlite3.connect(journal)) as database:
        return database.execute("SELECT part, below, outcome FROM parts ORDER BY id").fetchall()


def test_a_half_finished_released_journal_is_resumed(tmp_path):
    game = gt.Game(sorted(gt.load("wordle-2021").answers)[::6])
    journal = shutil.copy(DATA / "journal-1-half.db", tmp_path)
    before = recorded(journal)
    assert gt.solve(game, time_limit=0).strategy is None
    assert gt.solve(game, journal=journal, time_limit=0).status == "found"

    resumed, fresh = gt.solve(game, journal=journal), gt.solve(game)
    assert (resumed.status, resumed.total) == (fresh.status, fresh.total) == ("optimal", 1119)
    after = recorded(journal)
    assert after[: len(before)] == before and len(after) > len(before)
    searched_again = {row[:2] for row in before} & {row[:2] for row in after[len(before) :]}
    assert not searched_again
