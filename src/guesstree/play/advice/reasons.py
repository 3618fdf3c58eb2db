"""A line on why a guess is good, and one on why an opener is not proved best."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from guesstree.games.index import Mask, Numbers
from guesstree.games.position import Position
from guesstree.play.advice.book import look_up
from guesstree.play.advice.common import FamiliarPosition
from guesstree.play.advice.opening import good_openers
from guesstree.play.advice.prospects import Advice, Prospect
from guesstree.play.wording import percent
from guesstree.rules.colours import winning_code
from guesstree.search.table import Array

FAIR_CHANCE = 0.05  # of winning now; a smaller one is no reason to play a guess


def reason(position: Position, prospects: Sequence[Prospect], codes: Array, likely: Mask) -> str:
    """What the first prospect does. `codes` and `likely` are as for its suggestion."""
    first = prospects[0]
    said = f"{first.guess} {' and '.join(_merits(position, first.guess, codes, likely))}"
    quicker = (x for x in prospects if x.risky and (x.expected or 0) <= (first.expected or 0))
    if first.risky is False and (rival := next(quicker, None)):
        return f"{said}; it keeps a sure win, which {rival.guess} may not"
    return said


def caveat(position: Position, advice: Advice) -> str | None:
    """Why an opener is not proved, and how close to the best it is known to be."""
    if advice.exact or advice.source not in ("book", "search") or not good_openers(position):
        return None
    why, expected = _why_unproved(position, advice), advice.prospects[0].expected
    if not (advice.lower_bound and expected):
        return why
    gap = math.ceil(100 * (expected - advice.lower_bound)) / 100
    return f"{why}. No strategy can save more than {gap:.2f} guesses a game"


def _why_unproved(position: Position, advice: Advice) -> str:
    """How the search fell short, and how that squares with the proof for a game much like it."""
    game, common = position.game, isinstance(position, FamiliarPosition)
    method = "only good openers were compared"
    if advice.source == "search" and not position.listed.all():
        method += ", on the listed answers"
    changes = ["some words are likelier than others"] * (position.weights is not None)
    changes += ["only familiar words are played"] * common
    if not (changes and (proof := look_up(Position.of(game))) and proof.exact):
        return method
    proved = f"{proof.prospects[0].guess} is proved best for {len(game.answers):,} equally likely"
    return f"{proved} answers; here {' and '.join(changes)}, so {method}"


def _merits(position: Position, guess: str, codes: Array, likely: Mask) -> Iterator[str]:
    wins = codes == winning_code(position.game.tiles)
    counted = likely if likely.any() else np.ones(len(position), np.bool_)
    noun = "candidate" if counted.all() else "likely candidate"
    if wins[counted].all():
        yield _sure(guess, position.game.index.words(position.candidates[counted]), noun)
        return
    chance, last = position.chances[wins].sum(), position.left == 1
    if last or chance >= FAIR_CHANCE:
        yield f"could win now ({percent(chance)})" if chance else "cannot win, as no guess follows"
    if not last:
        yield _split(np.bincount(codes[counted]), noun)


def _sure(guess: str, won: Sequence[str], noun: str) -> str:
    if len(won) > 1:
        return f"wins against every {noun}"
    return f"is the only {noun}" + ", reordered" * (guess != won[0])


def _split(sizes: Numbers, noun: str) -> str:
    count, groups = int(sizes.sum()), np.count_nonzero(sizes)
    if count == 1:
        return f"tests the other words, as one {noun} is left"
    if groups == count:
        return f"tells {'the two' if count == 2 else f'all {count:,}'} {noun}s apart"
    left = (sizes**2).sum() / count
    return f"splits the {count:,} {noun}s into {groups:,} groups, leaving {left:,.1f} on average"
