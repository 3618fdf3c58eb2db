"""Playing a policy against every answer, and grading each of its moves."""

import reprlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain
from math import fsum
from statistics import fmean
from typing import NamedTuple

import numpy as np

from guesstree.games.game import MOST_ROWS, Game, setting
from guesstree.games.index import Floats
from guesstree.games.priors import Past, Prior
from guesstree.play.advice.searching import SharedSearch
from guesstree.play.analyst import Analyst
from guesstree.play.grading.judge import Judge, Ruling, Void, refusals, sentence, word_or_void
from guesstree.play.notes import note
from guesstree.play.state import Rows, State, refuse_for_several
from guesstree.play.value import defeat
from guesstree.runtime.budget import Budget
from guesstree.runtime.charts import Chart, check_chart, distribution_bars
from guesstree.runtime.errors import OptionError, check_count
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import ProgressCallback, counting
from guesstree.runtime.threads import in_order

Policy = Callable[[Rows], str]

COSTLIEST = 10
PATIENCE = 16  # times the work of a hint: enough to prove the loss of a poor opener
NEAR = 0.1  # a loss that is small enough to be that of a hint which is not proved


@dataclass(frozen=True)
class Move:
    """A `guess` that so many `games` made after `rows`.

    `loss` and `risk` are what it gives away against `best`, and `cost` is what that adds to the
    policy's loss. A `fault` ended those games. There is no `guess` if the policy gave no text.
    """

    rows: str
    guess: str | None
    games: int
    best: str
    loss: float
    cost: float
    exact: bool
    fault: str | None
    risk: float


@dataclass(frozen=True)
class Played:
    """One game. It is `won` only within the limit, and was cut short if it has a `fault`."""

    answer: str
    guesses: tuple[str, ...]
    won: bool
    loss: float
    fault: str | None


@dataclass(frozen=True)
class Evaluation:
    """In `total` and `mean`, a lost game takes one guess more than the limit, and 10 further.

    `distribution` is of the games that reached their answer, even late. `lost` has the late
    answers, and those that a fault cut short. `optimal` is the mean of best
    play, and `loss` the guesses that the policy gives away in a game; `exact` if both are proved.
    `moves` come costliest first. `costliest` has the first few, and `faults` those with a fault.
    """

    answers: int
    total: int
    mean: float
    distribution: dict[int, int]
    lost: tuple[str, ...]
    faults: tuple[Move, ...]
    optimal: float
    loss: float
    exact: bool
    costliest: tuple[Move, ...]
    moves: tuple[Move, ...] = field(repr=False)
    games: tuple[Played, ...] = field(repr=False)


class Forfeit(NamedTuple):
    guess: str | None
    fault: str


Made = tuple[Rows, str | Forfeit]  # a move, after some rows


