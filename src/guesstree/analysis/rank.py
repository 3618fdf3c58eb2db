"""Order guesses by a measure."""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guesstree.analysis.checks import check_top, separate
from guesstree.games import priors
from guesstree.games.game import Game, candidates_after
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.rules.reading import RowLike
from guesstree.runtime.errors import OptionError, TooLargeError, WordError, check_choice
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import check_memory, deadline_after
from guesstree.runtime.progress import Progress, ProgressCallback
from guesstree.search.greedy.lookahead import Lookahead, check_lookahead
from guesstree.search.greedy.measures import (
    DECIMALS,
    MEASURES,
    Measures,
    Numbers,
    chunk_bytes,
    legal_guesses,
    measure,
)
from guesstree.search.greedy.shortfall import NO_BOUND
from guesstree.search.greedy.splitter import Splitter, guess_numbers, weights_of
from guesstree.search.question import read_position
from guesstree.search.runs.jobs import Watch
from guesstree.search.table import LANES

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
    """`ranking` comes best first. It is `exact` unless the time limit or Ctrl-C cut it short."""

    by: str
    remaining: int
    ranking: tuple[Ranked, ...]
    exact: bool
    interrupted: bool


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
    given = {"journal": journal, "scheduler": scheduler, "client": client}
    cluster = {option: value for option, value in given.items() if value is not None}
    _check(by, top, lookahead, prior not in (None, "uniform") or past is not None, cluster)
    watch = Watch(deadline_after(time_limit), threads, progress)
    rows, _ = read_position(game, after)
    candidates = candidates_after(game, rows)
    chosen = None if only is None else _chosen(game, rows, only)
    if by in EXACT:
        from guesstree.search.exact.drivers.ranking import rank_by_depth, rank_by_total

        search: Any = rank_by_total if by == "total" else rank_by_depth
        limits = {"time_limit": time_limit, "threads": threads, "memory": memory}
        values, exact = search(
            game,
            rows,
            top=top,
            only=chosen,
            progress=progress,
            on_interrupt=watch.interrupt,
            **limits,
            **cluster,
        )
    else:
        weights = priors.weights(game, "uniform" if prior is None else prior, past=past)
        legal = np.flatnonzero(legal_guesses(game, rows))
        guesses = legal if chosen is None else guess_numbers(game, chosen)
        if lookahead == 1:
            values = _one_step(game, candidates, guesses, by, top, weights, memory, watch)
        else:
            splitter = Splitter(game, rows, weights, threads, memory)
            values = _two_steps(Lookahead(splitter, by), rows, guesses, top, watch)
        exact = not watch.stopped
    could_win = set(candidates)
    ranking = tuple(Ranked(guess, value, guess in could_win) for guess, value in values)
    return Ranking(by, len(candidates), ranking, exact, watch.interrupted)


def _check(
    by: str, top: int | None, lookahead: int, weighted: bool, cluster: Mapping[str, object]
) -> None:
    check_choice("measure", by, (*MEASURES, *EXACT))
    check_top(top)
    check_lookahead(lookahead)
    if by in EXACT and lookahead != 1:
        raise OptionError(f"--by {by} searches to the end of the game, so it takes no --lookahead")
    if by in EXACT and weighted:
        raise OptionError(f"--by {by} is never weighted, so it takes no --prior or --past")
    if cluster and by != "total":
        raise OptionError(f"--{min(cluster)} goes only with --by total")


def _chosen(game: Game, rows: Sequence[Row], only: str | Iterable[str]) -> list[str]:
    chosen = sorted({game.word(word) for word in separate(only)})
    if not chosen:
        raise OptionError("--only needs at least one word")
    for word in chosen:
        if fault := broken_rule(game.mode, word, rows):
            raise WordError(f"in {game.mode} mode, {fault}")
    return chosen


def _one_step(
    game: Game,
    candidates: Sequence[str],
    guesses: Numbers,
    by: str,
    top: int | None,
    prior: Mapping[str, float] | None,
    memory: int | str | None,
    watch: Watch,
) -> Values:
    what = f"ranking {len(guesses):,} guesses over {len(candidates):,} candidates"
    if len(guesses) * len(candidates) > MAX_COLOURS:
        raise TooLargeError(
            f"{what} is past the limit of {MAX_COLOURS:,} colours; give a row, or use --only"
        )
    needed = watch.threads * chunk_bytes(len(candidates)) + BYTES_A_GUESS * len(guesses)
    check_memory(what, needed, memory)
    answers, letters = game.encode(candidates), game.encode(game.guesses)[guesses]
    weights, parts = weights_of(candidates, prior), list[Measures]()
    step = LANES * max(1, COLOURS_A_JOB // LANES // len(candidates))

    def measure_from(first: int) -> Measures:
        return measure(answers, letters[first : first + step], weights, threads=1)

    def take(first: int, part: Measures) -> Progress:
        parts.append(part)
        return Progress("Measuring guesses", first + len(part.worst), len(guesses))

    watch.run(measure_from, range(0, len(guesses), step), take)
    if not parts:
        return []
    measures = Measures.joined(parts)
    chances: NDArray[np.float64] = np.zeros(len(game.guesses))
    chances[guess_numbers(game, candidates)] = 1 if weights is None else 1 + weights
    best = measures.order(by, chances[guesses[: len(measures.worst)]])[:top]
    values = np.round(getattr(measures, by)[best], DECIMALS).tolist()
    return [(game.guesses[n], value) for n, value in zip(guesses[best], values, strict=True)]


def _two_steps(
    ahead: Lookahead, rows: Sequence[Row], guesses: Numbers, top: int | None, watch: Watch
) -> Values:
    """Guesses are tried, and ties settled, in their order by one step."""
    splitter = ahead.splitter
    members = np.arange(len(splitter.candidates))
    order = splitter.measures(members, guesses).order(ahead.by, splitter.chances(members)[guesses])
    tried = guesses[order].tolist()
    best: list[tuple[int, int]] = []  # a loss, and a place in `tried`

    def loss_of(place: int) -> int:
        # A guess that does no better than the last of the top cannot enter it.
        bound = best[top - 1][0] if top and len(best) >= top else NO_BOUND
        return ahead.loss(rows, members, tried[place], bound) if bound else 0

    def entry(loss: int, place: int) -> tuple[str, float]:
        return splitter.game.guesses[tried[place]], ahead.value(loss)

    def take(place: int, loss: int) -> Progress:
        insort(best, (loss, place))
        return Progress("Looking two guesses ahead", place + 1, len(tried), *entry(*best[0]))

    watch.run(loss_of, range(len(tried)), take)
    return [entry(loss, place) for loss, place in best[:top]]
