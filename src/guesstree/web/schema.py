"""What the API takes and gives, beyond the library's own results."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationInfo, field_validator

from guesstree.analysis.split import Group
from guesstree.games.presets import DEFAULT, boards_of
from guesstree.play.results import Hint, Review
from guesstree.rules.modes import Mode
from guesstree.runtime.notes import Note
from guesstree.runtime.progress import Progress
from guesstree.strategy.explorer import Claim, Outline
from guesstree.strategy.standing import Standing
from guesstree.web.limits import LIMITS, RequestLimits

# No space or comma, so that one item cannot hold several rows.
Item = Annotated[str, Field(max_length=64, pattern=r"^[^\s,]+$")]
Items = Annotated[tuple[Item, ...], Field(max_length=LIMITS.rows)]
_ITEMS = TypeAdapter[tuple[str, ...]](Items)
# The same for a word or a row of any number of boards, so it has one colon at most.
Move = Annotated[str, Field(max_length=256, pattern=r"^[^\s,:：]+([:：][^\s:：]*)?$")]
Moves = Annotated[tuple[Move, ...], Field(max_length=LIMITS.board_rows)]
Secrets = (
    Annotated[str, Field(max_length=256)]
    | Annotated[tuple[Item, ...], Field(max_length=LIMITS.boards)]
)


class Rules(BaseModel):
    """A server of its owner's game has that game's rules as its defaults."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str = Field(default=DEFAULT, max_length=64)
    mode: Mode = "normal"
    commutative: bool | None = Field(
        default=None,
        description="Let the answer reordered win too; by default, if it is an equation",
    )


class WordRequest(Rules):
    word: Item
    listed: bool = Field(default=False, description="Refuse a word outside the guess list")


class PlayRequest(Rules):
    boards: int | None = Field(
        default=None, ge=1, le=LIMITS.boards, strict=True, description="By default, the game's own"
    )
    max_guesses: int | None = Field(
        default=None,
        ge=1,
        le=LIMITS.board_rows,
        strict=True,
        description="By default, the game's own, or boards + 5",
    )
    date: datetime.date | None = Field(default=None, description="The day of an earlier game")
    history: bool | None = Field(
        default=None, description="Use any past answers that the server has; on one board, it does"
    )

    @field_validator("rows", "moves", check_fields=False)
    @classmethod
    def _few_on_one_board(cls, moves: tuple[str, ...], known: ValidationInfo) -> tuple[str, ...]:
        if (known.data.get("boards") or boards_of(known.data.get("game", DEFAULT))) == 1:
            return _ITEMS.validate_python(moves)
        return moves


class PositionRequest(PlayRequest):
    rows: Moves = Field(
        default=(),
        description="Each with the colours of every board, or of the open ones",
        examples=[["salet:BYBBB"], ["salet:BYBBB,GBBYB"]],
    )


class HintRequest(PositionRequest):
    common: bool = Field(default=False, description="Advise with familiar words only")
    start: Item | None = Field(default=None, description="The opener to play")


class SplitRequest(PositionRequest):
    guess: Item
    board: int = Field(default=1, strict=True, description="Whose candidates are split")


class ReviewRequest(PlayRequest):
    moves: Moves = Field(description="Bare words, or rows", examples=[["crane", "sloth"]])
    secret: Secrets | None = Field(default=None, description="For several boards, each one's")
    common: bool = Field(default=False, description="Compare with familiar words only")


class SolveRequest(Rules):
    all_answers: bool = Field(default=False, description="Make every guess an answer")
    start: Items = ()
    objective: Literal["total", "win", "depth"] = "total"
    method: Literal["exact", "greedy"] = "exact"
    time_limit: float = Field(default=60, gt=0, le=LIMITS.seconds)


@dataclass(frozen=True)
class Problem:
    """`field` names the part of the request that is malformed, if that is the reason.

    A reason that the page puts into words of its own has a `code` and `fields`, as a note has.
    """

    detail: str
    field: str | None = None
    code: str | None = None
    fields: dict[str, Any] | None = None


@dataclass(frozen=True)
class Catalogue:
    """The games and modes on offer, the formats of a download, and the limits.

    `defaults` stand for what a request leaves out. `unsolvable` games are too large to solve.
    """

    games: tuple[str, ...]
    modes: tuple[str, ...]
    formats: tuple[str, ...]
    limits: RequestLimits
    titles: dict[str, str]
    defaults: Rules
    unsolvable: tuple[str, ...]


@dataclass(frozen=True)
class GameFacts:
    """`aliases` maps other ways of typing a tile to the tile.

    `obscure`: some guesses are not familiar. `history`: past answers are used, if any are stored.
    """

    tiles: int
    alphabet: str
    aliases: dict[str, str]
    equations: bool
    answers: int
    guesses: int
    boards: int
    max_guesses: int
    language: str | None
    digraphs: tuple[str, ...]
    obscure: bool
    history: bool


@dataclass(frozen=True)
class Word:
    """It `wins` against itself and, with commutative wins, the answers that reorder it."""

    word: str
    wins: tuple[str, ...]


@dataclass(frozen=True)
class Advice(Hint):
    """`obscure` numbers the boards whose candidates are all unfamiliar, most likely by a slip."""

    obscure: tuple[int, ...] = ()


@dataclass(frozen=True)
class DatedReview(Review):
    """`date` is the day that its answer gave it, if the request had none.

    If the answer was graded as a past one, `repeat_of` is the last day on which it was used.
    """

    date: datetime.date | None = None
    repeat_of: datetime.date | None = None


@dataclass(frozen=True)
class HistoryState:
    """`progress` is that of a running update, and `problems` are those of the last one."""

    days: int
    first: datetime.date | None
    last: datetime.date | None
    missing: int
    updatable: bool
    progress: Progress | None = None
    problems: tuple[str, ...] = ()


@dataclass(frozen=True)
class Split:
    """Largest group first. A group's `words` are the likeliest few of its `size` candidates."""

    guess: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class SolveState:
    """Once it has ended: the solver's `status`, and the id of any `strategy`; or an `error`.

    `yours`: whoever asked may cancel it.
    """

    id: str
    state: Literal["running", "done", "cancelled", "failed"]
    seconds: float
    progress: Progress
    status: str | None = None
    strategy: str | None = None
    error: str | None = None
    timed_out: bool = False
    yours: bool = True


@dataclass(frozen=True)
class StrategyId:
    id: str


@dataclass(frozen=True)
class StrategyFacts:
    """An opened file has no `claim`; its `notes` say what was assumed or skipped in reading it.

    A `warning` says why the figures may not mean what they seem to.
    """

    claim: Claim | None
    notes: tuple[Note, ...]
    outline: Outline
    standing: Standing
    warning: str | None = None
