"""`python -m bench.site`, after `make site`. Both need the history that the site was built with."""

import gzip
import json
import os
import shutil
import signal
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from cyclopts import App
from playwright.sync_api import sync_playwright

from bench.jobs.web import served
from bench.site.questions import GAMES, differences, hint_request, review_request
from bench.site.visiting import ask, file_server

QUIET = "--disable-gpu", "--disable-background-networking", "--disable-component-update"
TYPING = ".draft input"
SEARCHED = ".advice:not([aria-busy]) h2:text-matches('^\\\\d{2,3} candidates')"
RUNNING_SECONDS = 0.005

app = App(name="python -m bench.site", version_flags=())


@app.command
def compare(
    site: Path = Path("site"),
    *,
    hints: int = 500,
    reviews: int = 50,
    game: str | None = None,
    slower: int = 1,
) -> None:
    """Put seeded questions to the site and to a server. Any difference gives exit status 1.

    Parameters
    ----------
    game
        Ask about this game alone.
    slower
        Let the browser run for only one part in so many.
    """
    games, ratios, differing = [game] if game else GAMES, defaultdict(list), 0
    questions = [("hint", hint_request(seed, games)) for seed in range(hints)]
    questions += [("review", review_request(seed, games)) for seed in range(reviews)]
    with file_server(site) as address, served() as server, _browser(slower) as browser:
        (page := browser.new_page()).goto(address)
        ask(page, "word", {"word": "salet"})
        for path, request in questions:
            began, native = time.perf_counter(), server.post(path, json=request)
            between, (status, text) = time.perf_counter(), ask(page, path, request)
            ratios[path].append((between - began, time.perf_counter() - between))
            if found := [
                *differences([native.status_code, native.json()], [status, json.loads(text)])
            ]:
                differing += 1
                print(path, json.dumps(request), *found[:3], sep="\n  ")
        print(f"{len(questions) - differing} of {len(questions)} replies are equal.")
        for path, pairs in ratios.items():
            print(f"{path}: {_beside(pairs)}")
        print(f"The tab's peak memory: {_peak_megabytes():.0f} MB")
    sys.exit(differing > 0)


@app.command
def visit(site: Path = Path("site"), *, slower: int = 1, runs: int = 5) -> None:
    """Time a first visit and, in a new browser with the same profile, a later one."""
    seconds, sent = defaultdict(list), list[str]()
    with file_server(site, sent) as address:
        for _ in range(runs):
            with tempfile.TemporaryDirectory() as profile:
                for which in ("first", "later"):
                    with _browser(slower, profile) as browser:
                        for step, taken in _steps(browser.new_page(), address):
                            seconds[f"{which} visit, {step}"].append(taken)
    for name, taken in seconds.items():
        print(f"{name}: {statistics.median(taken):.2f} s ({min(taken):.2f} to {max(taken):.2f})")
    files = [(site / (path[1:] or "index.html")).read_bytes() for path in {*sent}]
    plain, packed = (sum(map(len, x)) / 2**20 for x in (files, map(gzip.compress, files)))
    print(f"Download: {plain:.1f} MB, or {packed:.1f} MB from a server that compresses")


def _steps(page: Any, address: str) -> Iterator[tuple[str, float]]:
    """The player types a guess as soon as the page allows, whose colours the book does not hold."""
    page.set_default_timeout(120_000)
    began = time.perf_counter()
    page.goto(f"{address}#helper?game=wordle&mode=normal", wait_until="commit")
    page.locator(TYPING).wait_for(state="attached")
    yield "the board takes typing", time.perf_counter() - began
    page.locator(".lead", has_text="Best guess").wait_for()
    yield "the opening advice", time.perf_counter() - began
    page.evaluate("location.hash = 'helper?game=wordle&common=1&rows=fjord:BBYYB'")
    page.locator(SEARCHED).wait_for()
    yield "the first searched hint", time.perf_counter() - began
    page.evaluate("navigator.serviceWorker.ready")


@contextmanager
def _browser(slower: int, profile: str = "") -> Iterator[Any]:
    """Chromium's own throttling leaves workers alone, so this stops and starts its processes."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=QUIET
        )
        group, ended = os.getpgid(_chromium()[0].pid), threading.Event()

        def throttle() -> None:
            while slower > 1 and not ended.wait(RUNNING_SECONDS):
                os.killpg(group, signal.SIGSTOP)
                time.sleep((slower - 1) * RUNNING_SECONDS)
                os.killpg(group, signal.SIGCONT)

        (thread := threading.Thread(target=throttle)).start()
        try:
            yield browser
        finally:
            ended.set()
            thread.join()
            browser.close()


def _chromium() -> list[psutil.Process]:
    return [x for x in psutil.Process().children(recursive=True) if "chromium" in x.name()]


def _peak_megabytes() -> float:
    tabs = [x for x in _chromium() if "--type=renderer" in " ".join(x.cmdline())]
    facts = (Path(f"/proc/{tab.pid}/status").read_text() for tab in tabs)
    return max(int(text.partition("VmHWM:")[2].split()[0]) for text in facts) / 1024


def _beside(pairs: list[tuple[float, float]]) -> str:
    native, here = map(sum, zip(*pairs, strict=True))
    ratios = sorted(b / a for a, b in pairs)
    return (
        f"{here / len(pairs):.3f} s against {native / len(pairs):.3f} s on average, "
        f"{here / native:.2f} times; the median is {statistics.median(ratios):.2f} times, "
        f"and the most {ratios[-1]:.1f}"
    )


app()
