"""`guesstree serve`."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from guesstree.cli import output
from guesstree.cli.options import GameOptions
from guesstree.cli.past import UseHistory, announced, stored_history
from guesstree.runtime.errors import missing_extra

if TYPE_CHECKING:
    from guesstree.web.games import Games

SHARING = Group("Sharing", sort_key=0)
Permission = Annotated[bool, Parameter(show_default=False, group=SHARING)]


def serve(
    *,
    host: Annotated[str, Parameter(metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[int, Parameter(metavar="N")] = 8000,
    open: Annotated[bool, Parameter(show_default=False)] = False,
    history: UseHistory = True,
    source: Annotated[str | None, Parameter(metavar="URL")] = None,
    allow_host: Annotated[list[str] | None, Parameter(metavar="NAME", group=SHARING)] = None,
    allow_long_solves: Permission = False,
    allow_update: Permission = False,
    game: GameOptions = GameOptions(),
) -> None:
    """Serve the web page: a helper for the game in hand, reviews, and a strategy explorer.

    With any game option, the page offers that game alone.

    Parameters
    ----------
    host
        The address to listen on. With 0.0.0.0, anyone on your network can use the page. With any
        but a loopback address, the server is shared.
    port
        The port to listen on; 0 takes any free one.
    open
        Open the page in your browser.
    history
        Whether advice for wordle uses the answers that `guesstree history` has stored.
    source
        Where the page's update fetches past answers, as for `guesstree history`.
    allow_host
        Answer to this name too, as in example.org; repeat it for more. The server is then shared.
    allow_long_solves
        Let the visitors of a shared server solve for 10 minutes, not 10 seconds.
    allow_update
        Let the visitors of a shared server update the past answers.
    """
    import threading
    import webbrowser
    from importlib.util import find_spec

    if not all(map(find_spec, ("fastapi", "uvicorn"))):
        raise missing_extra("the web page", "web")
    from guesstree.games.history.fetch import checked_address
    from guesstree.web import server
    from guesstree.web.guard import public_name
    from guesstree.web.site import Site

    names, games = tuple(map(public_name, allow_host or ())), _games(game)
    history = history and "wordle" in games.names
    source = None if source is None else checked_address(source)
    site = Site(names, games, history, source, allow_long_solves, allow_update)
    with server.listen(host, port) as listener:
        with _exit_on_ctrl_c():
            output.note("Warming up the solver; the address follows when it is ready.")
            server.warm(games)
        if history and (known := stored_history()) is not None:
            announced(known, "--no-history ignores them")
        address = server.address(listener)
        print(address, flush=True)
        output.note("The page is ready. Ctrl-C stops it.")
        if open:  # a browser in the terminal returns only when it is closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(listener, host, site)


def _games(options: GameOptions) -> "Games":
    from guesstree.web.games import CUSTOM, Games

    return Games(options.load() if options.given() else None, options.title or CUSTOM)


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
