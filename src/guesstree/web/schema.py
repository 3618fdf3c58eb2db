"""What the API takes and gives, beyond the library's own results."""

import datetime
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from guesstree.analysis.split import Group
from guesstree.games.game import Game
from guesstree.games.presets import DEFAULT, PRESETS, load
from guesstree.rules.modes import Mode
from guesstree.runtime.errors import check_choice
from guesstree.runtime.progress import Progress
from guesstree.strategy.explorer import Outline
from guesstree.web.limits import LIMITS, RequestLimits

# No space or comma, so that one item cannot hold several rows.
Item = Annotated[str, Field(max_length=64, pattern=r"^[^\s,]+$")]
Items = Annotated[tuple[Item, ...], Field(max_length=LIMITS.rows)]


@cache
def named_game(name: str, mode: Mode = "normal") -> Game:
    """Only a name reaches `load`, so no request can name a file."""
    check_choice("game", name, PRESETS)
    return load(name, mode=mode)


class Rules(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str = Field(default=DEFAULT, max_length=64)
    mode: Mode = "normal"

    def load(self) -> Game:
        return named_game(self.game, self.mode)


class PlayRequest(Rules):
    date: datetime.date | None = Field(default=None, description="The day of an earlier game")


class HintRequest(PlayRequest):
    rows: Items = Field(default=(), examples=[["salet:BYBBB"]])


class SplitRequest(HintRequest):
    guess: Item


class ReviewRequest(PlayRequest):
    moves: Items = Field(description="Bare words, or rows", examples=[["crane", "sloth"]])
    secret: Item | None = None


class SolveRequest(Rules):
    all_answers: bool = Field(default=False, description="Make every guess an answer")
    start: Items = ()
    objective: Literal["total", "win", "depth"] = "total"
    method: Literal["exact", "greedy"] = "exact"
    time_limit: float = Field(default=60, gt=0, le=LIMITS.seconds)

    def load(self) -> Game:
        game = super().load()
        return game.replace(answers=game.guesses) if self.all_answers else game


@dataclass(frozen=True)
class Problem:
    detail: str


@dataclass(frozen=True)
class Catalogue:
    """The games and modes on offer, the formats of a download, and the limits."""

    games: tuple[str, ...]
    modes: tuple[str, ...]
    formats: tuple[str, ...]
    limits: RequestLimits


@dataclass(frozen=True)
class GameFacts:
    """`aliases` maps other ways of typing a tile to the tile."""

    tiles: int
    alphabet: str
    aliases: dict[str, str]
    equations: bool
    answers: int
    guesses: int
    max_guesses: int


@dataclass(frozen=True)
class Split:
    """Largest group first. A group's `words` are the likeliest few of its `size` candidates."""

    guess: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class SolveState:
    """Once it has ended: the solver's `status`, and the id of any `strategy`; or an `error`."""

    id: str
    state: Literal["running", "done", "cancelled", "failed"]
    seconds: float
    progress: Progress
    status: str | None = None
    strategy: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class StrategyId:
    id: str


@dataclass(frozen=True)
class Claim:
    """The solver's `status`, which holds for this `objective` once `start` has been played."""

    status: str
    objective: str
    start: tuple[str, ...]


@dataclass(frozen=True)
class StrategyFacts:
    """An opened file has no `claim`; its `notes` say what was assumed or skipped in reading it."""

    claim: Claim | None
    notes: tuple[str, ...]
    outline: Outline
