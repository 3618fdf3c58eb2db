"""`guesstree verify`."""

from typing import TYPE_CHECKING

from rich.text import Text

from guesstree.cli import output
from guesstree.cli.certificates import check_certificate, is_certificate
from guesstree.cli.saved import After, Flag, SavedGameOptions, show_figures, show_game
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.check.verify import Verification
    from guesstree.strategy.tree import Strategy

FAULTS_SHOWN = 20


def verify(
    file: str,
    /,
    *,
    after: After = (),
    fresh_letters: Flag = False,
    json: Flag = False,
    game: SavedGameOptions = SavedGameOptions(),
) -> int:
    """Replay a strategy on every answer, or check a certificate, and name any fault.

    A .json file holds its game, and options override it. A .proof file, which `solve --certificate`
    writes, holds its game and takes no options. The exit status is 1 if there is a fault.

    Parameters
    ----------
    file
        A strategy: .json, .csv or .tree, or any other file whose content shows its format.
    after
        Check only what follows this row, typed WORD:COLOURS. Repeatable.
    fresh_letters
        Also check that no letter is played in two guesses, except to name the last candidate.
    json
        Print one JSON object.
    """
    from guesstree.check.verify import verify as replay

    if is_certificate(file):
        if after or fresh_letters or game != SavedGameOptions():
            raise OptionError("a certificate holds its own game and rows, so give no options")
        return check_certificate(file, json)
    # Against its own words, a file that has lost some lines would pass.
    strategy = game.load_strategy(file, after, own_words=False)
    result = replay(strategy.game, strategy, fresh_letters=fresh_letters)
    if json:
        output.print_json(result)
    else:
        _show(strategy, result, fresh_letters)
    return output.ANSWERED if result.valid else output.SAID_NO


def _show(strategy: "Strategy", result: "Verification", fresh_letters: bool) -> None:
    show_game(strategy.game, strategy.after)
    if result.total is not None:
        show_figures(result.total, result.distribution)
    if result.valid:
        limit = output.counted(strategy.game.max_guesses, "guess")
        rule = " with fresh letters" * fresh_letters
        output.say(Text("Valid:", "bold green"), f"every answer is won within {limit}{rule}.")
        return
    for fault in result.errors[:FAULTS_SHOWN]:
        output.say(str(fault))
    if len(result.errors) > FAULTS_SHOWN:
        output.say(f"... and {len(result.errors) - FAULTS_SHOWN:,} more, which --json lists.")
    answers = output.counted(len({fault.answer for fault in result.errors}), "answer")
    faults = output.counted(len(result.errors), "fault")
    output.say(Text("Not valid:", "bold red"), f"{faults} in {answers}.")
    if rows := _shared_rows(strategy):
        options = " ".join(f"--after {row}" for row in rows)
        output.note(f"The file covers one position only. To check just that, give {options}")


def _shared_rows(strategy: "Strategy") -> list[str]:
    """The rows that all of the tree follows, if they go beyond its starting rows."""
    rows, node = [], strategy.root
    while len(node.branches) == 1:
        [(reply, below)] = node.branches.items()
        rows.append(f"{node.guess}:{reply}")
        node = below
    return [*map(str, strategy.after), *rows] if rows and node.branches else []
