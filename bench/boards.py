"""Play seeded games on several boards by the assistant's advice, and compare with Doddle."""

import json
import math
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from cyclopts import App, Parameter

import guesstree as gt
from guesstree.games.priors import own_weights
from guesstree.play.host import Host

DODDLE_GAME = "wordle-2021"  # its own lists are the same
PLAYER = Path(__file__).with_name("doddle_player.py")
CONFIDENCE = 0.95

app = App(name="python -m bench.boards", version_flags=(), default_parameter=Parameter(negative=()))


@app.default
def report(
    boards: int,
    *,
    games: int = 1000,
    game: str = DODDLE_GAME,
    doddle: Path | None = None,
    doddle_games: int | None = None,
    doddle_log: Path | None = None,
) -> None:
    """Print the figures as JSON. Game number n has the secrets of `guesstree play --seed n`.

    Parameters
    ----------
    boards
        How many boards.
    games
        How many games to play.
    game
        The named game.
    doddle
        A Python that has Doddle 1.6.0 and NumPy 1. Doddle then plays the same games.
    doddle_games
        How many of the games Doddle plays, as it is slower; by default, all.
    doddle_log
        A file that keeps Doddle's games, so that it plays none twice.
    """
    if min(games, doddle_games or games) < 2:
        raise gt.OptionError("an interval takes at least two games")
    if doddle and game != DODDLE_GAME:
        raise gt.OptionError(f"Doddle plays only {DODDLE_GAME}")
    print(json.dumps(simulate(boards, games, game, doddle, doddle_games, doddle_log)))


def simulate(
    boards: int,
    games: int,
    name: str = DODDLE_GAME,
    doddle: Path | None = None,
    doddle_games: int | None = None,
    doddle_log: Path | None = None,
) -> dict[str, object]:
    game = gt.load(name)
    assistant, advised = gt.Assistant(game, boards=boards, threads=1), {}
    hosts = [Host(game, boards=boards, seed=seed) for seed in range(games)]
    ours, limit = [play(assistant, host, advised) for host in hosts], assistant.game.max_guesses
    figures = {"boards": boards, "games": games, **summary(ours, limit)}
    if doddle:
        with tempfile.TemporaryDirectory() as folder:
            log = doddle_log or Path(folder) / "log"
            theirs = by_doddle(doddle, log, [" ".join(x.secrets) for x in hosts[:doddle_games]])
        ours = ours[: len(theirs)]
        figures["same_games"] = {
            "games": len(theirs),
            "ours": summary(ours, limit),
            "doddle": summary(theirs, limit),
            "saved": mean_and_margin([b - a for a, b in zip(ours, theirs, strict=True)]),
        }
    return figures


def play(assistant: gt.Assistant, host: Host, advised: dict[object, str]) -> int:
    """The guesses up to the win, even past the limit. `advised` keeps each position's guess."""
    while assistant.rows:
        assistant.undo()
    while host.state.open:
        if host.state not in advised:
            advised[host.state] = known_word(host) or assistant.hint(1).suggestions[0].guess
        host.reply(advised[host.state])
        assistant.record(*host.state.rows[-1])
    return len(host.state.rows)


def known_word(host: Host) -> str | None:
    """The advice always plays these first, and their order changes nothing, so save asking it."""
    if not host.game.commutative and own_weights(host.game) is None:
        for board in host.state.open:
            if len(words := host.game.candidates(host.state.boards[board])) == 1:
                return words[0]
    return None


def by_doddle(python: Path, log: Path, games: Sequence[str]) -> list[int]:
    def logged() -> dict[str, str]:
        return dict(line.rsplit(" ", 1) for line in log.read_text().splitlines())

    with log.open("a") as file:
        known = logged()
        if new := "".join(f"{secrets}\n" for secrets in games if secrets not in known):
            subprocess.run([python, "-I", PLAYER], input=new, stdout=file, text=True, check=True)
    return list(map(int, map(logged().__getitem__, games)))


def summary(used: Sequence[int], limit: int) -> dict[str, float]:
    lost = sum(guesses > limit for guesses in used)
    return {**mean_and_margin(used), "lost": lost, "loss_rate_under": most_rate(lost, len(used))}


def mean_and_margin(values: Sequence[int]) -> dict[str, float]:
    """The confidence interval is the mean, give or take the margin."""
    errors = statistics.NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    margin = errors * statistics.stdev(values) / math.sqrt(len(values))
    return {"mean": round(statistics.fmean(values), 4), "margin": round(margin, 4)}


def most_rate(lost: int, games: int) -> float:
    """The one-sided confidence limit: at any higher rate, so few losses would be a surprise."""

    def chance_of_so_few(rate: float) -> float:
        ways = (math.log(math.comb(games, k)) for k in range(lost + 1))
        logs = (
            x + k * math.log(rate) + (games - k) * math.log1p(-rate) for k, x in enumerate(ways)
        )
        return sum(map(math.exp, logs))

    rates = (step / 10_000 for step in count(1))
    return next(rate for rate in rates if rate == 1 or chance_of_so_few(rate) <= 1 - CONFIDENCE)


if __name__ == "__main__":
    try:
        app()
    except gt.GuesstreeError as error:
        raise SystemExit(f"error: {error}") from error
