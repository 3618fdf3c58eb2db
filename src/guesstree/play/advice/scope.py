"""How much of a position is searched: which candidates and guesses, and in how large a table."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from guesstree.games.familiar import commonest_first, familiar_guesses
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.play.advice.search import Search
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import MEMO_BYTES, Engine
from guesstree.search.table import code_type, table_bytes

TABLE_BYTES = 48 << 20
SHARED_TABLE_BYTES, SHARED_MEMO_BYTES = 640 << 20, 128 << 20  # enough for all of Nerdle
FEWEST_GUESSES, MOST_GUESSES = 1 << 14, 1 << 18  # a longer list is sampled, as the table needs


@dataclass(frozen=True, eq=False)
class Scope:
    """A position, and whether only `familiar` words and its own candidates are played there."""

    position: Position
    familiar: bool = False

    @staticmethod
    def of(position: Position, common: bool) -> "Scope":
        """With `common`, obscure candidates are set aside until no other fits."""
        if not common:
            return Scope(position)
        known = position.candidates[familiar_guesses(position.game)[position.candidates]]
        return Scope(replace(position, candidates=known) if len(known) else position, True)

    @cached_property
    def guesses(self) -> Numbers:
        legal = self.position.legal
        if not self.familiar:
            return legal
        playable = familiar_guesses(self.position.game).copy()
        playable[self.position.candidates] = True
        return legal[playable[legal]]

    def some_guesses(self, most: int) -> Numbers:
        """The guesses or, if there are more than `most`, candidates and an even sample."""
        if len(self.guesses) <= most:
            return self.guesses
        candidates = _evenly(self.position.candidates, most // 2)
        return np.union1d(candidates, _evenly(self.guesses, most - len(candidates)))


def own_search(scope: Scope, limits: Limits) -> Search | None:
    """A search for this position alone. None if its table cannot hold enough guesses."""
    position, guesses = scope.position, len(scope.guesses)
    column_bytes = len(position) * np.dtype(code_type(position.game.tiles)).itemsize
    room = min(TABLE_BYTES, limits.bytes // 3) // column_bytes
    most = min(max(room, FEWEST_GUESSES), MOST_GUESSES)
    if min(guesses, most) > room or (guesses > most and len(position) > most // 2):
        return None
    memo = min(MEMO_BYTES, 1 << len(position) + 13)
    return _search(scope, scope.some_guesses(most), memo, limits)


def shared_search(start: Scope, limits: Limits) -> Search | None:
    """A search for every position of a game, if its table is not too large."""
    needed = table_bytes(start.position.game, len(start.position), len(start.guesses))
    if needed > min(SHARED_TABLE_BYTES, limits.bytes // 3):
        return None
    return _search(start, start.guesses, SHARED_MEMO_BYTES, limits)


def _search(scope: Scope, guesses: Numbers, memo_bytes: int, limits: Limits) -> Search:
    columns = commonest_first(scope.position.game, guesses)
    memo_bytes = min(memo_bytes, limits.bytes // 3)
    engine = Engine(scope.position, columns, threads=limits.cores, memo_bytes=memo_bytes)
    return Search(engine, sampled=len(guesses) < len(scope.guesses))


def _evenly(numbers: Numbers, most: int) -> Numbers:
    if len(numbers) <= most:
        return numbers
    return numbers[np.arange(most, dtype=np.int64) * len(numbers) // most]
