"""`why`: the words that cannot be won, and the answers to drop so that the rest can."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import ProgressCallback
from guesstree.search.question import Question


@dataclass(frozen=True)
class Explanation:
    """After `rows`, which include any forced guesses, the `core` is lost with `guesses_left`.

    `pattern` shows the tiles that its words share. If asked for, `dropped` are answers without
    which the `kept` ones can always be won; both are empty if the search for them was cut short.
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


def why(
    game: Game,
    *,
    after: str | Iterable[RowLike] = (),
    start: str | Iterable[str] = (),
    drop: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Explanation:
    """Find a core: candidates that cannot be won in time, though they can without any one."""
    from guesstree.search.exact.drivers.goals import largest_first, plan
    from guesstree.search.exact.drivers.shrinking import drop_answers, shrink
    from guesstree.search.exact.drivers.winning import secure
    from guesstree.search.exact.session import running

    question = Question.read(game, after, start)
    limits, budget = Limits(time_limit, threads, memory, progress), Budget()
    result = Explanation("unknown")
    with budget.until_spent(), running(question, limits, budget) as runner:
        goals = largest_first(plan(runner.table, question.position, question.start))
        if lost := secure(runner, goals, trees=False):
            for core in shrink(runner, lost):
                result = _impossible(core)
            result = replace(result, minimal=True)
        else:
            result = Explanation("found")
        if drop:
            dropped = {word for goal in goals for word in drop_answers(runner, goal.position)}
            kept = tuple(word for word in game.answers if word not in dropped)
            result = replace(result, dropped=tuple(sorted(dropped)), kept=kept)
    return replace(result, interrupted=budget.cancelled)


def _impossible(core: Position) -> Explanation:
    by_tile = zip(*core.words, strict=True)
    pattern = "".join(tiles[0] if len(set(tiles)) == 1 else "?" for tiles in by_tile)
    return Explanation(
        "impossible", tuple(core.words), False, pattern, core.rows, max(core.left, 0)
    )
