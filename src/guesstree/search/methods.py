"""The methods of `solve`. Each fills a record, and loads its machinery only when it is chosen."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from guesstree.games.priors import Prior
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import FileError, TooLargeError
from guesstree.runtime.files import PathLike, check_writable, write_whole
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, Ticker
from guesstree.search.question import LongSearch, Question, Record
from guesstree.strategy.tree import Strategy

if TYPE_CHECKING:
    from guesstree.search.exact.engine import Engine

log = logging.getLogger(__name__)

Method = Callable[[Question, Limits, Budget, Record], None]


def by_exact(
    question: Question,
    limits: Limits,
    budget: Budget,
    record: Record,
    long: LongSearch | None = None,
    repair: Strategy | None = None,
    engine: "Engine | None" = None,
) -> None:
    from guesstree.search.exact.drivers.methods import Seeker
    from guesstree.search.exact.drivers.recovery import recovering
    from guesstree.search.exact.session import running

    question = replace(question, objective="repair") if repair else question
    with (
        running(question, limits, budget, long, engine) as runner,
        recovering(runner, question, record),
    ):
        seek = Seeker(runner, question, record)
        try:
            if repair:
                seek.repair(repair.root)
            elif question.loss_cost is not None:
                seek.priced()
            else:
                getattr(seek, question.objective)()
            record.complete = True
        finally:
            record.nodes, record.reached = runner.nodes, runner.reached


def by_exact_with_certificate(
    question: Question,
    limits: Limits,
    budget: Budget,
    record: Record,
    long: LongSearch,
    path: PathLike,
) -> None:
    """The result stands even if its certificate cannot be written."""
    from guesstree.search.exact.certificates.writer import bytes_needed, certificate
    from guesstree.search.exact.session import new_engine

    check_writable(path)
    engine = new_engine(question, limits, bytes_needed(question.position))
    by_exact(question, limits, budget, record, long, engine=engine)
    if record.impossible or question.objective != "win":
        record.certifying = True
        try:
            write_whole(path, certificate(engine, question, record, limits, budget))
            record.certified = True
        except (FileError, TooLargeError) as error:
            log.warning("%s", error)
        record.certifying = False


def by_greedy(
    question: Question,
    limits: Limits,
    budget: Budget,
    record: Record,
    by: str | None = None,
    lookahead: int = 1,
    prior: Prior | None = None,
) -> None:
    from guesstree.search.greedy.tree import greedy_tree

    budget.start_clock(limits.time_limit)
    record.tree = greedy_tree(question, limits, budget, by, lookahead, prior)
    record.complete = not budget.spent


def by_sat(
    question: Question, limits: Limits, budget: Budget, record: Record, cnf: PathLike | None = None
) -> None:
    """For the least depth, allow one more guess at a time until there is a strategy."""
    from guesstree.search.sat.strategy import sat_strategy

    def watch() -> None:
        if ticker.due() and limits.progress:
            limits.progress(Progress(f"Asking CaDiCaL for a win in {left}", 0, 0))
        budget.check()

    budget.start_clock(limits.time_limit)
    ticker, position, limit = Ticker(), question.position, question.position.left
    for left in range(min(1, limit) if question.objective == "depth" else limit, limit + 1):
        record.lower = left
        record.tree = sat_strategy(
            position.game, position.rows, question.start, left, limits, watch, cnf
        )
        if record.tree:
            record.complete = True
            return
    record.impossible = record.complete = True
