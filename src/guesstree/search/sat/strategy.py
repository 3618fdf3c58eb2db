"""A second opinion on whether a game can be won, from a SAT solver and the plain rules alone.

Forced words leave the solver no choice, so they are played out first. The positions that they
lead to go into one formula, each with variables of its own.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from itertools import count
from typing import Literal, NamedTuple

from guesstree.games.game import Game
from guesstree.rules.colours import Row, colours, fits
from guesstree.rules.modes import Mode, broken_rule
from guesstree.runtime.errors import GuesstreeError, TooLargeError, missing_extra
from guesstree.runtime.files import PathLike, check_writable, write_whole
from guesstree.runtime.limits import check_memory
from guesstree.search.sat.cadical import satisfy
from guesstree.search.sat.formula import Clause, Formula, Slot
from guesstree.strategy.tree import Node

MAX_PAIRS = 1_000_000  # candidates times legal guesses
MAX_CLAUSES = 4_000_000
BYTES_A_CLAUSE = 600  # as text here, and in CaDiCaL
FEW_CLAUSES = 250_000  # above this, a shallower strategy is looked for first
TICK_SECONDS = 0.1

Status = Literal["found", "impossible", "unknown"]
Watch = Callable[[], None]


def sat_strategy(
    game: Game,
    rows: Sequence[Row],
    start: Sequence[str],
    left: int,
    *,
    cnf: PathLike | None = None,
    deadline: float | None = None,
    memory: int | str | None = None,
    tick: Callable[[], None] | None = None,
) -> tuple[Status, Node | None]:
    """Look for a strategy that, after `rows`, plays `start` and wins within `left` more guesses.

    Some answer must fit the rows. The formula is written to `cnf` before it is solved. The status
    is unknown once `deadline`, a time.monotonic() value, has passed. `tick` is called several times
    a second; it may raise KeyboardInterrupt, which, like Ctrl-C, ends the solver and goes on up.
    """
    if find_spec("pysat") is None:
        raise missing_extra("--method sat", "sat")
    if cnf is not None:
        check_writable(cnf)
    watch = _watcher(deadline, tick)
    candidates, legal = _small_position(game, rows)
    try:
        plan = _play_out(Position(game.mode, candidates, legal, (), watch), start)
        for depth in _depths(plan, left) if cnf is None else [left]:
            if root := _decide(plan, depth, cnf, memory, watch):
                return "found", root
    except _OutOfTimeError:
        return "unknown", None
    return "impossible", None


@dataclass
class Position:
    """The candidates after the `forced` rows. `guesses` were legal before those."""

    mode: Mode
    candidates: Sequence[str]
    guesses: Sequence[str]
    forced: tuple[Row, ...]
    watch: Watch

    @cached_property
    def formula(self) -> Formula:
        legal = [word for word in self.guesses if not broken_rule(self.mode, word, self.forced)]
        return Formula(self.mode, self.candidates, legal, self.watch)

    def left(self, depth: int) -> int:
        return depth - len(self.forced)

    def is_open(self, depth: int) -> bool:
        """Otherwise, playing the candidates in turn wins, or one guess is left for several."""
        return 2 <= self.left(depth) < len(self.candidates)

    def is_lost(self, depth: int) -> bool:
        return self.left(depth) < min(len(self.candidates), 2)


class Forced(NamedTuple):
    guess: str
    branches: dict[str, "Forced | Position"]


Plan = Forced | Position


class _OutOfTimeError(Exception):
    pass


def _watcher(deadline: float | None, tick: Callable[[], None] | None) -> Watch:
    next_tick = time.monotonic()

    def watch() -> None:
        nonlocal next_tick
        now = time.monotonic()
        if tick and now >= next_tick:
            next_tick = now + TICK_SECONDS
            tick()
        if deadline is not None and now >= deadline:
            raise _OutOfTimeError

    return watch


def _small_position(game: Game, rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """The candidates and the legal guesses, if they are few enough."""
    if len(game.guesses) > MAX_PAIRS:
        raise _too_large(f"this game has {len(game.guesses):,} guesses", f"{MAX_PAIRS:,}")
    candidates = [word for word in game.answers if all(fits(word, row) for row in rows)]
    legal = [word for word in game.guesses if not broken_rule(game.mode, word, rows)]
    if len(candidates) * len(legal) > MAX_PAIRS:
        size = f"{len(candidates):,} candidates times {len(legal):,} guesses"
        raise _too_large(f"{size} make {len(candidates) * len(legal):,}", f"{MAX_PAIRS:,}")
    return candidates, legal


def _too_large(size: str, limit: str) -> TooLargeError:
    return TooLargeError(
        f"too large for --method sat: {size}, and the limit is {limit}; use --method exact"
    )


def _play_out(position: Position, start: Sequence[str]) -> Plan:
    mode, guesses, forced = position.mode, position.guesses, position.forced
    for place, guess in enumerate(start):
        if guess not in guesses or broken_rule(mode, guess, forced):
            continue
        if list(position.candidates) == [guess]:
            break
        after = {
            reply: Position(mode, group, guesses, (*forced, Row(guess, reply)), position.watch)
            for reply, group in _groups(guess, position.candidates).items()
        }
        return Forced(guess, {key: _play_out(at, start[place + 1 :]) for key, at in after.items()})
    return position


def _groups(guess: str, candidates: Iterable[str]) -> dict[str, list[str]]:
    """Those not yet won, by colours."""
    groups = defaultdict(list)
    for candidate in candidates:
        if candidate != guess:
            groups[colours(guess, candidate)].append(candidate)
    return groups


def _positions(plan: Plan) -> list[Position]:
    if isinstance(plan, Position):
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
    plan: Plan, depth: int, cnf: PathLike | None, memory: int | str | None, watch: Watch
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
        check_memory(f"a formula of up to {size:,} clauses", size * BYTES_A_CLAUSE, memory)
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
        for reply, group in _groups(choice.guess, candidates).items():
            if len(group) < left:
                branches[reply] = _in_turn(group)
            else:
                member = 1 << plan.candidates.index(group[0])
                rank = next(rank for rank, bits in enumerate(choice.groups) if bits & member)
                branches[reply] = read(slot.children[rank], group, left - 1)
        return Node(choice.guess, branches)

    if plan.is_open(depth):
        return read(trees[plan.forced], plan.candidates, plan.left(depth))
    return _in_turn(plan.candidates)


def _in_turn(candidates: Sequence[str]) -> Node:
    groups = _groups(candidates[0], candidates)
    return Node(candidates[0], {reply: _in_turn(group) for reply, group in groups.items()})
