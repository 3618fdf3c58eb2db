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
from guesstree.analysis.openers.separation import Separation
from guesstree.analysis.openers.standings import Scored, Standings
from guesstree.analysis.split import split
from guesstree.games.game import Game, check_one_board
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, TooLargeError, check_choice, option
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.greedy.measures import MEASURES
from guesstree.search.greedy.splitter import Splitter
from guesstree.search.runs.jobs import Jobs
from guesstree.search.table import check_room, codes_by_guess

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
    otherwise it is "found", or "unknown" if there is no set yet. With `separate`, any set settles
    the question and is "found"; if the status is "unknown", `reached` says how far the search came.
    """

    status: Literal["optimal", "found", "impossible", "unknown"]
    by: str
    sets: tuple[Opening, ...]
    count: int | None
    interrupted: bool
    reached: Progress | None = None


def openers(
    game: Game,
    size: int = 2,
    *,
    by: str = "worst",
    top: int | None = 10,
    disjoint: bool = False,
    cover: bool = False,
    separate: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Openers:
    """The `top` sets of `size` guesses by the groups that they leave; with `top=None`, all.

    All sets are searched if `size` is 1 or 2, if they must be `disjoint` (no letter twice), or if
    they must `cover` the alphabet. Otherwise a local search runs from `seed`.

    With `separate`, decide exactly whether any set tells all answers apart, and give one if so.
    """
    check_one_board(game)
    by_letters = disjoint or cover
    if separate:
        _check_separate(top, disjoint, cover)
    _check(game, size, by, top, seed, by_letters)
    limits, budget = Limits(time_limit, threads, memory, progress), Budget()
    budget.start_clock(time_limit)
    jobs = Jobs(limits, budget)
    if size > len(game.guesses) and not by_letters:
        size = len(game.guesses)
        log.warning("The game has too few guesses for such a set; taking all %d.", size)
    if separate:
        return _separate(game, size, by, seed, jobs)
    if by_letters or size <= 2:
        check_room(game, len(game.answers), limits, copies=2)  # one for the bit sets of pairs
        table = codes_by_guess(game)
    else:  # the local search reads all guesses in turn
        table = Splitter(Position.of(game), limits).codes
    standings = Standings(game, table, size, by, top)
    count: int | None = math.comb(len(game.guesses), size)
    if by_letters:
        count = _search_by_letters(standings, jobs, LetterSets(game, size, disjoint, cover))
    elif size == 1:
        standings.enter(standings.score(np.arange(len(game.guesses))[:, None]))
    elif size == 2:
        search_pairs(standings, jobs)
    else:
        search_locally(standings, jobs, seed)
        count = None
    sets = tuple(_openings(standings))
    if count is None or jobs.cut_short:
        return Openers("found" if sets else "unknown", by, sets, None, budget.cancelled)
    return Openers("optimal" if sets else "impossible", by, sets, count, False)


def _check(game: Game, size: int, by: str, top: int | None, seed: int, by_letters: bool) -> None:
    check_choice("measure", by, (*MEASURES, "ambiguous"))
    check_top(top)
    if not isinstance(size, int) or not 1 <= size <= MAX_SIZE:
        raise OptionError(f"{option('size')} must be from 1 to {MAX_SIZE}, not {size!r}")
    if not isinstance(seed, int) or seed < 0:
        raise OptionError(f"{option('seed')} must be a whole number, 0 or more, not {seed!r}")
    if top is None and not by_letters:
        if size > 2:
            needed = f"{option('disjoint')} or {option('cover')}"
            raise OptionError(f"listing all sets of more than two guesses needs {needed}")
        _check_listed(math.comb(len(game.guesses), size))
    if game.mode != "normal" and size > 1:
        log.warning("Fixed guesses ignore the colours, so %s mode may forbid them.", game.mode)


def _check_separate(top: int | None, disjoint: bool, cover: bool) -> None:
    if disjoint or cover:
        other = option("disjoint" if disjoint else "cover")
        instead = f"{other} {option('by', 'ambiguous')} shows whether such a set does"
        raise OptionError(f"{option('separate')} does not go with {other}; {instead}")
    if top is None:
        raise OptionError(f"{option('separate')} finds one set, and cannot list them all")


def _check_listed(count: int) -> None:
    if count > MAX_LISTED:
        raise TooLargeError(
            f"more than {MAX_LISTED:,} sets are too many to list; use {option('top')}"
        )


def _separate(game: Game, size: int, by: str, seed: int, jobs: Jobs) -> Openers:
    search = Separation(game, size, seed, jobs)
    search.run()
    if search.found:
        value = getattr(split(game, search.found, top=1), by)
        return Openers("found", by, (Opening(search.found, value),), None, jobs.budget.cancelled)
    if search.refuted:
        return Openers("impossible", by, (), 0, jobs.budget.cancelled)
    return Openers("unknown", by, (), None, jobs.budget.cancelled, search.reached)


def _search_by_letters(standings: Standings, jobs: Jobs, sets: LetterSets) -> int:
    """Score all the sets, and count them."""
    count = 0

    def take(batch: Numbers, scored: Scored) -> Progress:
        nonlocal count
        count += len(batch)
        if standings.top is None:
            _check_listed(count)
        standings.enter(scored)
        return standings.progress("Trying all sets", sets.done, sets.parts)

    jobs.run(standings.score, sets, take)
    return count


def _openings(standings: Standings) -> Iterable[Opening]:
    shortfalls, sets = standings.sorted()
    for shortfall, numbers in zip(shortfalls.tolist(), sets.tolist(), strict=True):
        words = [standings.game.guesses[number] for number in numbers]
        yield Opening(
            tuple(words if len(words) == 2 else sorted(words)), standings.shortfall.value(shortfall)
        )
