"""Clauses that say: these candidates can all be won with so many guesses left.

The formula is a blank strategy tree, each slot of which chooses one guess. A guess sends the
candidates of its largest group to the slot's first child, those of the next to the second, and so
on. A group with no more members than guesses left needs no slot, since playing its members in turn
wins, and is legal in every mode. With two guesses left, a slot must tell all that reach it apart.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from guesstree.games.game import Game
from guesstree.search.sat.facts import Choice, members, useful_choices

Clause = Sequence[int]


class Branch(NamedTuple):
    """What any guess may send to one child: how many at most, and who together with whom."""

    most: int
    mates: dict[int, int]


@dataclass
class Slot:
    """The variables of one node of the tree."""

    reaches: dict[int, int]  # by candidate: it may still be the answer here
    plays: list[int]  # by choice: it is the guess
    up_to: list[int]  # by choice: it, or one before it, is the guess
    asks: list[int]  # by question: the guess asks it
    children: list["Slot"] = field(default_factory=list)

    def chosen(self, true: Collection[int]) -> int:
        return next(number for number, play in enumerate(self.plays) if play in true)


class Formula:
    """The encoding of one position, for any number of guesses left from two up."""

    def __init__(
        self, game: Game, candidates: Sequence[str], legal: Sequence[str], watch: Callable[[], None]
    ) -> None:
        self.game, self.mode, self.candidates = game, game.mode, candidates
        self.everyone = (1 << len(candidates)) - 1
        self.truths, self.choices, self.clues = useful_choices(game, candidates, legal, watch)
        self.holds = [
            {question for question, bits in enumerate(self.truths) if bits >> candidate & 1}
            for candidate in range(len(candidates))
        ]
        self.root = Branch(len(candidates), dict.fromkeys(members(self.everyone), self.everyone))
        self.branches = _branches(self.choices, watch)

    def size(self, left: int) -> int:
        """No fewer than the clauses that there will be, known before any is made."""
        slots, size = 1, len(self.holds) + self._slot_size(left)
        last = [self.root]
        for turn in range(left, 2, -1):
            sent = sum(group.bit_count() for c in self.choices for group in _large(c, turn))
            last = self._children(turn)
            size += slots * (sent + len(self.holds) + len(last) * self._slot_size(left))
            slots *= len(last)
        pairs = sum(mates.bit_count() - 1 for branch in last for mates in branch.mates.values())
        return size + slots // max(len(last), 1) * pairs // 2

    def tree(self, left: int, variables: Iterator[int], branch: Branch | None = None) -> Slot:
        """Blank slots, with new variables."""
        reaches = {candidate: next(variables) for candidate in (branch or self.root).mates}
        sizes = len(self.choices), len(self.choices), len(self.truths)
        plays, up_to, asks = (list(islice(variables, size)) for size in sizes)
        children = [self.tree(left - 1, variables, child) for child in self._children(left)]
        return Slot(reaches, plays, up_to, asks, children)

    def clauses(self, root: Slot, left: int) -> Iterator[Clause]:
        yield from ([reach] for reach in root.reaches.values())
        yield from self._subtree(root, self.root, left, above=())

    def _subtree(
        self, slot: Slot, branch: Branch, left: int, above: tuple[Slot, ...]
    ) -> Iterator[Clause]:
        yield from self._one_guess(slot)
        if above and self.mode != "normal":
            yield from self._legal(slot, above)
        elif above and len(self.branches) == 1:
            # No guess leaves two groups open, so nothing adapts to colours, and any order will do.
            yield from zip((-x for x in slot.up_to), above[-1].up_to, strict=True)
        yield from self._told_apart(slot, branch) if left == 2 else self._sent_on(slot, left)
        for child, child_branch in zip(slot.children, self.branches, strict=False):
            yield from self._subtree(child, child_branch, left - 1, (*above, slot))

    def _one_guess(self, slot: Slot) -> Iterator[Clause]:
        yield slot.plays
        yield from zip((-play for play in slot.plays), slot.up_to, strict=True)
        yield -slot.up_to[0], slot.plays[0]
        for (earlier, so_far), play in zip(pairwise(slot.up_to), slot.plays[1:], strict=True):
            yield -earlier, so_far
            yield -earlier, -play
            yield -so_far, earlier, play
        for ask, askers in zip(slot.asks, self._askers, strict=True):
            plays = [slot.plays[number] for number in askers]
            yield -ask, *plays
            if self.mode != "normal":  # elsewhere, a question left unused does no harm
                yield from ((-play, ask) for play in plays)

    def _legal(self, slot: Slot, above: tuple[Slot, ...]) -> Iterator[Clause]:
        """Ask again what was found true; in strict mode, also nothing that was found false."""
        for candidate, reach in slot.reaches.items():
            for question in sorted(self.clues):
                ask = slot.asks[question]
                if question in self.holds[candidate]:
                    yield -reach, -above[-1].asks[question], ask
                elif self.mode == "strict":
                    yield from ((-reach, -earlier.asks[question], -ask) for earlier in above)

    def _sent_on(self, slot: Slot, left: int) -> Iterator[Clause]:
        settles = {candidate: set(slot.plays) for candidate in slot.reaches}
        for play, choice in zip(slot.plays, self.choices, strict=True):
            for child, group in zip(slot.children, _large(choice, left), strict=False):
                for candidate in filter(slot.reaches.__contains__, members(group)):
                    settles[candidate].remove(play)
                    yield -play, -slot.reaches[candidate], child.reaches[candidate]
        for candidate, reach in slot.reaches.items():  # implied, but lets the solver work upwards
            onward = (child.reaches.get(candidate) for child in slot.children)
            yield -reach, *filter(None, onward), *settles[candidate]

    def _told_apart(self, slot: Slot, branch: Branch) -> Iterator[Clause]:
        for one, mates in branch.mates.items():
            for other in members(mates & (1 << one) - 1):
                if self.game.row(self.candidates[one], self.candidates[other]).won:
                    continue  # one guess wins both
                asks = (slot.asks[question] for question in self.holds[one] ^ self.holds[other])
                yield -slot.reaches[one], -slot.reaches[other], *asks

    def _children(self, left: int) -> list[Branch]:
        return [branch for branch in self.branches if branch.most >= left > 2]

    def _slot_size(self, left: int) -> int:
        """The clauses that choose one legal guess."""
        size = 4 * len(self.choices) + len(self.truths)
        if self.mode != "normal":
            size += sum(map(len, self._askers)) + sum(map(len, self.holds))
        if self.mode == "strict":
            size += len(self.holds) * len(self.truths) * (left - 2)
        return size + len(self.choices) * (len(self.branches) == 1)

    @cached_property
    def _askers(self) -> list[list[int]]:
        askers: list[list[int]] = [[] for _ in self.truths]
        for number, choice in enumerate(self.choices):
            for question in choice.asked:
                askers[question].append(number)
        return askers


def _large(choice: Choice, left: int) -> list[int]:
    """The groups that playing their members in turn would not win after this guess."""
    return [group for group in choice.groups if group.bit_count() >= left]


def _branches(choices: Sequence[Choice], watch: Callable[[], None]) -> list[Branch]:
    branches = []
    for rank in range(max(len(choice.groups) for choice in choices)):
        groups = {choice.groups[rank] for choice in choices if rank < len(choice.groups)}
        mates: dict[int, int] = {}
        for group in groups:
            watch()
            for candidate in members(group):
                mates[candidate] = mates.get(candidate, 0) | group
        branches.append(Branch(max(map(int.bit_count, groups)), mates))
    return branches
