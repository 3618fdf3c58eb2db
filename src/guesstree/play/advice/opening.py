"""The first guess, when no book has it: with past answers, familiar words or a favourite opener.

A search of every opener is far too dear. So the good openers that the books know are valued under
the real weights, for the listed answers alone. A book's sure win holds under any weights.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from guesstree.games.familiar import is_familiar
from guesstree.games.game import DEFAULT_LIMIT
from guesstree.games.position import Position
from guesstree.games.presets import true_name
from guesstree.games.priors import weights
from guesstree.kernels.weighted.screen import NEVER
from guesstree.play.advice.book import look_up
from guesstree.play.advice.common import FamiliarPosition, familiar_only
from guesstree.play.advice.contest import DOUBLING_WIDTHS, TABLE_BYTES, WORK, Contest
from guesstree.play.advice.one_step import estimates
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.advice.sources import NARROW, assured, best_advice, prospect_of, ranked
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import Engine

OPENING_BYTES = 640 << 20  # enough for Nerdle's opening
OPENING_WORK = 3 * WORK  # a first guess has the whole game below it


def contest_for(
    position: Position, limits: Limits, shared: Engine | None = None, table_bytes: int = TABLE_BYTES
) -> Contest:
    """The position's contest. That of an opening with good openers is for the listed answers."""
    if good_openers(position) and _weighs_unlisted(position):
        position = position.only_listed()
    return Contest(position, limits, shared, table_bytes)


def advise(contest: Contest, top: int) -> Advice:
    """The best advice for any position, given its `contest_for`."""
    position = contest.position
    if not (good := good_openers(position)):
        return best_advice(contest, top)
    if isinstance(position, FamiliarPosition) or _weighs_unlisted(position):
        advice = look_up(position) or _compared(contest, good)
        return advice or best_advice(contest, top)
    advice = best_advice(contest, top)
    return (advice.sampled and _compared(contest, good)) or advice


def started(position: Position, start: str, top: int, limits: Limits) -> Advice:
    """The opener `start`, and after it the best others."""
    room = TABLE_BYTES if limits.time_limit is None else OPENING_BYTES
    if limits.time_limit is not None:
        limits = replace(limits, time_limit=limits.time_limit / 2)
    contest = contest_for(position, limits, table_bytes=room)
    advice = advise(contest, top)
    best, sampled = advice.prospects[0], advice.sampled
    own = next((each for each in advice.prospects if each.guess == start), None)
    if not own and not sampled and (own := _valued(contest, start)):
        sampled = contest.sampled
    if not own:
        own, sampled = _estimated(position, start, best), True
    others = [each for each in advice.prospects if each.guess != start]
    return Advice([own, *others], "start", advice.exact and own[1:] == best[1:], sampled)


def safe_guess(position: Position, limits: Limits) -> Prospect | None:
    """A guess that keeps a sure win with any words; a familiar one, if one is found to."""
    if not position.limited:
        return None
    advice = advise(contest_for(position, limits), 2)
    choices = filter(None, [advice.familiar, advice.prospects[0]])
    return next((each for each in choices if each.risky is False), None)


def opener_loss(contest: Contest, best: str, opener: str) -> float | None:
    """The expected guesses that the opener takes beyond the best, when both are searched alike."""
    _value(contest, [best, opener])
    if not {best, opener} <= contest.found.keys():
        return None
    return contest.expected(contest.found[opener]) - contest.expected(contest.found[best])


def good_openers(position: Position) -> dict[str, bool]:
    """The books' openers for this game, each with whether it is known to keep a sure win."""
    if position.rows or position.left < DEFAULT_LIMIT or not true_name(position.game):
        return {}
    common = isinstance(position, FamiliarPosition)
    for start in _usual_starts(position):
        if book := look_up(start):
            holds = isinstance(start, FamiliarPosition) or not common
            good = {each.guess: holds and each.risky is False for each in book.prospects}
            return {w: good[w] for w in good if not common or is_familiar(position.game, w)}
    return {}


def _value(contest: Contest, openers: Sequence[str]) -> None:
    """Search each alike, so that their figures can be compared. The contest keeps what is found."""
    weighted, timed = contest.position.weights is not None, contest.limits.time_limit is not None

    def search(budget: Budget) -> None:
        with suppress(Stopped):
            for width in DOUBLING_WIDTHS[1:] if timed else [NARROW]:
                contest.compare(openers, 0, width, NEVER, budget)
            for opener in () if weighted else openers:
                contest.value(opener, budget)

    if contest.possible and openers:
        contest.limits.spend(search, OPENING_WORK)


def _usual_starts(position: Position) -> Iterator[Position]:
    """The openings that may have a book, the most like this one first."""
    game = position.game
    game = game if game.max_guesses == DEFAULT_LIMIT else game.replace(max_guesses=DEFAULT_LIMIT)
    start = Position.of(game, (), None if position.weights is None else weights(game))
    if isinstance(position, FamiliarPosition):
        yield familiar_only(start)
    yield start


def _weighs_unlisted(position: Position) -> bool:
    chances = position.weights
    return chances is not None and bool(chances[~position.game.index.listed].any())


def _compared(contest: Contest, good: dict[str, bool]) -> Advice | None:
    good = good | _familiar_rival(contest.position, good)
    openers = [opener for opener, sure in good.items() if sure] or list(good)
    _value(contest, openers)
    return ranked(contest, {opener: good[opener] for opener in openers})


def _familiar_rival(position: Position, good: dict[str, bool]) -> dict[str, bool]:
    """The most promising other opener in the book of familiar words."""
    familiar = good_openers(familiar_only(position))
    if not (others := [opener for opener in familiar if opener not in good]):
        return {}
    rival = min(estimates(position, others), key=lambda each: each.expected or 0).guess
    return {rival: familiar[rival]}


def _valued(contest: Contest, opener: str) -> Prospect | None:
    _value(contest, [opener])
    if opener not in contest.found:
        return None
    prospect = prospect_of(contest, contest.found[opener])
    if prospect.risky:  # deciding a sure win is far cheaper than valuing it
        with suppress(Stopped):
            plain = Contest(contest.position.unweighted(), contest.limits)
            if plain.possible and plain.sure_guess(opener, Budget(WORK // 2)):
                return assured(prospect)
    return prospect


def _estimated(position: Position, opener: str, best: Prospect) -> Prospect:
    """An estimate is only fair against another estimate."""
    ours, theirs = (each.expected or 0.0 for each in estimates(position, [best.guess, opener]))
    return Prospect(opener, (best.expected or ours) + max(theirs - ours, 0.0))
