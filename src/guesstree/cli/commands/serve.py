"""`guesstree serve`."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from cyclopts import Parameter

from guesstree.cli import output
from guesstree.cli.past import UseHistory, announced_history
from guesstree.runtime.errors import missing_extra


def serve(
    *,
    host: Annotated[str, Parameter(metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[int, Parameter(metavar="N")] = 8000,
    open: Annotated[bool, Parameter(show_default=False)] = False,
    history: UseHistory = True,
) -> None:
    """Serve the web page: a helper for the game in hand, reviews, and a strategy explorer.

    Parameters
    ----------
    host
        The address to listen on. With 0.0.0.0, anyone on your network can use the page.
    port
        The port to listen on; 0 takes any free one.
    open
        Open the page in your browser.
    history
        Whether advice for wordle uses the answers that `guesstree history` has stored.
    """
    import threading
    import webbrowser
    from importlib.util import find_spec

    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise missing_extra("the web page", "web")
    from guesstree.web import server

    with server.listen(host, port) as listener:
        with _exit_on_ctrl_c():
            output.note("Warming up the solver; the address follows when it is ready.")
            server.warm()
        if history:
            announced_history("--no-history ignores them")
        address = server.address(listener)
        print(address, flush=True)
        output.note("The page is ready. Ctrl-C stops it.")
        if open:  # a browser in the terminal returns only when it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(listener, host, history)


@contextmanager
def _exit_on_ctrl_c() -> Iterator[None]:
    """Warming has nothing to save, and a solve would take a KeyboardInterrupt for its own."""

    def leave(*_: object) -> None:
        output.note("Interrupted.")
        os._exit(output.INTERRUPTED)

    usual = signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
