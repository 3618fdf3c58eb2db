"""Advice for a game in progress on several boards."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from guesstree.games.familiar import is_familiar
from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.advice.common import familiar_only
from guesstree.play.advice.prospects import candidates_of
from guesstree.play.assistant import (
    MOST_CANDIDATES,
    TOP,
    check_top,
    check_unfinished,
    read_opener,
    unlisted,
)
from guesstree.play.boards.advice import advise_boards
from guesstree.play.boards.describing import reason, suggestion
from guesstree.play.boards.results import Board, BoardsHint, BoardSlip
from guesstree.play.boards.rules import BoardsRow, Replies, game_for, read_row
from guesstree.play.likely import likely_words
from guesstree.play.memory import for_searches
from guesstree.play.results import Candidate
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.runtime.errors import OptionError
from guesstree.runtime.limits import Limits


class _Turn(NamedTuple):
    """The rows so far, and each board's position. A solved board keeps its last."""

    rows: tuple[BoardsRow, ...]
    positions: tuple[Position, ...]


class BoardsAssistant:
    """Keeps the rows of a game on several boards, and advises on the next guess.

    Each board has its own secret, drawn independently. The limit is `boards` + 5, unless the game
    was given one. The options are as for an `Assistant` of one board.
    """

    def __init__(
        self,
        game: Game,
        *,
        boards: int,
        prior: Prior | None = None,
        past: Past | None = None,
        common: bool = False,
        start: str | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        self.game = game = game_for(game, boards)
        self.boards = int(boards)
        self._limits = for_searches(game, Limits(time_limit, threads, memory))
        self._common, self._start = common, None if start is None else read_opener(game, start)
        chances = weights(game, prior, past)
        self._likely = likely_words(game, chances, prior, past)
        self._turns = [_Turn((), (Position.of(game, (), chances),) * self.boards)]

    @property
    def rows(self) -> tuple[BoardsRow, ...]:
        return self._turns[-1].rows

    def record(self, guess: str, colours: Replies) -> BoardsRow:
        """Add a row, with the colours of every board or of just the open ones, in order.

        What is given for a board that is already solved is ignored. The guess need not be listed,
        nor the colours fit any word.
        """
        rows, positions = self._turns[-1]
        check_unfinished(rows, guess)
        row = read_row(self.game, guess, colours, [not _is_solved(each) for each in positions])
        after = (
            position.after(Row(row.guess, reply)).widen() if reply else position
            for position, reply in zip(positions, row.colours, strict=True)
        )
        self._turns.append(_Turn((*rows, row), tuple(after)))
        return row

    def undo(self) -> BoardsRow:
        """Take back the last row, and return it."""
        if not self.rows:
            raise OptionError("there is no row to undo")
        return self._turns.pop().rows[-1]

    def hint(self, top: int = TOP) -> BoardsHint:
        """Each board's candidates, and up to `top` suggestions."""
        check_top(top)
        rows, positions = self._turns[-1]
        boards = tuple(self._board(number, each) for number, each in enumerate(positions, 1))
        left = self.game.max_guesses - len(rows)
        hint = BoardsHint("playing", rows, max(left, 0), boards, notes=tuple(self._notes(boards)))
        unsolved = {n: each for n, each in enumerate(positions, 1) if not _is_solved(each)}
        if not unsolved:
            return replace(hint, status="solved", exact=True)
        if not all(map(len, unsolved.values())):
            return replace(hint, status="no-fit")
        return self._advised(replace(hint, status="playing" if left > 0 else "lost"), unsolved, top)

    def _advised(self, hint: BoardsHint, unsolved: dict[int, Position], top: int) -> BoardsHint:
        positions = list(unsolved.values())
        searched = [familiar_only(each) for each in positions] if self._common else positions
        advice = advise_boards(searched, top, self._limits, None if hint.rows else self._start)
        suggestions = tuple(suggestion(unsolved, each) for each in advice.prospects[:top])
        known = [each for each in advice.prospects if is_familiar(self.game, each.guess)]
        obscure = known and known[0] is not advice.prospects[0]
        return replace(
            hint,
            suggestions=suggestions,
            familiar=suggestion(unsolved, known[0]) if obscure else None,
            exact=advice.exact,
            source=advice.source,
            sampled=advice.sampled,
            common=searched[0] is not positions[0],
            reason=reason(unsolved, suggestions[0], self._likely),
        )

    def _board(self, number: int, position: Position) -> Board:
        candidates = candidates_of(position, MOST_CANDIDATES // self.boards)
        if _is_solved(position):
            guess = position.rows[-1].guess
            candidates = candidates or (Candidate(guess, 1.0, self.game.is_answer(guess)),)
            return Board(len(candidates), True, candidates, solved_in=len(position.rows))
        found = () if position.listed.any() else find_slips(position)
        slips = tuple(BoardSlip(**asdict(slip), board=number) for slip in found)
        likely = int(self._likely[position.candidates].sum())
        return Board(len(position), False, candidates, position.widened, slips, likely)

    def _notes(self, boards: Sequence[Board]) -> Iterator[str]:
        game, (rows, positions) = self.game, self._turns[-1]
        yield from (unlisted(game, row.guess) for row in rows if not game.is_guess(row.guess))
        for number, (board, position) in enumerate(zip(boards, positions, strict=True), 1):
            if not board.remaining and board.slips:  # a slip names its own board
                yield no_fit(position, board.slips)
            else:
                yield from (f"board {number}: {note}" for note in _board_notes(position))
        left, unsolved = game.max_guesses - len(rows), [x for x in boards if not x.solved]
        if not unsolved and left < 0:
            yield f"the game is lost, as its limit is {game.max_guesses}"
        elif unsolved and left < 1:
            yield "the game is lost, as no guess is left; carrying on past the limit"
        elif len({x.candidates[:1] for x in unsolved}) > left and not game.commutative:
            yield "too few guesses are left to solve every board; carrying on as if there were more"


def _is_solved(position: Position) -> bool:
    return bool(position.rows) and position.rows[-1].won


def _board_notes(position: Position) -> Iterator[str]:
    if _is_solved(position):
        guess, rows = position.rows[-1].guess, () if len(position) else position.rows
        yield from (f"{guess} does not fit {x}" for x in rows if not position.game.fits(guess, x))
    elif position.widened:
        yield "no listed answer fits, so the candidates are widened to other allowed guesses"
    elif not len(position):
        yield no_fit(position, ())
