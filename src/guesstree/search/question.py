"""Checking what a search is asked, before any work."""

from collections.abc import Iterable

from guesstree.games.game import Game, candidates_after
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import OptionError, WordError


def read_position(
    game: Game, after: str | Iterable[RowLike], start: str | Iterable[str] = ()
) -> tuple[tuple[Row, ...], tuple[str, ...]]:
    """The rows played and the words to play next, in the game's spelling."""
    rows = game.rows(after, listed=False)
    words = tuple(map(game.word, [start] if isinstance(start, str) else start))
    candidates_after(game, rows)
    for row in rows:
        if row.won:
            raise OptionError(f"the game is already won by {row}")
    if words and (rule := broken_rule(game.mode, words[0], rows)):
        raise WordError(f"in {game.mode} mode, {rule}")
    return rows, words
