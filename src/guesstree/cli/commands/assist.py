"""`guesstree assist`."""

from guesstree.cli import output, playing
from guesstree.cli.options import SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.playing import AdviceOptions
from guesstree.cli.saved import SavedGameOptions
from guesstree.cli.sessions import Session
from guesstree.runtime.errors import GuesstreeError


def assist(
    *rows: str,
    advice: AdviceOptions = AdviceOptions(),
    game: SavedGameOptions = SavedGameOptions(),
    prior: PastOptions = PastOptions(),
    search: SearchOptions = SearchOptions(),
) -> None:
    """Get help turn by turn while you play: type each guess with its colours.

    Parameters
    ----------
    rows
        Any rows played already, each WORD:COLOURS.
    """
    session = Session(advice.assistant(game, prior, search), advice.top)
    session.add(rows)
    if session.solved:
        return
    output.say(session.invitation)
    for line in playing.lines("> "):
        if line.lower() in ("quit", "exit", "q"):
            return
        try:
            session.obey(line)
        except GuesstreeError as error:
            output.note(f"error: {error}")
        if session.solved:
            return
