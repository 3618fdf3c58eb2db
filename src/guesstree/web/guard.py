"""What every request passes first: it must come from this page, and be of a bounded size."""

import ipaddress
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guesstree.runtime.errors import OptionError, option
from guesstree.web.limits import LIMITS

LOOPBACK = ("localhost", "127.0.0.1", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")
PUBLIC_NAME = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]+)?")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def public_name(text: str) -> str:
    """A host as browsers send it, with its port if it has one."""
    with suppress(ValueError):
        name = text.encode("idna").decode().lower()
        if PUBLIC_NAME.fullmatch(name) and _without_port(name):
            return name
    wanted = "a name such as example.org or example.org:8443, with no https:// and no path"
    raise OptionError(f"{option('allow_host')} takes {wanted}, not {text!r}")


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach it. Any name but localhost may lead anywhere."""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    """Refuses a foreign `Host` (DNS rebinding), a foreign `Origin`, and a body past its limit.

    `public_names` are those of a proxy, which may use HTTPS, and may or may not pass `Host` on.
    """

    def __init__(self, app: ASGIApp, host: str, public_names: Sequence[str]) -> None:
        self.app = app
        self.public_names = public_names
        self.names = {*LOOPBACK, host.lower(), *map(_without_port, public_names)}
        self.any_address = host in EVERY_INTERFACE
        if self.any_address:
            machine = socket.gethostname().lower()
            self.names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] != "http":
            await self.app(scope, receive, send)
        elif reason := self._refusal(Headers(scope=scope)):
            await JSONResponse({"detail": reason}, 403)(scope, receive, send_with_headers)
        else:
            upload = scope["path"] == "/api/strategies"
            limit = LIMITS.upload_bytes if upload else LIMITS.request_bytes
            await self.app(scope, _limited(receive, limit), send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._is_ours(host):
            return f"this server does not answer to the host {host!r}"
        if origin is not None and origin not in self._origins(host):
            return f"requests from {origin!r} are refused"
        return None

    def _origins(self, host: str) -> set[str]:
        schemes = ("http", "https") if self.public_names else ("http",)
        return {f"{scheme}://{name}" for scheme in schemes for name in (host, *self.public_names)}

    def _is_ours(self, host: str) -> bool:
        """A page elsewhere can point a name of its own at this machine, but not a bare address."""
        try:
            name = _without_port(host)
            return name in self.names or (self.any_address and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False


def _without_port(host: str) -> str:
    return urlsplit(f"//{host}").hostname or ""


def _limited(receive: Receive, limit: int) -> Receive:
    """Counts the bytes as they come, as a request need not declare its length."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, f"the request is larger than the limit of {limit:,} bytes")
        return message

    return counting
