"""The server that most browser tests share, and a visit to it."""

import pytest

from support.hosting import hosted

PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="session")
def address():
    with hosted() as place:
        yield place


@pytest.fixture
def visit(page, request):
    """Opens a view, of the usual server or the one `at`. The page may ask nothing of any other."""
    asked, servers = [], []
    page.on("request", lambda request: asked.append(request.url))

    def opened(view="", at=None, phone=False):
        servers.append(at or request.getfixturevalue("address"))
        if phone:
            page.set_viewport_size(PHONE)
        page.goto("about:blank")  # or the last view would stay for a moment
        page.goto(f"{servers[-1]}#{view}")
        page.locator("main :is(.card, [role=alert])").first.wait_for()
        return page

    yield opened
    assert all(url.startswith(tuple(servers)) for url in asked)
