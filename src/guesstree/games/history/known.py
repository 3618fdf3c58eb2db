"""Days whose answers are certain, and the check of a list against such days."""

from difflib import SequenceMatcher

from guesstree.games.history.days import ONE_DAY, Answers, Day

# Public lists taken from the real game agree on these. The first of each month, from July 2021:
_FIRSTS = """model repay bleed spray briar solve rebus those rupee snout forgo creak pinto quart
fungi leave piney eject whine scold moose march range jazzy bleep tenth space beret noise taken
mural alive forty frond diary basin adage chalk mushy modem sixth mauve nerve rivet hover jewel
adept rough moldy banjo least spoil motel leach fable spiny fluke fizzy plume chili demur slush"""
_RUNS = {  # the start, the days on which the first schedule was changed, and the latest
    Day(2021, 6, 19): "cigar rebut sissy",
    Day(2022, 2, 15): "aroma caulk",
    Day(2022, 3, 30): "stove lowly",
    Day(2022, 5, 9): "shine gecko farce",
    Day(2022, 11, 7): "begin spell",
    Day(2026, 8, 20): "murky trace",
}
KNOWN = {Day(2021 + n // 12, n % 12 + 1, 1): word for n, word in enumerate(_FIRSTS.split(), 6)}
KNOWN |= {day + n * ONE_DAY: x for day, run in _RUNS.items() for n, x in enumerate(run.split())}
TWO_ANSWERS = (Day(2022, 5, 9), Day(2022, 5, 10))  # a page that was not reloaded had others


def first_astray(listed: Answers, right: Answers) -> Day | None:
    """The first day that is wrong, unless by a typo, a swap, or a slip before a right day."""
    shared = sorted((listed.keys() & right.keys()).difference(TWO_ANSWERS))
    for day, later in zip(shared, [*shared[1:], None], strict=False):
        moved_to = [x for x in (day - ONE_DAY, day + ONE_DAY) if listed.get(x) == right[day]]
        swapped = listed[day] in map(right.get, moved_to)
        if swapped or SequenceMatcher(a=listed[day], b=right[day]).ratio() >= 0.8:  # 4 letters of 5
            continue
        recovers = listed[later] == right[later] if later else shared[0] < day == max(listed)
        if moved_to or not recovers:
            return day
    return None
