"""What a long call tells its `progress` callback."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")

TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Progress:
    """`done` of `parts` are finished in this `stage`; the rest describes the best result so far.

    A callback runs in the caller's thread, several times a second. It may raise
    KeyboardInterrupt to stop the call as Ctrl-C would.
    """

    stage: str
    done: int
    parts: int
    guess: str | None = None
    value: float | None = None


ProgressCallback = Callable[[Progress], None]

# Wraps a named step that is slow and cannot report, so that the command line can show a bar.
WHILE_BUSY: ContextVar[Callable[[str], AbstractContextManager[object]]] = ContextVar(
    "while_busy", default=nullcontext
)


class Ticker:
    """Says when the next report is due."""

    def __init__(self) -> None:
        self._next = 0.0

    def due(self) -> bool:
        if due := time.monotonic() >= self._next:
            self._next = time.monotonic() + TICK_SECONDS
        return due


def counting(
    items: Iterable[Item], parts: int, stage: str, progress: ProgressCallback | None
) -> Iterator[Item]:
    """The items, with a report now and then of how many are done."""
    ticker = Ticker()
    for done, item in enumerate(items):
        if progress and ticker.due():
            progress(Progress(stage, done, parts))
        yield item
