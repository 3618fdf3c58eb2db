"""What all commands share: parsing, ways of ending, and printing."""

import io
import logging
import os
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np
import pytest

from guesstree.cli import bars, output
from guesstree.cli.app import main
from guesstree.cli.dispatch import COMMANDS
from guesstree.rules.colours import Row
from guesstree.runtime.errors import NoCandidatesError, WordError
from guesstree.runtime.progress import Progress

NAMES = [name for group in COMMANDS.values() for name in group]


@pytest.fixture
def command(monkeypatch):
    """Put a function in the place of `guesstree convert`."""
    return lambda function: monkeypatch.setattr("guesstree.cli.commands.convert.convert", function)


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help(cli, name):
    assert f" {name} " in cli("--help").out
    run = cli(name, "--help")
    assert (run.status, f"guesstree {name}" in run.out) == (0, True)


def test_help_loads_nothing_heavy():
    script = (
        "import sys; from guesstree.cli.app import main; main(['--help']);"
        "sys.exit(' '.join({'numpy'} & set(sys.modules)) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["slove"], "did you mean solve"),
        (["verify", "s.json", "--jsno"], "--json"),
        (["verify", "--jsno"], "did you mean --json"),
        (["verify"], "FILE"),
        (["solve", "--threads", "many"], "--threads"),
        (["--frobnicate"], "--frobnicate"),
    ],
)
def test_bad_usage_gets_one_line(cli, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


def test_values_may_begin_with_a_hyphen(cli, command):
    def echo(*rows: str, after: str = ""):
        print(*rows, after)

    command(echo)
    run = cli("convert", "-1+10=+9:BBBBBBBB", "salet", "--y-g", "--after", "-1+2=1:-G--GG")
    assert run.out == "-1+10=+9:BBBBBBBB salet --y-g -1+2=1:-G--GG\n"
    assert cli("convert", "--after", "salet", "--y-g", "file").out == "file salet --y-g\n"


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (NoCandidatesError("x"), 1),
        (WordError("x"), 2),
        (MemoryError(), 2),
        (RuntimeError("can't start new thread"), 2),
        (ImportError("_ssl.so: failed to map segment from shared object"), 2),
        (KeyboardInterrupt(), 130),
    ],
)
def test_ways_of_ending(cli, command, error, status):
    def fail():
        raise error

    command(fail)
    run = cli("convert")
    assert (run.status, run.out, run.err.count("\n")) == (status, "", 1)


def test_notes_go_to_standard_error_once(cli, command):
    command(lambda: logging.getLogger("guesstree.games").warning("skipped %s", "[b]\x1b[2J"))
    for _ in range(2):
        assert cli("convert").err == "skipped [b]\\x1b[2J\n"


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX pipes")
@pytest.mark.parametrize("arguments", [["--help"], ["equations", "--length", "6"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "guesstree", *arguments]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("closed", "command", "status"),
    [
        ("stdout", "words ?ight", 0),
        ("stdout", "equations --length 5 --json", 0),
        ("stdin", "play --game nerdle-micro", 0),
        ("stderr", "words --game none", 2),
    ],
)
def test_a_closed_stream_acts_as_the_null_device(capsys, monkeypatch, closed, command, status):
    monkeypatch.setattr(sys, closed, None)  # as Python does after `>&-`
    assert main(command.split()) == status
    getattr(sys, closed).close()
    assert "error" not in "".join(capsys.readouterr())


def test_json_is_plain(capsys):
    @dataclass
    class Result:
        rows: tuple
        counts: dict
        bound: float
        hidden: object

    result = Result((Row("ñu", "BG"),), {2: np.int64(3)}, np.inf, object())
    output.print_json(result, without=["hidden"])
    assert capsys.readouterr().out == (
        '{"rows": [{"guess": "\\u00f1u", "colours": "BG"}], "counts": {"2": 3}, "bound": null}\n'
    )


def test_tables_hold_text_not_markup(cli, command):
    command(lambda: output.table(["word", "n"], [("[red]", 1200), (":smile:", 5)]))
    assert cli("convert").out.splitlines() == ["word         n", "[red]    1,200", ":smile:      5"]


def test_tiles_follow_no_color(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    row = output.tiles("aß", "GY", purple=True)
    assert (row.plain, row.spans[1].style) == (" A  ß ", output.PURPLE_STYLE)
    monkeypatch.setenv("NO_COLOR", "1")
    assert output.tiles("aß", "GY").plain == "aß GY"


def test_a_terminal_that_cannot_encode(cli, command, monkeypatch):
    command(lambda: output.bar_chart([("ñ", 1), ("b", 40), ("c", 0)]))
    stream = io.TextIOWrapper(io.BytesIO(), "ascii")
    stream.isatty = lambda: True
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "dumb")
        patch.setattr(sys, "stdout", stream)
        assert cli("convert").status == 0
    assert stream.buffer.getvalue().splitlines() == [b"\\xf1  1 #", b"b 40 " + b"#" * 40, b"c  0"]


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    with bars.progress_bar() as progress:
        progress(Progress("openers", 3, 10, "[b]ab", 7920.0))
    assert ("best so far: [b]ab 7,920" in stream.getvalue()) == terminal
    assert bool(stream.getvalue()) == terminal


def test_a_busy_step_is_shown_alone_or_under_a_search(monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    with bars.busy_bar("alone"):
        pass
    with bars.progress_bar() as progress:
        with bars.busy_bar("within"):
            pass
        progress(Progress("afterwards", 3, 10))
    assert all(text in stream.getvalue() for text in ("alone", "within", "afterwards", "3/10"))


def test_a_ctrl_c_that_lands_in_a_finaliser_is_not_lost(cli, monkeypatch):
    class Unlucky:
        def __del__(self):
            raise KeyboardInterrupt

    def run(_):
        Unlucky()
        for _ in range(1000):
            time.sleep(0.01)
        return 0

    monkeypatch.setattr("guesstree.cli.dispatch.run", run)
    assert cli("solve").status == 130
