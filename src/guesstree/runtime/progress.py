"""What a long call tells its `progress` callback."""

from collections.abc import Callable
from dataclasses import dataclass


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
