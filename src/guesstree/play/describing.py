"""What a guess does on the open boards, in figures and in notes. Boards are keyed by number."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from guesstree.games.index import Mask, Numbers
from guesstree.games.position import Position
from guesstree.kernels.boundary.arrays import Array
from guesstree.play.boards.secrets import chance_to_miss, may_be_listed
from guesstree.play.notes import note
from guesstree.play.results import Candidate, Suggestion
from guesstree.play.value import Value
from guesstree.rules.colours import code_count, winning_code
from guesstree.runtime.notes import Note
from guesstree.search.greedy.measures import entropy
from guesstree.search.table import word_codes

FAIR_CHANCE = 0.05  # of winning now; a smaller one is no reason to play a guess


def candidates_of(position: Position, most: int | None = None) -> tuple[Candidate, ...]:
    words = position.game.index.words(position.candidates[:most])
    return tuple(
        map(Candidate, words, position.chances[:most].tolist(), position.listed[:most].tolist())
    )


class Splits:
    """The colours that some guesses get on each board. `likely` has a place for every guess."""

    def __init__(self, boards: Mapping[int, Position], guesses: Sequence[str], likely: Mask):
        self._boards, self._tiles = boards, next(iter(boards.values())).game.tiles
        self._likely = {number: likely[x.candidates] for number, x in boards.items()}
        self._codes = {
            number: dict(zip(guesses, word_codes(position, guesses), strict=True))
            for number, position in boards.items()
        }

    def suggestion(self, guess: str, value: Value | None) -> Suggestion:
        wins = [self._wins(number, guess) for number in self._boards]
        worst, worst_likely, bits = 0, 0, 0.0
        for number, position in self._boards.items():
            codes = self._codes[number][guess]
            worst = max(worst, int(np.bincount(codes).max()))
            sizes = np.bincount(codes[self._likely[number]])
            worst_likely = max(worst_likely, int(sizes.max(initial=0)))
            bits += entropy(np.bincount(codes, position.chances, code_count(self._tiles)))
        return Suggestion(
            guess=guess,
            expected_guesses=value.guesses if value else None,
            win_probability=1 - value.lose if value else None,
            worst=worst,
            entropy=bits,
            probability=1 - chance_to_miss(list(self._boards.values()), wins),
            risky=self._is_risky(value) if value else None,
            worst_likely=worst_likely,
            solves=tuple(
                number for number, won in zip(self._boards, wins, strict=True) if won.any()
            ),
            cost=value.cost if value else None,
            certainty=value.certainty if value else None,
        )

    def reasons(self, shown: Sequence[Suggestion], several: bool) -> Iterator[Note]:
        """Why the first of the suggestions is good."""
        first, as_quick = shown[0], shown[0].expected_guesses or 0
        yield from self._on_several(first) if several else self._on_one(first)
        rivals = (x.guess for x in shown if x.risky and (x.expected_guesses or 0) <= as_quick)
        if first.risky is False and (rival := next(rivals, None)):
            yield note("keeps-sure-win", guess=first.guess, rival=rival)

    def _is_risky(self, value: Value) -> bool | None:
        """Where some secret is no listed answer, a sure win over the list says nothing."""
        if value.sure is None and value.certainty == "estimate":
            return None
        return not value.sure or (value.lose > 0 and not may_be_listed([*self._boards.values()]))

    def _on_one(self, first: Suggestion) -> Iterator[Note]:
        [(number, position)], guess = self._boards.items(), first.guess
        counted, sizes = self._counted(number), self._sizes(number, guess)
        say, count = partial(note, guess=guess, likely=not counted.all()), int(counted.sum())
        if self._wins(number, guess)[counted].all():
            reordered = guess != position.game.guesses[position.candidates[counted][0]]
            yield say("wins", count=count, reordered=reordered)
            return
        if first.probability >= FAIR_CHANCE or (first.probability and position.left == 1):
            yield note("could-win", guess=guess, chance=first.probability)
        if position.left == 1:
            yield from [note("cannot-win", guess=guess)] * (not first.probability)
        elif count == 1:
            yield say("tests-others")
        elif (groups := int(np.count_nonzero(sizes))) == count:
            yield say("tells-apart", count=count)
        else:
            yield say("splits", count=count, groups=groups, left=_mean_group(sizes))

    def _on_several(self, first: Suggestion) -> Iterator[Note]:
        guess = first.guess
        if sure := [number for number in first.solves if self._wins(number, guess).all()]:
            yield note("solves", guess=guess, boards=sure, others=len(self._boards) - len(sure))
            return
        if first.probability >= FAIR_CHANCE:
            yield note("could-solve", guess=guess, chance=first.probability, boards=first.solves)
        groups = {number: self._sizes(number, guess) for number in self._boards}
        say = partial(note, guess=guess, likely=not all(self._counted(x).all() for x in groups))
        if settled := [
            number for number, sizes in groups.items() if sizes.max() == 1 < sizes.sum()
        ]:
            yield say("settles", boards=settled)
        else:
            yield say("leaves", left=sum(map(_mean_group, groups.values())) / len(groups))

    def _wins(self, number: int, guess: str) -> Array:
        return self._codes[number][guess] == winning_code(self._tiles)

    def _counted(self, number: int) -> Mask:
        """The likely candidates, or all if none is."""
        likely = self._likely[number]
        return likely if likely.any() else ~likely

    def _sizes(self, number: int, guess: str) -> Numbers:
        return np.bincount(self._codes[number][guess][self._counted(number)])


def _mean_group(sizes: Numbers) -> float:
    return float(np.square(sizes, dtype=np.int64).sum() / sizes.sum())
