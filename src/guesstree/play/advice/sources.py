"""Where advice comes from: a saved strategy, the book, the search, or failing those an estimate."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from guesstree.games.position import Position
from guesstree.kernels.core.workspace import COMPLETE
from guesstree.kernels.weighted.screen import NEVER, PENALTY
from guesstree.play.advice.book import DECIMALS, look_up
from guesstree.play.advice.contest import WORK, Contest
from guesstree.play.advice.one_step import estimated, estimates
from guesstree.play.advice.prospects import Advice, Prospect, candidates_of, familiar_choice
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget, Stopped
from guesstree.search.exact.weights import Outlook
from guesstree.strategy.tree import Node, Strategy

FEW = 150  # candidates, among which one guess is quickly valued exactly
NARROW = 2  # a width; with weights, a wider search gains about a thousandth of a guess


def best_advice(contest: Contest, top: int) -> Advice:
    """The book's advice if it has any, and otherwise the search's.

    Given a time limit, an unproved entry of the book is searched too, and the better one is used.
    """
    book = look_up(contest.position)
    if book and (book.exact or contest.limits.time_limit is None):
        return book
    found = contest.limits.spend(lambda budget: fresh_advice(contest, top, budget), WORK)
    if book and (found.sampled or _rank(book.prospects[0]) < _rank(found.prospects[0])):
        return book
    return found._replace(lower_bound=book.lower_bound) if book else found


def fresh_advice(contest: Contest, top: int, budget: Budget) -> Advice:
    """A sure win if one can be found, else the best chance, else an estimate."""
    if len(position := contest.position) == 1:
        late = position.left < 1
        return Advice([Prospect(position.words[0], 1.0, float(not late), late)], "search", True)
    proved = contest.possible and contest.find(top, PENALTY, budget)
    if not contest.found and not proved and (sure := _any_sure_win(contest, top, budget)):
        return sure
    if not contest.found and contest.possible and contest.position.limited:
        contest.lose_fewest(Budget(WORK) if contest.limits.time_limit is None else budget)
        proved = contest.find(top, NEVER, budget.at_least(WORK // 3))
    if not contest.found:
        return estimated(contest.position, top, contest.limits.cores)
    return _found(contest, top, proved, budget)


def _rank(each: Prospect) -> tuple[float, float]:
    """A sort key: sure wins first, then the best chance to win in time, then the fewest guesses."""
    return -(each.win_probability or 0) if each.risky else -2, round(each.expected or 0, DECIMALS)


def _any_sure_win(contest: Contest, top: int, budget: Budget) -> Advice | None:
    """Advice that keeps a sure win, for when the search for the best one ran out of budget.

    Finding some sure win is far cheaper than finding the quickest. It does not depend on the
    weights, so it is sought with all listed answers equally likely.
    """
    position = contest.position
    if not position.limited:
        return None
    weighted = position.weights is not None
    plain = Contest(position.unweighted(), contest.limits) if weighted else contest
    if weighted and (book := look_up(plain.position)):
        return _reweighed(contest, book)
    try:
        guess = plain.sure_guess(None, budget.at_least(WORK // 3)) if plain.possible else None
    except Stopped:
        return None
    if guess is None:
        return None
    proved = plain.find(top, PENALTY, budget.at_least(WORK // 3), first=guess)
    if not plain.found:
        [prospect] = estimates(position, [guess])
        return Advice([prospect._replace(risky=False)], "search", sampled=True)
    advice = _found(plain, top, proved, budget)
    return _reweighed(contest, advice) if weighted else advice


def _reweighed(contest: Contest, plain: Advice) -> Advice:
    """The guesses of `plain` that keep a sure win, valued again under the real weights.

    `plain` is advice for equally likely answers. If that fails, it is returned as an estimate.
    """
    offered = filter(None, [*plain.prospects, plain.familiar])
    sure = dict.fromkeys((each.guess for each in offered if each.risky is False), True)
    if contest.possible:
        with suppress(Stopped):
            contest.compare(sure, 0, NARROW, NEVER, Budget(WORK // 2))
            if advice := ranked(contest, sure):
                return advice
    return plain._replace(exact=False, sampled=True)


def ranked(contest: Contest, sure: Mapping[str, bool]) -> Advice | None:
    """The guesses of `sure` that the contest has valued, best first.

    `sure` maps each guess to whether it is already known to keep a sure win.
    """
    found = [prospect_of(contest, each) for each in contest.best() if each.guess in sure]
    prospects = [assured(each) if sure[each.guess] else each for each in found]
    prospects.sort(key=_rank)
    familiar = familiar_choice(contest.position.game, prospects)
    return Advice(prospects, "search", familiar=familiar) if prospects else None


def assured(prospect: Prospect) -> Prospect:
    """Mark a guess as a sure win. That is known already, but a narrowed search may miss it."""
    return prospect._replace(win_probability=1.0, risky=False) if prospect.risky else prospect


def _found(contest: Contest, top: int, proved: bool, budget: Budget) -> Advice:
    """The contest's best guess and its runners-up, of which at least one could win now."""
    if top > 1:
        timed = contest.limits.time_limit is not None
        contest.fill(top, proved, budget.at_least(WORK // 4) if timed else Budget(WORK // 4))
    found = contest.best()
    best = found[:top]
    if len(best) == top > 1 and not any(outlook.guess in contest.winners for outlook in best):
        likeliest = next(iter(contest.winners))
        with suppress(Stopped):  # players ask what trying to win now would cost
            width = COMPLETE if proved and len(contest.position) <= FEW else NARROW
            best[-1] = contest.outlook(likeliest, width, NEVER, Budget(WORK // 8)) or best[-1]
        best.sort(key=lambda outlook: outlook.cost)
    prospects = [prospect_of(contest, outlook) for outlook in best]
    familiar = familiar_choice(contest.position.game, map(partial(prospect_of, contest), found))
    return Advice(prospects, "search", proved, contest.sampled and not proved, familiar)


def prospect_of(contest: Contest, outlook: Outlook) -> Prospect:
    expected, position = contest.expected(outlook), contest.position
    if position.left < 1:
        return Prospect(outlook.guess, expected, 0.0, True)
    in_time = 1 - outlook.late / contest.whole
    return Prospect(outlook.guess, expected, in_time, outlook.cost >= PENALTY)


def followed(strategy: Strategy, position: Position) -> Advice | None:
    """The strategy's next guess.

    None if the player has left the strategy, the mode forbids that guess, or the rest of the
    strategy wins none of the candidates.
    """
    node = _reached(strategy, position)
    if not node or broken_rule(position.game.mode, node.guess, position.rows):
        return None
    rest = Strategy(strategy.game, node)
    known = total = in_time = 0.0
    risky = False
    for candidate in candidates_of(position):
        rows = list(rest.play(candidate.word))
        if rows[-1].won:
            known += candidate.probability
            total += candidate.probability * len(rows)
        if rows[-1].won and len(rows) <= position.left:
            in_time += candidate.probability
        elif candidate.listed or position.widened:
            risky = True
    if not known:
        return None
    return Advice([Prospect(node.guess, total / known, min(in_time, 1.0), risky)], "strategy")


def _reached(strategy: Strategy, position: Position) -> Node | None:
    if position.rows[: len(strategy.after)] != strategy.after:
        return None
    node = strategy.root
    for guess, colours in position.rows[len(strategy.after) :]:
        if guess != node.guess or colours not in node.branches:
            return None
        node = node.branches[colours]
    return node
