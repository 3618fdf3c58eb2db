"""Running parts on a Dask cluster. Dask itself runs again the parts of a worker that dies."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from guesstree.runtime.budget import Stopped
from guesstree.runtime.errors import OptionError, missing_extra
from guesstree.search.runs.parts import Outcome, Part
from guesstree.search.runs.remote import answer_part, pack_part, release

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5.0
COUNT_SECONDS = 0.5  # between counts of the workers' threads
QUICK_SECONDS = 0.05  # about the journey of a part to a worker and back
MAX_AHEAD = 32

Value = TypeVar("Value")


@contextmanager
def connected(scheduler: str | None, client: Any) -> Iterator[Any]:
    """A client of the scheduler at this address, or else the caller's own, which stays open."""
    try:
        from distributed import Client
    except ImportError as error:
        raise missing_extra("searching on a cluster", "cluster") from error
    if scheduler is not None and client is not None:
        raise OptionError("give either a scheduler or a client, not both")
    if scheduler is None:
        if not isinstance(client, Client) or client.status != "running" or client.asynchronous:
            raise OptionError("the client must be an open distributed.Client, not asynchronous")
        yield client
        return
    if not (isinstance(scheduler, str) and scheduler.rpartition(":")[2].isdecimal()):
        raise OptionError(f"cannot read the address {scheduler!r}; write it like tcp://HOST:8786")
    with _silenced("distributed"), _silenced("distributed.client"):
        try:
            with ThreadPoolExecutor(1) as pool:  # the caller's thread may have an event loop
                pool.submit(asyncio.run, _greet(scheduler)).result()
            client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # each of Dask's layers has its own
            raise OptionError(f"no Dask scheduler at {scheduler}: {_line(error)}") from error
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that is open but silent, such as the dashboard's."""
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as peer:
        try:
            identity = await asyncio.wait_for(peer.identity(), CONNECT_SECONDS)
        except TimeoutError:
            raise OSError(f"no reply in {CONNECT_SECONDS:g} s") from None
    if identity["type"] != "Scheduler":
        raise OSError(f"that is a {identity['type'].lower()}")


class Cluster:
    """Workers for the engine that `setup` describes. It talks to Dask on the client's own loop."""

    def __init__(self, client: Any, setup: bytes) -> None:
        self._client, self._setup = client, setup
        self._submitted: set[Future[Outcome]] = set()
        self._answered = self._failed = False
        self._threads, self._ahead = 1, 0
        self._counting = self._soon(self._count_threads())

    @property
    def capacity(self) -> int:
        """A part for each thread, and some more while parts take less time than sending them.

        Slow parts are not sent ahead, since a part that is made later gets a better bound.
        """
        return self._threads + self._ahead

    def submit(self, part: Part) -> Future[Outcome]:
        future = self._soon(self._answer(pack_part(part)))
        self._submitted.add(future)
        future.add_done_callback(self._submitted.discard)
        return future

    def cancel(self) -> None:
        for future in self._submitted.copy():
            future.cancel()
        self._ahead = 0

    def close(self) -> None:
        self.cancel()
        self._counting.cancel()

    def _soon(self, work: Coroutine[Any, Any, Value]) -> Future[Value]:
        return asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)

    async def _answer(self, part: bytes) -> Outcome:
        outcome = None
        try:
            while outcome is None:  # Dask may resume a task after the worker has stopped it
                task = self._client.submit(answer_part, release(), self._setup, part, pure=False)
                fetch = asyncio.ensure_future(task)
                fetch.add_done_callback(_read_error)
                try:  # Dask fetches results together, so one cancelled wait would cancel them all
                    outcome = await asyncio.shield(fetch)
                finally:
                    task.release()
        except Exception as error:
            raise self._failure(error) from error
        self._answered = True
        quick = outcome.seconds < QUICK_SECONDS
        self._ahead = min(self._ahead + 1, MAX_AHEAD) if quick else self._ahead // 2
        return outcome

    def _failure(self, error: Exception) -> Exception:
        """Once there is something to lose, a failure ends the search as a time limit would."""
        if not self._answered:
            return OptionError(f"the cluster cannot run this search: {_line(error)}")
        if not self._failed:
            self._failed = True
            log.warning("The cluster failed, so the search ends here: %s", _line(error))
        return Stopped()

    async def _count_threads(self) -> None:
        had_workers = True
        while True:
            with suppress(OSError):
                threads = sum((await self._client.nthreads()).values())
                if had_workers and not threads:
                    log.warning("The cluster has no workers; waiting for one.")
                self._threads, had_workers = max(threads, 1), threads > 0
            await asyncio.sleep(COUNT_SECONDS)


def _read_error(fetch: asyncio.Future[Any]) -> None:
    """Nobody waits for a cancelled part, and asyncio logs a traceback for an unread error."""
    if not fetch.cancelled():
        fetch.exception()


def _line(error: Exception) -> str:
    return " ".join(str(error).split()) or type(error).__name__


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Dask logs a traceback for each failure that we report in a line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)
