"""The packaged advice for early positions, which scripts/build_book.py works out.

A book is a JSON file for one game, way of winning, prior, mode and limit, with all words or the
familiar ones. Its `positions` map rows to an entry: the best guesses (`prospects`), whether the
first is proved best (`exact`), the best `familiar` guess if the first is obscure, and any proved
`bound` on the expected guesses.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from guesstree.games import priors
from guesstree.games.game import MAX_GUESSES
from guesstree.games.position import Position
from guesstree.games.presets import load, true_name
from guesstree.play.advice.common import FamiliarPosition
from guesstree.play.advice.prospects import Advice, Prospect

VERSION = 1
DECIMALS = 12
DEEPEST = 1  # rows


def book_name(position: Position) -> str | None:
    """The file for these lists, rules and prior, whatever the game is called. It may not exist."""
    game, weights = position.game, position.weights
    if not (name := true_name(game)):
        return None
    own = priors.weights(load(name))
    if weights is not None and (own is None or not np.array_equal(weights, own)):
        return None
    limit = "unlimited" if position.left > MAX_GUESSES else position.left + len(position.rows)
    kind = "-weighted" * (weights is not None) + "-common" * isinstance(position, FamiliarPosition)
    return f"{name}{'-commutative' * game.commutative}{kind}-{game.mode}-{limit}.json"


def book_key(position: Position) -> str:
    return " ".join(map(str, position.rows))


def look_up(position: Position) -> Advice | None:
    name = book_name(position) if len(position.rows) <= DEEPEST else None
    if not (entry := name and _positions(name).get(book_key(position))):
        return None
    prospects = [Prospect(*fields) for fields in entry["prospects"]]
    familiar = Prospect(*entry["familiar"]) if "familiar" in entry else None
    return Advice(prospects, "book", entry["exact"], entry["sampled"], familiar, entry.get("bound"))


@cache
def _positions(name: str) -> dict[str, Any]:
    path = files("guesstree.play.advice") / "books" / name
    return json.loads(path.read_text("utf-8"))["positions"] if path.is_file() else {}
