"""Figures as they stand in a sentence."""

from collections.abc import Sequence


def percent(chance: float) -> str:
    """Never 0% or 100% unless that is so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 - 1e-12 else f"{chance:.1%}".replace(".0%", "%")


def named_boards(numbers: Sequence[int], joint: str = "and") -> str:
    """As in `board 2`, `board 1 or 2` and `boards 1, 2 and 4`."""
    *most, last = map(str, numbers)
    if not most:
        return f"board {last}"
    return f"board{'s' * (joint == 'and')} {', '.join(most)} {joint} {last}"
