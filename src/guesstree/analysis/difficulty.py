"""How hard each answer is, for simulated players."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from guesstree.analysis.checks import check_top, separate
from guesstree.analysis.players import Players
from guesstree.analysis.recall import recall
from guesstree.games.game import Game, check_one_board, setting
from guesstree.games.index import Floats, Numbers
from guesstree.games.priors import Prior
from guesstree.runtime.budget import Budget
from guesstree.runtime.charts import MOST_BARS, Bar, Chart, check_chart
from guesstree.runtime.errors import TooLargeError, check_count, option
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.progress import ProgressCallback, counting
from guesstree.runtime.threads import in_order

GAMES, MOST_GAMES = 2000, 1_000_000  # for each answer
GAMES_A_ROUND = 1 << 15  # over all answers: their arrays stay in the processor's cache


@dataclass(frozen=True)
class Rated:
    """`lost` is the share of games that miss the limit, and `error` the mean's standard error."""

    word: str
    mean: float
    lost: float
    error: float
    rank: int


@dataclass(frozen=True)
class Difficulty:
    """`answers` come hardest first, and their ranks are among all those `rated`.

    `mean` and `lost` are over all of those too. Each was played in so many `games`, from so many
    `openers`. `added` has the words asked for that are not on the answer list.
    """

    answers: tuple[Rated, ...]
    rated: int
    mean: float
    lost: float
    games: int
    openers: int
    seed: int
    added: tuple[str, ...]
    timed_out: bool
    interrupted: bool


class Tally:
    """Sums over the games so far, for each answer."""

    def __init__(self, game: Game) -> None:
        self.games, self._limit = 0, game.max_guesses
        self._sums = np.zeros((3, len(game.answers)))

    def add(self, used: Numbers) -> None:
        sums = self._sums + np.sum([used, used**2, used > self._limit], axis=1)
        self.games, self._sums = self.games + len(used), sums

    def figures(self) -> tuple[Floats, Floats, Floats]:
        """The mean, the share lost, and the standard error."""
        mean, square, lost = self._sums / self.games
        return mean, lost, np.sqrt(np.maximum(square - mean**2, 0) / max(self.games - 1, 1))


def difficulty(
    game: Game,
    words: str | Iterable[str] = (),
    *,
    top: int | None = None,
    games: int = GAMES,
    seed: int = 0,
    prior: Prior | None = None,
    plot: PathLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: ProgressCallback | None = None,
) -> Difficulty:
    """Rate these `words`, or all answers, by playing each in so many `games`.

    Common words, and those with no letter twice, come to the players' minds sooner, unless a
    `prior` gives other weights. At the time limit, or on Ctrl-C, the result rests on the games so
    far.
    """
    check_one_board(game)
    _check(top, games, seed, plot)
    limits = Limits(time_limit, threads, memory, progress)
    asked = {game.word(word) for word in separate(words)}
    given = game
    if added := tuple(sorted(word for word in asked if not game.is_answer(word))):
        game = game.replace(answers=game.answers + added)
    players, budget = Players(game, recall(game, prior), limits), Budget()
    tally = _played(game, players, games, seed, limits, budget)
    mean, lost, error = tally.figures()
    rated = [
        Rated(game.answers[answer], mean.item(answer), lost.item(answer), error.item(answer), rank)
        for rank, answer in enumerate(np.lexsort((-lost, -mean)).tolist(), 1)
    ]
    result = Difficulty(
        answers=tuple(each for each in rated if not asked or each.word in asked)[:top],
        rated=len(rated),
        mean=float(mean.mean()),
        lost=float(lost.mean()),
        games=tally.games,
        openers=len(players.openers),
        seed=seed,
        added=added,
        timed_out=tally.games < games and not budget.cancelled,
        interrupted=budget.cancelled,
    )
    if plot is not None:
        subject = "How hard they are" if asked else "The hardest answers"
        _chart(result, subject, given).save(plot)
    return result


def _check(top: int | None, games: int, seed: int, plot: PathLike | None) -> None:
    check_top(top)
    check_count("games", games)
    check_count("seed", seed, 0)
    if games > MOST_GAMES:
        raise TooLargeError(f"{option('games')} may be at most {MOST_GAMES:,}, not {games:,}")
    check_chart(plot)


def _played(
    game: Game, players: Players, games: int, seed: int, limits: Limits, budget: Budget
) -> Tally:
    """Each round has a seed of its own, so the threads make no difference. One is always played."""
    tally, step = Tally(game), max(GAMES_A_ROUND // len(game.answers), 1)

    def play(first: int) -> Numbers:
        return players.play(min(step, games - first), np.random.RandomState([seed % 2**32, first]))

    budget.start_clock(limits.time_limit)
    tally.add(play(0))
    firsts = range(step, games, step)
    rounds = in_order(play, firsts, limits.cores)
    with budget.until_spent():
        for used in counting(rounds, len(firsts), "Playing", limits.progress):
            budget.check()
            tally.add(used)
    return tally


def _chart(result: Difficulty, title: str, game: Game) -> Chart:
    bars = [
        Bar(each.word, each.mean, f"{each.mean:.2f} ({each.lost:.0%} lost)")
        for each in result.answers[:MOST_BARS]
    ]
    usual = f"The average answer takes {result.mean:.2f} guesses, and is lost in {result.lost:.1%}"
    summary = f"{result.games:,} simulated games each. {usual} of them."
    return Chart(title, setting(game), summary, "mean guesses", bars)
