"""Every set of guesses that repeats no letter, or that uses every letter."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from guesstree.games.game import Game
from guesstree.games.index import Numbers
from guesstree.kernels.measures.letter_sets import Stack, find_letter_sets

BATCH = 1 << 14  # sets


class LetterSets:
    """Words with the same letters are searched as one, and told apart afterwards.

    In a game of equations `=` is not counted as a letter, since every word has one.
    """

    def __init__(self, game: Game, size: int, disjoint: bool, cover: bool) -> None:
        ignored = {"="} if game.is_equations else set()
        self.size, self.tiles = size, game.tiles - len(ignored)
        self.alphabet = len(set(game.alphabet) - ignored)
        spare = self.alphabet - size * self.tiles
        self.waste = 0 if disjoint else -spare  # tiles that may bring no new letter
        self.skips = 0 if cover else spare  # letters that may be missing
        self.possible = min(self.waste, self.skips) >= 0 and not (disjoint and cover and spare)

        anagrams: dict[frozenset[str], list[int]] = defaultdict(list)
        for number, word in enumerate(game.guesses):
            letters = frozenset(word) - ignored
            if self.tiles - len(letters) <= self.waste:
                anagrams[letters].append(number)
        self.counts = np.array([len(numbers) for numbers in anagrams.values()], np.intp)
        self.guesses = np.array([n for numbers in anagrams.values() for n in numbers], np.intp)
        uses = Counter(letter for letters in anagrams for letter in letters)
        rarest_first = sorted(set(game.alphabet) - ignored, key=lambda x: (uses[x], x))
        places = {letter: place for place, letter in enumerate(rarest_first)}
        parts = -(-self.alphabet // 64)
        masks = [sum(1 << places[letter] for letter in letters) for letters in anagrams]
        packed = b"".join(mask.to_bytes(8 * parts, "little") for mask in masks)
        self.bits = np.frombuffer(packed, "<i8").astype(np.int64).reshape(-1, parts)
        self.done = self.parts = 0

    def __iter__(self) -> Iterator[Numbers]:
        """Batches of sets, as rows of guesses' numbers. Some batches are empty."""
        if not self.possible:
            return
        self.parts = len(self.bits)
        words = np.tile(np.arange(self.parts, dtype=np.uint32), (self.size + 1, 1))
        stack = Stack(words=words, parts=self.bits.shape[1])
        stack.length[0], stack.letter[0] = self.parts, -1
        stack.waste[0], stack.skips[0] = self.waste, self.skips
        found, level = np.empty((BATCH, self.size), np.int64), 0
        while level >= 0:
            count, level = find_letter_sets(
                self.bits, self.tiles, self.alphabet, stack, level, found
            )
            self.done = int(stack.cursor[0])
            yield from self._spelled_out(found[:count])

    def _spelled_out(self, found: Numbers) -> Iterator[Numbers]:
        """Each way to pick an anagram for every place of each row."""
        firsts = np.cumsum(self.counts) - self.counts
        ways = self.counts[found].prod(axis=1)
        ends, total = np.cumsum(ways), int(ways.sum())
        for begin in range(0, max(total, 1), BATCH):
            serials = np.arange(begin, min(begin + BATCH, total))
            rows = np.searchsorted(ends, serials, side="right")
            kinds, way = found[rows], serials - (ends - ways)[rows]
            sets = np.empty_like(kinds)
            for place in reversed(range(self.size)):
                way, pick = np.divmod(way, self.counts[kinds[:, place]])
                sets[:, place] = self.guesses[firsts[kinds[:, place]] + pick]
            once = np.ones(len(sets), np.bool_)  # two anagrams in a set count in one order only
            for a, b in combinations(range(self.size), 2):
                once &= (kinds[:, a] != kinds[:, b]) | (sets[:, a] < sets[:, b])
            yield sets[once][np.lexsort(sets[once].T[::-1])]  # neighbours then share prefixes
