"""Fixtures that drive a real Chromium: the one on PATH, or the one in GUESSTREE_CHROMIUM."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# The headless shell opens a page in a third of the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 15_000  # milliseconds
STOPPED = "net::ERR_CONNECTION_"  # a test's own server may stop while its page still loads

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("GUESSTREE_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not program:
        pytest.skip("no Chromium on PATH: install one, or name it in GUESSTREE_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A fresh page. Any console error fails the test, unless it holds the text `page.forgiven`."""
    page = browser.new_page(viewport={"width": 1200, "height": 800}, ignore_https_errors=True)
    page.set_default_timeout(PATIENCE)
    errors, page.forgiven = [], None
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.overflows = lambda: page.evaluate("document.documentElement.scrollWidth > innerWidth")
    yield page
    page.close()
    forgiven = [STOPPED, page.forgiven or STOPPED]
    assert [error for error in errors if not any(text in error for text in forgiven)] == []
