"""How a row of the benchmark is declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Job:
    """One process, timed whole, in an empty temporary folder.

    `run` is either the arguments of `guesstree`, to which `--json` is added, or a module-level
    function that returns a dict. `expect` maps keys of that result, with dots to reach inside
    (`ranking.0.guess`), to a value, a `Check`, or `SHOW`. `prepare` is such a function too.
    Each runs in a process of its own, and may be a `partial`.
    """

    name: str
    run: str | Callable[[], Mapping[str, Any]]
    expect: Mapping[str, Any] = field(default_factory=dict)
    seconds: float | None = None  # the targets, on two cores
    megabytes: float | None = None
    long: bool = False  # takes minutes, so runs only with --long
    cold: bool = False  # starts with an empty cache
    prepare: Callable[[Path], object] | None = None  # writes input files in the folder, untimed
    selby: bool = False  # a `solve` that Selby's solver can be asked too
    ratio: float = 1.1  # the target with --against: our seconds over the other commit's


@dataclass(frozen=True)
class Check:
    wanted: str
    holds: Callable[[Any], bool]


SHOW = Check("any value", lambda _: True)


def at_most(limit: float) -> Check:
    return Check(f"at most {limit:,}", lambda value: value <= limit)


def at_least(limit: float) -> Check:
    return Check(f"at least {limit:,}", lambda value: value >= limit)


def near(wanted: float, tolerance: float) -> Check:
    return Check(f"{wanted:,} within {tolerance}", lambda value: abs(value - wanted) <= tolerance)
