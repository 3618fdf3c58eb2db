"""Score a guess by the best second guess in each of its groups."""

from collections.abc import Sequence

import numpy as np

from guesstree.rules.colours import Row
from guesstree.runtime.errors import OptionError
from guesstree.search.greedy.letter_entropy import LetterEntropy
from guesstree.search.greedy.measures import Floats, Numbers
from guesstree.search.greedy.shortfall import NO_BOUND, Loss
from guesstree.search.greedy.splitter import Splitter

MEMO_BYTES = 1 << 25  # of keys
CEILINGS_FROM = 12  # candidates; with fewer, the ceilings rule out too little
PROMISING = 64  # guesses that are tried first, to set a bound


def check_lookahead(lookahead: int) -> None:
    if lookahead not in (1, 2):
        raise OptionError(f"--lookahead must be 1 or 2, not {lookahead!r}")


class Lookahead:
    """A loss from `bound` up is only known to be that large. Threads may share one of these."""

    def __init__(self, splitter: Splitter, by: str) -> None:
        self.splitter, self.by = splitter, by
        self.weights = splitter.weights if by in ("entropy", "expected") else None
        self._loss = Loss(by, len(splitter.candidates))
        self._most_bits = self._entropy(np.arange(len(splitter.candidates)))
        self._known: dict[bytes, tuple[int, bool]] = {}  # a group's loss, and whether it is exact
        self._remembered = 0
        if by == "entropy":
            letters, blank = splitter.letters, len(splitter.game.alphabet)
            self._letters = LetterEntropy(letters[splitter.as_guesses], letters, blank)

    def loss(self, rows: Sequence[Row], members: Numbers, guess: int, bound: int = NO_BOUND) -> int:
        """The loss of `guess`, followed by the best legal guess for each of its groups."""
        loss = 0
        for row, group in self.splitter.groups(members, guess, least=3):  # one of two splits both
            if self.by != "worst":
                loss += self._recalled((*rows, row), group, bound - loss)
            elif len(group) - 1 > loss:  # a smaller group cannot hold the worst
                loss = max(loss, self._recalled((*rows, row), group, bound))
            if loss >= bound:  # the other groups can only add to it
                break
        return loss

    def value(self, loss: int) -> float:
        """The measure that a loss over all the candidates stands for."""
        return self._loss.value(loss, self._most_bits)

    def _recalled(self, rows: Sequence[Row], group: Numbers, bound: int) -> int:
        # Only in normal mode do the same candidates always have the same legal guesses.
        key = group.tobytes() + (b"" if self.splitter.game.mode == "normal" else str(rows).encode())
        loss, exact = self._known.get(key, (0, False))
        if not exact and loss < bound:
            loss = self._searched(rows, group, bound)
            if self._remembered < MEMO_BYTES:
                self._known[key] = loss, loss < bound
                self._remembered += len(key)
        return loss

    def _searched(self, rows: Sequence[Row], group: Numbers, bound: int) -> int:
        least = self._least(group, self.splitter.as_guesses[group[:PROMISING]], bound)
        if least == 0:
            return 0
        guesses = self.splitter.legal(rows)
        if self.by == "entropy" and len(group) >= CEILINGS_FROM and len(guesses) > PROMISING:
            ceilings = self._letters.ceilings(group, self._weights(group))[guesses]
            promising = guesses[np.argpartition(-ceilings, PROMISING)[:PROMISING]]
            least = self._least(group, promising, least)
            # A guess whose ceiling is below the entropy to beat cannot do better.
            needed = self._entropy(group) - least / self._scale(group)
            guesses = guesses[ceilings > needed - 1e-6]
        return self._least(group, guesses, least)

    def _least(self, group: Numbers, guesses: Numbers, bound: int) -> int:
        """The least loss of these guesses in the group, or the bound if that is less."""
        if not len(guesses):
            return bound
        if self.weights is None:
            table, sets = self.splitter.table, guesses[:, None]
            losses = self._loss.of_sets(table, sets, bound, members=group, least_only=True)
            return int(losses.min(initial=bound))
        measures = self.splitter.measures(group, guesses)
        if self.by == "entropy":
            gap = self._entropy(group) - measures.entropy.max()
        else:
            gap = measures.expected.min() - 1
        return min(bound, max(0, round(gap * self._scale(group))))

    def _weights(self, group: Numbers) -> Floats | None:
        return None if self.weights is None else self.weights[group]

    def _scale(self, group: Numbers) -> float:
        """The loss that one unit of the measure stands for in this group."""
        return self._loss.unit * (len(group) if self.weights is None else self.weights[group].sum())

    def _entropy(self, group: Numbers) -> float:
        """That of telling the whole group apart."""
        if self.weights is None:
            return float(np.log2(len(group)))
        shares = self.weights[group] / self.weights[group].sum()
        return float(-(shares * np.log2(shares)).sum())
