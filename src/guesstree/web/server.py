"""Listening on a port, warming the kernels, and running the application."""

import errno
import socket

import uvicorn

from guesstree.runtime.errors import OptionError, option
from guesstree.search.solve import solve
from guesstree.web.app import create_app
from guesstree.web.guard import EVERY_INTERFACE
from guesstree.web.past import Past
from guesstree.web.play_routes import hint
from guesstree.web.schema import HintRequest, named_game

WARMING = (
    HintRequest(),
    HintRequest(rows=("fjord:BBYYB",)),  # odd openers, so that the book cannot answer
    HintRequest(game="wordle-2021", mode="hard", rows=("fjord:BBYYB",)),
    HintRequest(game="nerdle", rows=("10+10=20:BBBBBYBB",)),
    HintRequest(game="nerdle", rows=("48-32=16:BBYYBGYY",) * 5),  # too late for a sure win
    HintRequest(game="wordle-2021", rows=("fjord:BBYYB",) * 5),
)


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any slow work, so that one in use is reported at once."""
    if not 0 <= port <= 65_535:
        raise OptionError(f"{option('port')} must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = f"choose another with {option('port')}"
            raise OptionError(f"port {port} is in use; {advice}") from error
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OptionError(f"cannot listen on {host}, port {port}: {reason}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or short replies wait 40 ms
    return listener


def address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = "localhost" if host in EVERY_INTERFACE else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def warm() -> None:
    """Compile or load the kernels now, so that the first player does not wait for them."""
    for request in WARMING:
        hint(request, Past())
    for name in ("nerdle-micro", "nerdle-mini"):  # tiny games, with colours of 8 and of 16 bits
        for method in ("exact", "greedy"):
            solve(named_game(name), method=method)


def run(listener: socket.socket, host: str, history: bool) -> None:
    app = create_app(host, history)
    config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False)
    uvicorn.Server(config).run([listener])
