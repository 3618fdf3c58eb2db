"""A solve has a second worker for a thread, so hints go on, and its memory is given back."""

import pickle
from collections.abc import Callable

from guesstree.runtime.budget import Budget
from guesstree.runtime.threads import after
from guesstree.web.answers.solves import News, Order, Tell, carry_out, failure

LISTEN_SECONDS = 0.2


class InWorker:
    """The first worker's end."""

    def __init__(self, order: Order, tell: Tell) -> None:
        import launcher  # worker.js
        from pyodide.ffi import create_proxy

        self._cancel = launcher.launch(
            pickle.dumps(order),
            create_proxy(lambda news: tell(pickle.loads(news.to_bytes()))),
            create_proxy(lambda reason: tell(failure(reason))),
        )

    def cancel(self) -> None:
        self._cancel()


def solve(order: bytes, is_cancelled: Callable[[], bool], post: Callable[[bytes], None]) -> None:
    """The second worker's end."""
    budget = Budget()

    def listen() -> None:
        if is_cancelled():
            budget.cancel()
        else:
            after(LISTEN_SECONDS, listen)

    def tell(news: News) -> None:
        post(pickle.dumps(news))

    listen()
    carry_out(pickle.loads(order), budget, tell)
