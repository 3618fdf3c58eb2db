"""The parts into which a request's budget is cut."""

from types import SimpleNamespace

import pytest

from guesstree.runtime.budget import ENDLESS, Budget, Stopped


@pytest.fixture
def clock(monkeypatch):
    """One that stands still, at `clock.now`."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(
        "guesstree.runtime.budget.time", SimpleNamespace(monotonic=lambda: clock.now)
    )
    return clock


def timed(seconds):
    budget = Budget()
    budget.start_clock(seconds)
    return budget


def test_without_a_clock_a_part_has_its_own_work():
    whole = Budget()
    part = whole.part(100, share=0.5)
    assert (part.work, part.seconds) == (100, None)
    part.work -= 101
    with pytest.raises(Stopped):
        part.check()
    assert not whole.spent and not whole.part(100).spent and not part.part(100).spent


def test_under_a_clock_a_part_has_a_share_of_the_time_left(clock):
    whole = timed(4000)
    clock.now = 1000
    part = whole.part(100, share=0.5)
    assert (part.work, part.seconds, part.part(share=0.5).seconds) == (ENDLESS, 1500, 750)
    assert whole.part(share=0).spent and not whole.spent and not part.spent


def test_a_part_of_no_time_is_spent():
    assert timed(0).part(100).spent


@pytest.mark.parametrize("seconds", [None, 4000])
def test_cancelling_ends_every_part_and_no_new_one_revives_it(seconds):
    whole = timed(seconds)
    part = whole.part(100)
    inner = part.part(100)
    assert not inner.spent
    whole.cancel()
    assert part.spent and inner.spent and whole.part(100).spent and inner.part(100).spent
