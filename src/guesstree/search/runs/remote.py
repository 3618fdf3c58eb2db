"""What runs on a cluster's workers. Each builds its own engine, and keeps it for later parts."""

import pickle
import threading
import time
import zlib
from pathlib import Path
from typing import Any

from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.errors import OptionError
from guesstree.runtime.files import source_digest
from guesstree.runtime.limits import DEFAULT_SHARE, memory_allowed
from guesstree.search.exact.engine import Engine
from guesstree.search.runs.parts import Outcome, answer

POLL_SECONDS = 0.05

_engines: dict[bytes, Engine] = {}  # the latest only, as it may take most of the memory
_building = threading.Lock()


def release() -> str:
    """A digest of the code. Parts name candidates by their places, so both ends must agree."""
    return source_digest(Path(__file__).parents[2])


def pack(game: Game, rows: tuple[Row, ...], memory: int | str | None, memo_bytes: int) -> bytes:
    """All that an engine needs. It goes with every part, so that workers may come and go."""
    return zlib.compress(pickle.dumps((game, rows, memory, memo_bytes)))


def answer_part(sender: str, setup: bytes, part: bytes) -> Outcome | None:
    """None if the part was cancelled. Only bytes arrive, to be read once the releases agree."""
    from distributed import get_worker

    if sender != release():
        raise OptionError("a worker has another release of guesstree")
    worker, budget = get_worker(), Budget()
    task = worker.state.tasks[worker.get_current_task()]
    threading.Thread(target=_stop_if_cancelled, args=(task, budget), daemon=True).start()
    try:
        return answer(_engine(setup, worker), pickle.loads(part), budget)
    except Stopped:
        return None
    finally:
        budget.stop()


def _stop_if_cancelled(task: Any, budget: Budget) -> None:
    """Dask only marks a running task, be it that its client cancelled it or died."""

    while not budget.spent and task.state != "cancelled":
        time.sleep(POLL_SECONDS)
    budget.stop()


def _engine(setup: bytes, worker: Any) -> Engine:
    with _building:
        if setup not in _engines:
            _engines.clear()
            game, rows, memory, memo_bytes = pickle.loads(zlib.decompress(setup))
            if limit := worker.memory_manager.memory_limit:
                memory = min(memory_allowed(memory), int(DEFAULT_SHARE * limit))
            threads = worker.state.nthreads
            engine = Engine(game, rows, threads=threads, memory=memory, memo_bytes=memo_bytes)
            engine.warm_up()
            _engines[setup] = engine
        return _engines[setup]
