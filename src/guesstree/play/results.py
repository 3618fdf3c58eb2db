"""What the assistant and the review report. The fields are the keys of the JSON."""

from dataclasses import dataclass
from typing import Literal

from guesstree.play.state import BoardsRow
from guesstree.play.value import Certainty
from guesstree.rules.colours import Row
from guesstree.runtime.notes import Note

Status = Literal["playing", "solved", "lost", "no-fit"]
Source = Literal["search", "book", "strategy", "greedy", "start"]
Outcome = Literal["won", "lost", "unfinished"]


@dataclass(frozen=True, kw_only=True)
class Certain:
    """`exact` and `sampled` are set from the `certainty`: it is at the top, or at the foot."""

    certainty: Certainty = "proved"
    exact: bool = True
    sampled: bool = False

    def __post_init__(self) -> None:
        vars(self).update(exact=self.certainty == "proved", sampled=self.certainty == "estimate")


@dataclass(frozen=True)
class Candidate:
    """A word that may be the secret. It is `listed` if it is on the game's answer list."""

    word: str
    probability: float
    listed: bool


@dataclass(frozen=True)
class Suggestion:
    """A next guess, and how the game goes on after it. What was not searched for is None.

    `expected_guesses` counts this guess too. `win_probability` is the chance of winning within the
    limit, and `probability` that this very guess solves one of the boards that it `solves`. It is
    `risky` if no sure win was found after it. No group holds more than `worst` candidates, or more
    than `worst_likely` likely ones. Its `cost` is its expected guesses, plus 10 for a lost game.
    """

    guess: str
    expected_guesses: float | None
    win_probability: float | None
    worst: int
    entropy: float
    probability: float
    risky: bool | None
    worst_likely: int
    solves: tuple[int, ...]
    cost: float | None
    certainty: Certainty | None


@dataclass(frozen=True)
class Slip:
    """One tile that, with another colour, leaves `remaining` candidates, the likeliest `example`.

    `row`, `tile` and any `board` count from 1; `colours` is that board's whole row, corrected.
    """

    row: int
    tile: int
    guess: str
    colours: str
    remaining: int
    example: str
    board: int | None = None

    def __str__(self) -> str:
        others = f" and {self.remaining - 1:,} more" if self.remaining > 1 else ""
        return f"board {self.board}, " * bool(self.board) + (
            f"row {self.row}, tile {self.tile} ({self.guess[self.tile - 1]}): "
            f"{self.guess}:{self.colours} would leave {self.example}{others}"
        )


@dataclass(frozen=True)
class Board:
    """Once it is `solved`, its candidate is its answer, and `solved_in` the row.

    `widened`: no listed answer fits, so the candidates are other allowed guesses. `likely` counts
    the candidates that are listed, and not past answers.
    """

    remaining: int
    solved: bool
    candidates: tuple[Candidate, ...]
    widened: bool = False
    slips: tuple[Slip, ...] = ()
    likely: int = 0
    solved_in: int | None = None


@dataclass(frozen=True)
class Hint(Certain):
    """The advice for one position. Candidates, suggestions and slips come best first.

    The fields from `remaining` to `likely` are those of the first of the `boards`. The `certainty`
    is that of the first suggestion being the best. A game that is `lost` still gets suggestions.

    `familiar` is the best familiar guess, if the first is obscure. `common`: the advice is for
    familiar words alone; if they have no sure win, `safe` is a guess that has one with any words.
    `reason` says why the first suggestion is good, and `caveat` why an opener is not proved; the
    `reasons` are both as data. No sure win is worth less than the `lower_bound`.
    """

    status: Status
    rows: tuple[Row, ...] | tuple[BoardsRow, ...]
    left: int
    max_guesses: int
    boards: tuple[Board, ...]
    remaining: int
    candidates: tuple[Candidate, ...]
    widened: bool
    slips: tuple[Slip, ...]
    likely: int
    notes: tuple[Note, ...]
    source: Source | None = None
    suggestions: tuple[Suggestion, ...] = ()
    familiar: Suggestion | None = None
    common: bool = False
    safe: Suggestion | None = None
    reasons: tuple[Note, ...] = ()
    reason: str | None = None
    caveat: str | None = None
    lower_bound: float | None = None


BoardsHint = Hint


@dataclass(frozen=True)
class Grade(Certain):
    """A guess against the `best` one, with which the position is worth `expected` guesses.

    `risk` is the chance of winning in time that it gives away. `fault` names the rules that it
    breaks, if the game would refuse it.
    """

    best: str
    expected: float
    loss: float
    risk: float
    fault: str | None = None


@dataclass(frozen=True)
class Turn(Certain):
    """One turn. `before` and `after` count candidates. Text that is no word has no `colours`.

    `loss` is the guesses given away against `best`, `risk` the chance of winning in time given
    away, and `luck` the guesses gained from the colours. `safe` is a guess that would have kept a
    sure win. `likely` counts the likely candidates afterwards, and `words_left` names all
    candidates, or else those, if they are few. `comment` and `fault` are `remarks` and `faults` as
    sentences.
    """

    guess: str
    colours: str | tuple[str | None, ...]
    before: int
    after: int
    best: str
    loss: float
    luck: float
    fault: str | None
    safe: str | None
    skill: int
    words_left: tuple[str, ...]
    comment: str
    likely: int
    risk: float
    remarks: tuple[Note, ...]
    faults: tuple[Note, ...]


@dataclass(frozen=True)
class Review(Certain):
    """A graded game. If it was won, guesses used = `expected` + loss - luck.

    The `certainty` is that of `expected`. `answer` is the one assumed, if the game shows it; for
    several boards, that of each. `share` is a grid that gives no word away. `best_play` holds the
    guesses that the hints make against that answer.
    """

    outcome: Outcome
    expected: float
    answer: str | tuple[str | None, ...] | None
    turns: tuple[Turn, ...]
    share: str
    notes: tuple[Note, ...]
    best_play: tuple[str, ...]
