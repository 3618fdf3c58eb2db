"""What the assistant reports on several boards. The fields are the keys of the JSON."""

from dataclasses import dataclass

from guesstree.play.boards.rules import BoardsRow
from guesstree.play.results import Candidate, Slip, Source, Status


@dataclass(frozen=True)
class BoardSlip(Slip):
    """A slip on one board, which counts from 1. `colours` are that board's alone."""

    board: int

    def __str__(self) -> str:
        return f"board {self.board}, {super().__str__()}"


@dataclass(frozen=True)
class Board:
    """One board. Once it is `solved`, its candidate is its answer, and `solved_in` the row.

    `widened`: no listed answer fits, so the candidates are other allowed guesses. `likely` counts
    the candidates that are listed, and not past answers.
    """

    remaining: int
    solved: bool
    candidates: tuple[Candidate, ...]
    widened: bool = False
    slips: tuple[BoardSlip, ...] = ()
    likely: int = 0
    solved_in: int | None = None


@dataclass(frozen=True)
class BoardsSuggestion:
    """A next guess, and how the game goes on after it.

    `expected_guesses` are those to finish all boards, this one included, and `win_probability` is
    the chance of doing so within the limit. `probability` is the chance that this very guess solves
    a board, and `solves` names the boards that it might, counting from 1. It is `risky` if it may
    lose though every secret is a listed answer; None means that this is not known.
    """

    guess: str
    expected_guesses: float | None
    win_probability: float | None
    probability: float
    solves: tuple[int, ...]
    risky: bool | None


@dataclass(frozen=True)
class BoardsHint:
    """The advice for one position on several boards. Suggestions come best first.

    `exact`: the first suggestion is proved optimal, and its figures are exact. `sampled`: the
    figures are estimates, from games played on a sample of the secrets. `common`: the advice, and
    so `exact`, is for familiar words alone. `reason` says why the first suggestion is good.
    If that is obscure, `familiar` is the best familiar guess among those that were valued.
    The status is `no-fit` if no word fits some board, and a `lost` game still gets suggestions.
    """

    status: Status
    rows: tuple[BoardsRow, ...]
    left: int
    boards: tuple[Board, ...]
    suggestions: tuple[BoardsSuggestion, ...] = ()
    exact: bool = False
    sampled: bool = False
    common: bool = False
    reason: str | None = None
    notes: tuple[str, ...] = ()
    source: Source | None = None
    familiar: BoardsSuggestion | None = None
