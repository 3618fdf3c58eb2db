"""Playing a policy against every answer, and grading each of its moves."""

import reprlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import fsum
from typing import NamedTuple

import numpy as np

from guesstree.games.game import Game, setting
from guesstree.games.index import Floats
from guesstree.games.priors import Past, Prior
from guesstree.play.analyst import SMALL, Analyst
from guesstree.play.grading.judge import Judge, Ruling, Void, refusals, sentence, word_or_void
from guesstree.play.notes import note
from guesstree.play.state import MOST_ROWS, Rows, State, refuse_for_several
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
    policy's loss.
    A `fault` ended those games. There is no `guess` if the policy gave no text.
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


Made = tuple[Rows, str | Forfeit]  # a move


class Line(NamedTuple):
    """A game before it is graded. `share` is its part in a mean."""

    answer: str
    share: float
    rows: Rows
    forfeit: Forfeit | None

    @property
    def moves(self) -> list[Made]:
        played: list[Made] = [(self.rows[:turn], row.guess) for turn, row in enumerate(self.rows)]
        return [*played, (self.rows, self.forfeit)] if self.forfeit else played

    def won(self, game: Game) -> bool:
        return not self.forfeit and len(self.rows) <= game.max_guesses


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
    judges = Judge(analyst), Judge(analyst.twin(analyst.prior, common=False))
    workers = analyst.prepare_threads()
    ask = lru_cache(0 if random else None)(partial(_asked, game, policy))
    lines = [
        Line(secret, secrets[secret], *_play(analyst, ask, secret))
        for secret in counting(secrets, len(secrets), "Playing", progress)
    ]
    # The last moves go first: they fill the memo for the larger searches above them.
    moves = sorted(
        {move for line in lines for move in line.moves}, key=lambda x: (-len(x[0]), str(x))
    )
    graded = in_order(lambda move: limits.spend(partial(_rule, *judges, *move)), moves, workers)
    grades = dict(zip(moves, counting(graded, len(moves), "Grading", progress), strict=True))
    result = _evaluation(game, lines, grades)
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


def _play(
    analyst: Analyst, ask: Callable[[Rows], str | Forfeit], secret: str
) -> tuple[Rows, Forfeit | None]:
    """Past the limit, play goes on for as long as each guess rules something out."""
    game = analyst.game
    rows: Rows = ()
    while not (rows and rows[-1].won):
        if isinstance(guess := ask(rows), Forfeit):
            return rows, guess
        after = (*rows, game.row(guess, secret))
        if len(after) > game.max_guesses and not after[-1].won:
            idle = len(analyst.position(after, 0)) == len(analyst.position(rows, 0))
            if idle or len(after) > MOST_ROWS:
                return rows, Forfeit(guess, "past the limit, and getting no nearer")
        rows = after
    return rows, None


def _rule(patient: Judge, hints: Judge, rows: Rows, move: str | Forfeit, budget: Budget) -> Ruling:
    """A forfeit is a defeat. Past the limit there is nothing more to lose."""
    state = State((rows,), patient.game.max_guesses - len(rows))
    if isinstance(move, str) and state.left > 0:
        ruling = patient.rule(state, move, budget)
        large = len(patient.analyst.positions(state)[0]) > SMALL
        if large and 0 < ruling.loss < NEAR and hints.analyst.analyse(state, budget).best == move:
            return hints.rule(state, move, budget)
        return ruling
    analysis = patient.analyst.analyse(state, budget)
    if state.left < 1 or isinstance(move, str):
        return Ruling(analysis.best, analysis.value, analysis.value, "proved")
    refused = (note("no-word", cause=move.fault),)
    return Ruling(analysis.best, analysis.value, defeat(state.left), analysis.certainty, refused)


def _evaluation(game: Game, lines: Sequence[Line], rulings: dict[Made, Ruling]) -> Evaluation:
    games = tuple(_played(game, line, rulings) for line in lines)
    moves, lost = _moves(lines, rulings), round(defeat(game.max_guesses).cost)
    used = [len(line.rows) if line.won(game) else lost for line in lines]
    return Evaluation(
        answers=len(lines),
        total=sum(used),
        mean=fsum(guesses * line.share for guesses, line in zip(used, lines, strict=True)),
        distribution=dict(sorted(Counter(len(x.rows) for x in lines if not x.forfeit).items())),
        lost=tuple(each.answer for each in games if not each.won),
        faults=tuple(move for move in moves if move.fault),
        optimal=rulings[lines[0].moves[0]].most.cost,
        loss=fsum(move.cost for move in moves),
        exact=all(move.exact for move in moves),
        costliest=tuple(move for move in moves[:COSTLIEST] if move.cost),
        moves=moves,
        games=games,
    )


def _played(game: Game, line: Line, rulings: dict[Made, Ruling]) -> Played:
    loss = fsum(rulings[move].loss for move in line.moves)
    fault = line.forfeit.fault if line.forfeit else None
    return Played(line.answer, tuple(row.guess for row in line.rows), line.won(game), loss, fault)


def _moves(lines: Sequence[Line], rulings: dict[Made, Ruling]) -> tuple[Move, ...]:
    shares = defaultdict(list)
    for line in lines:
        for move in line.moves:
            shares[move].append(line.share)
    moves = [_move(*move, rulings[move], each) for move, each in shares.items()]
    return tuple(sorted(moves, key=lambda move: (-move.cost, -move.games)))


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
