"""Shrinking a lost position to a core, and dropping answers until no core is left."""

from collections.abc import Iterator, Sequence

import numpy as np

from guesstree.games.position import Position
from guesstree.search.exact.drivers.goals import Goal
from guesstree.search.exact.drivers.winning import secure
from guesstree.search.runs.runner import Runner


def shrink(runner: Runner, lost: Position) -> Iterator[Position]:
    """Yield ever smaller lost subsets. The last is a core."""
    yield lost
    needed: list[int] = []  # if the set is won without a word, every lost subset holds that word
    step = max(len(lost) // 4, 1)
    while untried := [word for word in _loners_first(lost) if word not in needed]:
        if smaller := _lost_subset(runner, lost, [*needed, *untried[step:]]):
            yield (lost := smaller)
        elif step == 1:
            needed.append(untried[0])
        else:
            step //= 2


def drop_answers(runner: Runner, position: Position) -> list[str]:
    """Candidates without which the position can be won, none of which could be put back."""
    kept, dropped = set(position.candidates.tolist()), []
    while lost := _lost_subset(runner, position, list(kept)):
        *_, core = shrink(runner, lost)
        dropped.append(_loners_first(core)[-1])
        kept.remove(dropped[-1])
    for word in dropped[:-1]:  # the last was dropped from a position that was still lost
        if not _lost_subset(runner, position, [*kept, word]):
            kept.add(word)
    return [position.game.guesses[word] for word in dropped if word not in kept]


def _lost_subset(runner: Runner, position: Position, words: Sequence[int]) -> Position | None:
    return secure(runner, [Goal(position.subset(sorted(words)))], trees=False) if words else None


def _loners_first(position: Position) -> list[int]:
    """The candidates, by how many tiles they share with the others."""
    letters = position.game.index.letters[position.candidates]
    shared = sum(np.bincount(tile)[tile] for tile in letters.T)
    return position.candidates[np.argsort(shared, kind="stable")].tolist()
