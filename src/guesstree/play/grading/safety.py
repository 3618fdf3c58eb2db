"""Whether a guess keeps a sure win."""

from functools import cached_property

from guesstree.games.position import Position
from guesstree.play.advice.book import look_up
from guesstree.play.advice.contest import WORK, Contest
from guesstree.play.advice.opening import good_openers
from guesstree.runtime.budget import Stopped
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import Engine


class Safety:
    """Answers for one position. A sure win is over the listed answers, whatever their weights."""

    def __init__(self, position: Position, limits: Limits, shared: Engine | None = None) -> None:
        self._position, self._limits, self._shared = position, limits, shared
        good = good_openers(position)
        self._known: dict[str, bool | None] = {guess: True for guess in good if good[guess]}

    def keeps(self, guess: str) -> bool | None:
        """True and False are proved; None is unsettled."""
        if guess not in self._known:
            self._known[guess] = self._decide(guess)
        return self._known[guess]

    def _decide(self, guess: str) -> bool | None:
        contest = self._contest
        if len(contest.position) < contest.position.left:  # trying each in turn still wins
            return True
        book = look_up(self._position)
        if book and any(each.guess == guess and each.risky is False for each in book.prospects):
            return True
        if not contest.possible:
            return None
        try:
            return bool(self._limits.spend(lambda budget: contest.sure_guess(guess, budget), WORK))
        except Stopped:
            return None

    @cached_property
    def _contest(self) -> Contest:
        plain = self._position if self._position.weights is None else self._position.unweighted()
        return Contest(plain, self._limits, self._shared)
