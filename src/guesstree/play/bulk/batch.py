"""Reviewing all the games of a log."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from os import PathLike as FsPath
from typing import Any, NamedTuple

from guesstree.games.game import Game
from guesstree.games.priors import Past, Prior
from guesstree.play.analyst import Analyst
from guesstree.play.bulk.logs import Logged, games_of, numbered_records, read_log
from guesstree.play.grading.judge import Judge
from guesstree.play.grading.reviewer import Graded, grade
from guesstree.play.grading.transcript import Transcript, transcribe
from guesstree.play.notes import RULES_BROKEN
from guesstree.runtime.errors import GuesstreeError
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
from guesstree.runtime.tables import Unreadable
from guesstree.runtime.threads import in_order

log = logging.getLogger(__name__)

KEYS = (
    *("game", "turn", "guess", "colours", "before", "after", "best", "loss", "luck", "fault"),
    *("exact", "safe", "skill", "words_left", "comment", "likely", "answer", "outcome", "risk"),
    "certainty",
)


@dataclass
class Summary:
    """The games so far. `distribution` counts those won by their guesses, and `loss` is a sum.

    `faults` counts turns that broke a rule, and `unproved` those whose loss is not exact. `assumed`
    counts games whose last word was taken for the answer, and `skipped` those that were not read.
    """

    games: int = 0
    won: int = 0
    lost: int = 0
    unfinished: int = 0
    distribution: Counter[int] = field(default_factory=Counter)
    turns: int = 0
    loss: float = 0.0
    faults: int = 0
    unproved: int = 0
    assumed: int = 0
    skipped: int = 0

    @property
    def mean(self) -> float | None:
        """The guesses in a game that was won."""
        return sum(self.distribution.elements()) / self.won if self.won else None


class Reviewed(NamedTuple):
    logged: Logged
    played: Transcript
    graded: Graded


class Batch:
    """An iterator of one dict for each turn. Its `summary` grows as it goes."""

    def __init__(self, games: Iterable[Reviewed | Unreadable], place: str) -> None:
        self.summary = Summary()
        self._records = self._read(games, place)

    def __iter__(self) -> "Batch":
        return self

    def __next__(self) -> dict[str, Any]:
        return next(self._records)

    def _read(self, games: Iterable[Reviewed | Unreadable], place: str) -> Iterator[dict[str, Any]]:
        for count, game in enumerate(games, 1):
            if isinstance(game, Unreadable):
                self.summary.skipped += 1
                log.warning("%s %d: skipped: %s", place, game.number, game.cause)
                continue
            self._count(game)
            name = game.logged.entry.name
            whole = {"answer": game.played.answers[0], "outcome": game.graded.outcome}
            for number, turn in enumerate(game.graded.turns, 1):
                record = (
                    vars(turn) | whole | {"game": count if name is None else name, "turn": number}
                )
                yield {key: record[key] for key in KEYS}

    def _count(self, game: Reviewed) -> None:
        summary, entry, outcome, turns = self.summary, game.logged.entry, *game.graded[:2]
        start, *_, end = game.played.states
        summary.games += 1
        summary.won += outcome == "won"
        summary.lost += outcome == "lost"
        summary.unfinished += outcome == "unfinished"
        summary.distribution.update([start.left - end.left] * (outcome == "won"))
        summary.turns += len(turns)
        summary.loss += sum(turn.loss for turn in turns)
        summary.faults += sum(any(x.code in RULES_BROKEN for x in y.faults) for y in turns)
        summary.unproved += sum(not turn.exact for turn in turns)
        summary.assumed += entry.answer is None and not any(marks for _, marks in entry.turns)


def review_batch(
    game: Game,
    batch: PathLike | Iterable[object],
    *,
    prior: Prior | None = "uniform",
    past: Past | None = None,
    common: bool = False,
    retry: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Batch:
    """Grade each game of a log, as `review` would. What cannot be read is logged and skipped.

    `batch` is a file of JSON Lines or CSV, or the values that such lines would hold. The answers
    are equally likely unless `prior` says otherwise. With `retry`, a guess that the game would
    refuse spends no turn. A `time_limit` is for each game.
    """
    limits = Limits(time_limit, threads, memory)
    if isinstance(batch, str | FsPath):
        games, place = read_log(game, batch), f"{batch}, line"
    else:
        games, place = games_of(game, numbered_records(batch)), "item"
    judge = Judge(Analyst(game, prior, past, common, limits, grading=True))

    def review(logged: Logged | Unreadable) -> Reviewed | Unreadable:
        if isinstance(logged, Unreadable):
            return logged
        try:
            played = transcribe(game, 1, logged.entry.turns, logged.entry.answer, retry)
            return Reviewed(logged, played, limits.spend(partial(grade, judge, played)))
        except GuesstreeError as error:
            return Unreadable(logged.number, str(error))

    return Batch(in_order(review, games, judge.analyst.prepare_threads()), place)
