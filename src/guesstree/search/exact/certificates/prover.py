"""Proving bounds as lemmas. The checker says which guesses need a case, and the engine says why.

Nothing here is trusted: a mistake gives a certificate that does not check.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from guesstree.check import certificate as rules
from guesstree.games.position import Position
from guesstree.kernels.core.workspace import LOST
from guesstree.rules.colours import Row, code_to_colours
from guesstree.runtime.budget import Budget
from guesstree.search.exact.answers import answer
from guesstree.search.exact.certificates.lines import Lines
from guesstree.search.exact.engine import Engine, GroupBound
from guesstree.search.exact.objectives import TOTAL
from guesstree.search.runs.parts import Part

SCREENED_FROM = 60  # candidates, from which guesses are bounded together before they are explained


class Proved(NamedTuple):
    line: int
    lemma: rules.Lemma


@dataclass
class Draft:
    """A lemma with guesses still to cover. Threads may cover different guesses at once."""

    position: Position
    total: int
    lemma: rules.Lemma
    guesses: rules.Array  # all that no trap covers, and some that another thread has just covered
    covered: rules.Array  # [guess]
    peeled: bool
    traps: list[int] = field(default_factory=list)
    cases: dict[str, list[int]] = field(default_factory=dict)


class Prover:
    """The `engine` that searched bounds totals. Another, the `refuter`, finds lost subsets.

    A memo keeps no witnesses, so an engine that has searched already would name whole groups.
    In a strict game, a `looser` prover refutes guesses as in hard mode, where traps apply widely.
    """

    def __init__(
        self, engine: Engine, refuter: Engine, game: rules.Game, lines: Lines, mode: str
    ) -> None:
        self.engine, self.refuter = engine, refuter
        self.game, self.lines, self.mode = game, lines, mode
        self.looser = refuter.looser and Prover(engine, refuter.looser, game, lines, "hard")
        self._totals: dict[int, tuple[float, int]] = {}  # the total and line of each position
        self._lost: dict[bytes, list[Proved]] = {}  # by their words

    def prove(self, position: Position, total: int, budget: Budget) -> Proved:
        """A lemma that gives the position this total or more. It may be about a lost subset."""
        if known := self._recall(self._lemma(position, total)):
            return known
        lost = self._witness(position, (), budget)
        if lost and (len(lost) < len(position) or total < LOST):
            return self.prove(lost, LOST, budget)
        check(lost or total < LOST)
        draft = self.draft(position, total, budget)
        self.cover(draft, draft.guesses, budget)
        return self.write(draft)

    def draft(self, position: Position, total: int, budget: Budget) -> Draft:
        lemma, guesses = self._lemma(position, total), np.zeros(0, np.intp)
        peeled = total == LOST and position.left > 2 and self.game.outlasts(lemma.position)
        if not (peeled or self.game.overfills(lemma)):
            guesses = self._open_guesses(position, lemma, budget)
        covered = np.zeros(len(self.game.guesses), np.bool_)
        return Draft(position, total, lemma, guesses, covered, peeled)

    def _open_guesses(self, position: Position, lemma: rules.Lemma, budget: Budget) -> rules.Array:
        """The useful guesses that pass the checker's screen, the best scores first."""
        need = rules.least_score(lemma)
        below = 3 * len(position) - need + 1 if need else LOST
        guesses = self.refuter.ordered_guesses(position, below, budget=budget).guesses
        return guesses[~self.game.together(lemma.position.words)[guesses]]

    def cover(self, draft: Draft, guesses: rules.Array, budget: Budget) -> None:
        floors: dict[str, rules.Floors] = {}
        if draft.total < LOST or draft.position.left <= 2:  # or else the floors cover no guess
            floors = dict(self.game.below(draft.lemma, guesses))
            guesses = draft.position.game.index.numbers(floors)
        if draft.total < LOST and len(draft.position) >= SCREENED_FROM:
            self.engine.screen(draft.position, [*floors], draft.total, budget=budget)
        while len(guesses := guesses[~draft.covered[guesses]]):
            guess = self.game.guesses[guesses[0]]
            cited = self._case(draft, guess, floors.get(guess, {}), budget)
            if cited[-1].lemma.total == rules.LOST:
                self._set_trap(draft, cited[-1])
                check(draft.covered[guesses[0]])
            else:
                draft.cases[guess], guesses = [proved.line for proved in cited], guesses[1:]

    def write(self, draft: Draft) -> Proved:
        cited = {"peeled": draft.peeled, "traps": draft.traps, "cases": draft.cases}
        return self._write(draft.position, draft.lemma, {k: v for k, v in cited.items() if v})

    def _set_trap(self, draft: Draft, lost: Proved) -> None:
        """One lost set covers every guess that leaves it whole."""
        guesses = draft.guesses
        trapped = self.game.trapped(draft.lemma.position, lost.lemma)[guesses]
        draft.traps += [lost.line] * bool(trapped.any())
        draft.covered[guesses[trapped]], draft.guesses = True, guesses[~trapped]

    def _case(self, draft: Draft, guess: str, floors: rules.Floors, budget: Budget) -> list[Proved]:
        """Lemmas about the guess's groups that raise it to the total. Only the last may be lost."""
        position, total = draft.position, draft.total
        if total == LOST:
            return [self._lost_group(position, guess, budget)]
        groups = self.engine.group_bounds(position, guess, total, budget)
        floor_of = [int(floors[self._code(guess, group.candidates)]) for group in groups]
        short, cited = total - len(position) - int(sum(floors.values())), []
        for group, bound in _cheapest(groups, floor_of, short):
            at = self._after(position, guess, group.candidates)
            if bound <= group.by_one_ply:  # it has no cases, so there is nothing to ask
                lemma = self._lemma(at, bound)
                best = lemma._replace(total=group.by_one_ply)
                cited.append(self._recall(lemma) or self._write(at, best, {}))
            elif (proved := self.prove(at, bound, budget)).lemma.total == rules.LOST:
                return [proved]
            else:
                cited.append(proved)
        return cited

    def _lost_group(self, position: Position, guess: str, budget: Budget) -> Proved:
        looser = [self.looser] if self.looser else []
        for prover in (*looser, self):
            if lost := prover._witness(position, (guess,), budget):
                return prover.prove(self._after(position, guess, lost.candidates), LOST, budget)
        raise RuntimeError(CONTRADICTION)

    def _witness(
        self, position: Position, first: tuple[str, ...], budget: Budget
    ) -> Position | None:
        lost = answer(self.refuter, TOTAL, Part("decide", position, first), budget).lost
        return position.subset(lost) if lost else None

    def _code(self, guess: str, candidates: rules.Array) -> int:
        row = self.engine.table.row_of[candidates[0]]
        return int(self.game.table[row, self.game.column[guess]])

    def _after(self, position: Position, guess: str, candidates: rules.Array) -> Position:
        colours = code_to_colours(self._code(guess, candidates), self.game.tiles)
        return position.after(Row(guess, colours), candidates)

    def _rows(self, position: Position) -> tuple[Row, ...]:
        return position.rows[len(self.engine.root.rows) :]

    def _lemma(self, position: Position, total: int) -> rules.Lemma:
        """The claim in the checker's terms. Its words and guesses are numbered as the game's."""
        words = self.engine.table.row_of[position.candidates]
        given = (rules.clues_of(*row, self.mode) for row in self._rows(position))
        at = rules.Position(words, self.game.root.clues.union(*given), position.left)
        return rules.Lemma(at, rules.LOST if total >= LOST else total)

    def _recall(self, lemma: rules.Lemma) -> Proved | None:
        for lost in self._lost.get(lemma.position.words.tobytes(), ()):
            if rules.applies(lost.lemma, lemma.position):
                return lost
        known, line = self._totals.get(_key(lemma.position), (0, 0))
        return Proved(line, lemma) if known >= lemma.total else None

    def _write(self, position: Position, lemma: rules.Lemma, cited: dict[str, Any]) -> Proved:
        lost = lemma.total == rules.LOST
        step: dict[str, Any] = {"rows": [str(row) for row in self._rows(position)]}
        if lost:
            step["words"] = position.words
        if self.mode != self.game.mode:
            step["mode"] = self.mode
        step |= {"left": position.left, "total": "lost" if lost else lemma.total}
        proved = Proved(self.lines.add(step | cited), lemma)
        if lost:
            self._lost.setdefault(lemma.position.words.tobytes(), []).append(proved)
        else:
            self._totals[_key(lemma.position)] = lemma.total, proved.line
        return proved


CONTRADICTION = "guesstree's result failed its own check: the engine cannot prove it again"


def check(holds: object) -> None:
    if not holds:
        raise RuntimeError(CONTRADICTION)


def _key(position: rules.Position) -> int:
    """It takes less memory than the position. A clash could only spoil the certificate."""
    return hash((position.words.tobytes(), position.clues, position.left))


def _cheapest(
    groups: list[GroupBound], floors: Iterable[int], short: int
) -> Iterator[tuple[GroupBound, int]]:
    """Bounds for some of the groups, which come largest first, that exceed their floors by `short`.

    One ply is the cheapest to check, and gains the most in large groups. Anything deeper is
    cheapest in small ones.
    """
    floors = list(floors)
    bounds = floors.copy()
    by_one_ply = [(place, group.by_one_ply) for place, group in enumerate(groups)]
    by_search = [(place, group.bound) for place, group in enumerate(groups)][::-1]
    for place, most in by_one_ply + by_search:
        rise = min(max(most - bounds[place], 0), short)
        bounds[place], short = bounds[place] + rise, short - rise
    check(not short)
    return (
        (g, bound) for g, bound, floor in zip(groups, bounds, floors, strict=True) if bound > floor
    )
