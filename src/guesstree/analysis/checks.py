"""Checks of the arguments that several analyses take."""

import re
from collections.abc import Iterable

from guesstree.runtime.errors import check_count


def check_top(top: int | None) -> None:
    check_count("top", top)


def separate(words: str | Iterable[str]) -> list[str]:
    """Typed words, where one string may hold several, parted by commas or spaces."""
    texts = [words] if isinstance(words, str) else words
    return [word for text in texts for word in re.findall(r"[^\s,]+", text)]
