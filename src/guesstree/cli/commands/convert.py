"""`guesstree convert`."""

from guesstree.cli import output
from guesstree.cli.saved import After, SavedGameOptions, refuse_to_overwrite


def convert(
    source: str, target: str, /, *, after: After = (), game: SavedGameOptions = SavedGameOptions()
) -> None:
    """Rewrite a strategy in another format, or draw it.

    A .json file holds its game. That of a .csv or .tree file is recognised by its answers,
    unless options name it.

    Parameters
    ----------
    source
        A strategy: .json, .csv or .tree, or any other file whose content shows its format.
    target
        The file to write: .json, .csv, .tree, .html (an explorer that works offline), .dot (for
        Graphviz) or .md (a cheat sheet of second guesses).
    after
        Take only what follows this row, typed WORD:COLOURS. Repeatable.
    """
    from guesstree.check.verify import verify
    from guesstree.strategy.formats.files import check_output, save_strategy

    check_output(target)
    inputs = {"the source": source, "the answers": game.answers, "the guesses": game.guesses}
    refuse_to_overwrite(target, inputs)
    strategy = game.load_strategy(source, after)
    errors = verify(strategy.game, strategy).errors
    save_strategy(strategy, target)
    if errors:
        faults = output.counted(len(errors), "fault")
        output.note(f"{source} has {faults}, which verify lists; the first is {errors[0]}")
    output.note(f"Wrote {target}")
