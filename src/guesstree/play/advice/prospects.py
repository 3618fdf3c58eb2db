"""Advice as each of its sources gives it, and the figures that make it a suggestion."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from guesstree.games.familiar import is_familiar
from guesstree.games.game import Game
from guesstree.games.index import Mask
from guesstree.games.position import Position
from guesstree.play.results import Candidate, Source, Suggestion
from guesstree.rules.colours import code_count
from guesstree.search.greedy.measures import entropy


class Prospect(NamedTuple):
    """How the game goes on after a guess, as in a `Suggestion`."""

    guess: str
    expected: float | None = None
    win_probability: float | None = None
    risky: bool | None = None


class Advice(NamedTuple):
    prospects: Sequence[Prospect]  # best first
    source: Source
    exact: bool = False
    sampled: bool = False
    familiar: Prospect | None = None  # the best familiar guess, if the best is obscure
    lower_bound: float | None = None  # on the expected guesses of any sure win, if not exact


def familiar_choice(game: Game, prospects: Iterable[Prospect]) -> Prospect | None:
    """The first familiar one, unless that is the first of all."""
    found = ((at, each) for at, each in enumerate(prospects) if is_familiar(game, each.guess))
    place, prospect = next(found, (0, None))
    return prospect if place else None


def suggestion(
    position: Position, prospect: Prospect, codes: NDArray[np.uint16], likely: Mask
) -> Suggestion:
    """`codes` are the guess's colours for each candidate, and `likely` says which of those are."""
    worst = int(np.bincount(codes).max())
    chances = np.bincount(codes, position.chances, code_count(position.game.tiles))
    return Suggestion(
        guess=prospect.guess,
        expected_guesses=prospect.expected,
        win_probability=prospect.win_probability,
        worst=worst,
        entropy=entropy(chances),
        probability=float(chances[-1]),
        risky=prospect.risky,
        worst_likely=worst if likely.all() else int(np.bincount(codes[likely]).max(initial=0)),
    )


def candidates_of(position: Position, most: int | None = None) -> tuple[Candidate, ...]:
    words = position.game.index.words(position.candidates[:most])
    return tuple(
        map(Candidate, words, position.chances[:most].tolist(), position.listed[:most].tolist())
    )
