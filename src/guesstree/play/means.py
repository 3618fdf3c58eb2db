"""The work, time and memory that advice may take."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TypeVar

from guesstree.runtime.budget import WORK_A_SECOND, Budget, Stopped
from guesstree.runtime.limits import deadline_after, memory_allowed, thread_count

Result = TypeVar("Result")

WORK = WORK_A_SECOND // 4  # the default budget of one search
TABLE_BYTES = 48 << 20


@dataclass(frozen=True)
class Means:
    """What one search may use. Without a time limit it does a fixed amount of work."""

    time_limit: float | None = None
    threads: int | None = None
    memory: int | str | None = None
    table_bytes: int = TABLE_BYTES

    def __post_init__(self) -> None:
        deadline_after(self.time_limit)  # these refuse what is out of range
        thread_count(self.threads)
        room = min(self.table_bytes, memory_allowed(self.memory) // 3)
        object.__setattr__(self, "table_bytes", room)

    def spend(self, task: Callable[[Budget], Result], work: int = WORK) -> Result:
        if self.time_limit is None:
            return task(Budget(work))
        budget = Budget(seconds=self.time_limit)
        with ThreadPoolExecutor(1) as pool:  # kernels are deaf to Ctrl-C; this thread is not
            future = pool.submit(task, budget)
            try:
                while not future.done():
                    wait([future], timeout=0.1)
            finally:
                budget.stop()
        return future.result()


def at_least(budget: Budget, work: int) -> Budget:
    """The rest of this budget or, if that is less, a new one."""
    return Budget(work) if budget.spent or budget.work < work else budget


def within(budget: Budget, work: int, task: Callable[[], None]) -> bool:
    """Whether the task ends within this much of the budget's work."""
    reserve = max(budget.work - work, 0)
    budget.work -= reserve
    try:
        task()
    except Stopped:
        return False
    finally:
        budget.work += reserve
    return True
