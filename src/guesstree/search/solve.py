"""`solve`: build a strategy by any method, verify it, and say how sure it is."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from guesstree.check.verify import verify
from guesstree.games.game import DEFAULT_LIMIT, MAX_GUESSES, DefaultLimit, Game
from guesstree.games.priors import Prior
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import OptionError, check_choice
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import deadline_after, memory_allowed, thread_count
from guesstree.runtime.progress import ProgressCallback
from guesstree.search.methods import by_exact, by_greedy, by_sat
from guesstree.search.question import read_position
from guesstree.search.record import Record
from guesstree.strategy.tree import Strategy, depth_of

Status = Literal["optimal", "found", "partial", "impossible", "unknown"]
OBJECTIVES = ("total", "win", "depth")
METHODS = ("exact", "greedy", "sat")


@dataclass(frozen=True)
class Solution:
    """Guesses are counted from the starting rows. `lower_bound` is in the objective's units."""

    status: Status
    opener: str | None
    answers: int
    total: int | None
    mean: float | None
    depth: int | None
    distribution: dict[int, int] | None
    lost: tuple[str, ...]
    lower_bound: int | None
    seconds: float
    nodes: int
    interrupted: bool
    strategy: Strategy | None = field(repr=False)


def solve(
    game: Game,
    *,
    objective: str = "total",
    method: str = "exact",
    after: str | Iterable[RowLike] = (),
    start: str | Iterable[str] = (),
    by: str | None = None,
    lookahead: int = 1,
    prior: Prior | None = None,
    repair: Strategy | None = None,
    cnf: PathLike | None = None,
    journal: PathLike | None = None,
    scheduler: str | None = None,
    client: Any = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Solution:
    """Build a strategy for the position `after` some rows, playing the `start` words first.

    At the time limit, or on Ctrl-C, the result holds the best strategy so far.
    """
    began = time.perf_counter()
    _check_method(
        objective,
        method,
        greedy={"by": by, "lookahead": None if lookahead == 1 else lookahead, "prior": prior},
        exact={"repair": repair, "journal": journal, "scheduler": scheduler or client},
        sat={"cnf": cnf},
    )
    deadline, _, _ = deadline_after(time_limit), thread_count(threads), memory_allowed(memory)
    rows, words = read_position(game, after or (repair.after if repair else ()), start)
    unlimited = objective == "depth" and isinstance(game.max_guesses, DefaultLimit) and not repair
    game = game.replace(max_guesses=MAX_GUESSES) if unlimited else game
    limits: dict[str, Any] = {"threads": threads, "memory": memory, "progress": progress}
    record = Record()
    try:
        if method == "greedy":
            by_greedy(
                game,
                rows,
                words,
                record,
                by=by,
                lookahead=lookahead,
                weights=prior,
                deadline=deadline,
                **limits,
            )
        elif method == "sat":
            by_sat(
                game,
                rows,
                words,
                record,
                objective,
                progress,
                cnf=cnf,
                deadline=deadline,
                memory=memory,
            )
        else:
            limits |= {"journal": journal, "scheduler": scheduler, "client": client}
            by_exact(game, rows, words, record, objective, repair, time_limit=time_limit, **limits)
    except KeyboardInterrupt:
        record.interrupted = True
    if unlimited:
        depth = len(rows) + depth_of(record.tree) if record.tree else 0
        game = game.replace(max_guesses=min(max(DEFAULT_LIMIT, depth), MAX_GUESSES))
    return _solution(game, rows, objective, record, began)


def _check_method(objective: str, method: str, **options_of: dict[str, object]) -> None:
    check_choice("objective", objective, OBJECTIVES)
    check_choice("method", method, METHODS)
    if method == "sat" and objective == "total":
        raise OptionError("--method sat needs --objective win or --objective depth")
    for owner, options in options_of.items():
        for option, value in options.items():
            if value is not None and method != owner:
                raise OptionError(f"--{option} goes with --method {owner}, not {method}")


def _solution(
    game: Game, rows: tuple[Row, ...], objective: str, record: Record, began: float
) -> Solution:
    """The figures come from the verifier, and `optimal` only from their meeting the bound."""
    lower = None if objective == "win" or record.impossible else record.lower
    strategy = Strategy(game, record.tree, rows) if record.tree else None
    checked = verify(game, strategy) if strategy else None
    status: Status = "impossible" if record.impossible else "unknown"
    if checked:
        value = (checked.total if objective == "total" else checked.depth) or 0
        if not checked.sound or record.impossible or value < (lower or 0):
            raise RuntimeError(f"guesstree's result failed its own check: {record}, {checked}")
        proved = record.complete and value == lower
        status = "partial" if checked.lost else "optimal" if proved else "found"
    return Solution(
        status=status,
        opener=record.tree.guess if record.tree else None,
        answers=len(game.candidates(rows)),
        total=checked.total if checked else None,
        mean=checked.mean if checked else None,
        depth=checked.depth if checked else None,
        distribution=checked.distribution if checked else None,
        lost=checked.lost if checked else (),
        lower_bound=lower,
        seconds=time.perf_counter() - began,
        nodes=record.nodes,
        interrupted=record.interrupted,
        strategy=strategy,
    )
