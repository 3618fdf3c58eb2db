"""`why`: the words that cannot be won, and the answers to drop so that the rest can."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Prior, weights
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, option
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.methods import by_greedy
from guesstree.search.question import Question
from guesstree.search.solve import answer

QUICK_SECONDS = 5  # for the quick strategy, after which the rest of it is grown in a hurry


@dataclass(frozen=True)
class Explanation:
    """After `rows`, which include any forced guesses, the `core` is lost with `guesses_left`.

    `pattern` shows the tiles that its words share. If asked for, `dropped` are answers without
    which the `kept` ones can always be won. If the search for them was cut short, they are those
    that a quick strategy loses, and `dropped_minimal` is false: some could perhaps be put back.
    If the search `timed_out`, `reached` says how far it had come.
    """

    status: Literal["impossible", "found", "unknown"]
    core: tuple[str, ...] = ()
    minimal: bool = False
    pattern: str | None = None
    rows: tuple[Row, ...] = ()
    guesses_left: int | None = None
    dropped: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    interrupted: bool = False
    dropped_minimal: bool = False
    timed_out: bool = False
    reached: Progress | None = None


def why(
    game: Game,
    *,
    after: str | Iterable[RowLike] = (),
    start: str | Iterable[str] = (),
    drop: bool = False,
    prior: Prior | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Explanation:
    """Find a core: candidates that cannot be won in time, though they can without any one.

    With a `prior`, the answers to `drop` are the least likely ones.
    """
    from guesstree.search.exact.drivers.goals import largest_first, plan
    from guesstree.search.exact.drivers.shrinking import drop_answers, shrink
    from guesstree.search.exact.drivers.winning import secure
    from guesstree.search.exact.session import running

    if prior is not None and not drop:
        raise OptionError(
            f"{option('prior')} chooses the answers to drop; give {option('drop')} too"
        )
    question = Question.read(game, after, start)
    chances = None if prior is None else weights(game, prior)
    limits, budget = Limits(time_limit, threads, memory, progress), Budget()
    result, complete = Explanation("unknown"), False
    with budget.until_spent(), running(question, limits, budget) as runner:
        goals = largest_first(plan(runner.table, question.position, question.start))
        if lost := secure(runner, goals, trees=False):
            for core in shrink(runner, lost):
                result = _impossible(core)
            result = replace(result, minimal=True)
        else:
            result = Explanation("found")
        if drop:
            risky = [goal.position for goal in goals] if lost else []
            dropped = {word for at in risky for word in drop_answers(runner, at, chances)}
            result = _without(result, game, dropped, minimal=True)
        complete = True
    timed_out = budget.spent and not (complete or budget.cancelled)
    reached = _step(result, runner.reached) if timed_out else None
    if drop and not complete:
        greedy = partial(by_greedy, prior=chances)
        quick = answer(question, greedy, replace(limits, time_limit=QUICK_SECONDS), Budget())
        if quick.strategy:
            result = result if quick.lost else Explanation("found")
            result = _without(result, game, set(quick.lost), minimal=not quick.lost)
    return replace(result, interrupted=budget.cancelled, timed_out=timed_out, reached=reached)


def _step(result: Explanation, latest: Progress | None) -> Progress | None:
    """Once the game is known to be lost, the latest run is only one of many small ones."""
    if result.status == "unknown":
        return latest
    return Progress("Choosing answers to drop" if result.minimal else "Shrinking a lost set", 0, 0)


def _without(result: Explanation, game: Game, dropped: set[str], *, minimal: bool) -> Explanation:
    kept = tuple(word for word in game.answers if word not in dropped)
    return replace(result, dropped=tuple(sorted(dropped)), kept=kept, dropped_minimal=minimal)


def _impossible(core: Position) -> Explanation:
    by_tile = zip(*core.words, strict=True)
    pattern = "".join(tiles[0] if len(set(tiles)) == 1 else "?" for tiles in by_tile)
    return Explanation(
        "impossible", tuple(core.words), False, pattern, core.rows, max(core.left, 0)
    )
