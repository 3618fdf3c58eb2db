"""Asking a server for the answers of some days. Nothing else here uses the network."""

import json
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.pool import ThreadPool

import httpx

from guesstree.games.history.days import Day, spans
from guesstree.games.history.store import ANSWER
from guesstree.runtime.errors import OptionError, option

log = logging.getLogger(__name__)

SOURCE = "https://www.nytimes.com/svc/wordle/v2"
AT_ONCE = 4
TIMEOUT = 10.0  # seconds
PAUSES = (0.5, 2.0)  # before each further try
LONGEST_PAUSE = 30.0  # a server that asks for more is left alone until next time
OUTAGE = 8  # days in a row on which the server itself fails
MAX_BYTES = 64 * 2**10


class Failure(Exception):
    """A day has no usable answer."""


class Outage(Failure):
    """The server is refusing, failing or serving something else, such as a sign-in page."""


class Busy(Outage):
    """Worth another try, but not within `pause` seconds."""

    def __init__(self, reason: str, pause: float = 0) -> None:
        super().__init__(reason)
        self.pause = pause


def fetch(days: Sequence[Day], source: str | None) -> Generator[tuple[Day, str | None]]:
    """Each day as it is settled, with None if it failed. The failures are logged at the end."""
    failed: dict[str, list[Day]] = defaultdict(list)
    in_a_row = 0
    # Unlike an executor's, this pool's threads do not hold up Ctrl-C.
    with closing(_Server(source)) as server, ThreadPool(AT_ONCE) as pool:
        try:
            for start in range(0, len(days), AT_ONCE):
                if in_a_row >= OUTAGE or server.closing.is_set():
                    log.warning("stopped asking %s, as it is not serving answers", server.address)
                    break
                for day, result in pool.imap_unordered(server.ask, days[start : start + AT_ONCE]):
                    in_a_row = in_a_row + 1 if isinstance(result, Outage) else 0
                    if isinstance(result, Failure):
                        failed[str(result)].append(day)
                    yield day, result if isinstance(result, str) else None
        finally:
            for reason, left in failed.items():
                log.warning("left for next time (%s): %s", reason, spans(sorted(left)))


class _Server:
    def __init__(self, source: str | None) -> None:
        self.address = checked_address(SOURCE if source is None else source)
        self.closing = threading.Event()
        try:
            self._client = httpx.Client(timeout=TIMEOUT, headers={"User-Agent": "guesstree"})
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            names = "ALL_PROXY, HTTPS_PROXY, HTTP_PROXY, NO_PROXY and SSL_CERT_FILE"
            raise OptionError(f"cannot use a network setting; check {names}: {error}") from error

    def close(self) -> None:
        self.closing.set()
        self._client.close()

    def ask(self, day: Day) -> tuple[Day, str | Failure]:
        try:
            return day, _answer(self._get_patiently(day), day)
        except Failure as failure:
            return day, failure

    def _get_patiently(self, day: Day) -> bytes:
        for pause in PAUSES:
            try:
                return self._get(day)
            except Busy as busy:
                if busy.pause > LONGEST_PAUSE:
                    self.closing.set()
                if self.closing.wait(max(pause, min(busy.pause, LONGEST_PAUSE))):
                    raise
        return self._get(day)

    def _get(self, day: Day) -> bytes:
        body, deadline = b"", time.monotonic() + TIMEOUT
        try:
            with self._client.stream("GET", f"{self.address}/{day}.json") as response:
                _check_status(response)
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > MAX_BYTES:
                        raise Outage("the reply is too long")
                    if time.monotonic() > deadline:
                        raise Busy("timed out")
        except httpx.TimeoutException as error:
            raise Busy("timed out") from error
        except httpx.HTTPError as error:
            raise Busy(f"no reply: {error}") from error
        return body


def checked_address(source: str) -> str:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(source)
        url.host.encode("idna")
        if url.scheme in ("http", "https") and url.host and not (url.query or url.fragment):
            return source.rstrip("/")
    wanted = "an http:// or https:// address, to which /YYYY-MM-DD.json is added"
    raise OptionError(f"{option('source')} must be {wanted}, not {source!r}")


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    reason = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip()
    if status in (408, 429) or response.is_server_error:
        asked = response.headers.get("Retry-After", "0")
        raise Busy(reason, float(asked) if asked.isdecimal() else float("inf"))  # or it is a date
    if status in (404, 410):
        raise Failure(reason)
    if not response.is_success:
        raise Outage(reason)


def _answer(body: bytes, day: Day) -> str:
    try:
        reply = json.loads(body)
        word, printed = reply["solution"].lower(), reply["print_date"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Outage("the reply is not JSON with a solution and a print_date") from None
    if printed != str(day):
        raise Outage("the reply is for another day")
    if not ANSWER.fullmatch(word):
        raise Failure("the solution is not a word of five letters")
    return word
