"""When the rows fit no answer: which one tile was probably mistyped."""

from collections.abc import Iterator

from guesstree.games.position import Position
from guesstree.play.notes import Note, note
from guesstree.play.results import Slip
from guesstree.rules.colours import DIGITS, Row


def find_slips(position: Position, board: int | None = None) -> tuple[Slip, ...]:
    """The ways to recolour one tile so that some word fits all the rows, likeliest first.

    No word fits salet:GGGGY, for example, but salty fits salet:GGGBY.

    Changes that fit a listed answer are preferred. Those that fit only unlisted words are given
    if there are no others, and no word at all fits the rows as typed. Nobody mistypes a win, so a
    change to all green is given only if nothing else explains the rows.
    """
    repairs = sorted(_repairs(position, board), key=lambda pair: _likelihood(pair[1]), reverse=True)
    playing = [(slip, then) for slip, then in repairs if not Row(slip.guess, slip.colours).won]
    repairs = playing if playing or len(position) else repairs
    listed = [slip for slip, repaired in repairs if not repaired.widened]
    return tuple(listed if listed or len(position) else (slip for slip, _ in repairs))


def no_fit(position: Position, board: int | None = None) -> Note:
    """Why nothing fits."""
    if slips := find_slips(position, board):
        return note("slip", slip=slips[0])
    rows = range(len(position.rows))
    return note("no-fit", board, rows=[at + 1 for at in rows if len(_without(position, at))])


def _repairs(position: Position, board: int | None) -> Iterator[tuple[Slip, Position]]:
    for place, row in enumerate(position.rows):
        others = _without(position, place)
        widened = others.subset(()).widen() or others  # once, as it reads every guess
        for tile, changed in _changes(row) if len(others) else ():
            repaired = widened.after(changed)
            if len(repaired) and (not changed.won or place == len(position.rows) - 1):
                repaired = others.after(changed) or repaired
                example = repaired.game.guesses[repaired.candidates[0]]
                yield Slip(place + 1, tile + 1, *changed, len(repaired), example, board), repaired


def _changes(row: Row) -> Iterator[tuple[int, Row]]:
    for tile, shown in enumerate(row.colours):
        for colour in DIGITS.replace(shown, ""):
            yield tile, Row(row.guess, row.colours[:tile] + colour + row.colours[tile + 1 :])


def _without(position: Position, place: int) -> Position:
    rows = position.rows[:place] + position.rows[place + 1 :]
    return Position.of(position.game, rows, position.weights).widen()


def _likelihood(repaired: Position) -> tuple[float, int]:
    """A sort key: the prior chance of the words that fit the corrected rows, then their number."""
    prior = repaired.game.index.listed if repaired.weights is None else repaired.weights
    return float(prior[repaired.candidates].sum()), len(repaired)
