"""The history file, and fetching it from a server on loopback."""

import json
import subprocess
import sys
import threading
import time
from datetime import date

import pytest

import guesstree as gt
from guesstree.games.history import fetch, store

from support.answers import made_up, reply

DAYS = [str(day) for day in made_up(12)]
BAD_DAY = "2021-06-21"


def test_without_a_file_the_history_is_empty(source, home):
    known = gt.history()
    assert (known.days, known.first, known.last, known.missing) == (0, None, None, 12)
    assert not source.asked
    assert not home.exists()


def test_only_missing_days_that_are_over_are_fetched(source, home, set_today):
    assert gt.history(update=True, source=source.address + "/").answers == made_up(12)
    assert sorted(source.asked) == DAYS
    set_today("2021-07-02")
    assert list(gt.history(update=True, date="2030-01-01")) == list(made_up(13).values())
    assert source.asked[12:] == ["2021-07-01"]
    saved = json.loads((home / "history.json").read_text())
    assert (saved["format"], saved["version"]) == ("guesstree-history", 1)
    assert saved["answers"] == {str(day): word for day, word in made_up(13).items()}


def test_today_is_never_used_even_if_stored(source):
    store.add(made_up(20))
    assert gt.history().last == gt.history(date="2021-07-05").last == date(2021, 6, 30)
    assert gt.history(date="yesterday").days == 11
    assert gt.history(date=date(2021, 6, 21)).answers == made_up(2)
    assert len(store.read_stored()) == 20


@pytest.mark.parametrize(
    ("bad", "reason", "tries"),
    [
        ((404, "", {}), "HTTP 404", 1),
        ((403, "", {}), "HTTP 403", 1),
        ((302, "", {"Location": "/v2/2021-07-01.json"}), "HTTP 302", 1),
        ((503, "", {}), "HTTP 503", 3),
        ((200, "{", {"Content-Length": 99}), "no reply", 3),
        ((200, "<html>", {}), "not JSON", 1),
        ((200, "[]", {}), "not JSON", 1),
        ((200, " " * 100_000, {}), "too long", 1),
        (reply(BAD_DAY, None), "not JSON", 1),
        (reply(BAD_DAY, "toolong"), "five letters", 1),
        (reply("2021-07-01", "cigar"), "another day", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_day_is_reported_and_left_for_next_time(bad, reason, tries, source, caplog):
    source.instead = {BAD_DAY: bad}.get
    assert list(map(str, gt.history(update=True).missing_days)) == [BAD_DAY]
    [note] = caplog.messages
    assert reason in note and BAD_DAY in note
    assert sorted(source.asked) == sorted(DAYS + [BAD_DAY] * (tries - 1))
    source.instead = {}.get
    assert gt.history(update=True).answers == made_up(12)


def test_a_silent_server_times_out(source, monkeypatch, caplog):
    monkeypatch.setattr(fetch, "TIMEOUT", 0.2)
    store.add(made_up(11))
    over = threading.Event()
    source.instead = lambda day: over.wait() and None
    assert gt.history(update=True).missing == 1
    over.set()
    assert "timed out" in caplog.text


def test_retry_after_is_obeyed(source):
    store.add(made_up(11))
    times = []

    def busy_once(day):
        times.append(time.monotonic())
        return (429, "", {"Retry-After": 1}) if len(times) == 1 else None

    source.instead = busy_once
    assert gt.history(update=True).missing == 0
    assert times[1] - times[0] > 0.9


@pytest.mark.parametrize(
    ("bad", "requests"),
    [
        ((403, "", {}), 8),
        ((407, "", {}), 8),
        ((200, "<html>Sign in</html>", {}), 8),
        ((200, "<html>Sign in" + " " * 100_000, {}), 8),
        (reply("2021-07-01", "cigar"), 8),
        ((429, "", {"Retry-After": 3600}), 4),
    ],
    ids=["forbidden", "proxy", "sign-in page", "long page", "one reply for all", "busy"],
)
def test_a_refusing_server_is_left_alone(bad, requests, source, caplog):
    source.instead = lambda day: bad
    assert gt.history(update=True).days == 0
    assert len(source.asked) == requests
    assert "stopped asking" in caplog.text


def test_a_run_of_absent_days_does_not_hide_later_ones(source):
    source.instead = lambda day: (404, "", {}) if day != DAYS[-1] else None
    assert gt.history(update=True).days == 1


def test_an_interruption_keeps_what_was_fetched(source, monkeypatch):
    def interrupted(days, _):
        yield from made_up(5).items()
        raise KeyboardInterrupt

    monkeypatch.setattr(fetch, "fetch", interrupted)
    with pytest.raises(KeyboardInterrupt):
        gt.history(update=True)
    assert gt.history().answers == made_up(5)


def test_progress_is_reported(source):
    reports = []
    gt.history(update=True, progress=reports.append)
    assert (reports[0].done, reports[0].parts) == (1, 12)


def test_processes_that_add_at_once_lose_nothing(home):
    script = (
        "import sys; from guesstree.games.history import days, store\n"
        "print(flush=True); sys.stdin.read()\n"
        "for n in range(int(sys.argv[1]), 80, 2):\n"
        "    store.add({days.FIRST_DAY + n * days.ONE_DAY: 'cigar'})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", script, "0"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", script, "1"], **pipes) as other,
    ):
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.close()
    assert gt.history().days == 80


def stored(version=1, **answers):
    return json.dumps({"format": "guesstree-history", "version": version, "answers": answers})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (stored()[:-9], "is damaged"),
        ("[]", "is damaged"),
        ("", "is damaged"),
        (stored(soon="cigar"), "only hold days, not 'soon'"),
        (stored(**{BAD_DAY: "cig"}), f"{BAD_DAY} is not five"),
        (stored(2), "needs a newer guesstree"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(content, message, source, home):
    home.mkdir()
    (home / "history.json").write_text(content)
    with pytest.raises(gt.FileError, match=f"history.json.*{message}"):
        gt.history(update=True)
    assert (home / "history.json").read_text() == content
    assert not source.asked


def test_a_folder_that_cannot_be_made_stops_the_update_first(source, home):
    home.write_text("a file")
    with pytest.raises(gt.FileError, match="cannot write"):
        gt.history(update=True)
    assert not source.asked


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"date": "01/02/2024"}, "written as 2025-03-31"),
        ({"source": "http://127.0.0.1"}, "only for update"),
        ({"update": True, "source": "answers.csv"}, "http://"),
    ],
)
def test_bad_options(options, message, source):
    with pytest.raises(gt.OptionError, match=message):
        gt.history(**options)
