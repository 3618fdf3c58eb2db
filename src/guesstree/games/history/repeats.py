"""Which of the used words the editor is likely to bring back."""

import numpy as np

from guesstree.games.history.days import Day, History
from guesstree.games.index import Floats, Numbers

# docs/history.md says how these two were chosen.
HALF_LIFE = 60  # days after which an answer counts half as evidence
SPREAD = 60  # days of age over which a repeat's pull on other words falls by a factor of e


def evidence(day: Day, history: History) -> float:
    """What a day's answer counts for. The last counts 1, even if the history has fallen behind."""
    last, _ = history.entries[-1]
    return 0.5 ** ((last - day).days / HALF_LIFE)


def repeat_weights(history: History) -> dict[str, float]:
    """Each used word's weight as the next repeat, by its age: the days since its last use.

    Weights in proportion to age count as one repeat. Each real repeat adds its evidence, half to
    the words that were used about when it was, and half to those now about as old as it was.
    """
    last_uses, repeats = _last_uses_and_repeats(history)
    ages = np.array([(history.date - day).days for day in last_uses.values()])
    weights = ages / ages.sum()
    for earlier, day in repeats:
        same_days = _near(ages, (history.date - earlier).days)
        same_age = _near(ages, (day - earlier).days)
        weights += evidence(day, history) * (same_days + same_age) / 2
    return dict(zip(last_uses, weights.tolist(), strict=True))


def _last_uses_and_repeats(history: History) -> tuple[dict[str, Day], list[tuple[Day, Day]]]:
    """A repeat is the day of a word's earlier use, and the day on which it came back."""
    last_uses: dict[str, Day] = {}
    repeats = []
    for day, word in history.entries:
        if word in last_uses:
            repeats.append((last_uses[word], day))
        last_uses[word] = day
    return last_uses, repeats


def _near(ages: Numbers, age: int) -> Floats:
    """Shares that sum to 1, and are greatest for the `ages` nearest to `age`."""
    distances = np.abs(ages - age)
    nearness = np.exp((distances.min() - distances) / SPREAD)
    return nearness / nearness.sum()
