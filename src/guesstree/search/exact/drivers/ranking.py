"""Ranking guesses by their exact total or depth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from guesstree.games.game import MAX_GUESSES
from guesstree.games.position import Position
from guesstree.search.exact.drivers.goals import Found, Goal
from guesstree.search.exact.drivers.minimising import challenge
from guesstree.search.exact.drivers.winning import suspect, useful_guesses
from guesstree.search.runs.parts import Part
from guesstree.search.runs.runner import Runner

Ranking = list[tuple[str, int | None]]


def rank_by_total(
    runner: Runner, position: Position, top: int | None, only: Sequence[str] | None
) -> tuple[Ranking, bool]:
    """The `top` guesses with their least totals, and whether no other can beat them.

    A guess that cannot always win in time has no total, and comes last.
    """
    leaders: dict[str, Found] = {}
    losers: list[str] = []
    proved = False
    with runner.budget.until_spent():
        runner.best = lambda: min(
            ((guess, found.total) for guess, found in leaders.items()),
            key=lambda leader: leader[1],
            default=(None, None),
        )
        goal = Goal(position)
        guesses = _contenders(runner, goal, only)
        if not suspect(runner, [goal]):
            _lead(runner, goal, leaders, top or len(guesses))
            for _ in challenge(runner, goal, leaders, top or len(guesses)):
                pass
        losers, proved = sorted(set(guesses) - set(leaders)), True
    totals = sorted((found.total, guess) for guess, found in leaders.items())
    ranking: Ranking = [(guess, total) for total, guess in totals]
    return [*ranking, *((guess, None) for guess in losers)][:top], proved


def _lead(runner: Runner, goal: Goal, leaders: dict[str, Found], top: int) -> None:
    """Find the totals of the likeliest guesses, until there are enough to set a bound."""
    parts = (Part("total", goal.position, (guess,)) for guess in list(goal.guesses))
    for part, outcome in runner.run("Finding totals", parts, min(top, len(goal.guesses))):
        if outcome.tree:
            leaders[part.guesses[0]] = Found(outcome.total, outcome.tree)
        else:
            del goal.guesses[part.guesses[0]]
        if len(leaders) >= top:
            break


def rank_by_depth(
    runner: Runner, position: Position, top: int | None, only: Sequence[str] | None
) -> tuple[Ranking, bool]:
    """The `top` guesses with their least depths, even past the limit, and whether proved."""
    ranking: Ranking = []
    with runner.budget.until_spent():
        goal = Goal(position)
        waiting = _contenders(runner, goal, only)
        for depth in range(1, MAX_GUESSES + 1):
            for guess in _winners(runner, replace(goal.position, left=depth), waiting):
                ranking.append((guess, depth))
                if len(ranking) == top:
                    return ranking, True
            ranked = dict(ranking)
            waiting = [guess for guess in waiting if guess not in ranked]
        return [*ranking, *((guess, None) for guess in waiting)][:top], True
    return ranking, False


def _winners(runner: Runner, position: Position, guesses: Sequence[str]) -> Iterator[str]:
    """The guesses that win in time, in the order given."""
    if not guesses or suspect(runner, [Goal(position)]):
        return
    verdicts: dict[str, bool] = {}
    turn = 0
    parts = (Part("decide", position, (guess,)) for guess in guesses)
    for part, outcome in runner.run(f"Trying to win in {position.left}", parts, len(guesses)):
        verdicts[part.guesses[0]] = outcome.won
        while turn < len(guesses) and guesses[turn] in verdicts:
            if verdicts[guesses[turn]]:
                yield guesses[turn]
            turn += 1


def _contenders(runner: Runner, goal: Goal, only: Sequence[str] | None) -> list[str]:
    """The guesses to rank, likeliest first. A chosen one need not be useful."""
    useful_guesses(runner, goal)
    if only:
        goal.guesses = {guess: goal.guesses.get(guess, 0) for guess in only}
    return list(goal.guesses)
