"""`review --batch`: the records on standard output, and their summary on standard error."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from guesstree.cli import bars, output
from guesstree.cli.sheets import print_csv
from guesstree.runtime.progress import counting

if TYPE_CHECKING:
    from guesstree.games.game import Game
    from guesstree.play.grading.batch import Summary


def review_log(game: "Game", path: str, csv: bool, **options: Any) -> int:
    from guesstree.play.grading.batch import KEYS, review_batch

    batch = review_batch(game, path, **options)
    try:
        with nullcontext() if sys.stdout.isatty() else bars.progress_bar() as progress:
            _print(game, counting(batch, 0, "Grading turns", progress), KEYS if csv else None)
    finally:  # after Ctrl-C too
        for line in _summary(batch.summary, options["past"]):
            output.note(line)
    return output.SAID_NO if batch.summary.skipped else output.ANSWERED


def _print(game: "Game", records: Iterator[dict[str, Any]], keys: tuple[str, ...] | None) -> None:
    if keys:
        first = list(islice(records, 1))
        headings = list(first[0] if first else keys)
        print_csv(game, headings, _cells(chain(first, records), headings))
    else:
        for record in records:
            print(json.dumps(record), flush=True)


def _cells(records: Iterable[dict[str, Any]], headings: list[str]) -> Iterator[Iterable[object]]:
    """The header is printed before the later games are read, so it has the first one's fields."""
    known = set(headings)
    for record in records:
        for key in record.keys() - known:
            output.note(f"note: the first game has no {key!r}, so only JSON output has that field")
        known.update(record)
        yield map(record.get, headings)


def _summary(summary: "Summary", past: object) -> Iterator[str]:
    from guesstree.games.history.days import History

    games, turns = output.counted(summary.games, "game"), output.counted(summary.turns, "turn")
    outcomes = f"{summary.won:,} won, {summary.lost:,} lost, {summary.unfinished:,} unfinished"
    mean = f" A win took {summary.mean:.3f} guesses on average." if summary.won else ""
    yield f"{games}: {outcomes}.{mean}"
    if graded := summary.games - summary.unknown - summary.unplayed:
        loss = f"The loss is {summary.loss / graded:.3f} guesses a game"
        yield f"{turns}: {summary.faults:,} broke a rule, {summary.unproved:,} not proved. {loss}."
    if isinstance(past, History) and past:
        yield "Each game was graded with the past answers before its day; --no-history uses none."
    elif summary.dated:
        yield "The dates were not used, as no history is."
    if summary.unknown:
        games = output.counted(summary.unknown, "game")
        yield f"{games} used every guess and had no answer or colours, so the outcome is unknown."
    if summary.unplayed:
        yield f"{output.counted(summary.unplayed, 'game')} had no guess, which is a loss."
    if summary.assumed:
        games = output.counted(summary.assumed, "game")
        yield f"In {games} with no answer or colours field, the last word was taken as the answer."
    if summary.skipped:
        yield f"Skipped {output.counted(summary.skipped, 'game')} that could not be read."
