"""Order guesses by a measure."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from guesstree.analysis.checks import check_top, separate
from guesstree.games import priors
from guesstree.games.game import Game
from guesstree.games.index import Numbers
from guesstree.games.position import Position
from guesstree.kernels.simd import LANES
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.rules.reading import RowLike
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, TooLargeError, WordError, check_choice, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.greedy.lookahead import Lookahead, check_lookahead
from guesstree.search.greedy.measures import DECIMALS, MEASURES, Measures, chunk_bytes, measure
from guesstree.search.greedy.shortfall import NO_BOUND
from guesstree.search.greedy.splitter import Splitter, weighed, weights_in
from guesstree.search.question import LongSearch, Question, resumed_game
from guesstree.search.runs.jobs import Jobs

EXACT = ("total", "depth")
MAX_COLOURS = 10**11  # candidates times guesses
COLOURS_A_JOB = 1 << 23
BYTES_A_GUESS = 200  # its letters, its measures, and the sorting of them

Values = list[tuple[str, Any]]


@dataclass(frozen=True)
class Ranked:
    """A total is None if the game cannot always be won in time; a depth may be past the limit."""

    guess: str
    value: float | None
    candidate: bool


@dataclass(frozen=True)
class Ranking:
    """`ranking` comes best first. It is `exact` unless the time limit or Ctrl-C cut it short.

    If they did, `reached` says how far a search by total or depth had come.
    """

    by: str
    remaining: int
    ranking: tuple[Ranked, ...]
    exact: bool
    interrupted: bool
    reached: Progress | None = None


def rank(
    game: Game,
    after: str | Iterable[RowLike] = (),
    *,
    by: str = "entropy",
    top: int | None = 10,
    only: str | Iterable[str] | None = None,
    lookahead: int = 1,
    prior: priors.Prior | None = None,
    past: priors.Past | None = None,
    journal: PathLike | None = None,
    scheduler: str | None = None,
    client: Any = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Ranking:
    """The `top` legal guesses after some rows, or all of them for None; or `only` those given.

    `by` is worst, entropy, expected or groups, after one guess or with `lookahead=2` after two;
    or total or depth, which are searched exactly.
    """
    long = LongSearch(journal, scheduler, client)
    _check(by, top, lookahead, prior not in (None, "uniform") or past is not None, long)
    limits, budget = Limits(time_limit, threads, memory, progress), Budget()
    game = resumed_game(game, journal)
    question = Question.read(game, after, objective="rank")
    position = weighed(question.position, prior, past)
    chosen = None if only is None else _chosen(game, position.rows, only)
    if by in EXACT:
        from guesstree.search.exact.drivers.ranking import rank_by_depth, rank_by_total
        from guesstree.search.exact.session import running

        search = rank_by_total if by == "total" else rank_by_depth
        with running(question, limits, budget, long) as runner:
            values, exact = search(runner, position, top, chosen)
            reached = None if exact else runner.reached
    else:
        budget.start_clock(time_limit)
        jobs = Jobs(limits, budget)
        guesses = position.legal if chosen is None else game.index.numbers(chosen)
        values = (_one_step if lookahead == 1 else _two_steps)(position, guesses, by, top, jobs)
        exact, reached = not jobs.cut_short, None
    could_win = position.chances_to_win(game.index.numbers(guess for guess, _ in values)) > 0
    ranking = (Ranked(*pair, wins) for pair, wins in zip(values, could_win.tolist(), strict=True))
    return Ranking(by, len(position), tuple(ranking), exact, budget.cancelled, reached)


def _check(by: str, top: int | None, lookahead: int, weighted: bool, long: LongSearch) -> None:
    check_choice("measure", by, (*MEASURES, *EXACT))
    check_top(top)
    check_lookahead(lookahead)
    if by in EXACT and lookahead != 1:
        reason = f"{option('by', by)} searches to the end of the game"
        raise OptionError(f"{reason}, so it takes no {option('lookahead')}")
    if by in EXACT and weighted:
        reason = f"{option('by', by)} is never weighted"
        raise OptionError(f"{reason}, so it takes no {option('prior')} or {option('past')}")
    for name, value in vars(long).items():
        if value is not None and by != "total":
            raise OptionError(f"{option(name)} goes only with {option('by', 'total')}")


def _chosen(game: Game, rows: Sequence[Row], only: str | Iterable[str]) -> list[str]:
    chosen = sorted({game.word(word) for word in separate(only)})
    if not chosen:
        raise OptionError(f"{option('only')} needs at least one word")
    for word in chosen:
        if fault := broken_rule(game.mode, word, rows):
            raise WordError(f"in {game.mode} mode, {fault}")
    return chosen


def _one_step(position: Position, guesses: Numbers, by: str, top: int | None, jobs: Jobs) -> Values:
    what = f"ranking {len(guesses):,} guesses over {len(position):,} candidates"
    if len(guesses) * len(position) > MAX_COLOURS:
        advice = f"give a row, or use {option('only')}"
        raise TooLargeError(f"{what} is past the limit of {MAX_COLOURS:,} colours; {advice}")
    needed = jobs.limits.cores * chunk_bytes(len(position)) + BYTES_A_GUESS * len(guesses)
    jobs.limits.check_memory(what, needed)
    game, weights, parts = position.game, weights_in(position), list[Measures]()
    step = LANES * max(1, COLOURS_A_JOB // LANES // len(position))

    def measure_from(first: int) -> Measures:
        return measure(game, position.candidates, guesses[first : first + step], weights)

    def take(first: int, part: Measures) -> Progress:
        parts.append(part)
        return Progress("Measuring guesses", first + len(part.worst), len(guesses))

    jobs.run(measure_from, range(0, len(guesses), step), take)
    if not parts:
        return []
    measures = Measures.joined(parts)
    best = measures.order(by, position.chances_to_win(guesses[: len(measures.worst)]))[:top]
    values = np.round(getattr(measures, by)[best], DECIMALS).tolist()
    return list(zip(game.index.words(guesses[best]), values, strict=True))


def _two_steps(
    position: Position, guesses: Numbers, by: str, top: int | None, jobs: Jobs
) -> Values:
    """Guesses are tried, and ties settled, in their order by one step."""
    ahead = Lookahead(Splitter(position, jobs.limits), by)
    order = ahead.splitter.measures(position, guesses).order(by, position.chances_to_win(guesses))
    tried = position.game.index.words(guesses[order])
    best: list[tuple[int, int]] = []  # a shortfall, and a place in `tried`

    def shortfall_of(place: int) -> int:
        # A guess that does no better than the last of the top cannot enter it.
        bound = best[top - 1][0] if top and len(best) >= top else NO_BOUND
        return ahead.shortfall(position, tried[place], bound) if bound else 0

    def entry(shortfall: int, place: int) -> tuple[str, float]:
        return tried[place], ahead.value(shortfall)

    def take(place: int, shortfall: int) -> Progress:
        insort(best, (shortfall, place))
        return Progress("Looking two guesses ahead", place + 1, len(tried), *entry(*best[0]))

    jobs.run(shortfall_of, range(len(tried)), take)
    return [entry(shortfall, place) for shortfall, place in best[:top]]
