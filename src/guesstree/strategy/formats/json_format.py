"""Our own format, which holds the game as well as the tree."""

import json
from collections import Counter
from typing import Any, TypeVar

from guesstree.games.game import Game
from guesstree.games.presets import load, true_name
from guesstree.rules.colours import DIGITS, GREEN
from guesstree.runtime.errors import FileError, GuesstreeError
from guesstree.strategy.tree import MAX_TURNS, Node, Strategy

FORMAT = "guesstree strategy"
FORMATS = (
    "it reads its own .json, CSV with a line of guesses for each answer, Alex Selby's .tree, "
    "and Jonathan Olson's JSON"
)
# Version 2 adds "commutative", and 3 "digraphs". A game is written in the first that can hold it.
VERSION = 3
KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

Value = TypeVar("Value")


def write_json(strategy: Strategy) -> str:
    """One key a line, the short ones first, so that the head of a file says what it is."""
    game = strategy.game
    content = {
        "format": FORMAT,
        "version": 3 if game.digraphs else 2 if game.commutative else 1,
        "game": game.name,
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        **({"commutative": game.commutative} if game.commutative or game.digraphs else {}),
        **({"digraphs": game.digraphs} if game.digraphs else {}),
        **({"own_words": True} if strategy.own_words else {}),
        "language": game.language,
        "fold_accents": game.fold_accents,
        "after": [str(row) for row in strategy.after],
        "answers": game.answers,
        "guesses": game.guesses,
        "tree": node_content(strategy.root),
    }
    lines = (f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in content.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def node_content(node: Node) -> dict[str, Any]:
    branches = {reply: node_content(node.branches[reply]) for reply in sorted(node.branches)}
    return {"guess": node.guess, "branches": branches} if branches else {"guess": node.guess}


def read_json(text: str, name: str) -> Strategy:
    content = parse_json(text, name)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise FileError(f"{name} is not in a format that guesstree reads; {FORMATS}")
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        newer = f"version {version} of the format, and this guesstree reads up to {VERSION}"
        raise FileError(f"{name} is in {newer}; install a newer guesstree")
    try:
        if _field(content, "version", int) < 1:
            raise FileError(f"there is no version {version}")
        game = _game(content)
        after = game.rows(_field(content, "after", list), listed=False)
        root = _node(_field(content, "tree", dict), game, ())
        own_words = "own_words" in content and _field(content, "own_words", bool)
        return Strategy(game, root, after, own_words=own_words)
    except GuesstreeError as error:
        raise FileError(f"{name} is damaged: {error}") from error


def parse_json(text: str, name: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(f"{name} is damaged at {place}: {error.msg.removesuffix(' at')}") from error
    except RecursionError as error:
        raise FileError(f"{name} is damaged: it is nested too deeply") from error
    except ValueError as error:
        raise FileError(f"{name} is damaged: {error}") from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key would give two moves in one position, and JSON would hide the first."""
    content = dict(pairs)
    if len(content) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"{key!r} occurs twice in one object")
    return content


def _field(content: dict[str, Any], key: str, kind: type[Value]) -> Value:
    value = content.get(key)
    if type(value) is not kind:
        raise FileError(f'"{key}" must be {KINDS[kind]}')
    return value


def _game(content: dict[str, Any]) -> Game:
    rules: dict[str, Any] = {
        "mode": _field(content, "mode", str),
        "max_guesses": _field(content, "max_guesses", int),
        "commutative": content["version"] > 1 and _field(content, "commutative", bool),
    }
    game = Game(
        _field(content, "answers", list),
        _field(content, "guesses", list),
        language=None if content.get("language") is None else _field(content, "language", str),
        fold_accents=_field(content, "fold_accents", bool),
        digraphs=_field(content, "digraphs", list) if content["version"] > 2 else (),
        **rules,
    )
    if (name := content.get("game")) and name == true_name(game):  # kept only if it is true
        return load(name, **rules)
    return game


def _node(content: object, game: Game, rows: tuple[str, ...]) -> Node:
    if len(rows) >= MAX_TURNS:
        raise FileError(f"its tree is more than {MAX_TURNS} guesses deep")
    fields = content if isinstance(content, dict) else {}
    typed, below = fields.get("guess"), fields.get("branches", {})
    if not (isinstance(typed, str) and isinstance(below, dict)):
        raise FileError(f'{_place(rows)} needs a "guess", and any "branches" as an object')
    guess = typed if game.is_guess(typed) and not game.digraphs else game.spell(typed)
    if len(guess) != game.tiles or not guess.isprintable():
        raise FileError(f"{_place(rows)} has {guess!r}, which is no word of {game.tiles} tiles")
    branches = {}
    for reply, branch in below.items():
        if len(reply) != game.tiles or reply.strip(DIGITS) or not reply.strip(GREEN):
            raise FileError(f"{_place(rows)} cannot have a branch {reply!r}")
        branches[reply] = _node(branch, game, (*rows, f"{guess}:{reply}"))
    return Node(guess, branches)


def _place(rows: tuple[str, ...]) -> str:
    return f"the tree after {' '.join(rows)}" if rows else "the tree's root"
