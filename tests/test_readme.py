"""The README's examples give what it shows, and the manual's links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import guesstree

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


COMMANDS = [
    example.split("\n", 1)
    for block in blocks("console")
    for example in block.split("$ guesstree ")[1:]
]


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_commands(command, shown, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli(*shlex.split(command))
    assert run.status == 0
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, run.out, flags), run.out


def test_the_real_day(cli, source):
    """Its output rests on the real answers, so the commands are run on made-up ones."""
    [day] = blocks("shell-session")
    update, *played = (cli(*shlex.split(line)) for line in re.findall(r"\$ guesstree (.*)", day))
    assert (update.status, len(source.asked)) == (0, 12)
    assert [(run.status, "using the history" in run.err) for run in played] == [(0, True)] * 2


def test_python():
    example = doctest.DocTestParser().get_doctest("".join(blocks("pycon")), {}, "README", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted
    assert not result.failed


def test_every_public_name_can_be_imported():
    assert all(callable(getattr(guesstree, name)) for name in guesstree.__all__)


def test_links():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
