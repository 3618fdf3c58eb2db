"""Checks of the arguments that several analyses take."""

import re
from collections.abc import Iterable

from guesstree.runtime.errors import OptionError, option


def check_top(top: int | None) -> None:
    if top is not None and not (isinstance(top, int) and top >= 1):
        raise OptionError(f"{option('top')} must be 1 or more, not {top!r}")


def separate(words: str | Iterable[str]) -> list[str]:
    """Typed words, where one string may hold several, parted by commas or spaces."""
    texts = [words] if isinstance(words, str) else words
    return [word for text in texts for word in re.findall(r"[^\s,]+", text)]
