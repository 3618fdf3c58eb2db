"""`guesstree why`."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.text import Text

from guesstree.cli import bars, output
from guesstree.cli.options import GameOptions, SearchOptions
from guesstree.cli.saved import After, Flag, Start, refuse_to_overwrite, show_game
from guesstree.cli.solutions import how_far, what_to_try
from guesstree.runtime.errors import OptionError

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.search.why import Explanation

WORDS_SHOWN = 200


def why(
    *,
    after: After = (),
    start: Start = (),
    drop: Flag = False,
    prior: Annotated[str | None, Parameter(metavar="uniform|frequency|FILE")] = None,
    out: Annotated[str | None, Parameter(name=("--output", "-o"), metavar="FILE")] = None,
    json: Flag = False,
    game: GameOptions = GameOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Show why a position cannot be won.

    It prints a core: answers that cannot all be won in time, though without any one the rest can.

    Parameters
    ----------
    after
        Start once this row, typed WORD:COLOURS, has been played. Repeatable.
    start
        Play this word next, on every branch not yet won. Repeatable.
    drop
        Name a few answers to demote to guesses, so that the rest can be won.
    prior
        With --drop, demote the least likely answers: by word frequency, or by a file of words and
        weights.
    out
        With --drop, write the remaining answers to this file.
    json
        Print one JSON object.
    """
    from guesstree.runtime.files import check_writable
    from guesstree.search.why import why as explain

    if out is not None:
        if not drop:
            raise OptionError("-o writes the answers that --drop keeps; give --drop too")
        check_writable(out)
        files = {"the answers": game.answers, "the guesses": game.guesses, "the prior": prior}
        refuse_to_overwrite(out, files)
    loaded = game.load()
    rows = loaded.rows(after, listed=False)
    with bars.progress_bar() as progress:
        result = explain(
            loaded,
            after=rows,
            start=start,
            drop=drop,
            prior=prior,
            progress=progress,
            **search.keywords(),
        )
    try:
        if out is not None:
            _save(result, out)
    finally:
        if json:
            output.print_json(result)
        else:
            show_game(loaded, () if result.rows else rows)
            _show(result, loaded, start, drop)
            if result.timed_out and result.status != "found":
                output.say(f"Time ran out{how_far(result.reached)}.")
                output.say(what_to_try(search.time_limit, resumable=False))
    return output.INTERRUPTED if result.interrupted else output.ANSWERED


def _save(result: "Explanation", path: str) -> None:
    from guesstree.runtime.files import write_whole

    if result.kept:
        write_whole(path, "".join(f"{word}\n" for word in result.kept))
        output.note(f"Wrote {output.counted(len(result.kept), 'answer')} to {path}")
    else:
        output.note(f"No list that can be won was found, so {path} was not written")


def _show(result: "Explanation", game: "Game", start: tuple[str, ...], drop: bool) -> None:
    strategy = f"strategy that starts with {', '.join(start)}" if start else "strategy"
    wins = f"always wins within {output.counted(game.max_guesses, 'guess')}"
    if result.status == "found":
        output.say(Text("This can be won:", "bold green"), f"some {strategy} {wins}.")
        output.say("`guesstree solve --objective win` builds one.")
    elif result.status == "impossible":
        output.say(Text("Impossible:", "bold red"), f"no {strategy} {wins}.")
        _show_core(result, game)
    else:
        ending = f"the search ended before it could tell if any {strategy} {wins}."
        output.say(Text("Unknown:", "bold yellow"), ending)
    if drop and result.status != "found":
        _show_dropped(result)


def _show_core(result: "Explanation", game: "Game") -> None:
    output.say()
    for guess, colours in result.rows:
        output.say("Suppose", output.tiles(guess, colours, purple=game.is_equations))
    if not result.guesses_left:
        output.say(f"The answer may be {output.listed(result.core)}, and no guess is left.")
        return
    pattern = f", all of the form {result.pattern}" if (result.pattern or "").strip("?") else ""
    output.say(f"The answer may be any of {output.counted(len(result.core), 'word')}{pattern}:")
    output.say(f"  {output.listed(result.core, WORDS_SHOWN)}")
    left = output.counted(result.guesses_left, "guess")
    output.say(f"With {left} left, no way of playing is sure to find it and play it.")
    if result.minimal:
        output.say("This is a core: without any one of these words, the rest can be won.")
    else:
        output.say("This set is not yet minimal: the search ended while it was being shrunk.")


def _show_dropped(result: "Explanation") -> None:
    output.say()
    if not result.kept:
        output.say("No answers were found whose demotion to guesses lets the rest be won.")
        return
    dropped = output.counted(len(result.dropped), "answer")
    output.say(f"Demote {dropped} to guesses, and the other {len(result.kept):,} can be won:")
    output.say(f"  {output.listed(result.dropped, WORDS_SHOWN)}")
    if not result.dropped_minimal:
        output.say("This list is not minimal: it is what a quick strategy loses, and fewer may do.")
