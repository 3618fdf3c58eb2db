"""`guesstree review`."""

from dataclasses import asdict, replace
from typing import Annotated

from cyclopts import Parameter

from guesstree.cli import output, reordering
from guesstree.cli.batches import review_log
from guesstree.cli.options import GameOptions, SearchOptions
from guesstree.cli.past import PastOptions
from guesstree.cli.playing import Boards, Common, show_notes
from guesstree.cli.reviews import show_review
from guesstree.cli.saved import Flag
from guesstree.cli.sheets import check_one_format
from guesstree.runtime.errors import NoCandidatesError, OptionError

LETTERS = str.maketrans("🟩🟨🟪⬛⬜", "GYPB-")


def review(
    *moves: str,
    secret: Annotated[str | None, Parameter(metavar="WORD")] = None,
    boards: Boards = None,
    common: Common = False,
    share: Flag = False,
    batch: Annotated[str | None, Parameter(metavar="FILE")] = None,
    retry: Flag = False,
    csv: Flag = False,
    json: Flag = False,
    game: GameOptions = GameOptions(),
    prior: PastOptions = PastOptions(),
    search: SearchOptions = SearchOptions(),
) -> int:
    """Grade a played game for skill and luck, as in: guesstree review crane sloth salad

    Loss is the expected guesses given away against the hint's guess, with a lost game counting 10
    more. Luck is the guesses gained from the colours. Skill is 100 for no loss, and 0 for a wasted
    turn.

    Parameters
    ----------
    moves
        The words played, ending with the answer; or the rows, each WORD:COLOURS.
    secret
        The answer, if it is not the last word. For several boards, each one's, with commas.
    boards
        Review a game on up to 16 boards. Give rows as WORD:COLOURS,COLOURS,... or the secrets.
    common
        Compare with the best familiar words only.
    share
        Print only a grid that gives no word away.
    batch
        Grade the games of a log, in CSV or JSON Lines; - is standard input. It prints a line of
        JSON for each turn. The answers are equally likely here, unless --prior is given;
        --prior own is the game's own prior.
    retry
        With --batch, a guess that the game would refuse spends no turn, as the player tried again.
    csv
        With --batch, print CSV, for a spreadsheet.
    json
        Print one JSON object.
    """
    from guesstree.games.history.days import History
    from guesstree.play.grading.review import review as grade
    from guesstree.play.notes import repeat_notes

    if batch is not None:
        if moves or secret or share or (boards or 1) > 1:
            raise OptionError(
                "--batch reads its games from the file: no words, --secret, --share or --boards"
            )
        check_one_format(csv, json)
        options = asdict(search) | {"common": common, "retry": retry}
        return review_log(game.load(), batch, csv, prior, **options)
    if csv or retry:
        raise OptionError(f"{'--csv' if csv else '--retry'} goes with --batch")
    loaded = game.load()
    options = prior.keywords(loaded, boards) | asdict(search)
    try:
        result = grade(loaded, moves, boards=boards, secret=secret, common=common, **options)
    except NoCandidatesError:  # only rows can fit nothing: bare words get their colours
        if (boards or 1) == 1:
            show_notes(reordering.win_notes(loaded, loaded.rows(moves, listed=False), secret))
        raise
    undated = isinstance(options["past"], History) and prior.date is None
    repeat = repeat_notes(options["past"], result.answer) if undated else ()
    result = replace(result, notes=result.notes + reordering.review_notes(loaded, result) + repeat)
    if json:
        output.print_json(result)
    elif share:
        show_notes(repeat)  # the other notes may name the answer
        squares = output.can_encode(result.share)
        output.say(result.share if squares else result.share.translate(LETTERS))
    else:
        show_notes(result.notes)
        show_review(loaded, result)
    return output.ANSWERED
