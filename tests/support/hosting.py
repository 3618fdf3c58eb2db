"""Servers of the page on loopback: the real command, the application in a thread, and a proxy."""

import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn

from guesstree.web.app import create_app
from guesstree.web.server import address, listen

# One process that keeps its files in one folder, so that any user can run it.
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port} ssl; ssl_certificate site.pem; ssl_certificate_key site.pem;
        {locations}
    }}
}}
"""
CERTIFY = """
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1
-subj /CN=puzzles.localhost -keyout site.pem -out site.pem
"""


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


def free_port():
    with listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


@contextmanager
def proxy(port, locations, folder):
    """nginx with HTTPS and these `locations`. It writes its process id once it listens."""
    if not (program := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("no nginx on PATH")
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    (settings := folder / "nginx.conf").write_text(NGINX.format(port=port, locations=locations))
    with subprocess.Popen([program, "-p", folder, "-c", settings, "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None
                time.sleep(0.01)
            yield
        finally:
            nginx.terminate()
