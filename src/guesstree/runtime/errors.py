"""One error for each kind of bad input. Each message is a line that names the cause and place."""

from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from difflib import get_close_matches
from numbers import Integral

ON_COMMAND_LINE = ContextVar("on the command line", default=False)


class GuesstreeError(Exception):
    """Anything that a user can cause."""


class OptionError(GuesstreeError):
    """An unknown game, an option out of range, or options that do not go together."""


class WordError(GuesstreeError):
    """A word that the game does not take, or that the mode forbids."""


class ColoursError(GuesstreeError):
    """Colours that cannot be read."""


class NoCandidatesError(GuesstreeError):
    """Rows that fit no answer."""


class FileError(GuesstreeError):
    """A file that cannot be read or written, or whose content makes no sense."""


class TooLargeError(GuesstreeError):
    """A request past a documented limit, or past the memory allowed."""


class MissingExtraError(GuesstreeError):
    """A feature whose optional dependencies are not installed."""


def option(name: str, value: object = None) -> str:
    """An option as the user typed it: `by='total'` in Python, but `--by total` in a shell."""
    if not ON_COMMAND_LINE.get():
        return name if value is None else f"{name}={value!r}"
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, bool):
        return flag if value else f"--no-{flag[2:]}"
    return flag if value is None else f"{flag} {value}"


def missing_extra(feature: str, extra: str) -> MissingExtraError:
    return MissingExtraError(
        f"{feature} needs the '{extra}' extra: "
        f'in guesstree\'s folder, run pip install ".[{extra}]"'
    )


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the nearest of `known`; empty if none is near."""
    return suggesting(get_close_matches(text, list(known)))


def suggesting(nearest: list[str]) -> str:
    return f"; did you mean {' or '.join(nearest)}?" if nearest else ""


def counted(count: int, noun: str) -> str:
    """As in `1 guess` and `2,315 answers`."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def some(words: Sequence[str], most: int = 5) -> str:
    """The first few words, and how many more there are."""
    return ", ".join(words[:most]) + f" and {len(words) - most:,} more" * (len(words) > most)


def check_count(name: str, value: int | None, least: int = 1) -> None:
    if value is not None and not (isinstance(value, Integral) and value >= least):
        raise OptionError(f"{option(name)} must be {least} or more, not {value!r}")


def check_choice(what: str, value: str, choices: Iterable[str]) -> None:
    known = list(choices)
    if value not in known:
        advice = did_you_mean(str(value), known) or f"; choose from {', '.join(known)}"
        raise OptionError(f"unknown {what} {value!r}{advice}")
