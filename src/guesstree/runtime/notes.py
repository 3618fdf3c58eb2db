"""A note is data, so that the command line and the page can each put it into words."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Note:
    """`text` is in the command line's words. An error or a warning may have one as its message."""

    code: str
    fields: dict[str, Any]
    text: str

    def __str__(self) -> str:
        return self.text

    def __hash__(self) -> int:
        return hash(self.text)
