"""`make site`: the page and its solver, as plain files for any file server."""

import json
import pickle
import re
import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from guesstree.cli.options import GameOptions
from guesstree.cli.past import UseHistory, announced
from guesstree.games.history.store import history_path, stored_text
from guesstree.games.history.update import history as stored_history
from guesstree.runtime.errors import ON_COMMAND_LINE, FileError, GuesstreeError, OptionError
from guesstree.web.browser.worker import Choices, check_size
from guesstree.web.games import CUSTOM
from scripts.website import runtime
from scripts.website.prepared import prepared_replies

Files = dict[str, bytes]  # by their paths in the site

CHECKOUT, WEB = Path(__file__).parents[2], runtime.PACKAGE / "web"
PAGE = {
    WEB / "static": "",
    runtime.PACKAGE / "strategy/static": "shared/",
    WEB / "browser/static": "",
}
SCRIPTS = {"loader": "pyodide.mjs", "runtime": "pyodide.asm.mjs"}
POLICY = "default-src 'self'; base-uri 'none'"
PYODIDE = f"""Pyodide {runtime.PYODIDE}, whose source is at https://github.com/pyodide/pyodide, is under the
Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). It holds CPython, which is under the
PSF License (https://docs.python.org/3/license.html)."""


def build(
    *,
    output: Annotated[Path, Parameter(metavar="FOLDER")] = Path("site"),
    history: UseHistory = True,
    game: GameOptions = GameOptions(),
) -> None:
    """Write the page and its solver as plain files. With any game option, it offers that game alone.

    Parameters
    ----------
    output
        The folder to write. An earlier site there is replaced.
    history
        Whether to build in the answers that `guesstree history` has stored.
    """
    _check_output(output)
    choices = Choices(game.load() if game.given() else None, game.title or CUSTOM, history)
    if choices.own:
        check_size(choices.own)
    own = {Choices.path().name: pickle.dumps(choices)}
    if choices.site().history and (known := announced(stored_history(), "--no-history omits them")):
        own[history_path().name] = stored_text(known.answers).encode()
    ON_COMMAND_LINE.set(False)  # a visitor has typed no option
    files = _site(choices, own)
    _write(output, files)
    print(f"Wrote {output}: {sum(map(len, files.values())) / 2**20:.1f} MB in {len(files)} files.")


def _site(choices: Choices, own: Files) -> Files:
    """All that is under files/ is named by its content, so two builds never mix in a cache."""
    files: Files = {}

    def add(name: str, content: bytes, suffix: str) -> str:
        files[f"files/{(file := f'{name}-{runtime.digest(content)}{suffix}')}"] = content
        return file

    bundles = runtime.bundles() | {"own": runtime.zipped(own)}
    about = {
        "bundles": {
            x: {"file": add(x, data, ".bin"), "bytes": len(data)} for x, data in bundles.items()
        },
        "scripts": {
            x: add(x, (runtime.pyodide() / name).read_bytes(), ".js") for x, name in SCRIPTS.items()
        },
        "lock": runtime.lock(),
        "prepared": prepared_replies(choices.site(), partial(add, "opening", suffix=".json")),
    }
    files |= _page(f"export const BUILD = {json.dumps(about, separators=',:')};\n".encode())
    kept = json.dumps([path.removesuffix("index.html") for path in files])
    offline = f"const FILES = {kept};\n{(WEB / 'browser/offline.js').read_text('utf-8')}"
    return {**files, "offline.js": offline.encode(), "NOTICE.txt": _notice()}


def _page(about: bytes) -> Files:
    """The server's page, with the files of `web/browser/static/` laid over it."""
    page = {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for folder, prefix in PAGE.items()
        for path in sorted(folder.rglob("*.*"))
    } | {"build.js": about}
    folder = f"files/page-{runtime.digest(*page.values())}/"
    modules = [
        x
        for x in page
        if x.endswith(".js") and x not in ("worker.js", "python.js", "shared/offline.js")
    ]
    links = "".join(f'  <link rel="modulepreload" href="{name}">\n' for name in modules)
    html = page.pop("index.html").decode().replace("</head>", f"{links}</head>")
    html = html.replace(
        "<title>", f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n  <title>'
    )
    html = re.sub(r'="([\w/]+\.(js|css))"', rf'="{folder}\1"', html)
    files = {
        folder * name.endswith((".js", ".css")) + name: content for name, content in page.items()
    }
    del files["shared/offline.html"]
    return files | {"index.html": html.encode()}


def _notice() -> bytes:
    ours = [(CHECKOUT / name).read_text("utf-8") for name in ("LICENSE", "NOTICE")]
    theirs = [
        f"{path.as_posix().partition(runtime.WORK.name + '/')[2].partition('/')[2]}\n\n{path.read_text('utf-8')}"
        for path in runtime.licences()
    ]
    return "\n\n\n".join([*ours, PYODIDE, *theirs]).encode("utf-8-sig")


def _check_output(output: Path) -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise OptionError("the build needs Node.js and npm on the PATH")
    taken = any((output / name).exists() for name in ("index.html", "files", "icons"))
    if output.is_file() or (taken and not (output / "offline.js").exists()):
        raise FileError(f"{output} holds something other than a site; name another with --output")


def _write(output: Path, files: Files) -> None:
    """The start page comes after its files, so a folder that is being served always works."""
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(content)
    current = {Path(name).parts[1] for name in files if name.startswith("files/")}
    for old in (output / "files").iterdir():
        if old.name not in current and re.fullmatch(r"[a-z]+-[0-9a-f]{12}(\.\w+)?", old.name):
            shutil.rmtree(old) if old.is_dir() else old.unlink()


if __name__ == "__main__":
    ON_COMMAND_LINE.set(True)
    try:
        App(name="make site", default_command=build, version_flags=[])()
    except GuesstreeError as error:
        sys.exit(f"error: {error}")
