"""A strategy: a guess, and one subtree for each colours it can get."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from guesstree.games.game import Game, check_one_board
from guesstree.rules.colours import GREEN, Row


@dataclass(frozen=True)
class Node:
    """All green ends the game, so it has no branch."""

    guess: str
    branches: Mapping[str, "Node"] = field(default_factory=dict)

    def __iter__(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for branch in self.branches.values():
            yield from branch


def depth_of(tree: Node) -> int:
    return 1 + max(map(depth_of, tree.branches.values()), default=0)


Line = tuple[Row, ...]  # the rows of one whole game, ending in the win

MAX_TURNS = 200  # in a file; trees are walked by recursion

FaultKind = Literal[
    "missing answer",
    "wrong colours",
    "unknown guess",
    "illegal guess",
    "two moves",
    "too many guesses",
]


@dataclass(frozen=True)
class Fault:
    """What goes wrong against `answer`. `turn` counts from the start of the game."""

    answer: str
    turn: int
    kind: FaultKind
    message: str

    def __str__(self) -> str:
        return f"{self.answer}, turn {self.turn}: {self.kind}: {self.message}"


@dataclass(frozen=True)
class Strategy:
    """A tree of guesses for `game`, which starts once the rows `after` have been played.

    `faults` holds what the strategy's file got wrong in ways that no tree can express. If that
    file named no game and matched none, `game` is made of its `own_words`, and may lack answers.
    """

    game: Game
    root: Node = field(repr=False)
    after: tuple[Row, ...] = ()
    faults: tuple[Fault, ...] = ()
    own_words: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        check_one_board(self.game)

    def play(self, answer: str) -> Iterator[Row]:
        """The rows that the tree plays against `answer`; the last has won unless a branch lacks."""
        node: Node | None = self.root
        while node:
            row = self.game.row(node.guess, answer)
            yield row
            node = None if row.won else node.branches.get(row.colours)

    def lines(self, guesses: int | None = None) -> list[Line]:
        """The games that the tree wins, starting rows included, in the order of their colours.

        With `guesses`, only those won with exactly that many guesses after the starting rows.
        Each ends in its answer: like the real Nerdle, it shows a commutative win reordered.
        """
        return sorted(
            (*rows, Row(answer, GREEN * self.game.tiles))
            for rows, node in _positions(self.root, self.after)
            if guesses in (None, len(rows) - len(self.after) + 1)
            for answer in self.game.index.answers_won_by(node.guess)
            if all(self.game.fits(answer, row) for row in rows)
        )


def _positions(node: Node, rows: tuple[Row, ...]) -> Iterator[tuple[tuple[Row, ...], Node]]:
    yield rows, node
    for reply, branch in node.branches.items():
        yield from _positions(branch, (*rows, Row(node.guess, reply)))
