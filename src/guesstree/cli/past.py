"""The options with which a player's commands weigh the words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cyclopts import Group, Parameter

from guesstree.cli.options import PriorOptions

if TYPE_CHECKING:
    from guesstree.games.game import Game


@Parameter(name="*", group=Group("Prior", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class PastOptions(PriorOptions):
    def keywords(self, game: "Game") -> dict[str, Any]:
        """These options as the library takes them."""
        return {"prior": self.prior, "past": self.past}
