"""What the commands for players share: options, typed lines, rows and notes."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from guesstree.cli import output
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.saved import SavedGameOptions

if TYPE_CHECKING:
    from guesstree.play.assistant import Assistant

Boards = Annotated[int | None, Parameter(metavar="N")]
Common = Annotated[bool, Parameter(negative="--no-common", show_default=False)]


@Parameter(name="*", group=Group("Advice", sort_key=0))
@dataclass(frozen=True, kw_only=True)
class AdviceOptions:
    top: Annotated[int, Parameter(metavar="N")] = 5
    """How many guesses to suggest."""

    by: Annotated[str | None, Parameter(metavar="MEASURE")] = None
    """Give plain greedy advice by worst, entropy, expected or groups."""

    strategy: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Follow a saved strategy, in its own game unless options say otherwise."""

    common: Common = False
    """Advise with familiar words only: the likely answers and other words in ordinary use."""

    start: Annotated[str | None, Parameter(metavar="WORD")] = None
    """Open with this word. From the second guess on, the advice is as usual."""

    boards: Boards = None
    """Play on up to 16 boards at once, as in Dordle and Quordle. A row is then
    WORD:COLOURS,COLOURS,... and the limit is N + 5."""

    def assistant(
        self, game: SavedGameOptions, prior: PastOptions, search: SearchOptions
    ) -> "Assistant":
        from guesstree.play.assistant import Assistant
        from guesstree.play.state import game_for

        strategy = None if self.strategy is None else game.load_strategy(self.strategy, ())
        loaded = game_for(strategy.game if strategy else game.load(self.boards), self.boards)
        options = prior.keywords(loaded) | asdict(search)
        return Assistant(
            loaded, by=self.by, strategy=strategy, common=self.common, start=self.start, **options
        )


def lines(prompt: str) -> Iterator[str]:
    """What the player types, until Ctrl-D. Blank lines are skipped."""
    interactive = sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):  # for editing the line; Windows does that itself
            import readline  # noqa: F401
    while True:
        try:
            line = input(prompt if interactive else "")
        except EOFError:
            if interactive:
                output.say()
            return
        except UnicodeDecodeError:
            output.note("That line is not text in this terminal's encoding.")
            continue
        if line := line.strip().removeprefix("\ufeff"):
            yield line


def show_notes(notes: Iterable[object]) -> None:
    for note in notes:
        output.note(f"note: {note}")
