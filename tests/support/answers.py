"""Made-up daily answers, and a server of them on loopback."""

import json
import random
import threading
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from guesstree.games.presets import load

FIRST = date(2021, 6, 19)


@cache
def shuffled():
    answers = load("wordle-2022").answers
    return random.Random(0).sample(answers, len(answers))


def daily(words):
    """The words as the answers from the first day on."""
    return {FIRST + timedelta(number): word for number, word in enumerate(words)}


def made_up(days):
    return daily(shuffled()[:days])


def reply(day, word):
    return 200, json.dumps({"id": 1, "solution": word, "print_date": day}), {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        day = self.path.removeprefix("/v2/").removesuffix(".json")
        self.server.asked.append(day)
        usual = reply(day, shuffled()[(date.fromisoformat(day) - FIRST).days])
        status, body, headers = self.server.instead(day) or usual
        self.send_response(status)
        for header in {"Content-Length": len(body), **headers}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """`asked` lists the days asked for. `instead(day)` may give a status, a body and headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.instead = [], lambda day: None
        server.address = f"http://127.0.0.1:{server.server_port}/v2"
        server.handle_error = lambda *_: None  # a client may hang up
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
