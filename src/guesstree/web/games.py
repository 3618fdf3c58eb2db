"""The games that a server offers: the named ones, or else its owner's alone."""

from functools import cache

from guesstree.games.game import Game
from guesstree.games.presets import DEFAULT, PRESETS, load
from guesstree.rules.modes import Mode
from guesstree.runtime.errors import check_choice
from guesstree.strategy.explorer import titled
from guesstree.web.schema import Rules

CUSTOM = "custom"  # the name of a game with lists of its own
HUGE = "nerdle-maxi"  # its hints are slow, and no solve fits in memory


class Games:
    """`title` is what the page calls an `own` game that has no name."""

    def __init__(self, own: Game | None = None, title: str = CUSTOM) -> None:
        self.own = own
        self.names = (own.name or CUSTOM,) if own else PRESETS
        self.titles = {name: titled(title if name == CUSTOM else name) for name in self.names}
        self.defaults = Rules(
            game=self.names[0] if own else DEFAULT,
            mode=own.mode if own else "normal",
            commutative=own.commutative if own else None,
        )
        self._game = cache(self._make)  # a game keeps its index

    def load(self, rules: Rules) -> Game:
        """What a request leaves out is as the owner chose. Only names are taken, never files."""
        chosen = self.filled(rules)
        check_choice("game", chosen.game, self.names)
        return self._game(chosen.game, chosen.mode, chosen.commutative)

    def filled(self, rules: Rules) -> Rules:
        given = rules.model_dump(include=set(Rules.model_fields), exclude_unset=True)
        return self.defaults.model_copy(update=given)

    def title_of(self, game: Game) -> str | None:
        """The owner's title, if the game has the owner's guesses."""
        return self.titles[self.names[0]] if self.own and game.guesses == self.own.guesses else None

    def _make(self, name: str, mode: Mode, commutative: bool | None) -> Game:
        return (self.own or load(name)).replace(mode=mode, commutative=commutative)
