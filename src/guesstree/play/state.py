"""A game in hand, on any number of boards."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from guesstree.games.game import MOST_ROWS, DefaultLimit, Game
from guesstree.games.presets import SPARE_GUESSES
from guesstree.rules.colours import Row
from guesstree.runtime.errors import OptionError, option
from guesstree.runtime.notes import Note

Rows = tuple[Row, ...]


class BoardsRow(NamedTuple):
    """A guess with its colours on every board: None on those that were solved before it."""

    guess: str
    colours: tuple[str | None, ...]

    def __str__(self) -> str:
        return f"{self.guess}:{','.join(filter(None, self.colours))}"

    @property
    def won(self) -> bool:
        """Whether it solves every board that was still open."""
        return all(Row(self.guess, reply).won for reply in self.colours if reply)


class State(NamedTuple):
    """Each board's rows, up to the one that solved it. `left` falls below 1 past the limit."""

    boards: tuple[Rows, ...]
    left: int

    @staticmethod
    def start(game: Game) -> "State":
        return State(((),) * game.boards, game.max_guesses)

    @property
    def rows(self) -> tuple[Row, ...] | tuple[BoardsRow, ...]:
        """As results give them: plain rows for one board."""
        if len(self.boards) == 1:
            return self.boards[0]
        return tuple(
            BoardsRow(next(filter(None, turn)).guess, tuple(row and row.colours for row in turn))
            for turn in zip_longest(*self.boards)
        )

    @property
    def open(self) -> list[int]:
        """The boards that are not solved, counted from 0."""
        return [board for board, rows in enumerate(self.boards) if not (rows and rows[-1].won)]

    @property
    def clues(self) -> Rows:
        """The rows of the board that has the most. A mode asks for one board, so they are its."""
        return max(self.boards, key=len)

    def label(self, board: int) -> int | None:
        """A board's number as players count, unless it is the only one."""
        return board + 1 if len(self.boards) > 1 else None

    def is_hopeless(self, game: Game) -> bool:
        """Boards with different secrets need a guess each, unless a reordering can win."""
        if self.left >= len(self.boards):
            return False
        different = len({board if game.distinct else self.boards[board] for board in self.open})
        return self.left < (min(different, 1) if game.commutative else different)

    def check_open(self, guess: str) -> None:
        if not self.open:
            earlier = self.clues[-1].guess
            text = f"{guess} comes after the game was solved by {earlier}"
            raise OptionError(Note("after-the-win", {"guess": guess, "earlier": earlier}, text))
        if len(self.clues) >= MOST_ROWS:
            raise OptionError(f"a game has at most {MOST_ROWS} rows")

    def after(self, guess: str, colours: Sequence[str]) -> "State":
        """`colours` are those of the open boards."""
        boards = list(self.boards)
        for board, reply in zip(self.open, colours, strict=True):
            boards[board] += (Row(guess, reply),)
        return State(tuple(boards), self.left - 1)

    def against(self, game: Game, guess: str, secrets: Sequence[str]) -> "State":
        """After the guess, if the boards hold these secrets."""
        return self.after(guess, [game.row(guess, secrets[board]).colours for board in self.open])

    def passed(self) -> "State":
        """After a turn that got no colours."""
        return State(self.boards, self.left - 1)


def game_for(game: Game, boards: int | None) -> Game:
    """The game on so many boards, or on its own. Unless a limit was chosen, it grows with them."""
    if boards is not None and boards != game.boards > 1:
        raise OptionError(f"{game.name or 'the game'} has {game.boards} boards, not {boards!r}")
    if boards is not None and boards != game.boards:
        game = game.replace(boards=boards)
    if game.boards > 1 and game.mode != "normal":
        raise OptionError(f"several boards are played in normal mode only, not {game.mode} mode")
    if game.boards > 1 and isinstance(game.max_guesses, DefaultLimit):
        return game.replace(max_guesses=game.boards + SPARE_GUESSES)
    return game


def refuse_for_several(game: Game, **options: object) -> None:
    """On several boards, refuse any of these options that was given."""
    for name, value in options.items():
        if game.boards > 1 and value is not None and value is not False:
            raise OptionError(f"{option(name)} is for one board; it cannot go with several boards")
