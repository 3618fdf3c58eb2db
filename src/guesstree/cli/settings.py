"""A player's habits: defaults from environment variables and from a settings file.

They reach only the commands for playing, so no proof or analysis depends on who runs it.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cyclopts import App, ArgumentCollection, config

from guesstree.cli import output
from guesstree.runtime.errors import FileError, GuesstreeError, OptionError, check_choice

if TYPE_CHECKING:
    from guesstree.games.game import Game

REACH = {  # each key, and the commands that it is a default for
    "game": ("hint", "assist", "review", "play"),
    "mode": ("hint", "assist", "review", "play"),
    "commutative": ("hint", "assist", "review", "play"),
    "start": ("hint", "assist"),
    "top": ("hint", "assist"),
    "common": ("hint", "assist", "review", "play"),
    "history": ("hint", "assist", "review", "serve"),
}
# Options that bring a game of their own, and the habits that then stand aside.
DISPLACED = {
    "strategy": ("game", "mode", "commutative", "start", "common"),
    "answers": ("game", "start", "common"),
    "guesses": ("game", "start", "common"),
    "boards": ("mode",),
    "batch": ("mode", "commutative"),  # other people played by rules of their own
}
SWITCHES = ("common", "history", "commutative")  # these have a --no- option of their own
TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Habit(NamedTuple):
    value: object
    place: str


def settings_path() -> Path:
    from platformdirs import user_config_path

    folder = os.environ.get("GUESSTREE_CONFIG") or user_config_path("guesstree")
    return Path(folder).expanduser() / "settings.toml"


def keys_of(command: str | None) -> list[str]:
    return [key for key, commands in REACH.items() if command is None or command in commands]


def help_text(command: str | None) -> str | None:
    if not (keys := keys_of(command)):
        return None
    path = f"`{settings_path()}`" if command else settings_path()  # a command's help is Markdown
    return (
        f"{'Defaults' if command else 'When playing, defaults'} for {', '.join(keys)} come from "
        f"variables such as GUESSTREE_{keys[0].upper()}, and then from {path}. "
        "An option overrides its default, and --no-KEY drops it."
    )


class Settings:
    """The source of defaults for one command, as cyclopts calls it."""

    def __init__(self, command: str | None, arguments: Sequence[str]) -> None:
        keys = keys_of(command) if command else []
        dropping = {f"--no-{key}": key for key in keys if key not in SWITCHES}
        self.arguments = [argument for argument in arguments if argument not in dropping]
        self._keys = set(keys) - {dropping.get(argument) for argument in arguments}

    def __call__(self, app: App, commands: tuple[str, ...], arguments: ArgumentCollection) -> None:
        if not self._keys:
            return
        typed = {each.name[2:]: each.tokens[0].value for each in arguments if each.tokens}
        keys = self._keys.difference(typed, *(DISPLACED.get(name, ()) for name in typed))
        habits = {key: each for key, each in (_from_file() | _from_env()).items() if key in keys}
        values: dict[str, str | bool] = {}
        unnamed = "dordle" if typed.get("boards", "1") != "1" else None  # whose words a game takes
        for key in filter(habits.__contains__, REACH):  # the game first, as others depend on it
            with _blamed_on(habits[key].place):
                value = _checked(key, habits[key].value)
                if key == "game" and unnamed and str(value).startswith("wordle"):
                    continue
                if _suits(key, value, values.get("game") or typed.get("game") or unnamed):
                    values[key] = value
        config.Dict(values)(app, (), arguments)  # the keys stand under no command


def _from_file() -> dict[str, Habit]:
    """cyclopts' own reader would refuse the byte order mark that Windows' editors write."""
    path = settings_path()
    if not path.exists() or (path.is_file() and not path.read_bytes().strip()):
        return {}
    import tomllib

    from guesstree.runtime.files import as_text, read_bytes

    try:
        content = tomllib.loads(as_text(read_bytes(path)))
    except tomllib.TOMLDecodeError as error:
        raise FileError(f'{path}: {error}; write lines like mode = "hard"') from error
    for key in content:
        with _blamed_on(str(path)):
            check_choice("key", key, REACH)
    return {key: Habit(value, f"{path}, key {key}") for key, value in content.items()}


def _from_env() -> dict[str, Habit]:
    names = {key: f"GUESSTREE_{key.upper()}" for key in REACH}
    return {key: Habit(os.environ[name], name) for key, name in names.items() if os.getenv(name)}


@contextmanager
def _blamed_on(place: str) -> Iterator[None]:
    try:
        yield
    except GuesstreeError as error:
        raise OptionError(f"{place}: {error}") from error


def _checked(key: str, value: object) -> str | bool:
    from guesstree.games.presets import PRESETS
    from guesstree.rules.modes import MODES

    text = str(value).lower()
    if key in SWITCHES:
        if text not in TRUTHS:
            raise OptionError(f"must be true or false, not {value!r}")
        return TRUTHS[text]
    if key == "top":
        from guesstree.play.assistant import MOST_TOP

        if text not in map(str, range(1, MOST_TOP + 1)):
            raise OptionError(f"must be a number from 1 to {MOST_TOP}, not {value!r}")
    elif not isinstance(value, str):
        raise OptionError(f"must be one word in quotes, not {value!r}")
    elif key != "start":
        check_choice(key, text, PRESETS if key == "game" else MODES)
    return text


def _suits(key: str, value: str | bool, name: str | bool | None) -> bool:
    """Whether the habit makes sense in the named game."""
    from guesstree.games.presets import DEFAULT, PRESETS, load

    if key == "commutative":  # it is on by default, wherever it can be
        return not value
    if key not in ("mode", "start", "common"):
        return True
    if (name := str(name or DEFAULT).lower()) not in PRESETS:
        return False  # the command will say so
    if key == "mode":
        return name.startswith("wordle")
    game = load(name)
    if key == "start":
        return _can_open(game, str(value))
    return not game.is_equations


def _can_open(game: "Game", start: str) -> bool:
    """False for another game's opener. One that no game takes is an error."""
    from guesstree.games.presets import named_games

    word = game.spell(start)
    if game.is_guess(word):
        return True
    if ("=" in word) != game.is_equations or ("=" in word and len(word) != game.tiles):
        return False
    if not any(other.is_guess(word) for other in named_games(word)):
        game.word(start)  # raises, with the reason
    output.note(f"note: your usual opener, {word}, is not a guess in {game.name}")
    return False
