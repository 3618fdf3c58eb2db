"""Shrinking a lost position to a core, and dropping answers until no core is left."""

from collections.abc import Iterator, Sequence

import numpy as np

from guesstree.games.index import Floats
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


def drop_answers(runner: Runner, position: Position, chances: Floats | None) -> list[str]:
    """Candidates without which the position can be won. `chances` has one for every guess.

    Each is lost together with the kept ones that are at least as likely, so none could be put back.
    """
    chance = (np.ones(len(position.game.guesses)) if chances is None else chances).__getitem__
    kept, doubtful, dropped = set(position.candidates.tolist()), [], []

    def break_cores() -> None:
        while lost := _lost_subset(runner, position, list(kept)):
            *_, core = shrink(runner, lost)
            doubtful.append(min(reversed(_loners_first(core)), key=chance))
            kept.remove(doubtful[-1])

    break_cores()
    while doubtful:  # the core that a word was dropped from may have been broken again since
        doubtful.remove(word := max(doubtful, key=chance))
        as_likely = [other for other in kept if chance(other) >= chance(word)]
        if _lost_subset(runner, position, [*as_likely, word]):
            dropped.append(position.game.guesses[word])
        else:
            kept.add(word)
            break_cores()  # each of these has a less likely word
    return dropped


def _lost_subset(runner: Runner, position: Position, words: Sequence[int]) -> Position | None:
    return secure(runner, [Goal(position.subset(sorted(words)))], trees=False) if words else None


def _loners_first(position: Position) -> list[int]:
    """The candidates, by how many tiles they share with the others."""
    letters = position.game.index.letters[position.candidates]
    shared = sum(np.bincount(tile)[tile] for tile in letters.T)
    return position.candidates[np.argsort(shared, kind="stable")].tolist()
