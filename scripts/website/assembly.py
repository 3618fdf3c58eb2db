"""Putting a site's files together.

All that is under files/ is named by its content, so two builds never mix in a browser's cache, and
a new day's build brings a visitor only what has changed.
"""

import json
import re
from base64 import b64encode
from functools import partial
from hashlib import sha256

from guesstree.games.history.days import today
from guesstree.web.browser.worker import Choices
from scripts.website import runtime
from scripts.website.prepared import prepared_replies

Files = dict[str, bytes]  # by their paths

WEB = runtime.PACKAGE / "web"
PAGE = {"web/static": "", "strategy/static": "shared/", "web/browser/static": ""}  # later ones win
NOT_IN_PAGE = "shared/offline.html", "shared/offline.js"  # they make a strategy's own file
SCRIPTS = {"loader": "pyodide.mjs", "runtime": "pyodide.asm.mjs"}  # many servers mistype .mjs
POLICY = """<meta http-equiv="Content-Security-Policy" content="default-src 'self'">"""
PYODIDE = f"""Pyodide {runtime.PYODIDE} is under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/), and its source is at https://github.com/pyodide/pyodide.
It holds CPython, which is under the PSF License (https://docs.python.org/3/license.html)."""


def site_files(choices: Choices, own: Files) -> Files:
    """`own` files go into the solver's data folder."""
    files: Files = {}

    def add(name: str, suffix: str, content: bytes) -> str:
        file = f"{name}-{runtime.digest(content)}{suffix}"
        files[f"files/{file}"] = content
        return file

    bundles = runtime.bundles() | {"own": runtime.zipped(own)}
    scripts = {name: (runtime.pyodide() / file).read_bytes() for name, file in SCRIPTS.items()}
    build = {
        "bundles": {name: add(name, ".bin", content) for name, content in bundles.items()},
        "bytes": sum(map(len, bundles.values())),
        "scripts": {name: add(name, ".js", content) for name, content in scripts.items()},
        "day": str(today()),
        "lock": runtime.lock(),
        "prepared": prepared_replies(choices.site(), partial(add, "opening", ".json")),
    }
    files |= _page(f"export const BUILD = {json.dumps(build)};\n".encode())
    kept = {path.removesuffix("index.html"): _integrity(path, files[path]) for path in files}
    offline = (
        f"const FILES = {json.dumps(kept)};\n{(WEB / 'browser/offline.js').read_text('utf-8')}"
    )
    return files | {"offline.js": offline.encode(), "NOTICE.txt": _notice()}


def _integrity(path: str, content: bytes) -> str:
    """None for text, which a host may rewrite."""
    return f"sha256-{b64encode(sha256(content).digest()).decode()}" * path.endswith(".bin")


def _page(build: bytes) -> Files:
    """The manifest and icons keep their places, by which a home screen knows them."""
    page: Files = {}
    for source, prefix in PAGE.items():
        paths = sorted((folder := runtime.PACKAGE / source).rglob("*.*"))
        page |= {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    page = {name: content for name, content in page.items() if name not in NOT_IN_PAGE}
    page["build.js"] = build
    code = {name: page.pop(name) for name in [*page] if name.endswith((".js", ".css"))}
    place = f"files/page-{runtime.digest(*code.values())}/"
    start = _start_page(page.pop("index.html").decode(), [*code], place)
    return {place + name: content for name, content in code.items()} | page | {"index.html": start}


def _start_page(html: str, code: list[str], place: str) -> bytes:
    """It names every module, so that they do not load one after another."""
    links = [f'<link rel="modulepreload" href="{name}">' for name in code if name.endswith(".js")]
    html = html.replace("<title>", f"{POLICY}\n  <title>")
    html = html.replace("</head>", "".join(f"  {link}\n" for link in links) + "</head>")
    return re.sub(r'="([\w/]+\.(js|css))"', rf'="{place}\1"', html).encode()


def _notice() -> bytes:
    """With a byte order mark, as a file server may name no encoding."""
    ours = [(runtime.CHECKOUT / name).read_text("utf-8") for name in ("LICENSE", "NOTICE")]
    theirs = [f"{path}\n\n{text}" for path, text in runtime.licences().items()]
    return "\n\n\n".join([*ours, PYODIDE, *theirs]).encode("utf-8-sig")
