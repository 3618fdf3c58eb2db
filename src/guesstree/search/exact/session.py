"""Setting up a long search: its engine, the threads or cluster that ask it, and its journal."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial

from guesstree.games.position import Position
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import IN_BROWSER, Limits
from guesstree.runtime.threads import HAS_THREADS
from guesstree.search.exact.answers import answer
from guesstree.search.exact.engine import MEMO_BYTES, Engine
from guesstree.search.exact.fresh import FreshEngine
from guesstree.search.exact.objectives import Priced, objective_of
from guesstree.search.exact.workspaces import bytes_needed
from guesstree.search.question import LongSearch, Question
from guesstree.search.runs.journal import Journal, describe
from guesstree.search.runs.parts import Answerer
from guesstree.search.runs.runner import InTurn, Runner, Threads, Workers

DEFAULT_MEMO = 1 << (27 if IN_BROWSER else 30)  # bytes, at most; a browser holds it all at once
MEMO_A_PAIR = 16  # bytes for each pair of an answer and a guess, at most


@contextmanager
def running(
    question: Question,
    limits: Limits,
    budget: Budget,
    long: LongSearch | None = None,
    engine: Engine | None = None,
) -> Iterator[Runner]:
    """A runner for the question's position. The budget's clock starts once it is ready."""
    root, long = question.position, long or LongSearch()
    engine = engine or new_engine(question, limits)
    with ExitStack() as stack:
        workers: Workers
        if long.on_cluster:
            from guesstree.search.runs.cluster import Cluster, connected
            from guesstree.search.runs.remote import pack

            client = stack.enter_context(connected(long.scheduler, long.client))
            workers = Cluster(
                client,
                pack(partial(_answerer, question), root, replace(limits, progress=None)),
            )
        else:
            ask = partial(answer, engine, objective_of(question))
            workers = Threads(ask, limits.cores) if HAS_THREADS else InTurn(ask, budget)
        stack.enter_context(closing(workers))
        journal = None
        if long.journal is not None:
            journal = Journal(long.journal, root.game, describe(question))
            stack.enter_context(closing(journal))
        budget.start_clock(limits.time_limit)
        yield Runner(engine.table, workers, budget, limits.progress, journal)


def new_engine(question: Question, limits: Limits, reserved: int = 0) -> Engine:
    """An engine whose memo suits the game and the memory allowed. Refuses one that cannot fit."""
    root, game = question.position, question.position.game
    needed = bytes_needed(root, limits.cores) + reserved
    what = f"a search of {len(root):,} answers with {len(root.legal):,} guesses"
    limits.check_memory(what, needed)
    memo = max(MEMO_A_PAIR * len(game.answers) * len(game.guesses), MEMO_BYTES)
    memo = min(memo, DEFAULT_MEMO) if limits.memory is None else 8 * memo
    engine = partial(FreshEngine if question.fresh_letters else Engine, root, threads=limits.cores)
    if isinstance(objective := objective_of(question), Priced):
        engine = partial(engine, price=objective.price)
    return engine(memo_bytes=min(memo, limits.bytes - needed))


def _answerer(question: Question, root: Position, limits: Limits) -> Answerer:
    """What a cluster's worker calls to get an engine of its own."""
    return partial(answer, new_engine(question, limits), objective_of(question))
