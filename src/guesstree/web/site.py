"""What the owner of a server has chosen."""

from dataclasses import dataclass, field, replace

from guesstree.web.games import Games
from guesstree.web.limits import LIMITS, SHARED_SECONDS, RequestLimits


@dataclass(frozen=True)
class Site:
    """A server is shared if it is `exposed` to a network, or has the `public_names` of a proxy.

    `history`: use the stored one, which an update fetches from `source`. A `built_in` site has no
    server: it runs in a browser.
    """

    public_names: tuple[str, ...] = ()
    games: Games = field(default_factory=Games)
    history: bool = False
    source: str | None = None
    allow_long_solves: bool = False
    allow_update: bool = False
    exposed: bool = False
    built_in: bool = False

    @property
    def shared(self) -> bool:
        return self.exposed or bool(self.public_names)

    @property
    def limits(self) -> RequestLimits:
        trusting = self.allow_long_solves or not self.shared
        return LIMITS if trusting else replace(LIMITS, seconds=SHARED_SECONDS)

    @property
    def updatable(self) -> bool:
        return self.history and not self.built_in and (self.allow_update or not self.shared)
