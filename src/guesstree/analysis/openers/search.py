"""The best guesses to play blind: a fixed set, whatever the colours."""

import logging
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from guesstree.analysis.checks import check_top
from guesstree.analysis.openers.letter_sets import LetterSets
from guesstree.analysis.openers.local_search import search_locally
from guesstree.analysis.openers.pairs import search_pairs
from guesstree.analysis.openers.standings import Scored, Standings, table_by_guess
from guesstree.games.game import Game
from guesstree.runtime.errors import OptionError, TooLargeError, check_choice
from guesstree.runtime.limits import deadline_after
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.greedy.measures import MEASURES, Numbers
from guesstree.search.runs.jobs import Watch
from guesstree.search.table import colour_table

log = logging.getLogger(__name__)

MAX_SIZE = 10
MAX_LISTED = 1_000_000


@dataclass(frozen=True)
class Opening:
    guesses: tuple[str, ...]
    value: float


@dataclass(frozen=True)
class Openers:
    """`sets` come best first. `count` is how many sets qualify, if they were all searched.

    `status` is "optimal" or "impossible" (no set qualifies) only after a complete search;
    otherwise it is "found", or "unknown" if there is no set yet.
    """

    status: Literal["optimal", "found", "impossible", "unknown"]
    by: str
    sets: tuple[Opening, ...]
    count: int | None
    interrupted: bool


def openers(
    game: Game,
    size: int = 2,
    *,
    by: str = "worst",
    top: int | None = 10,
    disjoint: bool = False,
    cover: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Openers:
    """The `top` sets of `size` guesses by the groups that they leave; with `top=None`, all.

    All sets are searched if `size` is 1 or 2, if they must be `disjoint` (no letter twice), or if
    they must `cover` the alphabet. Otherwise a local search runs from `seed`.
    """
    by_letters = disjoint or cover
    _check(game, size, by, top, seed, by_letters)
    watch = Watch(deadline_after(time_limit), threads, progress)
    if size > len(game.guesses) and not by_letters:
        size = len(game.guesses)
        log.warning("The game has too few guesses for such a set; taking all %d.", size)
    if by_letters or size <= 2:
        table = table_by_guess(game, memory)
    else:  # the local search reads all guesses in turn
        table = colour_table(game, game.answers, game.guesses, threads=threads, memory=memory)
    standings = Standings(game, table, size, by, top)
    count: int | None = math.comb(len(game.guesses), size)
    if by_letters:
        count = _search_by_letters(standings, watch, LetterSets(game, size, disjoint, cover))
    elif size == 1:
        standings.enter(standings.score(np.arange(len(game.guesses))[:, None]))
    elif size == 2:
        search_pairs(standings, watch)
    else:
        search_locally(standings, watch, seed)
        count = None
    sets = tuple(_openings(standings))
    if count is None or watch.stopped:
        return Openers("found" if sets else "unknown", by, sets, None, watch.interrupted)
    return Openers("optimal" if sets else "impossible", by, sets, count, False)


def _check(game: Game, size: int, by: str, top: int | None, seed: int, by_letters: bool) -> None:
    check_choice("measure", by, (*MEASURES, "ambiguous"))
    check_top(top)
    if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
        raise OptionError(f"--size must be from 1 to {MAX_SIZE}, not {size!r}")
    if not isinstance(seed, int) or seed < 0:
        raise OptionError(f"--seed must be a whole number, 0 or more, not {seed!r}")
    if top is None and not by_letters:
        if size > 2:
            raise OptionError("for more than two guesses, --all needs --disjoint or --cover")
        _check_listed(math.comb(len(game.guesses), size))
    if game.mode != "normal" and size > 1:
        log.warning("Fixed guesses ignore the colours, so %s mode may forbid them.", game.mode)


def _check_listed(count: int) -> None:
    if count > MAX_LISTED:
        raise TooLargeError(f"more than {MAX_LISTED:,} sets are too many to list; use --top")


def _search_by_letters(standings: Standings, watch: Watch, sets: LetterSets) -> int:
    """Score all the sets, and count them."""
    count = 0

    def take(batch: Numbers, scored: Scored) -> Progress:
        nonlocal count
        count += len(batch)
        if standings.top is None:
            _check_listed(count)
        standings.enter(scored)
        return standings.progress("Trying all sets", sets.done, sets.parts)

    watch.run(standings.score, sets, take)
    return count


def _openings(standings: Standings) -> Iterable[Opening]:
    losses, sets = standings.sorted()
    for loss, numbers in zip(losses.tolist(), sets.tolist(), strict=True):
        words = [standings.game.guesses[number] for number in numbers]
        yield Opening(
            tuple(words if len(words) == 2 else sorted(words)), standings.loss.value(loss)
        )
