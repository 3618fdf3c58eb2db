"""A small model of the page: the player's games, where Back leads, and what the rules say."""

from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from itertools import count

from guesstree.games.presets import load

rules_of = cache(load)
_ids = count()


@dataclass(frozen=True)
class Row:
    """`colours` are those on show, with "" for none; the player has not set the `untouched`."""

    guess: str
    colours: tuple[str, ...]
    untouched: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Played:
    name: str
    boards: int
    limit: int
    rows: tuple[Row, ...] = ()
    kind: str = "own"
    day: date | None = None
    colouring: bool = False
    reviewed: bool = False
    original: int | None = None
    id: int = field(default_factory=lambda: next(_ids))

    def open_before(self, place):
        solved = {
            board
            for row in self.rows[:place]
            for board, colours in enumerate(row.colours)
            if set(colours) == {"G"}
        }
        return [board for board in range(self.boards) if board not in solved]

    @property
    def open(self):
        return self.open_before(len(self.rows))

    @property
    def turns(self):
        """The rows that count, each with the boards that it was played on."""
        boards = map(self.open_before, range(len(self.rows)))
        return [(row, on) for row, on in zip(self.rows, boards, strict=True) if on]

    def candidates(self, board):
        rules = rules_of(self.name)
        clues = [(row.guess, row.colours[board]) for row, on in self.turns if board in on]
        return [word for word in rules.answers if all(rules.row(x[0], word) == x for x in clues)]

    @property
    def outcome(self):
        if any(not row.colours[board] for row, on in self.turns for board in on):
            return "lacks colours"
        misfits = {board for board in range(self.boards) if not self.candidates(board)}
        used, whole = len(self.turns), len(self.turns) == len(self.rows)
        untouched = self.rows[-1].untouched if self.rows and whole else frozenset()
        if untouched & misfits:
            return "awaits colours"
        if misfits:
            return "no fit"
        if not self.open:
            return "awaits colours" if untouched else "won" if used <= self.limit else "lost"
        if used == self.limit and self.colouring:
            return "awaits colours"
        return "lost" if used >= self.limit else "playing"

    def as_a_link(self):
        """What is left of it in a URL."""
        rows = tuple(
            Row(
                row.guess, tuple("" if x in row.untouched else y for x, y in enumerate(row.colours))
            )
            for row in self.rows
        )
        kind = "link" if rows else "own"
        return replace(self, rows=rows, kind=kind, colouring=False, reviewed=False, original=None)

    def settled(self):
        return tuple(Row(row.guess, row.colours) for row in self.rows)


class Page:
    """`steps` are the browser's history: each a view, with the game that it last showed."""

    def __init__(self, today):
        self.today, self.games, self.steps, self.hands = today, {}, [], []

    @property
    def view(self):
        return self.steps[-1][0]

    @property
    def game(self):
        return self.steps[-1][1]

    def show(self, view, game=None, *, step=True):
        self.steps[len(self.steps) - (not step) :] = [(view, game)]
        if game and game.kind != "link":
            self.games.pop(game.id, None)
            self.games |= {game.id: game} if game.rows else {}
            self.hands.insert(0, (self.today, view, game))

    def again(self):
        """After Back or a reload: the game as it is now, or else what its link says."""
        game = self.game and self.games.get(self.game.id, self.game.as_a_link())
        self.show(self.view, game, step=False)

    def held(self, view):
        """The games that a view has shown today, the latest first."""
        return [game for *place, game in self.hands if place == [self.today, view]]

    def turn_to(self, view, name, boards):
        held = (game for game in self.held(view) if (game.name, game.boards) == (name, boards))
        last = next(held, None)
        fresh = Played(name, boards, 6 if boards == 1 else boards + 5)
        self.show(view, self.games.get(last and last.id, fresh))

    def edit(self, **changes):
        """A link's game, or a reviewed one, is left as it is."""
        before = self.game
        game = replace(before, day=before.day or self.today, reviewed=False, **changes)
        if before.kind == "link" or before.reviewed:
            original = before.original if before.kind == "copy" else before.id
            return self.show(
                self.view, replace(game, id=next(_ids), kind="copy", original=original)
            )
        if (original := self.games.get(game.original)) and original.rows == game.rows:
            self.games.pop(game.id, None)
            game = original
        self.show(self.view, game, step=False)
