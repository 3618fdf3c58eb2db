"""What all tests share: seeded Hypothesis, and the command line run in this process."""

import gc
import io
import json
import os
import signal
from collections import Counter
from dataclasses import dataclass
from datetime import date

import pytest
from hypothesis import HealthCheck, settings

from guesstree.cli.app import main
from guesstree.cli.settings import REACH

from support.answers import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# As the command does for itself: NumPy's pool only spins, and imports make little garbage.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(200_000)

LONGEST = ("test_pruning.py",)


def pytest_collection_modifyitems(items):
    """The longest files first, then those with most slow tests, so that workers end together."""
    slow = Counter(item.path for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: (item.path.name not in LONGEST, -slow[item.path]))


@pytest.fixture(scope="session", autouse=True)
def nobodys_habits(tmp_path_factory):
    """No test sees the developer's history or settings, or reaches loopback through a proxy."""
    for key in REACH:
        os.environ.pop(f"GUESSTREE_{key.upper()}", None)
    empty = str(tmp_path_factory.mktemp("nobody"))
    os.environ.update(GUESSTREE_DATA=empty, GUESSTREE_CONFIG=empty, no_proxy="127.0.0.1")


@pytest.fixture(scope="session", autouse=True)
def working_ctrl_c():
    """A shell's background job ignores SIGINT, and so would every process that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A data and settings folder for one test."""
    for name in ("GUESSTREE_DATA", "GUESSTREE_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def set_today(monkeypatch):
    """`set_today("2021-07-01")` sets the day for the history."""

    def set_to(text):
        day = date.fromisoformat(text)
        # Its home last, or a module that is first imported here would keep the false one.
        for module in ("play.grading.days", "web.answers.past", "games.history.days"):
            monkeypatch.setattr(f"guesstree.{module}.today", lambda: day)

    return set_to


@pytest.fixture
def source(home, set_today, monkeypatch):
    """A server of answers on loopback, which is also the default one. Twelve days are over."""
    set_today("2021-07-01")
    with serving() as server:
        monkeypatch.setattr("guesstree.games.history.fetch.SOURCE", server.address)
        monkeypatch.setattr("guesstree.games.history.fetch.PAUSES", (0, 0))
        yield server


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
