import pytest

from guesstree.search.exact.drivers import minimising, winning


@pytest.fixture(params=["whole", "cut into parts"])
def threads(request, monkeypatch):
    """One thread, or three with every position so large that the drivers cut it up."""
    if request.param == "whole":
        return 1
    for name in ("LARGE", "SMALL", "HUGE"):
        monkeypatch.setattr(minimising, name, 3)
    monkeypatch.setattr(minimising, "FAR_OFF", 2)
    monkeypatch.setattr(winning, "LARGE", 2)
    return 3
