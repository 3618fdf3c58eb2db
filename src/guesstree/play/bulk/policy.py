"""Playing a policy against every answer, and grading each of its moves."""

import reprlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from math import fsum
from statistics import fmean
from typing import NamedTuple

import numpy as np

from guesstree.games.game import Game, setting
from guesstree.games.index import Floats
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.assistant import MOST_ROWS
from guesstree.play.grading.faults import refusal
from guesstree.play.grading.transcript import Void, word_or_void
from guesstree.play.grading.valuer import Rows, Valuer
from guesstree.play.results import Grade
from guesstree.runtime.charts import Chart, check_chart, distribution_bars
from guesstree.runtime.errors import OptionError, check_count
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import ProgressCallback, counting
from guesstree.runtime.threads import in_order

Policy = Callable[[Rows], str]

COSTLIEST = 10
PATIENCE = 16  # times the work of a hint: enough to prove the loss of a poor opener


@dataclass(frozen=True)
class Move:
    """A `guess` that so many `games` made after `rows`.

    `loss` is what it gives away against `best`, and `cost` what that adds to the policy's loss.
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
    """`total`, `mean` and `distribution` are of the games that reached their answer, even late.

    `lost` has the late answers, and those that a fault cut short. `optimal` is the mean of best
    play, and `loss` the guesses that the policy gives away in a game; `exact` if both are proved.
    `moves` come costliest first. `costliest` has the first few, and `faults` those with a fault.
    """

    answers: int
    total: int
    mean: float | None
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


def evaluate(
    game: Game,
    policy: Policy,
    *,
    sample: int | None = None,
    seed: int = 0,
    random: bool = False,
    prior: Prior | None = "uniform",
    past: Past | None = None,
    plot: PathLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Evaluation:
    """Play `policy`, a function from the rows so far to a guess, against each answer or a `sample`.

    It is asked once for each position, unless it is `random`, and always from the caller's thread.
    The answers are equally likely unless `prior` says otherwise. A `time_limit` is for each search.
    """
    if not callable(policy):
        raise OptionError(f"a policy is a function from the rows to a guess, not {policy!r}")
    check_chart(plot)
    chances = weights(game, prior, past)
    secrets = _secrets(game, chances, sample, seed)
    patience = PATIENCE if time_limit is None else 1
    valuer = Valuer(game, chances, False, Limits(time_limit, threads, memory), patience)
    workers = valuer.prepare_threads()
    ask = lru_cache(0 if random else None)(partial(_asked, game, policy))
    lines = [
        Line(secret, secrets[secret], *_play(valuer, ask, secret))
        for secret in counting(secrets, len(secrets), "Playing", progress)
    ]
    # The last moves go first: they fill the memo for the larger searches above them.
    moves = sorted(
        {move for line in lines for move in line.moves}, key=lambda x: (-len(x[0]), str(x))
    )
    graded = in_order(lambda move: _grade(valuer, *move), moves, workers)
    grades = dict(zip(moves, counting(graded, len(moves), "Grading", progress), strict=True))
    result = _evaluation(valuer, lines, grades)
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
        return Forfeit(word.guess, word.fault)
    fault = refusal(game, rows, word)
    return Forfeit(word, fault) if fault else word


def _play(
    valuer: Valuer, ask: Callable[[Rows], str | Forfeit], secret: str
) -> tuple[Rows, Forfeit | None]:
    """Past the limit, play goes on for as long as each guess rules something out."""
    game = valuer.game
    rows: Rows = ()
    while not (rows and rows[-1].won):
        if isinstance(guess := ask(rows), Forfeit):
            return rows, guess
        after = (*rows, game.row(guess, secret))
        if len(after) > game.max_guesses and not after[-1].won:
            idle = len(valuer.position(after)) == len(valuer.position(rows))
            if idle or len(after) > MOST_ROWS:
                return rows, Forfeit(guess, "past the limit, and getting no nearer")
        rows = after
    return rows, None


def _grade(valuer: Valuer, rows: Rows, move: str | Forfeit) -> Grade:
    """A game that is given up counts as one guess over the limit, and wastes at least a turn."""
    if isinstance(move, str):
        return valuer.grade(rows, move)
    best = valuer.grade(rows, valuer.advice(rows).prospects[0].guess)
    loss = valuer.game.max_guesses + 1 - len(rows) - best.expected
    return replace(best, loss=max(loss, 1.0), fault=move.fault)


def _evaluation(valuer: Valuer, lines: Sequence[Line], grades: dict[Made, Grade]) -> Evaluation:
    games = tuple(_played(valuer.game, line, grades) for line in lines)
    moves, finished = _moves(lines, grades), [line for line in lines if not line.forfeit]
    used, shares = [len(line.rows) for line in finished], [line.share for line in finished]
    return Evaluation(
        answers=len(lines),
        total=sum(used),
        mean=fmean(used, shares) if finished else None,
        distribution=dict(sorted(Counter(used).items())),
        lost=tuple(each.answer for each in games if not each.won),
        faults=tuple(move for move in moves if move.fault),
        optimal=valuer.value(()),
        loss=fsum(move.cost for move in moves),
        exact=valuer.advice(()).exact and all(move.exact for move in moves),
        costliest=tuple(move for move in moves[:COSTLIEST] if move.cost),
        moves=moves,
        games=games,
    )


def _played(game: Game, line: Line, grades: dict[Made, Grade]) -> Played:
    won = not line.forfeit and len(line.rows) <= game.max_guesses
    loss = fsum(grades[move].loss for move in line.moves)
    fault = line.forfeit.fault if line.forfeit else None
    return Played(line.answer, tuple(row.guess for row in line.rows), won, loss, fault)


def _moves(lines: Sequence[Line], grades: dict[Made, Grade]) -> tuple[Move, ...]:
    shares = defaultdict(list)
    for line in lines:
        for move in line.moves:
            shares[move].append(line.share)
    moves = [_move(*move, grades[move], each) for move, each in shares.items()]
    return tuple(sorted(moves, key=lambda move: (-move.cost, -move.games)))


def _move(rows: Rows, move: str | Forfeit, grade: Grade, shares: Sequence[float]) -> Move:
    guess, cost = move if isinstance(move, str) else move.guess, grade.loss * fsum(shares)
    text = " ".join(map(str, rows))
    return Move(text, guess, len(shares), grade.best, grade.loss, cost, grade.exact, grade.fault)


def _chart(game: Game, result: Evaluation) -> Chart:
    cut_short = sum(fault.games for fault in result.faults)
    among = f" in the {result.answers - cut_short:,} that finished" * bool(cut_short)
    mean = f" Mean {result.mean:.3f} guesses{among}." if result.mean else ""
    best = f"Best play takes {'about ' * (not result.exact)}{result.optimal:.3f}."
    summary = f"{len(result.lost):,} of {result.answers:,} games lost.{mean} {best}"
    bars = distribution_bars(result.distribution, game.max_guesses, cut_short)
    return Chart("The guesses that a policy takes", setting(game), summary, "answers", bars)