def evaluate(
    game: Game,
    policy: Policy,
    *,
    sample: int | None = None,
    seed: int = 0,
    random: bool = False,
    prior: Prior | None = None,
    past: Past | None = None,
    plot: PathLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Evaluation:
    """Play `policy`, a function from the rows so far to a guess, against each answer or a `sample`.

    It is asked once for each position, unless it is `random`, and always from the caller's thread.
    The listed answers are played, and weighed by the prior. A `time_limit` is for each move.
    """
    if not callable(policy):
        raise OptionError(f"a policy is a function from the rows to a guess, not {policy!r}")
    check_chart(plot)
    refuse_for_several(game, policy=policy)
    limits = Limits(time_limit, threads, memory)
    analyst = Analyst(game, prior, past, False, limits, grading=True, patience=PATIENCE)
    secrets = _secrets(game, analyst.weights, sample, seed)
    ask = lru_cache(0 if random else None)(partial(_asked, game, policy))
    lines = {
        x: _play(analyst, ask, x) for x in counting(secrets, len(secrets), "Playing", progress)
    }
    # The last moves go first: they fill the memo for the larger searches above them.
    moves = sorted(set(chain(*lines.values())), key=lambda move: (-len(move[0]), str(move)))
    rule = partial(_rule, Judge(analyst), Judge(analyst.twin(analyst.prior, common=False)))
    graded = in_order(lambda x: limits.spend(partial(rule, *x)), moves, analyst.prepare_threads())
    rulings = dict(zip(moves, counting(graded, len(moves), "Grading", progress), strict=True))
    result = _evaluation(game, secrets, lines, rulings)
    if plot is not None:
        _chart(game, result).save(plot)
    return result


def _secrets(game: Game, chances: Floats | None, sample: int | None, seed: int) -> dict[str, float]:
    """The answers to play, each with its share of the prior."""
    check_count("sample", sample)
    check_count("seed", seed, 0)
    numbers = game.index.answers
    if sample is not None:  # only RandomState is promised to repeat in every version of NumPy
        numbers = np.sort(np.random.RandomState(seed % 2**32).permutation(numbers)[:sample])
    shares = np.ones(len(numbers)) if chances is None else chances[numbers]
    return dict(zip(game.index.words(numbers), (shares / shares.sum()).tolist(), strict=True))


def _asked(game: Game, policy: Policy, rows: Rows) -> str | Forfeit:
    try:
        text = policy(rows)
    except Exception as error:
        return Forfeit(None, f"the policy raised {error!r}")
    if not isinstance(text, str):
        return Forfeit(None, f"the policy gave {reprlib.repr(text)}, which is not text")
    if isinstance(word := word_or_void(game, text), Void):
        return Forfeit(word.guess, str(sentence(word.faults)))
    fault = sentence(refusals(game, rows, word))
    return Forfeit(word, fault) if fault else word


def _play(analyst: Analyst, ask: Callable[[Rows], str | Forfeit], secret: str) -> list[Made]:
    """Past the limit, play goes on for as long as each guess rules something out."""
    game, moves, rows = analyst.game, list[Made](), Rows()
    while not (rows and rows[-1].won):
        if isinstance(guess := ask(rows), Forfeit):
            return [*moves, (rows, guess)]
        after = (*rows, game.row(guess, secret))
        if len(after) > game.max_guesses and not after[-1].won:
            idle = len(analyst.position(after, 0)) == len(analyst.position(rows, 0))
            if idle or len(after) > MOST_ROWS:
                return [*moves, (rows, Forfeit(guess, "past the limit, and getting no nearer"))]
        moves, rows = [*moves, (rows, guess)], after
    return moves


def _rule(patient: Judge, hints: Judge, rows: Rows, move: str | Forfeit, budget: Budget) -> Ruling:
    """A forfeit is a defeat, and past the limit nothing is left to lose. No hint is marked down."""
    state = State((rows,), patient.game.max_guesses - len(rows))
    if isinstance(move, str) and state.left > 0:
        ruling = patient.rule(state, move, budget)
        large = len(patient.analyst.position(rows, 0)) > SharedSearch.SMALL
        near = (
            large and 0 < ruling.loss < NEAR and hints.analyst.analyse(state, budget).best == move
        )
        return hints.rule(state, move, budget) if near else ruling
    analysis = patient.analyst.analyse(state, budget)
    if state.left < 1 or isinstance(move, str):
        return Ruling(analysis.best, analysis.value, analysis.value, "proved")
    refused = (note("no-word", cause=move.fault),)
    return Ruling(analysis.best, analysis.value, defeat(state.left), analysis.certainty, refused)


def _evaluation(
    game: Game, shares: dict[str, float], lines: dict[str, list[Made]], rulings: dict[Made, Ruling]
) -> Evaluation:
    games = tuple(_played(game, *each, rulings) for each in lines.items())
    made_in = defaultdict(list)
    for secret, line in lines.items():
        for move in line:
            made_in[move].append(shares[secret])
    moves = [_move(*move, rulings[move], each) for move, each in made_in.items()]
    moves.sort(key=lambda move: (-move.cost, -move.games))
    used = [len(x.guesses) if x.won else round(defeat(game.max_guesses).cost) for x in games]
    return Evaluation(
        answers=len(games),
        total=sum(used),
        mean=fmean(used, list(shares.values())),
        distribution=dict(sorted(Counter(len(x.guesses) for x in games if not x.fault).items())),
        lost=tuple(each.answer for each in games if not each.won),
        faults=tuple(move for move in moves if move.fault),
        optimal=rulings[next(iter(made_in))].most.cost,
        loss=fsum(move.cost for move in moves),
        exact=all(move.exact for move in moves),
        costliest=tuple(move for move in moves[:COSTLIEST] if move.cost),
        moves=tuple(moves),
        games=games,
    )


def _played(game: Game, answer: str, line: list[Made], rulings: dict[Made, Ruling]) -> Played:
    guesses = tuple(move for _, move in line if isinstance(move, str))
    fault = next((move.fault for _, move in line if isinstance(move, Forfeit)), None)
    won = not fault and len(guesses) <= game.max_guesses
    return Played(answer, guesses, won, fsum(rulings[move].loss for move in line), fault)


def _move(rows: Rows, move: str | Forfeit, ruling: Ruling, shares: Sequence[float]) -> Move:
    guess, fault = (move, None) if isinstance(move, str) else move
    figures = ruling.loss, ruling.loss * fsum(shares), ruling.certainty == "proved"
    text = " ".join(map(str, rows))
    return Move(text, guess, len(shares), ruling.best, *figures, fault, ruling.risk)


def _chart(game: Game, result: Evaluation) -> Chart:
    lost = f"{len(result.lost):,} of {result.answers:,} games lost"
    each = f", each counting as {defeat(game.max_guesses).cost:.0f}" * bool(result.lost)
    best = f"Best play takes {'about ' * (not result.exact)}{result.optimal:.3f}."
    summary = f"{lost}{each}. Mean {result.mean:.3f} guesses. {best}"
    cut_short = sum(fault.games for fault in result.faults)
    bars = distribution_bars(result.distribution, game.max_guesses, cut_short)
    return Chart("The guesses that a policy takes", setting(game), summary, "answers", bars)
