"""Progress bars, drawn on standard error while that is a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from guesstree.cli.output import console, harmless
from guesstree.runtime.progress import Progress, ProgressCallback


@contextmanager
def progress_bar() -> Iterator[ProgressCallback]:
    """A callback that draws a bar. A bar within another is drawn under it."""
    stream = getattr(sys.stderr, "rich_proxied_file", sys.stderr)  # a bar wraps it
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda _: None
        return
    bars = _bars()
    with nullcontext() if bars.live.is_started else bars:
        task = bars.add_task("", total=None, visible=False, count="", best="")
        try:
            yield lambda now: bars.update(task, visible=True, **_shown(now))
        finally:
            bars.refresh()
            bars.remove_task(task)


@contextmanager
def busy_bar(stage: str) -> Iterator[None]:
    """A pulsing bar and a clock, for a step that cannot say how far it is."""
    with progress_bar() as show:
        show(Progress(stage, 0, 0))
        yield


@cache
def _bars() -> Any:
    from rich import progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=24),
        progress.TextColumn("{task.fields[count]}", style="progress.download"),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[best]}", markup=False),
    )
    return progress.Progress(
        *columns, console=console(stderr=True), transient=True, redirect_stdout=False
    )


def _shown(now: Progress) -> dict[str, Any]:
    value = None if now.value is None else f"{round(now.value, 3):,}".removesuffix(".0")
    best = " ".join(filter(None, (now.guess, value)))
    return {
        "description": harmless(now.stage),
        "completed": now.done,
        "total": now.parts or None,
        "count": f"{now.done}/{now.parts or '?'}" if now.done or now.parts else "",
        "best": harmless(best and f"best so far: {best}"),
    }
