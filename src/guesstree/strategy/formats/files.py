"""Reading and writing strategies, in the format that a file's extension names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import FileError, OptionError
from guesstree.runtime.files import PathLike, check_writable, read_text, write_whole
from guesstree.strategy.formats.csv_format import read_csv, write_csv
from guesstree.strategy.formats.drawings import cheat_sheet, write_dot
from guesstree.strategy.formats.json_format import read_json, write_json
from guesstree.strategy.formats.lines import FileLine, build_strategy, recognise_game
from guesstree.strategy.formats.tree_format import read_tree, write_tree
from guesstree.strategy.tree import Strategy


def _explorer_page(strategy: Strategy) -> str:
    from guesstree.strategy.explorer import page

    return page(strategy)


LINE_READERS = {".csv": read_csv, ".tree": read_tree}
READABLE = (".json", *LINE_READERS)
WRITERS: dict[str, Callable[[Strategy], str]] = {
    ".json": write_json,
    ".csv": write_csv,
    ".tree": write_tree,
    ".html": _explorer_page,
    ".dot": write_dot,
    ".md": cheat_sheet,
}


def load_strategy(
    path: PathLike, game: Game | None = None, *, after: Iterable[RowLike] = ()
) -> Strategy:
    """Read a `.json`, `.csv` or `.tree` file, without checking how it plays: see `verify`.

    Given a `game`, the strategy is taken to be for it. Otherwise a `.json` file holds its game,
    and that of another file is recognised by its words. `after` picks the part of the strategy
    that follows these rows.
    """
    _extension(path, READABLE, "read")
    return strategy_from_text(read_text(path), str(path), game, after=after)


def save_strategy(strategy: Strategy, path: PathLike) -> None:
    """Write a `.json`, `.csv`, `.tree`, `.html`, `.dot` or `.md` file, whole or not at all."""
    write_whole(path, strategy_to_text(strategy, str(path)))


def check_output(path: PathLike) -> None:
    """Fail now, before any long work, if `save_strategy` could not write there."""
    _extension(path, WRITERS, "write")
    check_writable(path)


def strategy_from_text(
    text: str, name: str, game: Game | None = None, *, after: Iterable[RowLike] = ()
) -> Strategy:
    """As `load_strategy`, for the content of a file called `name`. No file is opened."""
    extension = _extension(name, READABLE, "read")
    text = _content(text, name)
    if extension == ".json":
        strategy = _for_game(read_json(text, name), game, name)
        return _following(strategy, strategy.game.rows(after, listed=False), name)
    lines = LINE_READERS[extension](text, name)
    game = game or recognise_game(lines, name)
    return build_strategy(lines, game, game.rows(after, listed=False), name)


def strategy_to_text(strategy: Strategy, name: str) -> str:
    """The content that `save_strategy` would give a file called `name`."""
    extension = _extension(name, WRITERS, "write")
    for fault in strategy.faults:
        if fault.kind != "missing answer":
            raise FileError(f"cannot write {name}: the strategy contradicts itself ({fault})")
    return WRITERS[extension](strategy)


def holds_its_game(path: PathLike) -> bool:
    return _extension(path, READABLE, "read") == ".json"


def read_lines(path: str) -> list[FileLine]:
    """The lines of a `.csv` or `.tree` file, for a caller that chooses their game."""
    reader = LINE_READERS[_extension(path, LINE_READERS, "read")]
    return reader(_content(read_text(path), path), path)


def _content(text: str, name: str) -> str:
    text = _unfenced(text.removeprefix("\ufeff"))
    if not text.strip():
        raise FileError(f"{name} is empty")
    return text


def _unfenced(text: str) -> str:
    """Text copied from Markdown loses its fence, and keeps its line numbers."""
    above, fence, rest = text.partition("```")
    language, _, inside = rest.rstrip().partition("\n")
    opens = fence and not above.strip() and re.fullmatch(r"\w*\s*", language)
    return above + "\n" + inside.removesuffix("```") if opens and inside.endswith("\n```") else text


def _extension(name: PathLike, known: Iterable[str], action: str) -> str:
    *others, last = known
    extension = "." + PurePath(name).name.lower().rpartition(".")[2]
    if extension not in (*others, last) or "." not in PurePath(name).name:
        choices = f"{', '.join(others)} or {last}"
        raise FileError(f"cannot {action} {name} as a strategy: its name must end in {choices}")
    return extension


def _for_game(strategy: Strategy, game: Game | None, name: str) -> Strategy:
    if game is None:
        return strategy
    if game.tiles != strategy.game.tiles:
        tiles = f"{strategy.game.tiles} tiles, but this game's have {game.tiles}"
        raise FileError(f"the words of {name} have {tiles}")
    return replace(strategy, game=game)


def _following(strategy: Strategy, after: tuple[Row, ...], name: str) -> Strategy:
    """The part of the strategy that starts once `after` has been played."""
    if not after:
        return strategy
    never = OptionError(f"{name} never reaches {' '.join(map(str, after))}")
    node, played = strategy.root, len(strategy.after)
    if after[:played] != strategy.after:
        raise never
    for row in after[played:]:
        if row.guess != node.guess or row.colours not in node.branches:
            raise never
        node = node.branches[row.colours]
    return Strategy(strategy.game, node, after)
