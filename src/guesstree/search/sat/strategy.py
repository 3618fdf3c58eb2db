"""A second opinion on whether a game can be won, from a SAT solver and the plain rules alone.

Forced words leave the solver no choice, so they are played out first. The positions that they
lead to go into one formula, each with variables of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from itertools import count
from typing import NamedTuple

from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import GuesstreeError, TooLargeError, missing_extra, option
from guesstree.runtime.files import PathLike, check_writable, write_whole
from guesstree.runtime.limits import Limits
from guesstree.search.sat.cadical import satisfy
from guesstree.search.sat.formula import Clause, Formula, Slot
from guesstree.strategy.tree import Node

MAX_PAIRS = 1_000_000  # candidates times legal guesses
MAX_CLAUSES = 4_000_000
BYTES_A_CLAUSE = 600  # as text here, and in CaDiCaL
FEW_CLAUSES = 250_000  # above this, a shallower strategy is looked for first

Watch = Callable[[], None]


def sat_strategy(
    game: Game,
    rows: Sequence[Row],
    start: Sequence[str],
    left: int,
    limits: Limits,
    watch: Watch,
    cnf: PathLike | None = None,
) -> Node | None:
    """A strategy that, after `rows`, plays `start` and wins within `left` more guesses, if any.

    Some answer must fit the rows. The formula is written to `cnf` before it is solved. `watch` is
    called often, and stops the search by raising.
    """
    if find_spec("pysat") is None:
        raise missing_extra(option("method", "sat"), "sat")
    if cnf is not None:
        check_writable(cnf)
    candidates, legal = _small_position(game, rows)
    plan = _play_out(Free(game, candidates, legal, (), watch), start)
    for depth in _depths(plan, left) if cnf is None else [left]:
        if root := _decide(plan, depth, cnf, limits, watch):
            return root
    return None


@dataclass
class Free:
    """The candidates after the `forced` rows, to play freely. `guesses` were legal before those."""

    game: Game
    candidates: Sequence[str]
    guesses: Sequence[str]
    forced: tuple[Row, ...]
    watch: Watch

    @cached_property
    def formula(self) -> Formula:
        legal = [
            word for word in self.guesses if not broken_rule(self.game.mode, word, self.forced)
        ]
        return Formula(self.game, self.candidates, legal, self.watch)

    def left(self, depth: int) -> int:
        return depth - len(self.forced)

    def is_open(self, depth: int) -> bool:
        """Otherwise, playing the candidates in turn wins, or one guess is left for several."""
        return 2 <= self.left(depth) < len(self.candidates)

    def is_lost(self, depth: int) -> bool:
        won_at_once = all(self.game.row(self.candidates[0], other).won for other in self.candidates)
        return self.left(depth) < (1 if won_at_once else 2)


class Forced(NamedTuple):
    guess: str
    branches: dict[str, "Forced | Free"]


Plan = Forced | Free


def _small_position(game: Game, rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The candidates and the legal guesses, if they are few enough."""
    if len(game.guesses) > MAX_PAIRS:
        raise _too_large(f"this game has {len(game.guesses):,} guesses", f"{MAX_PAIRS:,}")
    candidates = [word for word in game.answers if all(game.fits(word, row) for row in rows)]
    legal = [word for word in game.guesses if not broken_rule(game.mode, word, rows)]
    if len(candidates) * len(legal) > MAX_PAIRS:
        size = f"{len(candidates):,} candidates times {len(legal):,} guesses"
        raise _too_large(f"{size} make {len(candidates) * len(legal):,}", f"{MAX_PAIRS:,}")
    return candidates, legal


def _too_large(size: str, limit: str) -> TooLargeError:
    return TooLargeError(
        f"too large for {option('method', 'sat')}: {size}, and the limit is {limit}; "
        f"use {option('method', 'exact')}"
    )


def _play_out(position: Free, start: Sequence[str]) -> Plan:
    game, guesses, forced = position.game, position.guesses, position.forced
    for place, guess in enumerate(start):
        if guess not in guesses or broken_rule(game.mode, guess, forced):
            continue
        after = {
            reply: Free(game, group, guesses, (*forced, Row(guess, reply)), position.watch)
            for reply, group in _groups(game, guess, position.candidates).items()
        }
        if not after:  # it wins at once
            break
        return Forced(guess, {key: _play_out(at, start[place + 1 :]) for key, at in after.items()})
    return position


