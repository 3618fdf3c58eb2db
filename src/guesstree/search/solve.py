"""`solve`: build a strategy by any method, verify it, and say how sure it is."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from guesstree.check.verify import Verification, verify
from guesstree.games.game import (
    DEFAULT_LIMIT,
    MAX_GUESSES,
    DefaultLimit,
    Game,
    setting,
    with_stored_rule,
)
from guesstree.games.position import Position
from guesstree.games.priors import Prior, weights
from guesstree.rules.reading import RowLike
from guesstree.runtime.budget import Budget
from guesstree.runtime.charts import Chart, check_chart, distribution_bars
from guesstree.runtime.errors import OptionError, check_choice, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.exact.weights import is_rounded, least_mean, whole_weights
from guesstree.search.methods import Method, by_exact, by_exact_with_certificate, by_greedy, by_sat
from guesstree.search.prices import in_units, least_cost, plain, read_price, search_price, written
from guesstree.search.question import LongSearch, Question, Record, resumed_game
from guesstree.strategy.tree import Strategy, depth_of

Status = Literal["optimal", "found", "partial", "impossible", "unknown"]
OBJECTIVES = ("total", "win", "depth", "expected", "losses")
OBJECTIVE_OF = {"loss_cost": "total", "fresh_letters": "win"}
METHODS = ("exact", "greedy", "sat")


@dataclass(frozen=True)
class Solution:
    """Guesses are counted from the starting rows. `lower_bound` is in the objective's units.

    `expected` is the mean under the prior, for that objective, and `cost` is the total plus the
    `loss_cost` of each answer lost. A search that `timed_out` was stopped by its time limit, and
    `reached` says how far it had come. It is `certified` if a certificate was asked for, and
    written.
    """

    status: Status
    opener: str | None
    answers: int
    total: int | None
    mean: float | None
    depth: int | None
    distribution: dict[int, int] | None
    lost: tuple[str, ...]
    lower_bound: float | None
    seconds: float
    nodes: int
    interrupted: bool
    strategy: Strategy | None = field(repr=False)
    expected: float | None = None
    timed_out: bool = False
    reached: Progress | None = None
    certified: bool = False
    cost: float | None = None


def solve(
    game: Game,
    *,
    objective: str = "total",
    loss_cost: float | None = None,
    fresh_letters: bool = False,
    method: str = "exact",
    after: str | Iterable[RowLike] = (),
    start: str | Iterable[str] = (),
    by: str | None = None,
    lookahead: int = 1,
    prior: Prior | None = None,
    repair: Strategy | None = None,
    cnf: PathLike | None = None,
    certificate: PathLike | None = None,
    plot: PathLike | None = None,
    journal: PathLike | None = None,
    scheduler: str | None = None,
    client: Any = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Solution:
    """Build a strategy for the position `after` some rows, playing the `start` words first.

    At the time limit, or on Ctrl-C, the result holds the best strategy so far. A result that is
    optimal or impossible gets its proof written to `certificate`, for `verify_certificate`.
    `plot` names a file for a chart of the guesses that the answers take.

    With a `loss_cost`, answers may miss the limit, and each that does adds so much to the total.
    With `fresh_letters`, no letter is played in two guesses, except to name the last candidate.
    """
    variants = {"loss_cost": loss_cost, "fresh_letters": fresh_letters or None}
    _check_method(
        objective,
        method,
        greedy={"by": by, "lookahead": None if lookahead == 1 else lookahead},
        exact={
            "repair": repair,
            "journal": journal,
            "scheduler": scheduler or client,
            "certificate": certificate,
            **variants,
        },
        sat={"cnf": cnf},
    )
    _check_variants(objective, variants, {"repair": repair, "certificate": certificate})
    if prior is not None and method != "greedy" and objective != "expected":
        takers = f"{option('method', 'greedy')} or {option('objective', 'expected')}"
        raise OptionError(f"{option('prior')} goes with {takers}")
    check_chart(plot)
    game = resumed_game(
        with_stored_rule(game, repair.game.commutative) if repair else game, journal
    )
    long = LongSearch(journal, scheduler, client)
    methods: dict[str, Method] = {
        "exact": partial(by_exact, long=long, repair=repair),
        "greedy": partial(by_greedy, by=by, lookahead=lookahead, prior=prior),
        "sat": partial(by_sat, cnf=cnf),
    }
    if certificate is not None:
        _check_certifiable(game, objective, repair)
        methods["exact"] = partial(by_exact_with_certificate, long=long, path=certificate)
    limits = Limits(time_limit, threads, memory, progress)
    if repair:  # it keeps to the limit, even to one that nobody chose
        game, after = game.replace(max_guesses=int(game.max_guesses)), after or repair.after
    chances = weights(game, prior) if objective == "expected" else None
    question = Question.read(game, after, start, objective, chances)
    if loss_cost is not None:
        question = replace(question, loss_cost=read_price(loss_cost))
    if fresh_letters:
        question = question.with_fresh_letters()
    solution = answer(question, methods[method], limits, Budget())
    if plot is not None:
        draw(solution, aim_of(objective, loss_cost), question.start, plot)
    return solution


def aim_of(objective: str, loss_cost: float | None) -> str:
    """What a solution's status and bound are about."""
    if loss_cost is None:
        return objective
    return f"total plus {written(read_price(loss_cost))} for each answer lost"


