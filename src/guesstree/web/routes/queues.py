"""The queues that keep a server's memory bounded."""

from collections.abc import Callable
from typing import TypeVar

from anyio import Semaphore, to_thread
from fastapi import Request
from starlette.requests import ClientDisconnect

from guesstree.runtime import address_space
from guesstree.web.limits import LIMITS
from guesstree.web.refusals import Refusal

Result = TypeVar("Result")


class Queue:
    """Runs calls in threads, `width` at a time, and refuses more once too many wait."""

    def __init__(self, width: int, waiting: int = LIMITS.waiting) -> None:
        self._turns = Semaphore(width)
        self._room = width + waiting

    async def run(
        self, call: Callable[..., Result], *arguments: object, client: Request | None = None
    ) -> Result:
        """The call is skipped if its `client` has left by then, as a tapping player's has."""
        if not self._room:
            raise Refusal(429, "the server is busy; try again soon", {"Retry-After": "1"})
        self._room -= 1
        try:
            async with self._turns:
                if client and await client.is_disconnected():
                    raise ClientDisconnect
                return await to_thread.run_sync(call, *arguments)
        except Exception as error:
            if address_space.ran_out(error):
                raise Refusal(503, "the server is out of memory") from error
            raise
        finally:
            self._room += 1
