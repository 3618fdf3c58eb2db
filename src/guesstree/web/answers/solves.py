"""A solve that runs in the background, to be watched and cancelled."""

import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from guesstree.games.game import Game
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import GuesstreeError
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress
from guesstree.search.methods import Method, by_exact, by_greedy
from guesstree.search.question import Question
from guesstree.search.solve import answer
from guesstree.strategy.explorer import Claim
from guesstree.strategy.tree import Strategy
from guesstree.web.answers.shelf import new_id
from guesstree.web.schema import SolveRequest, SolveState

log = logging.getLogger(__name__)


class Order(NamedTuple):
    game: Game
    request: SolveRequest


class News(NamedTuple):
    """Changes to a `SolveState` and, at the end, any strategy with what is claimed for it."""

    changes: dict[str, Any]
    found: tuple[Strategy, Claim] | None = None


Tell = Callable[[News], None]


class Search(Protocol):
    """It calls `carry_out` somewhere in the background."""

    def __init__(self, order: Order, tell: Tell) -> None: ...

    def cancel(self) -> None: ...


class InThread:
    def __init__(self, order: Order, tell: Tell) -> None:
        self._budget, pool = Budget(), ThreadPoolExecutor(1)
        pool.submit(carry_out, order, self._budget, tell)
        pool.shutdown(wait=False)

    def cancel(self) -> None:
        self._budget.cancel()


class Solve:
    """`keep` takes the strategy found and what is claimed for it, and gives the strategy's id.

    `starter` is the secret of the visitor who may cancel it; if it is empty, anyone may.
    """

    def __init__(
        self, order: Order, kind: type[Search], keep: Callable[[Strategy, Claim], str], starter: str
    ) -> None:
        self.state = SolveState(new_id(), "running", 0.0, Progress("Starting", 0, 0))
        self._keep, self._starter, self._began = keep, starter, time.monotonic()
        self._search = kind(order, self._hear)

    def belongs_to(self, visitor: str) -> bool:
        return not self._starter or secrets.compare_digest(self._starter.encode(), visitor.encode())

    def as_seen_by(self, visitor: str = "") -> SolveState:
        state = replace(self.state, yours=self.belongs_to(visitor))
        running = state.state == "running"
        return replace(state, seconds=time.monotonic() - self._began) if running else state

    def cancel(self) -> SolveState:
        self._search.cancel()
        return self.state

    def _hear(self, news: News) -> None:
        strategy = news.found and self._keep(*news.found)
        self.state = replace(self.state, strategy=strategy, **news.changes)


def carry_out(order: Order, budget: Budget, tell: Tell) -> None:
    try:
        tell(_outcome(*order, budget, lambda progress: tell(News({"progress": progress}))))
    except GuesstreeError as error:
        tell(failure(str(error)))
    except MemoryError:
        tell(failure("the solve ran out of memory"))
    except Exception as error:  # the page must not wait for ever
        log.exception("a solve failed: %r", error)
        tell(failure(f"the solve failed: {error!r}"))


def failure(reason: str) -> News:
    return News({"state": "failed", "error": reason})


def _outcome(
    game: Game, request: SolveRequest, budget: Budget, report: Callable[[Progress], None]
) -> News:
    question = Question.read(game, (), request.start, request.objective)
    threads = max(1, Limits().cores - 1)  # one core stays free for hints
    method: Method = by_exact if request.method == "exact" else by_greedy
    solution = answer(question, method, Limits(request.time_limit, threads, None, report), budget)
    claim = Claim.of(solution, game, request.objective, request.start)
    changes = {
        "state": "cancelled" if solution.interrupted else "done",
        "seconds": solution.seconds,
        "status": solution.status,
        "timed_out": solution.timed_out,
    }
    return News(changes, (solution.strategy, claim) if solution.strategy else None)
