"""The options with which a player's commands weigh the words, and the notes on the history."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

from guesstree.cli import output
from guesstree.cli.options import PriorOptions
from guesstree.runtime.errors import FileError, OptionError

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.games.history.days import History

UseHistory = Annotated[bool, Parameter(negative="--no-history", show_default=False)]

UPDATE = "guesstree history --update"


@Parameter(name="*", group=Group("Prior", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class PastOptions(PriorOptions):
    history: UseHistory = True
    """Whether to use the answers that `guesstree history` has stored. They are used for wordle,
    unless --prior or --past is given."""

    date: Annotated[str | None, Parameter(metavar="DAY")] = None
    """The day of an earlier game, as 2025-03-31 or yesterday: only answers before it count."""

    def keywords(self, game: "Game") -> dict[str, Any]:
        """These options as an assistant takes them: with the days before the date."""
        from guesstree.games.history.days import History, cutoff

        if isinstance(past := self.all_days(game), History):
            aside = "--date DAY for an earlier game, or --no-history"
            past = announced(
                past.before(cutoff(self.date)), "before --date" if self.date else aside
            )
        return {"prior": self.prior, "past": past}

    def all_days(self, game: "Game") -> "History | str | None":
        """The past answers, whatever the date. The history is that of the game on one board."""
        from guesstree.games.history.days import History
        from guesstree.games.history.update import history
        from guesstree.games.priors import is_todays_wordle

        if self.date is None:
            usual = self.history and not (self.prior or self.past) and game.boards == 1
            return stored_history() if usual and is_todays_wordle(game) else self.past
        if not is_todays_wordle(game):
            raise OptionError("--date is only for the game wordle, as no other has a history")
        if self.past is not None:
            from guesstree.games.history.dated import read_dated

            return History.of(read_dated(self.past, game.encoding))
        if not self.history:
            raise OptionError("--date needs the history, which is turned off; add --history")
        return history()


def stored_history() -> "History | None":
    """Nobody asked for it by name, so a file that cannot be read does not stop the advice."""
    from guesstree.games.history.update import history

    try:
        return history()
    except FileError as error:
        output.note(f"note: not using the history: {error}")
        return None


def announced(history: "History", aside: str) -> "History | None":
    from guesstree.games.history.days import today
    from guesstree.play.notes import history_note

    if history:
        output.note(f"note: {history_note(history)} ({aside})")
    elif history.date < today():
        advice = f"; `{UPDATE}` fetches them" * bool(history.missing)
        output.note(f"note: the history has no answer before {history.date}{advice}")
    else:
        output.note(f"note: `{UPDATE}` fetches past answers, and saves a third of a guess a game")
    return history or None
