"""What a request may ask for, and the queues that keep memory bounded."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from anyio import Semaphore, to_thread
from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from guesstree.games.game import MAX_BOARDS
from guesstree.runtime import address_space

Result = TypeVar("Result")


@dataclass(frozen=True)
class RequestLimits:
    request_bytes: int = 16 * 2**10
    upload_bytes: int = 8 * 2**20
    upload_answers: int = 50_000
    rows: int = 12
    seconds: int = 600  # of a solve; hints and reviews have a fixed budget of work
    waiting: int = 64  # requests in one queue
    kept: int = 8  # strategies, and finished solves
    boards: int = MAX_BOARDS
    board_rows: int = 32  # rows of a game on several boards


LIMITS = RequestLimits()
SHARED_SECONDS = 10  # of a solve on a shared server, unless its owner allows long ones
CANDIDATES_SENT, EXAMPLES_SENT, SUGGESTIONS_SENT = 200, 4, 6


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
            raise HTTPException(429, "the server is busy; try again soon", {"Retry-After": "1"})
        self._room -= 1
        try:
            async with self._turns:
                if client and await client.is_disconnected():
                    raise ClientDisconnect
                return await to_thread.run_sync(call, *arguments)
        except Exception as error:
            if address_space.ran_out(error):
                raise HTTPException(503, "the server is out of memory") from error
            raise
        finally:
            self._room += 1
