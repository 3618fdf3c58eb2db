"""What all tests share: seeded Hypothesis, and the command line run in this process."""

import io
import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from guesstree.cli.app import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,  # the first example may compile a kernel
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """`cli("hint", "salet:BBBBB", stdin="")` runs the command and gives a `Run`."""
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def frequent_reports(monkeypatch):
    """A search reports its progress every millisecond."""
    for module in ("runtime.progress", "search.runs.runner"):
        monkeypatch.setattr(f"guesstree.{module}.TICK_SECONDS", 0.001)
