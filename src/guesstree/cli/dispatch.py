"""The table of commands, the parsing they share, and an exit status for each way of ending."""

import errno
import io
import logging
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import copy_context

from cyclopts import App, CycloptsError, Group, Parameter, UnusedCliTokensError

from guesstree.cli import bars, output
from guesstree.cli.settings import Settings, help_text
from guesstree.runtime import address_space
from guesstree.runtime.errors import (
    ON_COMMAND_LINE,
    GuesstreeError,
    NoCandidatesError,
    OptionError,
    check_choice,
    did_you_mean,
)
from guesstree.runtime.progress import WHILE_BUSY

COMMANDS = {
    "Play": {
        "hint": "Suggest the best next guesses.",
        "assist": "Get help turn by turn while you play.",
        "review": "Grade a played game for skill and luck.",
        "history": "Fetch Wordle's past answers, for better advice.",
        "play": "Play a game against the program.",
        "serve": "Serve the web page.",
    },
    "Solve": {
        "solve": "Build a strategy, and say how sure it is.",
        "verify": "Replay a strategy on every answer.",
        "convert": "Rewrite or draw a strategy.",
        "why": "Show why a position cannot be won.",
        "from-graph": "Write the game that encodes a graph's dominating sets.",
    },
    "Analyse": {
        "rank": "Order all guesses by a measure.",
        "split": "Show the groups that fixed guesses make.",
        "difficulty": "Rate how hard each answer is.",
        "openers": "Search for fixed sets of guesses.",
        "words": "Look words up by pattern.",
        "equations": "Generate, count or check Nerdle's equations.",
    },
}

# Equations (-1+10=9) and colours (--y-g) may begin with a hyphen too.
OPTION = re.compile(r"(?![-._bgypx]{2,}$)--?[a-z][a-z-]*(=.*)?")


def run(arguments: Sequence[str]) -> int:
    _prepare_streams()
    try:
        with _notes_shown():
            status = copy_context().run(_dispatch, _rows_joined(arguments))
        sys.stdout.flush()
    except NoCandidatesError as error:
        return _fail(str(error), output.SAID_NO)
    except UnusedCliTokensError as error:
        unused = output.listed([repr(token) for token in error.unused_tokens or ()], 3)
        return _fail(f"unexpected {unused}; an option takes one value each time", output.BAD_INPUT)
    except (GuesstreeError, CycloptsError) as error:
        return _fail(str(error), output.BAD_INPUT)
    except OSError as error:
        _discard_output()
        closed = isinstance(error, BrokenPipeError) or (os.name, error.errno) == (
            "nt",
            errno.EINVAL,
        )
        # A reader that closes the pipe, as `head` does, has all it wants.
        return output.ANSWERED if closed else _fail(str(error), output.BAD_INPUT)
    except Exception as error:
        if not address_space.ran_out(error):
            raise
        advice = "try a smaller game, fewer --threads or a lower --memory"
        return _fail(f"out of memory: {advice}", output.BAD_INPUT)
    return status


def _rows_joined(arguments: Sequence[str]) -> list[str]:
    """`--after WORD COLOURS` is one value, though the shell has cut it in two."""
    joined: list[str] = []
    for argument in arguments:
        bare = joined[-2:-1] == ["--after"] and not re.search(r"[:\s]", joined[-1])
        if bare and not OPTION.fullmatch(argument):
            joined[-1] += f" {argument}"
        else:
            joined.append(argument)
    return joined


def _dispatch(arguments: Sequence[str]) -> int:
    ON_COMMAND_LINE.set(True)
    WHILE_BUSY.set(bars.busy_bar)
    chosen = arguments[0] if arguments and not arguments[0].startswith("-") else None
    if chosen is not None:
        check_choice("command", chosen, [name for group in COMMANDS.values() for name in group])
    elif arguments and arguments[0] not in ("--help", "-h", "--version"):
        raise OptionError(f"a command must come before {arguments[0]}; --help lists them")
    settings = Settings(chosen, arguments)
    app = _app(chosen, settings)
    command, bound, _ = app.parse_args(settings.arguments, exit_on_error=False, print_error=False)
    _refuse_unknown_options(app, arguments, bound.args)
    return command(*bound.args, **bound.kwargs) or output.ANSWERED


def _app(chosen: str | None, settings: Settings) -> App:
    """Commands are named by import path, so that only the one that runs is loaded."""
    app = App(
        name="guesstree",
        help="Solve Wordle, Nerdle and any game scored like them.",
        help_format="markdown" if chosen else "plaintext",  # Markdown rewraps, but loads slowly
        help_epilogue=help_text(chosen),
        config=settings,
        version=_version,
        console=output.console(),
        default_parameter=Parameter(negative=(), allow_leading_hyphen=True),
    )
    for place, (title, commands) in enumerate(COMMANDS.items()):
        group = Group(title, sort_key=place)
        for order, (name, summary) in enumerate(commands.items()):
            function = name.replace("-", "_")
            path = f"guesstree.cli.commands.{function}:{function}"
            text = None if name == chosen else summary  # the chosen one has its docstring
            app.command(path, name=name, help=text, group=group, sort_key=order)
    app["--help"].group = app["--version"].group = Group("Options", sort_key=len(COMMANDS))
    return app


def _refuse_unknown_options(app: App, arguments: Sequence[str], values: Sequence[object]) -> None:
    """Positional values may begin with a hyphen, so a mistyped option lands among them."""
    for value in values:
        for item in value if isinstance(value, list | tuple) else [value]:
            if OPTION.fullmatch(str(item)) and "--" not in arguments:
                option = str(item).partition("=")[0]
                known = app[arguments[0]].assemble_argument_collection(
                    default_parameter=app.default_parameter
                )
                names = [name for argument in known for name in argument.names if name[0] == "-"]
                raise OptionError(f"unknown option {option}{did_you_mean(option, names)}")


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return f"guesstree {version('guesstree')}"
    except PackageNotFoundError:
        return "guesstree (not installed)"


def _fail(message: str, status: int) -> int:
    output.note(f"error: {' '.join(message.splitlines())}")
    return status


class _NoteHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        output.note(record.getMessage())


@contextmanager
def _notes_shown() -> Iterator[None]:
    logger, handler = logging.getLogger("guesstree"), _NoteHandler(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def _prepare_streams() -> None:
    """A closed stream, as after `>&-`, acts as the null device. No character fails to print.

    A file or a pipe has UTF-8, whatever the system's code page.
    """
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, which must not fail again."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
