"""What the commands that list their best few results share."""

from collections.abc import Sequence
from typing import Annotated

from cyclopts import Parameter

from guesstree.runtime.errors import OptionError

Top = Annotated[int | None, Parameter(metavar="N")]
All = Annotated[bool, Parameter(name="--all", show_default=False)]

DEFAULT_TOP = 10


def how_many(top: int | None, every: bool, *, all_by_default: bool = False) -> int | None:
    """The library's `top`, from `--top` and `--all`."""
    if every and top is not None:
        raise OptionError("give either --top or --all, not both")
    if top is not None:
        return top
    return None if every or all_by_default else DEFAULT_TOP


def print_places(headings: tuple[str, str], lines: Sequence[tuple[str, float | None, str]]) -> None:
    """Number lines of words, a value and a remark. A million are fine, unlike in a rich table."""
    cells = [("", *headings, "")] + [
        (f"{place:,}", str(words), _figure(value), remark)
        for place, (words, value, remark) in enumerate(lines, 1)
    ]
    a, b, c = (max(len(line[column]) for line in cells) for column in range(3))
    for place, words, value, remark in cells:
        print(f"{place:>{a}}  {words:<{b}}  {value:>{c}}  {remark}".rstrip())


def _figure(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.3f}" if isinstance(value, float) else f"{value:,}"
