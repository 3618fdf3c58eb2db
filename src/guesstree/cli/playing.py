"""What the commands for players share: options, and how hints and reviews are shown."""

import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter
from rich.text import Text

from guesstree.cli import output
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.saved import SavedGameOptions

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.assistant import Assistant
    from guesstree.play.results import Candidate, Hint, Review, Suggestion

Common = Annotated[bool, Parameter(negative="--no-common", show_default=False)]

CANDIDATES_SHOWN = 12
GLUE = "\N{NO-BREAK SPACE}"
HEADINGS = ("guess", "expected", "worst", "entropy", "")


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
    """Open with this word."""

    def assistant(
        self, game: SavedGameOptions, prior: PastOptions, search: SearchOptions
    ) -> "Assistant":
        from guesstree.play.assistant import Assistant

        strategy = None if self.strategy is None else game.load_strategy(self.strategy, ())
        loaded = strategy.game if strategy else game.load()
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


def show_rows(game: "Game", rows: Iterable[tuple[str, str]]) -> None:
    for guess, colours in rows:
        output.say(output.tiles(guess, colours, purple=game.is_equations))


def show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        output.note(f"note: {note}")


def show_slips(hint: "Hint") -> None:
    """Other slips than the one that a note has named."""
    slips = hint.slips[1:4] if hint.status == "no-fit" else hint.slips[:3]
    if slips:
        output.note(
            "Other possible slips:" if hint.status == "no-fit" else "Or was a tile mistyped?"
        )
    for slip in slips:
        output.note(f"  {slip}")


def show_hint(hint: "Hint") -> None:
    if hint.status == "solved":
        output.say(Text("Solved", "bold green"), f"in {output.counted(len(hint.rows), 'guess')}.")
    if not hint.suggestions:
        return
    left = f"{output.counted(hint.left, 'guess')} left"
    output.say(Text(output.counted(hint.remaining, "candidate") + ",", "bold"), f"{left}:")
    output.say(chances(hint.candidates[:CANDIDATES_SHOWN], hint.remaining))
    output.say()
    grid: list[Sequence[object]] = [HEADINGS, *map(_cells, hint.suggestions)]
    if hint.source == "greedy":  # it works out no expected guesses
        grid = [[guess, *rest] for guess, _, *rest in grid]
    output.table(list(map(str, grid[0])), grid[1:])
    output.say()
    output.say("Play", Text(hint.suggestions[0].guess, "bold"), f"({_standing(hint)}).")


def chances(candidates: Sequence["Candidate"], remaining: int) -> str:
    """Each word with its chance, in lines that fit a terminal and part no word from its chance."""
    shown = ", ".join(f"{each.word}{GLUE}{percent(each.probability)}" for each in candidates)
    if rest := remaining - len(candidates):
        shown += f" and{GLUE}{rest:,}{GLUE}more"
    if (terminal := output.console()).is_terminal:
        shown = textwrap.fill(shown, terminal.width, break_long_words=False, break_on_hyphens=False)
    return shown.replace(GLUE, " ")


def percent(chance: float) -> str:
    """Never 0% or 100% unless that is so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 - 1e-12 else f"{chance:.1%}".replace(".0%", "%")


def _cells(suggestion: "Suggestion") -> list[object]:
    marks = []
    if suggestion.probability:
        marks.append(Text(f"could win now ({percent(suggestion.probability)})", "green"))
    if suggestion.risky and suggestion.win_probability:
        marks.append(Text(f"may lose (wins {percent(suggestion.win_probability)})", "red"))
    figures = suggestion.expected_guesses, suggestion.worst, suggestion.entropy
    return [suggestion.guess, *figures, Text(", ").join(marks)]


def _standing(hint: "Hint") -> str:
    if hint.source in ("strategy", "greedy"):
        return "the strategy's move" if hint.source == "strategy" else "greedy advice"
    if hint.exact:
        return "optimal"
    if hint.sampled:
        return "an estimate"
    more = "; --time-limit searches longer" if hint.source == "search" else ""
    return f"the best found, not proved{more}"


def show_review(game: "Game", review: "Review") -> None:
    output.table(
        ("", "before", "after", "best", "loss", "luck", ""),
        (
            (
                output.tiles(turn.guess, turn.colours, purple=game.is_equations),
                *(turn.before, turn.after, turn.best, turn.loss, f"{turn.luck:+.3f}"),
                "" if turn.exact else "not proved",
            )
            for turn in review.turns
        ),
    )
    output.say()
    for number, turn in enumerate(review.turns, 1):
        if turn.fault:
            output.say(Text(f"Turn {number}:", "bold red"), f"{turn.fault}.")
    used = output.counted(len(review.turns), "guess")
    ending = (
        f"Won in {used}" if review.outcome == "won" else f"{review.outcome.title()} after {used}"
    )
    output.say(
        Text(f"{ending}.", "bold"), *[f"The answer is {review.answer}."] * bool(review.answer)
    )
    loss, luck = (sum(getattr(turn, name) for turn in review.turns) for name in ("loss", "luck"))
    output.say(f"Best play expects {review.expected:.3f}; loss {loss:.3f}, luck {luck:+.3f}.")
