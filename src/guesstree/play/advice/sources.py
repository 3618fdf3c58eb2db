"""Where advice comes from: a saved strategy, the book, the search, or failing those an estimate."""

from contextlib import suppress

from guesstree.games.position import Position
from guesstree.play.advice.book import DECIMALS, look_up
from guesstree.play.advice.contest import Search
from guesstree.play.advice.one_step import estimated, estimates
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.means import WORK, at_least
from guesstree.play.weighted import NEVER, PENALTY, Outlook
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget, Stopped
from guesstree.strategy.tree import Node, Strategy

FEW = 150  # candidates, among which one guess is quickly valued exactly


def best_advice(search: Search, top: int) -> Advice:
    """The book's advice, unless more time betters it, or else the search's."""
    book = look_up(search.position)
    if book and (book.exact or search.means.time_limit is None):
        return book
    found = search.means.spend(lambda budget: fresh_advice(search, top, budget))
    return book if book and (found.sampled or _rank(book) < _rank(found)) else found


def fresh_advice(search: Search, top: int, budget: Budget) -> Advice:
    """A sure win if one can be found, else the best chance, else an estimate."""
    proved = search.possible and search.find(top, PENALTY, budget)
    if not search.found and not proved and (sure := _any_sure_win(search, top, budget)):
        return sure
    if not search.found and search.possible and search.position.left:
        proved = search.find(top, NEVER, at_least(budget, WORK // 3))
    if not search.found:
        return estimated(search.position, top, search.means.threads)
    return _found(search, top, proved, budget)


def _rank(advice: Advice) -> tuple[float, float]:
    best = advice.prospects[0]
    return -(best.win_probability or 0) if best.risky else -2, round(best.expected or 0, DECIMALS)


def _any_sure_win(search: Search, top: int, budget: Budget) -> Advice | None:
    """A sure win holds under any prior, and deciding one is far cheaper than valuing it."""
    position = search.position
    if not position.left:
        return None
    weighted = position.odds.weights is not None
    plain = Search(position.unweighted(), search.means) if weighted else search
    if weighted and (book := look_up(plain.position)):
        return book._replace(exact=False, sampled=True)
    try:
        guess = plain.sure_guess(None, at_least(budget, WORK // 3)) if plain.possible else None
    except Stopped:
        return None
    if guess is None:
        return None
    proved = plain.find(top, PENALTY, at_least(budget, WORK // 3), first=guess)
    if not plain.found:
        [prospect] = estimates(position, [guess])
        return Advice([prospect._replace(risky=False)], "search", sampled=True)
    advice = _found(plain, top, proved, budget)
    return advice._replace(exact=False, sampled=True) if weighted else advice


def _found(search: Search, top: int, proved: bool, budget: Budget) -> Advice:
    if top > 1 and len(search.position) > 1:
        timed = search.means.time_limit is not None
        search.fill(top, proved, at_least(budget, WORK // 4) if timed else Budget(WORK // 4))
    best = search.best()[:top]
    if len(best) == top > 1 and not any(outlook.guess in search.candidates for outlook in best):
        likeliest = next(iter(search.candidates))
        with suppress(Stopped):  # players ask what trying to win now would cost
            width = 0 if proved and len(search.position) <= FEW else 2
            best[-1] = search.outlook(likeliest, width, NEVER, Budget(WORK // 8)) or best[-1]
        best.sort(key=lambda outlook: outlook.cost)
    prospects = [_prospect(search, outlook) for outlook in best]
    return Advice(prospects, "search", proved, search.sampled and not proved)


def _prospect(search: Search, outlook: Outlook) -> Prospect:
    expected, position = search.expected(outlook), search.position
    if position.limited and not position.left:
        return Prospect(outlook.guess, expected, 0.0, True)
    in_time = 1 - outlook.late / search.whole
    return Prospect(outlook.guess, expected, in_time, outlook.cost >= PENALTY)


def followed(strategy: Strategy, position: Position) -> Advice | None:
    """The strategy's move, if the rows are its own and it still leads to some candidate."""
    node = _reached(strategy, position)
    if not node or broken_rule(position.game.mode, node.guess, position.rows):
        return None
    rest = Strategy(strategy.game, node)
    known = total = in_time = 0.0
    risky = False
    for candidate in position.candidates(slice(None)):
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
