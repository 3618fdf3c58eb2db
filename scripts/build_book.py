"""Rebuild the assistant's books with guesstree's own search.

    python scripts/build_book.py [NAME...] [--effort N] [--time-limit SECONDS]

A book ranks a few openers, and holds each reply to the best of them that the assistant's default
budget does not prove. Its opener is marked optimal only if `solve` proves it within the time limit;
otherwise the book keeps the lower bound that `solve` reached.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.games.priors import weights
from guesstree.play.advice.book import Book, book_key, book_name
from guesstree.play.advice.scope import Scope, own_search, shared_search
from guesstree.play.advice.search import Found
from guesstree.play.advice.searching import Searching
from guesstree.play.advice.standings import Standings
from guesstree.play.assistant import TOP
from guesstree.play.value import Analysis, Value, after
from guesstree.rules.colours import colours_to_code
from guesstree.runtime.budget import ENDLESS, Budget
from guesstree.runtime.files import write_whole
from guesstree.runtime.limits import Limits
from guesstree.search.solve import solve
from guesstree.search.table import group_by_codes, word_codes

BOOKS = Path(__file__).parents[1] / "src" / "guesstree" / "play" / "advice" / "books"
DECIMALS = 12

# Good openers, from earlier searches; a proof adds its own. Hard mode's avoid its traps.
OPENERS = {
    ("wordle-2021", "normal"): "salet reast crate trace slate",
    ("wordle-2021", "hard"): "salet least reast trape crane",
    ("wordle-2022", "normal"): "tarse salet reast crate trace",
    ("wordle-2022", "hard"): "salet least reast trape crane",
    ("wordle", "normal"): "tarse salet slate trace reast",
    ("wordle", "hard"): "tarse least reast trape plate",
    ("wordle", "strict"): "tarse least reast plate clast",
    ("nerdle", "normal"): "54-36=18 48-32=16 52-34=18 48-36=12 45-27=18",
    ("nerdle-midi", "normal"): "5+19=24 2+49=51 5+26=31 7+19=26 6+25=31",
}
# The same where a reordered equation wins.
COMMUTATIVE_OPENERS = {
    ("nerdle", "normal"): "54-36=18 52-34=18 48-32=16 48-36=12 16+32=48",
    ("nerdle-midi", "normal"): "2+69=71 5+26=31 2+49=51 6+35=41 5+36=41",
}
# The same among familiar words. Some are there because past answers can make them the best.
FAMILIAR_OPENERS = {
    ("wordle-2021", "normal"): "crate trace slate crane carte",
    ("wordle-2021", "hard"): "crane trade plate snare trope",
    ("wordle-2022", "normal"): "crate trace slate crane carte",
    ("wordle-2022", "hard"): "crane trade plate snare trope",
    ("wordle", "normal"): "crane slate trace crate slant least saner taser",
    ("wordle", "hard"): "clasp scalp place tramp",
}


def starts() -> Iterator[Scope]:
    """Each book's first position."""
    for name, mode in OPENERS:
        game = load(name, mode=mode, commutative=False)
        for prior in ("uniform", None) if name == "wordle" else ("uniform",):
            start = Position.of(game, (), weights(game, prior))
            yield Scope(start)
            if (name, mode) in FAMILIAR_OPENERS:
                yield Scope.of(start, common=True)
    for name, mode in COMMUTATIVE_OPENERS:
        yield Scope(Position.of(load(name, mode=mode, commutative=True)))


class Builder:
    def __init__(self, start: Scope, effort: float) -> None:
        self.start, self.familiar, self.effort = start.position, start.familiar, effort
        uniform = self.start.weights is None
        self.shared = shared_search(start, Limits()) if uniform else None

    def entries(self, time_limit: float) -> dict[str, Analysis]:
        game, (proved, bound) = self.start.game, self.proof(time_limit)
        usual = COMMUTATIVE_OPENERS if game.commutative else OPENERS
        known = (FAMILIAR_OPENERS if self.familiar else usual)[game.name, game.mode]
        standings = Standings(self.start)
        for opener in {*known.split(), *filter(None, [proved])}:
            standings.keep(Found(opener, self.value(opener)))
        values = dict(standings.found)
        optimal = proved is not None and values[proved].certainty == "proved"
        root = Analysis(values, optimal, shortlisted=not optimal, lower_bound=bound)
        return {"": root, **dict(self.hard_replies(root.best))}

    def proof(self, time_limit: float) -> tuple[str | None, float | None]:
        """The opener that `solve` proves best in this time, or else its bound on the mean."""
        game, weights = self.start.game, self.start.weights
        if self.familiar or not time_limit:
            return None, None
        prior = "uniform" if weights is None else weights
        result = solve(game, objective="expected", prior=prior, time_limit=time_limit)
        proved = result.status == "optimal" and weights is None  # `solve` prices no unlisted loss
        return (result.opener, None) if proved else (None, result.lower_bound)

    def value(self, opener: str) -> Value:
        """An opener's value from those of its groups. A weighted search seldom ends."""
        effort = self.effort if self.shared else 1
        return after([(chance, self.analyse(x, effort).value) for chance, x in self.groups(opener)])

    def hard_replies(self, opener: str) -> Iterator[tuple[str, Analysis]]:
        for _, scope in self.groups(opener):
            if len(scope.position) > 30 and not self.analyse(scope, 0.5, shared=False).optimal:
                yield book_key(scope.position), self.analyse(scope, self.effort, top=TOP + 1)

    def analyse(self, scope: Scope, effort: float, top: int = 1, shared: bool = True) -> Analysis:
        search = (shared and self.shared) or own_search(scope, Limits())
        return Searching(scope.position, NoBook(scope, True), lambda: search).rank(
            top, Ample(effort)
        )

    def groups(self, opener: str) -> Iterator[tuple[float, Scope]]:
        codes = word_codes(self.start, [opener])[0]
        chances = np.bincount(codes, self.start.chances)
        for colours, group in group_by_codes(self.start, opener, codes).items():
            if not group.rows[-1].won:
                yield float(chances[colours_to_code(colours)]), Scope.of(group, self.familiar)


class NoBook(Book):
    entry = None


class Ample(Budget):
    """Gives each step `effort` times the work that it asks for."""

    def __init__(self, effort: float) -> None:
        super().__init__()
        self.effort = effort

    def part(self, work: int = ENDLESS, share: float = 1.0) -> Budget:
        return Budget(int(work * self.effort))


def book_text(entries: dict[str, Analysis]) -> str:
    """A position a line, so that a rebuild's changes can be read."""
    lines = []
    for rows, analysis in entries.items():
        entry = {key: field for key, field in analysis._asdict().items() if field}
        entry["values"] = {
            guess: [round(guesses, DECIMALS), round(lose, DECIMALS), *rest]
            for guess, (guesses, lose, *rest) in analysis.values.items()
        }
        lines.append(f"{json.dumps(rows)}: {json.dumps(entry)}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="build only the books whose names start so")
    parser.add_argument("--effort", type=float, default=8, help="default budgets for a position")
    parser.add_argument("--time-limit", type=float, default=0, help="seconds for a book's proof")
    options = parser.parse_args()
    for start in starts():
        if (name := book_name(start)).startswith(tuple(options.names or [""])):
            entries = Builder(start, options.effort).entries(options.time_limit)
            write_whole(BOOKS / name, book_text(entries))
            print(name, len(entries), entries[""], flush=True)


if __name__ == "__main__":
    main()
