"""Rebuild the assistant's books with guesstree's own search.

    python scripts/build_book.py [NAME...] [--effort N] [--time-limit SECONDS]

A book ranks a few openers, and holds each reply to the best of them that the assistant's default
budget does not prove. Its opener is marked exact only if `solve` proves it within the time limit;
otherwise the book keeps the lower bound that `solve` reached.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from guesstree.games.familiar import UNRANKED, commonness
from guesstree.games.game import MAX_GUESSES
from guesstree.games.position import Position
from guesstree.games.presets import load
from guesstree.games.priors import weights
from guesstree.play.advice.book import DECIMALS, VERSION, book_key, book_name
from guesstree.play.advice.common import FamiliarPosition, familiar_only
from guesstree.play.advice.contest import WORK, Contest
from guesstree.play.advice.prospects import Advice, Prospect, familiar_choice
from guesstree.play.advice.sources import fresh_advice
from guesstree.play.assistant import TOP
from guesstree.rules.colours import Row, code_to_colours
from guesstree.runtime.budget import Budget
from guesstree.runtime.files import write_whole
from guesstree.runtime.limits import Limits
from guesstree.search.exact.engine import Engine
from guesstree.search.solve import solve
from guesstree.search.table import word_codes

BOOKS = Path(__file__).parents[1] / "src" / "guesstree" / "play" / "advice" / "books"

# Good openers, from earlier searches; a proof adds its own. Hard mode's avoid its traps, which
# matter only under a limit.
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


def starts() -> Iterator[Position]:
    """Each book's first position. The review's books have no limit, and no familiar twins."""
    for name, mode in OPENERS:
        game = load(name, mode=mode)
        for prior in ("uniform", None) if name == "wordle" else ("uniform",):
            start = Position.of(game, (), weights(game, prior))
            yield from (start, start.unlimited())
            if (name, mode) in FAMILIAR_OPENERS:
                yield familiar_only(start)
    for name, mode in COMMUTATIVE_OPENERS:
        start = Position.of(load(name, mode=mode, commutative=True))
        yield from (start, start.unlimited())


class Builder:
    def __init__(self, start: Position, effort: float) -> None:
        self.start, self.work = start, int(effort * WORK)
        self.common = isinstance(start, FamiliarPosition)
        uniform = start.weights is None
        self.engine = Engine(start, memo_bytes=256 << 20) if uniform else None

    def positions(self, time_limit: float) -> dict[str, Advice]:
        game, (proved, bound) = self.start.game, self.proof(time_limit)
        usual = COMMUTATIVE_OPENERS if game.commutative else OPENERS
        lists = FAMILIAR_OPENERS if self.common else usual
        known = lists[game.name, game.mode if self.start.limited else "normal"]
        openers = {*known.split(), *filter(None, [proved])}
        exact = dict(map(self.value, sorted(openers)))
        prospects = in_order(self.start, exact)
        optimal = proved is not None and all(exact.values())
        root = Advice(prospects, "book", optimal, False, familiar_choice(game, prospects), bound)
        return {
            "": root,
            **(dict(self.hard_replies(prospects[0].guess)) if self.start.limited else {}),
        }

    def proof(self, time_limit: float) -> tuple[str | None, float | None]:
        """The opener that `solve` proves best in this time, or else its bound on the mean."""
        game, weights = self.start.game, self.start.weights
        if self.common or not time_limit or not (self.start.limited or weights is None):
            return None, None
        game = game if self.start.limited else game.replace(max_guesses=MAX_GUESSES)
        prior = "uniform" if weights is None else weights
        result = solve(game, objective="expected", prior=prior, time_limit=time_limit)
        return (result.opener, None) if result.status == "optimal" else (None, result.lower_bound)

    def value(self, opener: str) -> tuple[Prospect, bool]:
        """An opener's prospect from those of its groups, and whether they are all proved."""
        expected, late, risky, exact = 1.0, 0.0, False, True
        for chance, position in self.branches(opener):
            work = self.work if self.engine else self.work // 8  # a weighted search seldom ends
            advice = fresh_advice(Contest(position, Limits(), self.engine), 1, Budget(work))
            best = advice.prospects[0]
            expected += chance * best.expected
            late += chance * (1 - (best.win_probability or 0))
            risky |= best.risky is not False and not position.widened
            exact &= advice.exact
        return Prospect(opener, expected, 1 - late, risky), exact

    def hard_replies(self, opener: str) -> Iterator[tuple[str, Advice]]:
        for _, position in self.branches(opener):
            if (
                len(position) > 30
                and not fresh_advice(Contest(position, Limits()), 1, Budget(WORK // 2)).exact
            ):
                search = Contest(position, Limits(), self.engine)
                yield book_key(position), fresh_advice(search, TOP, Budget(self.work))

    def branches(self, opener: str) -> Iterator[tuple[float, Position]]:
        chances = np.bincount(word_codes(self.start, [opener])[0], self.start.chances)
        for code in np.flatnonzero(chances).tolist():
            row = Row(opener, code_to_colours(code, self.start.game.tiles))
            if not row.won:
                after = self.start.after(row)
                yield float(chances[code]), familiar_only(after) if self.common else after


def in_order(position: Position, prospects: Iterable[Prospect]) -> list[Prospect]:
    """Best first. Of equals, the likelier to win now, and then the commoner."""
    game = position.game

    def order(prospect: Prospect) -> tuple[float, ...]:
        risk = 2 - prospect.win_probability if prospect.risky else 0
        [chance] = position.chances_to_win(game.index.numbers([prospect.guess]))
        rank = commonness(game).get(prospect.guess, UNRANKED)
        return risk, round(prospect.expected, DECIMALS - 1), -chance, rank

    return sorted(prospects, key=order)


def fields(prospect: Prospect) -> list[object]:
    return [round(field, DECIMALS) if isinstance(field, float) else field for field in prospect]


def book_text(positions: dict[str, Advice]) -> str:
    """A position a line, so that a rebuild's changes can be read."""
    lines = []
    for rows, advice in positions.items():
        prospects = list(map(fields, advice.prospects))
        entry = {"exact": advice.exact, "sampled": advice.sampled, "prospects": prospects}
        entry |= {"familiar": fields(advice.familiar)} if advice.familiar else {}
        entry |= {"bound": advice.lower_bound} if advice.lower_bound else {}
        lines.append(f"{json.dumps(rows)}: {json.dumps(entry)}")
    return f'{{"version": {VERSION}, "positions": {{\n' + ",\n".join(lines) + "\n}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="build only the books whose names start so")
    parser.add_argument("--effort", type=float, default=8, help="default budgets for a position")
    parser.add_argument("--time-limit", type=float, default=0, help="seconds for a book's proof")
    options = parser.parse_args()
    BOOKS.mkdir(exist_ok=True)
    for start in starts():
        name = book_name(start)
        if name.startswith(tuple(options.names or [""])):
            positions = Builder(start, options.effort).positions(options.time_limit)
            write_whole(BOOKS / name, book_text(positions))
            print(name, len(positions), positions[""], flush=True)


if __name__ == "__main__":
    main()
