"""`guesstree review`."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from cyclopts import Parameter

from guesstree.cli import output
from guesstree.cli.batches import review_log
from guesstree.cli.options import GameOptions, SearchOptions
from guesstree.cli.past import PastOptions, announced
from guesstree.cli.playing import Boards, Common, show_notes
from guesstree.cli.reviews import show_review
from guesstree.cli.saved import Flag
from guesstree.cli.sheets import check_one_format
from guesstree.runtime.errors import OptionError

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
        The answer, if it is not the last word, or that was the last guess allowed.
        For several boards, each one's, with commas.
    boards
        Review a game on up to 16 boards. Give rows as WORD:COLOURS,COLOURS,... or the secrets.
    common
        Compare with the best familiar words only.
    share
        Print only a grid that gives no word away.
    batch
        Grade the games of a log, in JSON, CSV or text; - is standard input. It prints a line of
        JSON for each turn.
    retry
        With --batch, a guess that the game would refuse spends no turn, as the player tried again.
    csv
        With --batch, print CSV, for a spreadsheet.
    json
        Print one JSON object.
    """
    from guesstree.games.history.days import History, cutoff
    from guesstree.play.grading.review import review as grade
    from guesstree.play.state import game_for

    if batch is not None and (moves or secret or share or prior.date):
        raise OptionError(
            "--batch reads its games from the file: no words, --secret, --date or --share"
        )
    if batch is None and (csv or retry):
        raise OptionError(f"{'--csv' if csv else '--retry'} goes with --batch")
    check_one_format(csv, json)
    loaded = game_for(game.load(boards), boards)
    prior = replace(prior, prior=None) if prior.prior == "own" else prior
    options: dict[str, Any] = asdict(search) | {"common": common}
    options |= {"prior": prior.prior, "past": prior.all_days(loaded)}
    if batch is not None:
        return review_log(loaded, batch, csv, retry=retry, **options)
    if isinstance(options["past"], History) and not options["past"]:
        announced(options["past"].before(cutoff(prior.date)), "")
    result = grade(loaded, moves, secret=secret, date=prior.date, **options)
    if json:
        output.print_json(result)
    elif share:
        show_notes(x for x in result.notes if x.fields.keys() == {"day"})  # others name words
        squares = output.can_encode(result.share)
        output.say(result.share if squares else result.share.translate(LETTERS))
    else:
        show_notes(result.notes)
        show_review(loaded, result)
    return output.ANSWERED
