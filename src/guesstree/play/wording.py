"""Figures as they stand in a sentence."""


def percent(chance: float) -> str:
    """Never 0% or 100% unless that is so."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 - 1e-12 else f"{chance:.1%}".replace(".0%", "%")
