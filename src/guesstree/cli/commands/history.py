"""`guesstree history`."""

from typing import Annotated

from cyclopts import Parameter

from guesstree.cli import bars, output
from guesstree.cli.past import UPDATE
from guesstree.cli.saved import Flag
from guesstree.games.history import update as updating
from guesstree.games.history.days import History, spans
from guesstree.games.history.store import history_path

OPTIONAL_FILE = Parameter(metavar="[FILE]", consume_multiple=(0, 1), allow_leading_hyphen=False)


def history(
    *,
    update: Annotated[list[str] | None, OPTIONAL_FILE] = None,
    replace: Flag = False,
    source: Annotated[str | None, Parameter(metavar="URL")] = None,
    encoding: Annotated[str | None, Parameter(metavar="NAME")] = None,
    json: Flag = False,
) -> int:
    """Report on Wordle's past answers, which hint, assist, review and serve then use.

    They are kept in your data folder, or in the one that GUESSTREE_DATA names. Today's answer is
    never fetched or imported. If a day could not be fetched, the exit status is 1.

    Parameters
    ----------
    update
        Fetch the missing days from the New York Times; or import a list of dates and words.
    replace
        Let the list correct the stored days. A copy of the old history is kept.
    source
        Fetch from this address instead; /YYYY-MM-DD.json is added to it.
    encoding
        The encoding of the list, if it is not Unicode.
    json
        Print one JSON object.
    """
    before, fetching = updating.history(), update == []
    with bars.progress_bar() as progress:
        wanted = update[0] if update else fetching
        after = updating.history(
            update=wanted, replace=replace, source=source, progress=progress, encoding=encoding
        )
    added = len(after.answers.keys() - before.answers.keys())
    if json:
        output.print_json(_facts(after) | {"added": added})
    else:
        if update is not None:
            output.say(f"Added {output.counted(added, 'day')}.")
        _show(after)
    return output.SAID_NO if fetching and after.missing else output.ANSWERED


def _facts(known: History) -> dict[str, object]:
    first, last = (day and str(day) for day in (known.first, known.last))
    path = str(history_path())
    return {
        "days": known.days,
        "first": first,
        "last": last,
        "missing": known.missing,
        "path": path,
    }


def _show(known: History) -> None:
    if not known:
        output.say(f"There are no past answers in {history_path()} yet; `{UPDATE}` fetches them.")
        return
    days = output.counted(known.days, "day")
    output.say(f"{days}, from {known.first} to {known.last}, in {history_path()}")
    if gaps := known.missing_days:
        output.say(f"{len(gaps):,} missing: {spans(gaps)}. `{UPDATE}` fetches them.")
    else:
        output.say("None is missing.")
