"""A part of a search: one question about one position, for a thread or a machine to answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE, LOST
from guesstree.runtime.budget import Budget
from guesstree.strategy.tree import Node

Ask = Literal[
    "order",  # all useful guesses, with their first bounds
    "traps",  # the same, but first those that leave the fewest of any family together
    "screen",  # bounds for the given guesses, raised towards `below`
    "total",  # the least total and its tree, if that is less than `below`
    "suspect",  # whether one of its families is lost
    "decide",  # whether it can be won in time
    "win",  # the same, with a tree
]


@dataclass(frozen=True, eq=False)
class Part:
    """A question about the position or, if one guess is given, about playing that guess there."""

    question: Ask
    position: Position
    guesses: tuple[str, ...] = ()
    below: int = LOST
    width: int = COMPLETE


@dataclass(frozen=True)
class Outcome:
    """`total` is that of `tree`; with no tree, it is a lower bound unless the part was narrowed."""

    total: int = 0
    tree: Node | None = None
    won: bool = False
    lost: tuple[int, ...] = ()  # candidates that cannot be won
    bounds: tuple[tuple[str, int], ...] = ()
    nodes: int = 0
    seconds: float = 0.0


Answerer = Callable[[Part, Budget], Outcome]
