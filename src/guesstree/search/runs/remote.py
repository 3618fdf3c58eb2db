"""What runs on a cluster's workers. Each builds its own engine, and keeps it for later parts."""

import pickle
import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from guesstree.games.position import Position
from guesstree.kernels.boundary.library import digest
from guesstree.runtime.budget import Budget, Stopped
from guesstree.runtime.errors import OptionError
from guesstree.runtime.limits import DEFAULT_SHARE, Limits
from guesstree.search.runs.parts import Answerer, Outcome, Part

POLL_SECONDS = 0.05

_engines: dict[bytes, tuple[Position, Answerer]] = {}  # only the latest: it may fill the memory
_building = threading.Lock()


@cache
def release() -> str:
    """A digest of the code. Parts name candidates by their places, so both ends must agree."""
    return digest(sorted(Path(__file__).parents[2].rglob("*.py"), key=Path.as_posix))


def pack(build: Callable[[Position, Limits], Answerer], root: Position, limits: Limits) -> bytes:
    """All that a worker needs to start. It goes with every part, so workers may come and go."""
    return zlib.compress(pickle.dumps((build, root, limits)))


def pack_part(part: Part) -> bytes:
    """A part without the game and weights, which it shares with the root."""
    position = part.position
    own = {"rows": position.rows, "candidates": position.candidates, "left": position.left}
    own |= {"weights": None} if position.weights is None else {}
    return pickle.dumps(vars(part) | {"position": own})


def answer_part(sender: str, setup: bytes, part: bytes) -> Outcome | None:
    """None if the part was cancelled. Only bytes arrive, to be read once the releases agree."""
    from distributed import get_worker

    if sender != release():
        raise OptionError("a worker has another release of guesstree")
    worker, budget = get_worker(), Budget()
    task = worker.state.tasks[worker.get_current_task()]
    threading.Thread(target=_stop_if_cancelled, args=(task, budget), daemon=True).start()
    try:
        (root, answer), fields = _started(setup, worker), pickle.loads(part)
        return answer(Part(position=replace(root, **fields.pop("position")), **fields), budget)
    except Stopped:
        return None
    finally:
        budget.cancel()


def _stop_if_cancelled(task: Any, budget: Budget) -> None:
    """Dask only marks a running task, be it that its client cancelled it or died."""
    while not budget.spent and task.state != "cancelled":
        time.sleep(POLL_SECONDS)
    budget.cancel()


def _started(setup: bytes, worker: Any) -> tuple[Position, Answerer]:
    with _building:
        if setup not in _engines:
            _engines.clear()
            build, root, limits = pickle.loads(zlib.decompress(setup))
            limits = replace(limits, threads=worker.state.nthreads)
            if allowed := worker.memory_manager.memory_limit:
                limits = replace(limits, memory=min(limits.bytes, int(DEFAULT_SHARE * allowed)))
            _engines[setup] = root, build(root, limits)
        return _engines[setup]
