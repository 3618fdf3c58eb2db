"""Listening on a port, warming the kernels, and running the application."""

import errno
import socket

import uvicorn

from guesstree.games.game import Game
from guesstree.runtime.errors import ON_COMMAND_LINE, OptionError, option
from guesstree.web.answers.play import hint
from guesstree.web.app import create_app
from guesstree.web.games import Games
from guesstree.web.guard import EVERY_INTERFACE
from guesstree.web.schema import HintRequest
from guesstree.web.site import Site

NERDLE_ROWS = ("10+10=20:BBBBBYBB",), ("48-32=16:BBYYBGYY",) * 5  # too late for a sure win
WARMING = (
    HintRequest(),
    HintRequest(rows=("fjord:BBYYB",)),  # odd openers, so that the book cannot answer
    HintRequest(game="wordle-2021", mode="hard", rows=("fjord:BBYYB",)),
    HintRequest(game="wordle-2021", rows=("fjord:BBYYB",) * 5),
    *(
        HintRequest(game="nerdle", commutative=commutative, rows=rows)
        for commutative in (False, True)
        for rows in NERDLE_ROWS
    ),
)


def listen(host: str, port: int) -> socket.socket:
    """Take the port before any slow work, so that one in use is reported at once."""
    if not 0 <= port <= 65_535:
        raise OptionError(f"{option('port')} must be from 0 to 65535, not {port}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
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


def warm(games: Games) -> None:
    """Load the games and their books now, so that the first player does not wait for them."""
    for request in _second_guesses(games.own) if games.own else WARMING:
        hint(Site(games=games), request)


def _second_guesses(game: Game) -> list[HintRequest]:
    """A player of equations chooses how they win."""
    rows = (str(game.row(game.guesses[0], game.answers[-1])),)
    return [HintRequest(rows=rows, commutative=wins) for wins in {False, game.is_equations}]


def run(listener: socket.socket, host: str, site: Site) -> None:
    ON_COMMAND_LINE.set(False)  # a client has typed no option
    app = create_app(host, site)
    config = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False)
    uvicorn.Server(config).run([listener])
