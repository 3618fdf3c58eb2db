"""Servers of the page on loopback: the real command, or the application in a thread."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import uvicorn

from guesstree.web.app import create_app
from guesstree.web.server import address, listen


@contextmanager
def served(*options):
    """Gives the address of `guesstree serve`."""
    command = [sys.executable, "-m", "guesstree", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@contextmanager
def hosted(site=None, port=0):
    """Gives the address of a server in this process, which starts at once and can be patched."""
    listener = listen("127.0.0.1", port)
    server = uvicorn.Server(uvicorn.Config(create_app(site=site), log_config=None))
    thread = threading.Thread(target=server.run, args=[[listener]])
    place = address(listener)
    thread.start()
    try:
        yield place
    finally:
        server.should_exit = True
        thread.join()
