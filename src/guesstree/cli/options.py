"""Groups of options that several commands share.

A command takes a group as a keyword with a default: `game: GameOptions = GameOptions()`.
"""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

if TYPE_CHECKING:
    from guesstree.games.game import Game


@Parameter(name="*", group=Group("Game", sort_key=1), negative=())
@dataclass(frozen=True, kw_only=True)
class GameOptions:
    game: Annotated[str | None, Parameter(metavar="NAME")] = None
    """wordle (the default), wordle-2022, wordle-2021, nerdle, nerdle-midi, nerdle-mini,
    nerdle-micro or nerdle-maxi; on several boards, dordle, quordle, octordle, bi-nerdle or
    quad-nerdle."""

    mode: Annotated[str | None, Parameter(metavar="MODE")] = None
    """normal (the default); hard: a guess must use every green and yellow; strict: it must fit
    every row."""

    max_guesses: Annotated[int | None, Parameter(metavar="N")] = None
    """The guesses allowed in a whole game; by default, 6 on one board."""

    answers: Annotated[str | None, Parameter(metavar="FILE|all")] = None
    """A word list to replace the answers; "all" makes every guess an answer."""

    guesses: Annotated[str | None, Parameter(metavar="FILE")] = None
    """A word list to replace the guesses. The answers always join them."""

    length: Annotated[int | None, Parameter(metavar="N")] = None
    """Take only the words of this length from the word lists."""

    language: Annotated[str | None, Parameter(metavar="CODE")] = None
    """The words' language, such as es or tr, for spelling and for frequencies."""

    fold_accents: Annotated[bool, Parameter(show_default=False)] = False
    """Treat é as e, and so on, but for the language's own letters."""

    digraphs: Annotated[str | None, Parameter(metavar="LIST|none")] = None
    """Letters such as ch,dd,ll that each fill one tile. The languages cy and nl bring their own."""

    commutative: Annotated[bool | None, Parameter(negative="--no-commutative")] = None
    """Whether an equation reordered wins too, as 2+3=5 wins 3+2=5. By default it does, as in the
    real Nerdle."""

    encoding: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The encoding of any file that is not Unicode, such as cp1251; by default, Windows-1252."""

    skip_names: Annotated[bool, Parameter(show_default=False)] = False
    """Skip names and acronyms: the words that a list only writes with a capital."""

    commonest: Annotated[int | None, Parameter(metavar="N")] = None
    """Keep only the N commonest answers, by word frequency; the others can still be guessed."""

    def load(self, boards: int | None = None) -> "Game":
        """On several `boards`, the game that is not named is one that suits Dordle and its like."""
        from guesstree.games.presets import load, load_boards

        if boards not in (None, 1) and (self.game, self.answers, self.guesses) == (None,) * 3:
            return load_boards(boards or 1, **self.given())
        return load(**self.given())

    @property
    def title(self) -> str | None:
        """A game with lists of its own is called after its file."""
        files = [name for name in (self.answers, self.guesses) if name and name != "all"]
        return Path(files[0]).stem if files else None

    def given(self) -> dict[str, Any]:
        """The options that were typed; the defaults of the rest are the library's."""
        untyped = asdict(GameOptions())
        return {key: value for key, value in asdict(self).items() if value != untyped[key]}


@Parameter(name="*", group=Group("Search", sort_key=3))
@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    time_limit: Annotated[float | None, Parameter(metavar="SECONDS")] = None
    """Stop after this long, with the best result so far."""

    threads: Annotated[int | None, Parameter(metavar="N")] = None
    """How many threads search; by default, one for each core."""

    memory: Annotated[str | None, Parameter(metavar="SIZE")] = None
    """The most memory to use, such as 500MB or 2GB; by default, a share of what there is."""

    def keywords(self) -> dict[str, Any]:
        """These options as the library's searches take them."""
        return asdict(self)


@Parameter(name="*", group=Group("Prior", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class PriorOptions:
    prior: Annotated[str | None, Parameter(metavar="uniform|frequency|FILE")] = None
    """How likely each answer is: all alike, by word frequency, or by a file of words and
    weights."""

    past: Annotated[str | None, Parameter(metavar="FILE")] = None
    """A list of answers already used, which become much less likely."""
