"""The routes for Wordle's past answers: how far they reach, and fetching the rest."""

import threading
from dataclasses import replace

from fastapi import APIRouter

from guesstree.games.history.update import history
from guesstree.runtime.errors import FileError
from guesstree.runtime.progress import Progress
from guesstree.web.answers.past import reach
from guesstree.web.refusals import Refusal
from guesstree.web.schema import HistoryState
from guesstree.web.site import Site

UNSAVED = "the past answers could not be saved on the server"


class Updates:
    """The updates of one server's history. One runs at a time, in the background."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._running = threading.Lock()
        self._progress: Progress | None = None
        self._problems: tuple[str, ...] = ()

    def routes(self) -> APIRouter:
        router = APIRouter(tags=["history"])
        router.get("/history")(self.describe_history)
        router.post("/history/update", status_code=202)(self.update_history)
        return router

    def describe_history(self) -> HistoryState:
        """The days that are stored, and how an update is going. No answer is given away."""
        progress = self._progress  # before the file, so that a finished update shows all its days
        state = reach(self._site)
        return (
            state if state.problems else replace(state, progress=progress, problems=self._problems)
        )

    def update_history(self) -> HistoryState:
        """Start to fetch the missing days, unless that is under way."""
        if not self._site.updatable:
            raise Refusal(403, "only this server's owner can update its past answers")
        if self._running.acquire(blocking=False):
            self._progress, self._problems = Progress("Fetching answers", 0, 0), ()
            threading.Thread(target=self._update, daemon=True).start()
        return self.describe_history()

    def _update(self) -> None:
        try:
            known = history(update=True, source=self._site.source, progress=self._report)
            self._problems = (_unfetched(known.missing),) if known.missing else ()
        except (FileError, OSError):  # whose message would show every client a path
            self._problems = (UNSAVED,)
        finally:
            self._progress = None
            self._running.release()

    def _report(self, progress: Progress) -> None:
        self._progress = progress


def _unfetched(days: int) -> str:
    """The causes are for the server's owner, who has them in its log."""
    return (
        f"{days:,} day{'s' * (days != 1)} could not be fetched. The source may be down, "
        "or the server's network may want a sign-in. Try again later"
    )
