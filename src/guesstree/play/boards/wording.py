"""Boards as they are named in a sentence."""

from collections.abc import Sequence


def named_boards(numbers: Sequence[int], joint: str = "and") -> str:
    """As in `board 2`, `board 1 or 2` and `boards 1, 2 and 4`."""
    *most, last = map(str, numbers)
    if not most:
        return f"board {last}"
    return f"board{'s' * (joint == 'and')} {', '.join(most)} {joint} {last}"
