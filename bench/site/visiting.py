"""A file server on loopback, and asking a site's solver as its page does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ASK = """async ([path, request]) => {
    const solver = new URL("common/solver.js", document.querySelector("script").src);
    const { status, body } = await (await import(solver)).exchange("POST", path, request);
    return [status, new TextDecoder().decode(body)];
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        self.server.sent.append(self.path)


@contextmanager
def file_server(folder: Path, sent: list[str] | None = None, port: int = 0) -> Iterator[str]:
    """Gives its address. The path of each request is added to `sent`."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(_Quiet, directory=folder)) as server:
        server.sent = [] if sent is None else sent
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def ask(page: Any, path: str, request: dict[str, Any]) -> tuple[int, str]:
    """The status and text of the reply."""
    return tuple(page.evaluate(ASK, [path, request]))
