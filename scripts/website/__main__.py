"""`make site`: the page and its solver, as plain files for any file server."""

import pickle
import re
import shutil
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from guesstree.cli.options import GameOptions
from guesstree.cli.past import UseHistory, announced
from guesstree.games.history.store import history_path, stored_text
from guesstree.games.history.update import history as stored_history
from guesstree.runtime.errors import ON_COMMAND_LINE, FileError, GuesstreeError
from guesstree.runtime.files import write_whole
from guesstree.web.browser.worker import Choices, check_size
from guesstree.web.games import CUSTOM
from scripts.website.assembly import Files, site_files

BUILT = re.compile(r"[a-z]+-[0-9a-f]{12}(\.\w+)?")  # the names in files/


def build(
    *,
    output: Annotated[Path, Parameter(metavar="FOLDER")] = Path("site"),
    history: UseHistory = True,
    game: GameOptions = GameOptions(),
) -> None:
    """Write the page and its solver as plain files.

    With any game option, the page offers that game alone.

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
    files = site_files(choices, own)
    _write(output, files)
    print(f"Wrote {output}: {sum(map(len, files.values())) / 2**20:.1f} MB in {len(files)} files.")


def _check_output(output: Path) -> None:
    taken = any(
        (output / name).exists() for name in ("index.html", "offline.js", "NOTICE.txt", "icons")
    )
    if output.is_file() or (taken and not any(output.glob("files/wasm-*.bin"))):
        raise FileError(f"{output} holds something other than a site; name another with --output")


def _write(output: Path, files: Files) -> None:
    """The start page comes after its files, so a folder that is being served always works."""
    for name, content in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(output / name, content)
    current = {Path(name).parts[1] for name in files if name.startswith("files/")}
    for old in (output / "files").iterdir():
        if old.name not in current and BUILT.fullmatch(old.name):
            shutil.rmtree(old) if old.is_dir() else old.unlink()


if __name__ == "__main__":
    ON_COMMAND_LINE.set(True)
    try:
        App(name="make site", default_command=build, version_flags=[])()
    except (GuesstreeError, OSError) as error:
        sys.exit(f"error: {error}")
