"""How a game stands before any advice: each board's candidates, and notes on unusual rows."""

from collections.abc import Iterator

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.play.analyst import Analyst
from guesstree.play.describing import candidates_of
from guesstree.play.notes import note
from guesstree.play.results import Board, Candidate, Hint, Status
from guesstree.play.slips import find_slips, no_fit
from guesstree.play.state import Rows, State
from guesstree.rules.modes import broken_rule
from guesstree.runtime.notes import Note

MOST_CANDIDATES = 20_000  # that a hint lists, over all boards


def situation(analyst: Analyst, state: State) -> Hint:
    """A hint with no suggestions yet."""
    game, positions = analyst.game, [analyst.position(x, state.left) for x in state.boards]
    boards = tuple(_board(analyst, state, *each) for each in enumerate(positions))
    notes = [*unlisted_guesses(game, state.clues), *_illegal_rows(game, state.clues)]
    for board, position in enumerate(positions):
        notes += _board_notes(position, state.label(board))
    status, first = _status(state, boards), boards[0]
    return Hint(
        status,
        state.rows,
        max(state.left, 0),
        game.max_guesses,
        boards,
        *(first.remaining, first.candidates, first.widened, first.slips, first.likely),
        notes=(*notes, *(() if status == "no-fit" else _limit_notes(game, state))),
        certainty="reachable" if status == "no-fit" else "proved",
    )


def unlisted_guesses(game: Game, rows: Rows) -> Iterator[Note]:
    code = "never-an-answer" if game.is_equations else "unlisted-guess"
    return (note(code, guess=row.guess) for row in rows if not game.is_guess(row.guess))


def _status(state: State, boards: tuple[Board, ...]) -> Status:
    if not all(board.remaining for board in boards):
        return "no-fit"
    return "solved" if not state.open else "playing" if state.left > 0 else "lost"


def _board(analyst: Analyst, state: State, board: int, position: Position) -> Board:
    """A solved board's candidates are its guess or, with commutative wins, any reorderings."""
    candidates = candidates_of(position, MOST_CANDIDATES // len(state.boards))
    if board not in state.open:
        guess = position.rows[-1].guess
        candidates = candidates or (Candidate(guess, 1.0, analyst.game.is_answer(guess)),)
        return Board(len(candidates), True, candidates, solved_in=len(position.rows))
    slips = () if position.listed.any() else find_slips(position, state.label(board))
    likely = int(analyst.likely[position.candidates].sum())
    return Board(len(position), False, candidates, position.widened, slips, likely)


def _illegal_rows(game: Game, rows: Rows) -> Iterator[Note]:
    for place, row in enumerate(rows):
        if breach := broken_rule(game.mode, row.guess, rows[:place]):
            yield note("illegal-row", row=place + 1, mode=game.mode, **breach._asdict())


def _board_notes(position: Position, board: int | None) -> Iterator[Note]:
    game, rows = position.game, position.rows
    if rows and rows[-1].won:
        guess = rows[-1].guess
        for earlier, colours in (x for x in rows if not (len(position) or game.fits(guess, x))):
            yield note("win-does-not-fit", board, guess=guess, earlier=earlier, colours=colours)
    elif position.widened:
        yield note("widened", board)
    elif not len(position):
        yield no_fit(position, board)
        if game.commutative:  # the real game has a switch for the rule
            fitting = game.replace(commutative=False).candidates(rows)
            yield from (note("fits-literally", board, answer=word) for word in fitting[:1])


def _limit_notes(game: Game, state: State) -> Iterator[Note]:
    if not state.open:
        yield from [note("won-late", limit=game.max_guesses)] * (state.left < 0)
    elif state.is_hopeless(game):
        yield note("no-guess-left" if state.left < 1 else "too-few-guesses")