def draw(solution: Solution, objective: str, start: Sequence[str], path: PathLike) -> bool:
    """Chart the guesses that the answers take. False if there is no strategy to chart."""
    if not (solution.strategy and solution.distribution):
        return False
    game, after = solution.strategy.game, solution.strategy.after
    subject = f"Playing {solution.opener} next" if after else f"Opening with {solution.opener}"
    given = f", given {', '.join(start)}" * bool(start)
    claim = f" Proved optimal by {objective}{given}." * (solution.status == "optimal")
    summary = f"Mean {solution.mean:.3f} guesses, over {solution.answers:,} answers.{claim}"
    bars = distribution_bars(solution.distribution, game.max_guesses - len(after))
    Chart(subject, setting(game, after), summary, "answers", bars).save(path)
    return True


def answer(question: Question, method: Method, limits: Limits, budget: Budget) -> Solution:
    """As `solve`, for a question that is checked already. Cancelling the budget is like Ctrl-C."""
    began, record = time.perf_counter(), Record()
    game, rows = question.position.game, question.position.rows
    unlimited = question.objective == "depth" and isinstance(game.max_guesses, DefaultLimit)
    if unlimited:
        position = Position.of(game.replace(max_guesses=MAX_GUESSES), rows)
        question = replace(question, position=position)

    def report(now: Progress) -> None:
        record.reached = now
        if limits.progress:
            limits.progress(now)

    with budget.until_spent():
        method(question, replace(limits, progress=report), budget, record)
    if unlimited:
        depth = len(rows) + depth_of(record.tree) if record.tree else 0
        game = game.replace(max_guesses=min(max(DEFAULT_LIMIT, depth), MAX_GUESSES))
    return _solution(game, question, record, budget, began)


def _check_method(objective: str, method: str, **options_of: dict[str, object]) -> None:
    check_choice("objective", objective, OBJECTIVES)
    check_choice("method", method, METHODS)
    if method == "sat" and objective not in ("win", "depth"):
        objectives = f"{option('objective', 'win')} or {option('objective', 'depth')}"
        raise OptionError(f"{option('method', 'sat')} needs {objectives}")
    for owner, options in options_of.items():
        for name, value in options.items():
            if value is not None and method != owner:
                raise OptionError(
                    f"{option(name)} goes with {option('method', owner)}, not {method}"
                )


