"""Where advice on several boards comes from."""

from collections.abc import Sequence

from guesstree.games.position import Position
from guesstree.play.advice.opening import advise, contest_for
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.runtime.limits import Limits


def advise_boards(
    boards: Sequence[Position], top: int, limits: Limits, start: str | None
) -> Advice:
    """The one-board advice for the open board that has the fewest candidates."""
    advice = advise(contest_for(min(boards, key=len), limits), top)
    if len(boards) == 1:
        return advice
    guesses = dict.fromkeys(filter(None, [start, *(each.guess for each in advice.prospects)]))
    return Advice([Prospect(guess) for guess in guesses], "search")
