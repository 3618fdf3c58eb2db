"""Reviewing all the games of a log."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from os import PathLike as FsPath
from typing import Any, NamedTuple

from guesstree.games.game import Game
from guesstree.games.logs.reading import read_log, with_days
from guesstree.games.logs.records import Entry
from guesstree.games.priors import Past, Prior
from guesstree.play.grading.days import Judges
from guesstree.play.grading.reviewer import Graded, grade
from guesstree.play.grading.transcript import Transcript, UnknownOutcomeError
from guesstree.play.notes import RULES_BROKEN
from guesstree.play.state import refuse_for_several
from guesstree.runtime.errors import GuesstreeError
from guesstree.runtime.files import PathLike
from guesstree.runtime.limits import Limits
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
    If that word was the last guess allowed, the outcome is `unknown` instead. `unplayed` counts the
    lost games that had no guess.
    """

    games: int = 0
    won: int = 0
    lost: int = 0
    unfinished: int = 0
    unknown: int = 0
    distribution: Counter[int] = field(default_factory=Counter)
    turns: int = 0
    loss: float = 0.0
    faults: int = 0
    unproved: int = 0
    assumed: int = 0
    dated: int = 0
    skipped: int = 0
    unplayed: int = 0

    @property
    def mean(self) -> float | None:
        """The guesses in a game that was won."""
        return sum(self.distribution.elements()) / self.won if self.won else None


class Reviewed(NamedTuple):
    """A game with no guess, or whose outcome is unknown, is neither `played` nor `graded`."""

    entry: Entry
    played: Transcript | None = None
    graded: Graded | None = None

    def records(self) -> Iterator[dict[str, Any]]:
        """One for each turn. A game with no guess has a turn 0, so that no grouping misses it."""
        if self.played and self.graded:
            ending = {"answer": self.played.answers[0], "outcome": self.graded.outcome}
            turns = [vars(turn) | ending for turn in self.graded.turns]
        elif self.entry.turns:
            turns = [
                {"guess": guess, "outcome": "unknown"} for guess, _ in self.entry.turns if guess
            ]
        else:
            turns = [{"turn": 0, "answer": self.entry.answer, "outcome": "lost"}]
        for number, (turn, others) in enumerate(zip(turns, cycle(self.entry.others)), 1):
            record = {key: turn.get(key) for key in KEYS} | {"turn": turn.get("turn", number)}
            yield record | {key: value for key, value in others.items() if key not in record}


class Batch:
    """An iterator of one dict for each turn. Its `summary` grows as it goes."""

    def __init__(self, games: Iterable[Reviewed], source: str) -> None:
        self.summary = Summary()
        self._records = self._read(games, source)

    def __iter__(self) -> "Batch":
        return self

    def __next__(self) -> dict[str, Any]:
        return next(self._records)

    def _read(self, games: Iterable[Reviewed], source: str) -> Iterator[dict[str, Any]]:
        for count, game in enumerate(games, 1):
            if game.entry.fault:
                self.summary.skipped += 1
                log.warning("%s%s: skipped: %s", source, game.entry.place, game.entry.fault)
                continue
            self._count(game)
            name = count if game.entry.name is None else game.entry.name
            yield from (record | {"game": name} for record in game.records())

    def _count(self, game: Reviewed) -> None:
        summary = self.summary
        summary.games += 1
        summary.dated += game.entry.date is not None
        if not (game.played and game.graded):
            summary.unknown += bool(game.entry.turns)
            summary.unplayed += not game.entry.turns
            summary.lost += not game.entry.turns
            return
        (outcome, turns, _), (start, *_, end) = game.graded, game.played.states
        summary.won += outcome == "won"
        summary.lost += outcome == "lost"
        summary.unfinished += outcome == "unfinished"
        summary.distribution.update([start.left - end.left] * (outcome == "won"))
        summary.turns += len(turns)
        summary.loss += sum(turn.loss for turn in turns)
        summary.faults += sum(any(x.code in RULES_BROKEN for x in y.faults) for y in turns)
        summary.unproved += sum(not turn.exact for turn in turns)
        summary.assumed += any(each.code == "last-word" for each in game.played.notes)


def review_batch(
    game: Game,
    batch: PathLike | Iterable[object],
    *,
    prior: Prior | None = None,
    past: Past | None = None,
    common: bool = False,
    retry: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Batch:
    """Grade each game of a log, as `review` would. What cannot be read is logged and skipped.

    `batch` is a file, or the values that its JSON would hold. If `past` is a
    history, a game's date says which answers were past ones. With `retry`, a guess that the game
    would refuse spends no turn. A `time_limit` is for each game.
    """
    limits = Limits(time_limit, threads, memory)
    refuse_for_several(game, batch=batch)
    games, source = read_log(game, batch), f"{batch}, " if isinstance(batch, str | FsPath) else ""
    judges = Judges(game, prior, past, common, limits)
    games = games if judges.history is None else with_days(games)

    def review(entry: Entry) -> Reviewed:
        if entry.fault:
            return Reviewed(entry)
        try:
            if not entry.turns:
                answer = entry.answer and game.word(entry.answer, listed=False)
                return Reviewed(entry._replace(answer=answer))
            judge, played = judges.assign(entry.turns, entry.answer, entry.date, retry)
            return Reviewed(entry, played, limits.spend(partial(grade, judge, played)))
        except UnknownOutcomeError:
            return Reviewed(entry)
        except GuesstreeError as error:
            return Reviewed(entry._replace(fault=str(error)))

    return Batch(in_order(review, games, judges.usual.analyst.prepare_threads()), source)
