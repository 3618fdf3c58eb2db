"""What the assistant and the review report. The fields are the keys of the JSON."""

from dataclasses import dataclass
from typing import Literal

from guesstree.rules.colours import Row

Status = Literal["playing", "solved", "lost", "no-fit"]
Source = Literal["search", "book", "strategy", "greedy", "start"]
Outcome = Literal["won", "lost", "unfinished"]


@dataclass(frozen=True)
class Candidate:
    """A word that may be the secret. It is `listed` if it is on the game's answer list."""

    word: str
    probability: float
    listed: bool


@dataclass(frozen=True)
class Suggestion:
    """A next guess, and how the game goes on after it.

    `expected_guesses` counts this guess too. `win_probability` is the chance of winning within the
    limit, and `probability` that of winning with this very guess. It is `risky` if no sure win over
    the answer list was found after it. What was not searched for is None. No group holds more
    than `worst` candidates, or more than `worst_likely` likely ones.
    """

    guess: str
    expected_guesses: float | None
    win_probability: float | None
    worst: int
    entropy: float
    probability: float
    risky: bool | None
    worst_likely: int = 0


@dataclass(frozen=True)
class Slip:
    """One tile that, with another colour, leaves `remaining` candidates, the likeliest `example`.

    `row` and `tile` count from 1; `colours` is the whole row's, corrected.
    """

    row: int
    tile: int
    guess: str
    colours: str
    remaining: int
    example: str

    def __str__(self) -> str:
        others = f" and {self.remaining - 1:,} more" if self.remaining > 1 else ""
        return (
            f"row {self.row}, tile {self.tile} ({self.guess[self.tile - 1]}): "
            f"{self.guess}:{self.colours} would leave {self.example}{others}"
        )


@dataclass(frozen=True)
class Hint:
    """The advice for one position. Candidates, suggestions and slips come best first.

    `exact`: the first suggestion is proved optimal. `sampled`: the position was too large to
    search, so the figures are estimates. `widened`: no listed answer fits, so the candidates are
    other allowed guesses. A game that is `lost` still gets suggestions.

    `likely` counts the candidates that are listed, and not past answers. `familiar` is the best
    familiar guess, if the first is obscure. `common`: the advice, and so `exact`, is for familiar
    words alone; if they have no sure win, `safe` is a guess that has one with any words.
    `reason` says why the first suggestion is good, and `caveat` why an opener is not proved.
    For such an opener, no sure win takes fewer guesses on average than any `lower_bound`.
    """

    status: Status
    rows: tuple[Row, ...]
    left: int
    remaining: int
    exact: bool = False
    sampled: bool = False
    widened: bool = False
    source: Source | None = None
    candidates: tuple[Candidate, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    slips: tuple[Slip, ...] = ()
    notes: tuple[str, ...] = ()
    likely: int = 0
    familiar: Suggestion | None = None
    common: bool = False
    safe: Suggestion | None = None
    reason: str | None = None
    caveat: str | None = None
    lower_bound: float | None = None


@dataclass(frozen=True)
class Grade:
    """A guess against the `best` one, with which the position takes `expected` guesses.

    `fault` names the rules that the guess breaks, if the game would refuse it.
    """

    best: str
    expected: float
    loss: float
    exact: bool
    sampled: bool
    fault: str | None = None


@dataclass(frozen=True)
class Turn:
    """One turn. `before` and `after` count candidates. Text that is no word has no `colours`.

    `loss` is the expected guesses given away against `best`, and `luck` those gained from the
    colours. `fault` names any rule broken, sure win given up or clue ignored, and `safe` a guess
    that would have kept the sure win. `skill` is from 0 to 100. `likely` counts the likely
    candidates afterwards, and `words_left` names all candidates, or else those, if they are few.
    """

    guess: str
    colours: str
    before: int
    after: int
    best: str
    loss: float
    luck: float
    fault: str | None
    exact: bool
    safe: str | None = None
    skill: int = 100
    words_left: tuple[str, ...] = ()
    comment: str = ""
    likely: int = 0


@dataclass(frozen=True)
class Review:
    """A graded game. Once it is solved, guesses used = `expected` + loss - luck.

    `answer` is the one assumed, if the game shows it. `share` is a grid that gives no word away.
    `best_play` holds the guesses that the best play makes against that answer. `sampled`: the game
    was too large to search, so `expected` is only an estimate.
    """

    outcome: Outcome
    expected: float
    answer: str | None
    turns: tuple[Turn, ...]
    share: str
    notes: tuple[str, ...]
    best_play: tuple[str, ...] = ()
    sampled: bool = False
