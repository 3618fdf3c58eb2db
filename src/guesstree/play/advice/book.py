"""The packaged analyses of early positions, which scripts/build_book.py works out.

A book is a JSON file for one game, way of winning, prior and mode, with all words or the familiar
ones, under the usual limit. It maps rows to the fields of an `Analysis`.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from guesstree.games import priors
from guesstree.games.familiar import is_familiar
from guesstree.games.game import DEFAULT_LIMIT
from guesstree.games.position import Position
from guesstree.games.presets import load, true_name
from guesstree.play.advice.scope import Scope
from guesstree.play.value import Analysis, Value
from guesstree.runtime.budget import Budget

DEEPEST = 1  # rows


class Book:
    """Unless it is `final`, an entry that is not proved is left for a search to improve."""

    rough = False

    def __init__(self, scope: Scope, final: bool) -> None:
        self._scope, self._final = scope, final

    def rank(self, top: int, budget: Budget) -> Analysis | None:
        return self.entry if self.entry and (self._final or self.entry.optimal) else None

    def values(self, guesses: Sequence[str], budget: Budget) -> None:
        """Its entry has all that it knows."""

    def improved(self, searched: Analysis) -> Analysis:
        """The better of its entry and what a search found."""
        entry = self.entry
        if entry and (searched.certainty == "estimate" or entry.value.order < searched.value.order):
            return entry
        return searched._replace(lower_bound=entry.lower_bound) if entry else searched

    def openers(self, rivals: int = 1) -> dict[str, Value]:
        """The good openers of the most similar book, if this is the opening of a named game.

        Past answers can make a familiar word the best, so that book adds some `rivals`.
        """
        position, familiar = self._scope.position, self._scope.familiar
        if position.rows or position.left < DEFAULT_LIMIT:
            return {}
        own, other = (_openers(position, kind) for kind in (familiar, not familiar))
        if familiar:
            return own or {w: x for w, x in other.items() if is_familiar(position.game, w)}
        return own | dict([(w, x) for w, x in other.items() if w not in own][:rivals])

    @cached_property
    def entry(self) -> Analysis | None:
        position = self._scope.position
        if len(position.rows) > DEEPEST or position.left + len(position.rows) != DEFAULT_LIMIT:
            return None
        entry = _entries(book_name(self._scope)).get(book_key(position))
        if not (entry and _has_own_weights(position)):
            return None
        values = {guess: Value(*fields) for guess, fields in entry["values"].items()}
        return Analysis(**entry | {"values": values, "from_book": True})


def book_name(scope: Scope) -> str:
    """The file for these lists and rules, whatever the game is called. It may not exist."""
    game, weighted = scope.position.game, scope.position.weights is not None
    kind = "-commutative" * game.commutative + "-weighted" * weighted + "-common" * scope.familiar
    return f"{true_name(game)}{kind}-{game.mode}.json"


def book_key(position: Position) -> str:
    return " ".join(map(str, position.rows))


def _openers(position: Position, familiar: bool) -> dict[str, Value]:
    """Those that keep a sure win, which holds under any weights; or else all."""
    if position.game.boards > 1 and position.game.guesses == (old := load("wordle-2021")).guesses:
        position = Position.of(old)  # whatever the answers, as Dordle's have no book
    books = (
        _entries(book_name(Scope(x, familiar))) for x in (position, replace(position, weights=None))
    )
    entry: dict[str, Any] = next((book[""]["values"] for book in books if book), {})
    values = {guess: Value(*fields) for guess, fields in entry.items()}
    return {guess: value for guess, value in values.items() if value.sure} or values


def _has_own_weights(position: Position) -> bool:
    if position.weights is None:
        return True
    own = priors.weights(load(true_name(position.game)))
    return own is not None and np.array_equal(position.weights, own)


@cache
def _entries(name: str) -> dict[str, Any]:
    path = Path(__file__).parent / "books" / name
    return json.loads(path.read_text("utf-8")) if path.is_file() else {}
