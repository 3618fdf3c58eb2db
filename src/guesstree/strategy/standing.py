"""How sure a strategy is, in the explorer's words."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from guesstree.strategy.explorer import Claim, Outline

AIMS = {"expected": "weighted mean", "losses": "number of lost answers"}


@dataclass(frozen=True)
class Standing:
    title: str
    tone: Literal["good", "plain", "warn"]
    explanation: str | None


def standing(outline: "Outline", claim: "Claim | None") -> Standing:
    """`claim` is the solver's, if it made the strategy. A warning outweighs a clean replay."""
    if claim:
        return _as_claimed(claim, loses=outline.error_count > 0)
    if outline.error_count:
        return Standing("Has faults", "warn", outline.warning)
    if outline.warning:
        return Standing("May be incomplete", "warn", outline.warning)
    return Standing("Verified", "good", "It wins every answer. That alone does not prove it best.")


def _as_claimed(claim: "Claim", loses: bool) -> Standing:
    start = f" that opens with {', '.join(claim.start).upper()}" * bool(claim.start)
    none, aim = f"No strategy{start}", AIMS.get(claim.objective, claim.objective)
    if claim.status == "optimal" and loses:
        better = "loses fewer" if claim.objective == "losses" else f"has a lower {aim}"
        return Standing(
            "Proved optimal", "warn", f"This strategy loses some answers. {none} {better}."
        )
    if claim.status == "optimal":
        return Standing("Proved optimal", "good", f"{none} has a lower {aim}.")
    result = "loses some answers, and" if loses else "wins every answer, but"
    explanation = (
        "Time ran out before the search ended. " * claim.timed_out
        + "The search was cancelled. " * claim.interrupted
        + f"This strategy {result} is not proved best."
    )
    if claim.lower_bound:
        explanation += f" {none} has a {aim} below {_rounded_down(claim.lower_bound)}."
    if loses:
        return Standing("Loses some answers", "warn", explanation)
    return Standing("Valid, not proved best", "plain", explanation)


def _rounded_down(bound: float) -> str:
    """So that it stays true."""
    return f"{math.floor(bound * 1e4) / 1e4:,.{0 if bound == int(bound) else 4}f}"
