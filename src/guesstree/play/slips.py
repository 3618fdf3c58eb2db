"""When the rows fit no answer: which tile was probably mistyped."""

from collections.abc import Iterator
from itertools import permutations

from guesstree.games.position import Position
from guesstree.play.notes import note
from guesstree.play.results import Slip
from guesstree.rules.colours import BLACK, DIGITS, GREEN, YELLOW, Row
from guesstree.runtime.notes import Note

# How likely each slip is, against a colour that is off by one step. These are judged, not measured.
WRONG_COPY, BLACK_FOR_GREEN = 10.0, 0.3


def find_slips(position: Position, board: int | None = None) -> tuple[Slip, ...]:
    """The ways to recolour one tile, or move a yellow, so that some word fits; likeliest first.

    No word fits salet:GGGGY, for example, but salty fits salet:GGGBY.

    Changes that fit a listed answer are preferred. Those that fit only unlisted words are given
    if there are no others, and no word at all fits the rows as typed. Nobody mistypes a win, so a
    change to all green is given only if nothing else explains the rows.
    """
    ranked = sorted(_repairs(position, board), key=lambda each: each[2], reverse=True)
    repairs = [(slip, repaired) for slip, repaired, _ in ranked]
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


def _repairs(
    position: Position, board: int | None
) -> Iterator[tuple[Slip, Position, tuple[float, int]]]:
    for place, row in enumerate(position.rows):
        others = _without(position, place)
        widened = others.subset(()).widen() or others  # once, as it reads every guess
        for tile, changed, odds in _changes(row) if len(others) else ():
            repaired = widened.after(changed)
            if len(repaired) and (not changed.won or place == len(position.rows) - 1):
                repaired = others.after(changed) or repaired
                example = repaired.game.guesses[repaired.candidates[0]]
                slip = Slip(place + 1, tile + 1, *changed, len(repaired), example, board)
                yield slip, repaired, (odds * _chance(repaired), len(repaired))


def _changes(row: Row) -> Iterator[tuple[int, Row, float]]:
    """A tile, the row with it recoloured, and the odds of that slip."""
    guess, colours = row
    for tile, shown in enumerate(colours):
        for colour in DIGITS.replace(shown, ""):
            odds = BLACK_FOR_GREEN if {shown, colour} == {BLACK, GREEN} else 1.0
            yield tile, Row(guess, _with(colours, tile, colour)), odds
    for tile, other in permutations(range(len(guess)), 2):  # a yellow on the wrong copy of a letter
        if guess[tile] == guess[other] and (colours[tile], colours[other]) == (BLACK, YELLOW):
            yield tile, Row(guess, _with(_with(colours, tile, YELLOW), other, BLACK)), WRONG_COPY


def _with(colours: str, tile: int, colour: str) -> str:
    return colours[:tile] + colour + colours[tile + 1 :]


def _without(position: Position, place: int) -> Position:
    rows = position.rows[:place] + position.rows[place + 1 :]
    return Position.of(position.game, rows, position.weights).widen()


def _chance(repaired: Position) -> float:
    """The prior chance of the words that fit the corrected rows, on some scale."""
    prior = repaired.game.index.listed if repaired.weights is None else repaired.weights
    return float(prior[repaired.candidates].sum())
