"""The named games that a strategy's file may be for."""

from collections.abc import Iterator

from guesstree.games.game import Game
from guesstree.games.presets import PRESETS, load
from guesstree.rules.spelling import is_equation

NERDLES = {5: "nerdle-micro", 6: "nerdle-mini", 7: "nerdle-midi", 8: "nerdle"}  # Maxi has no tree


def named_games(word: str) -> Iterator[Game]:
    """Those whose words look like `word`, so that no other game's equations are generated."""
    if not is_equation(word):
        games = (load(name) for name in PRESETS if name.startswith("wordle"))
        yield from (game for game in games if game.tiles == len(word))
    elif len(word) in NERDLES:
        yield load(NERDLES[len(word)])
