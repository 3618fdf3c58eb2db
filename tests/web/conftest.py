"""The server that most browser tests share, and a visit to it."""

import pytest

from support.hosting import served

PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="session")
def address():
    with served() as place:
        yield place


@pytest.fixture
def visit(page, request):
    """Loads a view, of the usual server or the one `at`. Asking any other is a console error."""

    def opened(view="", at=None, phone=False):
        if phone:
            page.set_viewport_size(PHONE)
        if page.url != "about:blank":
            page.goto("about:blank")  # or the last view would stay for a moment
        page.goto(f"{at or request.getfixturevalue('address')}#{view}")
        page.locator("main :is(.card, [role=alert])").first.wait_for()
        return page

    return opened
