"""Score a guess by the best second guess in each of its groups."""

import numpy as np

from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.runtime.errors import OptionError, option
from guesstree.search.greedy.letter_entropy import LetterEntropy
from guesstree.search.greedy.measures import entropy
from guesstree.search.greedy.shortfall import NO_BOUND, Shortfall
from guesstree.search.greedy.splitter import Splitter, weights_in

MEMO_BYTES = 1 << 25  # of keys
CEILINGS_FROM = 12  # candidates; with fewer, the ceilings rule out too little
PROMISING = 64  # guesses that are tried first, to set a bound


def check_lookahead(lookahead: int) -> None:
    if lookahead not in (1, 2):
        raise OptionError(f"{option('lookahead')} must be 1 or 2, not {lookahead!r}")


class Lookahead:
    """A result below `bound` is exact; any other means "at least that". Threads may share one."""

    def __init__(self, splitter: Splitter, by: str) -> None:
        self.splitter, self.by, root = splitter, by, splitter.root
        self._weighted = root.weights is not None and by in ("entropy", "expected")
        self._shortfall = Shortfall(by, len(root))
        self._most_bits = self._entropy(root)
        self._known: dict[bytes, tuple[int, bool]] = {}  # a group's shortfall; whether it is exact
        self._remembered = 0
        # A commutative win tells more than its tiles' colours, so it may break their ceiling.
        self._letters = None
        if by == "entropy" and not root.game.commutative:
            letters, blank = root.game.index.letters, len(root.game.alphabet)
            self._letters = LetterEntropy(letters[root.candidates], letters, blank)

    def shortfall(self, position: Position, guess: str, bound: int = NO_BOUND) -> int:
        """The shortfall of `guess`, followed by the best legal guess for each of its groups."""
        shortfall = 0
        groups = self.splitter.branches(
            position, guess, least=3
        )  # either of a pair tells both apart
        for group in sorted(groups.values(), key=len, reverse=True):
            if self.by != "worst":
                shortfall += self._recalled(group, bound - shortfall)
            elif len(group) - 1 > shortfall:  # a smaller group cannot hold the worst
                shortfall = max(shortfall, self._recalled(group, bound))
            if shortfall >= bound:  # the other groups can only add to it
                break
        return shortfall

    def value(self, shortfall: int) -> float:
        """The measure that a shortfall over all the candidates stands for."""
        return self._shortfall.value(shortfall, self._most_bits)

    def _recalled(self, group: Position, bound: int) -> int:
        # Only in normal mode do the same candidates always have the same legal guesses.
        rows = "" if group.game.mode == "normal" else str(group.rows)
        key = group.candidates.tobytes() + rows.encode()
        shortfall, exact = self._known.get(key, (0, False))
        if not exact and shortfall < bound:
            shortfall = self._searched(group, bound)
            if self._remembered < MEMO_BYTES:
                self._known[key] = shortfall, shortfall < bound
                self._remembered += len(key)
        return shortfall

    def _searched(self, group: Position, bound: int) -> int:
        least = self._least(group, group.candidates[:PROMISING], bound)
        if least == 0:
            return 0
        guesses = group.legal
        if self._letters and len(group) >= CEILINGS_FROM and len(guesses) > PROMISING:
            rows = self.splitter.row_of[group.candidates]
            ceilings = self._letters.ceilings(rows, weights_in(group))[guesses]
            promising = guesses[np.argpartition(-ceilings, PROMISING)[:PROMISING]]
            least = self._least(group, promising, least)
            # A guess whose ceiling is below the entropy to beat cannot do better.
            needed = self._entropy(group) - least / self._scale(group)
            guesses = guesses[ceilings > needed - 1e-6]
        return self._least(group, guesses, least)

    def _least(self, group: Position, guesses: Numbers, bound: int) -> int:
        """The least shortfall of these guesses in the group, or the bound if that is less."""
        if not len(guesses):
            return bound
        if not self._weighted:
            codes, rows = self.splitter.codes, self.splitter.row_of[group.candidates]
            found = self._shortfall.of_sets(
                codes, guesses[:, None], bound, members=rows, least_only=True
            )
            return int(found.min(initial=bound))
        measures = self.splitter.measures(group, guesses)
        if self.by == "entropy":
            gap = self._entropy(group) - measures.entropy.max()
        else:
            gap = measures.expected.min() - 1
        return min(bound, max(0, round(gap * self._scale(group))))

    def _scale(self, group: Position) -> float:
        """The shortfall that one unit of the measure stands for in this group."""
        weights = weights_in(group)
        return self._shortfall.unit * (len(group) if weights is None else weights.sum())

    def _entropy(self, group: Position) -> float:
        """That of telling the whole group apart."""
        return entropy(group.chances) if self._weighted else float(np.log2(len(group)))
