"""Reading and writing strategies, in the format that a file's extension or content shows."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from guesstree.games.game import Game, with_stored_rule
from guesstree.games.presets import named_games
from guesstree.rules.colours import Row
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import FileError, OptionError
from guesstree.runtime.files import PathLike, check_writable, read_text, write_whole
from guesstree.runtime.tables import bare
from guesstree.strategy.formats.csv_format import read_csv, write_csv
from guesstree.strategy.formats.drawings import cheat_sheet, write_dot
from guesstree.strategy.formats.json_format import FORMATS, read_json, write_json
from guesstree.strategy.formats.lines import FileLine, build_strategy, recognise_game
from guesstree.strategy.formats.olson_format import is_olson, read_olson
from guesstree.strategy.formats.tree_format import is_tree, read_tree, write_tree
from guesstree.strategy.tree import Strategy


def _explorer_page(strategy: Strategy) -> str:
    from guesstree.strategy.explorer import page

    return page(strategy)


READABLE = (".json", ".csv", ".tree")
# Nested brackets, code or markup. Of a word's tiles, hardly any would look so.
_NESTED = re.compile(
    r"""\s*(?:(?://|#).*\s+)*+(?:[\w .:]{1,80}[= ]\s*)?(?:[\[(][\s\[({]*["']|\{\s*(?:'|\w+:))"""
    r"|\s*(?:<[?!]?\w+[ >]|digraph\b|[\w-]+:\s*\n|guess: )"
)
WRITERS: dict[str, Callable[[Strategy], str]] = {
    ".json": write_json,
    ".csv": write_csv,
    ".tree": write_tree,
    ".html": _explorer_page,
    ".dot": write_dot,
    ".md": cheat_sheet,
}


def load_strategy(
    path: PathLike,
    game: Game | None = None,
    *,
    after: Iterable[RowLike] = (),
    encoding: str | None = None,
) -> Strategy:
    """Read a strategy in any readable format, without checking how it plays: see `verify`.

    Given a `game`, the strategy is taken to be for it. Otherwise our own JSON holds its game, and
    that of another file is recognised by its words. `after` picks the part of the strategy that
    follows these rows. `encoding` is the file's, if it is not Unicode.
    """
    text = read_text(path, encoding=encoding or (game.encoding if game else None))
    return strategy_from_text(text, str(path), game, after=after)


def save_strategy(strategy: Strategy, path: PathLike) -> None:
    """Write a `.json`, `.csv`, `.tree`, `.html`, `.dot` or `.md` file, whole or not at all."""
    write_whole(path, strategy_to_text(strategy, str(path)))


def check_output(path: PathLike) -> None:
    """Fail now, before any long work, if `save_strategy` could not write there."""
    _writer(path)
    check_writable(path)


def strategy_from_text(
    text: str, name: str, game: Game | None = None, *, after: Iterable[RowLike] = ()
) -> Strategy:
    """As `load_strategy`, for the content of a file called `name`. No file is opened."""
    if holds_its_game(text, name):
        strategy = _for_game(read_json(_content(text, name), name), game, name)
        return _following(strategy, strategy.game.rows(after, listed=False), name)
    lines = read_lines(text, name)
    taken = game or recognise_game(lines, name)
    strategy = build_strategy(lines, taken, taken.rows(after, listed=False), name)
    return replace(strategy, own_words=game is None and _is_unnamed(taken))


def strategy_to_text(strategy: Strategy, name: str) -> str:
    """The content that `save_strategy` would give a file called `name`."""
    write = _writer(name)
    for fault in strategy.faults:
        if fault.kind != "missing answer":
            raise FileError(f"cannot write {name}: the strategy contradicts itself ({fault})")
    return write(strategy)


def holds_its_game(text: str, name: str) -> bool:
    return _format(_content(text, name), name) == ".json"


def read_lines(text: str, name: str) -> list[FileLine]:
    """The lines of a file that holds no game, for a caller that chooses one."""
    text = _content(text, name)
    readers = {".csv": read_csv, ".tree": read_tree, "olson": read_olson}
    return readers[_format(text, name)](text, name)


def _format(text: str, name: str) -> str:
    """The extension says which, if it is one of ours. Otherwise the content does."""
    extension = _extension(name)
    if is_olson(text):
        return "olson"
    if _NESTED.match(text):
        raise FileError(f"{name} is not in a format that guesstree reads; {FORMATS}")
    if extension in READABLE:
        return extension
    if extension in WRITERS:
        raise FileError(f"cannot read {name} as a strategy: {extension} files are only drawings")
    if re.match(r'\s*\{\s*"', text):
        return ".json"
    return ".tree" if is_tree(text) else ".csv"


def _content(text: str, name: str) -> str:
    text = bare(text.removeprefix("\ufeff"))
    if not text.strip():
        raise FileError(f"{name} is empty")
    return text


def _writer(name: PathLike) -> Callable[[Strategy], str]:
    if _extension(name) not in WRITERS:
        *others, last = WRITERS
        choices = f"{', '.join(others)} or {last}"
        raise FileError(f"cannot write {name} as a strategy: its name must end in {choices}")
    return WRITERS[_extension(name)]


def _extension(name: PathLike) -> str:
    return "".join(PurePath(name).name.lower().rpartition(".")[1:])


def _is_unnamed(game: Game) -> bool:
    return all(game.guesses != named.guesses for named in named_games(game.answers[0]))


def _for_game(strategy: Strategy, game: Game | None, name: str) -> Strategy:
    if game is None:
        return strategy
    if game.tiles != strategy.game.tiles:
        tiles = f"{strategy.game.tiles} tiles, but this game's have {game.tiles}"
        raise FileError(f"the words of {name} have {tiles}")
    game = with_stored_rule(game, strategy.game.commutative)
    return replace(strategy, game=game, own_words=False)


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
    return Strategy(strategy.game, node, after, own_words=strategy.own_words)
