"""A guess on several boards, in figures and in a player's words. Boards are keyed by number."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from guesstree.games.index import Mask
from guesstree.games.position import Position
from guesstree.play.advice.prospects import Prospect
from guesstree.play.advice.reasons import FAIR_CHANCE
from guesstree.play.boards.results import BoardsSuggestion
from guesstree.play.boards.wording import named_boards
from guesstree.play.wording import percent
from guesstree.search.table import word_codes


def suggestion(boards: Mapping[int, Position], prospect: Prospect) -> BoardsSuggestion:
    guess, expected, in_time, risky = prospect
    misses = {number: _miss(position, guess) for number, position in boards.items()}
    solves = tuple(number for number, miss in misses.items() if miss < 1)
    return BoardsSuggestion(guess, expected, in_time, 1 - math.prod(misses.values()), solves, risky)


def reason(boards: Mapping[int, Position], first: BoardsSuggestion, likely: Mask) -> str:
    """What the first suggestion does. `likely` has a place for every guess."""
    sure = [number for number in first.solves if not _miss(boards[number], first.guess)]
    others = {number: position for number, position in boards.items() if number not in sure}
    if sure:
        free = ", and tests the other board" + "s" * (len(others) > 1) + " for free"
        return f"{first.guess} solves {named_boards(sure)}{free * bool(others)}"
    return f"{first.guess} {' and '.join(_merits(others, first, likely))}"


def _miss(position: Position, guess: str) -> float:
    """The chance that the guess leaves this board open."""
    index = position.game.index
    wins = index.classes[position.candidates] == index.class_of(guess)
    return float(position.chances[~wins].sum()) if wins.any() else 1.0


def _merits(boards: Mapping[int, Position], first: BoardsSuggestion, likely: Mask) -> Iterator[str]:
    if first.probability >= FAIR_CHANCE:
        yield f"could solve {named_boards(first.solves, 'or')} now ({percent(first.probability)})"
    groups = {n: _group_sizes(position, first.guess, likely) for n, position in boards.items()}
    mixed = any(0 < likely[x.candidates].sum() < len(x) for x in boards.values())
    noun = "likely candidates" if mixed else "candidates"
    if settled := [n for n, sizes in groups.items() if sizes.max() == 1 < sizes.sum()]:
        yield f"tells the {noun} of {named_boards(settled)} apart"
    else:
        left = np.mean([(sizes**2).sum() / sizes.sum() for sizes in groups.values()])
        yield f"leaves {left:,.1f} {noun}{' a board' * (len(boards) > 1)} on average"


def _group_sizes(position: Position, guess: str, likely: Mask) -> np.ndarray:
    codes, counted = word_codes(position, [guess])[0], likely[position.candidates]
    return np.bincount(codes[counted] if counted.any() else codes)