def _groups(game: Game, guess: str, candidates: Iterable[str]) -> dict[str, list[str]]:
    """Those not yet won, by colours."""
    groups = defaultdict(list)
    for candidate in candidates:
        if not (row := game.row(guess, candidate)).won:
            groups[row.colours].append(candidate)
    return groups


def _positions(plan: Plan) -> list[Free]:
    if isinstance(plan, Free):
        return [plan]
    return [position for branch in plan.branches.values() for position in _positions(branch)]


def _size(plan: Plan, depth: int) -> int:
    return sum(at.formula.size(at.left(depth)) for at in _positions(plan) if at.is_open(depth))


def _depths(plan: Plan, left: int) -> range:
    """The formula grows fast with its depth, and a shallower strategy is as good an answer."""
    if _size(plan, left) <= FEW_CLAUSES:
        return range(left, left + 1)
    first = next(depth for depth in range(left + 1) if _size(plan, depth) > FEW_CLAUSES) - 1
    return range(first, left + 1)


def _decide(
    plan: Plan, depth: int, cnf: PathLike | None, limits: Limits, watch: Watch
) -> Node | None:
    variables = count(1)
    trees: dict[tuple[Row, ...], Slot] = {}
    parts: list[Iterable[Clause]] = []
    if any(at.is_lost(depth) for at in _positions(plan)):
        contradiction = next(variables)
        parts.append([[contradiction], [-contradiction]])
    elif (size := _size(plan, depth)) > MAX_CLAUSES:
        raise _too_large(f"{depth} guesses need up to {size:,} clauses", f"{MAX_CLAUSES:,}")
    else:
        limits.check_memory(f"a formula of up to {size:,} clauses", size * BYTES_A_CLAUSE)
        for at in _positions(plan):
            if at.is_open(depth):
                trees[at.forced] = at.formula.tree(at.left(depth), variables)
                parts.append(at.formula.clauses(trees[at.forced], at.left(depth)))
    dimacs = _dimacs(parts, next(variables) - 1, depth, watch)
    if cnf is not None:
        write_whole(cnf, dimacs)
    try:
        true = satisfy(dimacs, watch)
    except ChildProcessError as error:
        raise GuesstreeError(f"{error}; it may have run out of memory") from error
    return None if true is None else _decode(plan, depth, trees, true)


def _dimacs(parts: Iterable[Iterable[Clause]], variables: int, depth: int, watch: Watch) -> str:
    lines = []
    for part in parts:
        for clause in part:
            watch()
            lines.append(f"{' '.join(map(str, clause))} 0\n")
    meaning = f"c guesstree formula 1: satisfiable iff every candidate can be won within {depth}\n"
    return "".join([meaning, f"p cnf {variables} {len(lines)}\n", *lines])


def _decode(
    plan: Plan, depth: int, trees: dict[tuple[Row, ...], Slot], true: Collection[int]
) -> Node:
    if isinstance(plan, Forced):
        branches = {key: _decode(at, depth, trees, true) for key, at in plan.branches.items()}
        return Node(plan.guess, branches)

    def read(slot: Slot, candidates: Sequence[str], left: int) -> Node:
        choice = plan.formula.choices[slot.chosen(true)]
        branches = {}
        for reply, group in _groups(plan.game, choice.guess, candidates).items():
            if len(group) < left:
                branches[reply] = _in_turn(plan.game, group)
            else:
                member = 1 << plan.candidates.index(group[0])
                rank = next(rank for rank, bits in enumerate(choice.groups) if bits & member)
                branches[reply] = read(slot.children[rank], group, left - 1)
        return Node(choice.guess, branches)

    if plan.is_open(depth):
        return read(trees[plan.forced], plan.candidates, plan.left(depth))
    return _in_turn(plan.game, plan.candidates)


def _in_turn(game: Game, candidates: Sequence[str]) -> Node:
    groups = _groups(game, candidates[0], candidates)
    return Node(candidates[0], {reply: _in_turn(game, group) for reply, group in groups.items()})
