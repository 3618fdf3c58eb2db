"""The packaged advice for early positions, which scripts/build_book.py works out.

A book is a JSON file for one game, prior, mode and limit. Its `positions` map rows to whether the
best guess is proved, and to prospects.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from guesstree.games.position import Position
from guesstree.play.advice.prospects import Advice, Prospect

VERSION = 1
DECIMALS = 12


def book_name(position: Position) -> str:
    game = position.game
    weighted = position.odds.weights is not None
    limit = game.max_guesses if position.limited else "unlimited"
    return f"{game.name}{'-weighted' * weighted}-{game.mode}-{limit}.json"


def book_key(position: Position) -> str:
    return " ".join(map(str, position.rows))


def look_up(position: Position) -> Advice | None:
    """The book's advice, which is for a named game with its own prior, or a uniform one."""
    if not (position.game.name and position.odds.own):
        return None
    entry = _positions(book_name(position)).get(book_key(position))
    if not entry:
        return None
    prospects = [Prospect(*fields) for fields in entry["prospects"]]
    return Advice(prospects, "book", entry["exact"], entry["sampled"])


@cache
def _positions(name: str) -> dict[str, Any]:
    path = files("guesstree.play.advice") / "books" / name
    return json.loads(path.read_text("utf-8"))["positions"] if path.is_file() else {}