def _check_variants(objective: str, variants: dict[str, Any], others: dict[str, Any]) -> None:
    for name in (name for name, value in variants.items() if value is not None):
        if objective != (wanted := OBJECTIVE_OF[name]):
            raise OptionError(
                f"{option(name)} goes with {option('objective', wanted)}, not {objective}"
            )
        for other in (other for other, value in others.items() if value is not None):
            raise OptionError(f"{option(other)} does not go with {option(name)}")


def _check_certifiable(game: Game, objective: str, repair: Strategy | None) -> None:
    obstacles = {
        option("objective", objective): objective not in ("total", "depth", "win"),
        option("repair"): repair,
    }
    for obstacle in filter(obstacles.get, obstacles):
        claims = "the least total or depth, or that no strategy always wins"
        raise OptionError(f"there is no certificate for {obstacle}; one proves {claims}")
    if game.digraphs:
        raise OptionError("there is no certificate for digraphs, as it has a character for a tile")


def _solution(
    game: Game, question: Question, record: Record, budget: Budget, began: float
) -> Solution:
    """Take the figures from the verifier."""
    position, objective = question.position, question.objective
    strategy = Strategy(game, record.tree, position.rows) if record.tree else None
    checked = verify(game, strategy, fresh_letters=question.fresh_letters) if strategy else None
    status: Status = "impossible" if record.impossible else "unknown"
    lower: float | None = None if objective == "win" or record.impossible else record.lower
    expected = cost = None
    if strategy and checked:
        value = {"total": checked.total, "losses": len(checked.lost)}.get(objective, checked.depth)
        if objective == "expected":
            value, expected = _weighted(position, strategy)
        if question.loss_cost is not None and checked.total is not None:
            figures = checked.total, len(checked.lost)
            value = in_units(search_price(question.loss_cost, position), *figures)
            cost = plain(checked.total + question.loss_cost * len(checked.lost))
        status = _status(question, record, checked, value)
    if question.loss_cost is not None and lower is not None:
        lower = least_cost(question.loss_cost, position, int(lower))
    if objective == "expected" and lower is not None:
        exact = status == "optimal" and not is_rounded(position)
        lower = expected if exact else _mean_bound(position, int(lower))
    cut_short = budget.spent and (record.certifying or not record.complete)
    return Solution(
        status=status,
        opener=record.tree.guess if record.tree else None,
        answers=int(position.listed.sum()),
        total=checked.total if checked else None,
        mean=checked.mean if checked else None,
        depth=checked.depth if checked else None,
        distribution=checked.distribution if checked else None,
        lost=checked.lost if checked else (),
        lower_bound=lower,
        seconds=time.perf_counter() - began,
        nodes=record.nodes,
        interrupted=cut_short and budget.cancelled,
        strategy=strategy,
        expected=expected,
        timed_out=cut_short and not budget.cancelled,
        reached=record.reached if cut_short else None,
        certified=record.certified,
        cost=cost,
    )


def _status(question: Question, record: Record, checked: Verification, value: int | None) -> Status:
    """Say `optimal` only if the verified value meets a finished proof."""
    objective = question.objective
    lower = 0 if objective == "win" else record.lower or 0
    if not checked.sound or record.impossible or (value or 0) < lower:
        raise RuntimeError(f"guesstree's result failed its own check: {record}, {checked}")
    proved = record.complete and objective != "win" and value == record.lower
    if proved and (question.may_lose or checked.valid):
        return "optimal"
    return "partial" if checked.lost else "found"


def _weighted(position: Position, strategy: Strategy) -> tuple[int, float]:
    """The strategy's total in the search's whole weights, and its mean under the true ones."""
    used = np.array([len(list(strategy.play(word))) for word in position.words])
    total = used.sum() if position.weights is None else whole_weights(position) @ used
    return int(total), float(position.chances @ used)


def _mean_bound(position: Position, total: int) -> float:
    return total / len(position) if position.weights is None else least_mean(position, total)
