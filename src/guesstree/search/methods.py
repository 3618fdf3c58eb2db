"""The methods of `solve`. Each fills a record, and loads its machinery only when it is chosen."""

from contextlib import suppress
from typing import Any

from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Stopped
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.record import Record
from guesstree.strategy.tree import Strategy


def by_exact(
    game: Game,
    rows: tuple[Row, ...],
    start: tuple[str, ...],
    record: Record,
    objective: str,
    repair: Strategy | None,
    **options: Any,
) -> None:
    from guesstree.search.exact.drivers.objectives import Search
    from guesstree.search.exact.drivers.recovery import recovering
    from guesstree.search.runs.runner import running

    task = "repair" if repair else objective
    with (
        running(game, rows, objective=task, start=start, **options) as runner,
        recovering(runner, rows, start, task, record),
        suppress(Stopped),
    ):
        search = Search(runner, runner.engine.position(rows), start, record)
        try:
            if repair:
                search.repair(repair.root)
            else:
                {"total": search.total, "win": search.win, "depth": search.depth}[objective]()
            record.complete = True
        finally:
            record.nodes = runner.nodes


def by_greedy(
    game: Game, rows: tuple[Row, ...], start: tuple[str, ...], record: Record, **options: Any
) -> None:
    from guesstree.search.greedy.tree import greedy_tree

    def interrupted() -> None:
        record.interrupted = True

    record.tree = greedy_tree(game, rows, start, on_interrupt=interrupted, **options)


def by_sat(
    game: Game,
    rows: tuple[Row, ...],
    start: tuple[str, ...],
    record: Record,
    objective: str,
    progress: ProgressCallback | None,
    **options: Any,
) -> None:
    """For the least depth, allow one more guess at a time until there is a strategy."""
    from guesstree.search.sat.strategy import sat_strategy

    def tick() -> None:
        if progress:
            progress(Progress(f"Asking CaDiCaL for a win in {left}", 0, 0))

    limit = game.max_guesses - len(rows)
    for left in range(min(1, limit) if objective == "depth" else limit, limit + 1):
        record.lower = left
        status, record.tree = sat_strategy(game, rows, start, left, tick=tick, **options)
        if status != "impossible":
            record.complete = status == "found"
            return
    record.impossible = True
