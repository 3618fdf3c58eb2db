"""The exact search on several boards. A last open board is left to the engine of one board.

Every secret has to be played, so strategies differ only in their *misses*: the guesses that solve
no board. A combination of secrets weighs the product of their whole weights, and a cost is the
weighted sum of misses. A lost game counts as the misses that would make it as dear as a defeat.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from guesstree.games.game import MAX_BOARDS
from guesstree.games.index import Numbers
from guesstree.games.position import UNLIMITED, Position
from guesstree.kernels.weighted import screen
from guesstree.kernels.weighted.screen import LOSS_COST
from guesstree.play.boards.secrets import are_distinct, without_repeats
from guesstree.play.boards.table import BoardsTable, Pool, Rows, distinct
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.weights import Stakes, whole_weights

PENALTY = screen.WHOLE ** (MAX_BOARDS + 1)  # where a sure win is asked for, and there is none
TIED = 1e-12  # floors are floats, so one that is this near a cost counts as equal to it
MEMO_BYTES = 1 << 20  # for each engine
ROOM, BYTES_KEPT = 1 << 30, 6_000  # for the caches; and for one entry of each, most of it a split
WORK_AN_OUTCOME, WORK_A_SPLIT, WORK_A_CALL = 6_000, 12_000, 60_000  # Python's, in cycles

State = tuple[Rows, ...]  # the open boards, sorted


class Plan(NamedTuple):
    """A strategy's cost, the weight that it does not win in time, and its first guess's column."""

    cost: int
    late: int = 0
    column: int = -1


class Group(NamedTuple):
    """The candidates of one board that give a guess the same colours."""

    rows: Rows
    won: bool
    weight: int
    listed: bool  # whether any of them is


class Node(NamedTuple):
    """If `sure`, a plan must win in time whenever all secrets are listed answers."""

    state: State
    left: int
    sure: bool


def _unlimited(node: Node) -> Node:
    return Node(node.state, UNLIMITED, False)


class Endgame:
    """Searches the `boards`, which are all open, with the `guesses`, which hold every candidate.

    A spent `budget` raises Stopped. The caches keep as many of their latest results as fit in
    `room` bytes.
    """

    def __init__(
        self, boards: Sequence[Position], guesses: Numbers, budget: Budget, room: int = ROOM
    ) -> None:
        self.game, self.budget, self.boards = boards[0].game, budget, boards
        self._no_repeats = are_distinct(boards)
        self._distinct, kinds = distinct(boards)
        weights = [whole_weights(board) for board in self._distinct]
        pools = [
            Pool(x.candidates, w / w.sum()) for x, w in zip(self._distinct, weights, strict=True)
        ]
        self.table = BoardsTable(self.game, pools, kinds, guesses)
        self._weights: list[int] = np.concatenate(weights).tolist()
        self._listed = np.concatenate([x.listed for x in self._distinct]).tolist()
        self._kinds = [kind for kind, board in enumerate(self._distinct) for _ in range(len(board))]
        classes = self.game.index.classes
        self._winners = [
            np.flatnonzero(won).tolist()
            for won in classes[self.table.words, None] == classes[guesses]
        ]
        self._classes: list[int] = classes[self.table.words].tolist()
        self.root = Node(tuple(sorted(self.table.start)), boards[0].left, False)
        kept = lru_cache(room // BYTES_KEPT)
        self._plan = kept(lambda node: self._search(node))
        self._weight = kept(lambda rows: sum(map(self._weights.__getitem__, rows)))
        self._split, self._floor = kept(self._new_split), kept(self._new_floor)
        self._engine = cache(self._new_engine)

    def whole(self, state: State) -> int:
        """The weight of all combinations of secrets."""
        if not self._clash(state):
            return math.prod(map(self._weight, state))
        weights = {rows: np.array([self._weights[row] for row in rows], object) for rows in state}
        self._spend(WORK_A_CALL)
        return math.prod(without_repeats(weights[rows], state.count(rows)) for rows in weights)

    def secrets(self, state: State) -> int:
        """Their guesses that solve a board, summed over all combinations."""
        whole, classes = self.whole(state), self._classes
        if self._fewest_guesses(state) == len(state):
            return len(state) * whole
        without = (
            tuple(tuple(row for row in rows if classes[row] != kind) for rows in state)
            for kind in {classes[row] for rows in state for row in rows}
        )
        return sum(whole - self.whole(rest) for rest in without)

    def best(self, node: Node) -> Plan:
        """The cheapest sure win or, if there is none and the node allows it, the cheapest plan."""
        if node.left > self._most_guesses(node.state):
            return self._plan(_unlimited(node))
        if not node.sure and self.may_be_listed(node.state):
            plan = self._plan(node._replace(sure=True))
            return plan if plan.cost < PENALTY else self._plan(node)
        return self._plan(node)

    def may_be_listed(self, state: State) -> bool:
        """Whether all the secrets may be listed answers."""
        needed = state.count if self._no_repeats else bool
        return all(sum(map(self._listed.__getitem__, rows)) >= needed(rows) for rows in state)

    def value(self, node: Node, column: int, below: int) -> Plan | None:
        """The cheapest plan that starts with this guess, if it costs less than `below`."""
        splits = [self._split(rows, column) for rows in node.state]
        self._spend(WORK_AN_OUTCOME * math.prod(map(len, splits)))
        outcomes = list(self._outcomes(node, splits))
        cost = self._miss(node.state, splits)
        cost += sum(times * self._floor(child.state) for child, times in outcomes)
        late = 0
        for child, times in outcomes:
            if cost >= below:  # the outcomes to come cost at least their floors
                return None
            plan = self.best(child)
            cost, late = (
                cost + times * (plan.cost - self._floor(child.state)),
                late + times * plan.late,
            )
        return Plan(cost, late, column) if cost < below else None

    def known(self, state: State) -> list[int]:
        """The guesses that have to be played some time, as nothing else solves their boards.

        Playing one first delays no win: any strategy can follow, and skip it when its turn comes.
        """
        columns = (self._winners[rows[0]] for rows in state if len(rows) == 1)
        return list(dict.fromkeys(winners[0] for winners in columns if len(winners) == 1))

    def winners(self, state: State) -> list[int]:
        """The guesses that could solve a board now."""
        return sorted({column for rows in state for row in rows for column in self._winners[row]})

    def _search(self, node: Node) -> Plan:
        state, left, _ = node
        if left < self._fewest_guesses(state):
            return self._too_late(node)
        if len(state) == 1 and len(state[0]) > 2:
            return self._last_board(node)
        best = Plan(PENALTY)
        for column in self.known(state)[:1]:
            best = self.value(node, column, best.cost) or best
            # It may lead on to a dearer sure win, unless one is kept already or no limit matters.
            settled = node.sure or left == UNLIMITED or best.cost <= self._floor(state)
            if settled or best.cost == self.best(_unlimited(node)).cost:
                return best
        best = self._best_of(node, np.array(self.winners(state), np.intp), best)
        if best.cost <= self._probe_floor(node):
            return best
        return self._best_of(node, np.arange(len(self.table.guesses)), best, probing=True)

    def _fewest_guesses(self, state: State) -> int:
        """Boards with different candidates have different secrets, though they may be mates."""
        return 1 if self.game.commutative else len(state if self._no_repeats else set(state))

    def _clash(self, state: State) -> bool:
        """Whether the secrets depend on each other, as some boards must hold different ones."""
        return self._no_repeats and len(set(state)) < len(state)

    def _miss(self, state: State, splits: list[list[Group]]) -> int:
        """The weight for which a guess solves no board."""
        if not self._clash(state):
            return math.prod(sum(x.weight for x in groups if not x.won) for groups in splits)
        return self.whole(tuple(sum((x.rows for x in some if not x.won), ()) for some in splits))

    def _most_guesses(self, state: State) -> int:
        """Each useful guess takes a candidate from some board, so a higher limit is no limit."""
        return sum(map(len, state))

    def _too_late(self, node: Node) -> Plan:
        """A defeat's guesses, less one for each different secret, as that one is no miss."""
        if node.sure:
            return Plan(PENALTY)
        whole = self.whole(node.state)
        return Plan((node.left + 1 + LOSS_COST) * whole - self.secrets(node.state), whole)

    def _probe_floor(self, node: Node) -> int:
        """A probe is a miss. With no guess to spare it is a certain defeat, the worst there is."""
        return PENALTY if node.left <= self._fewest_guesses(node.state) else self.whole(node.state)

    def _best_of(self, node: Node, columns: Numbers, best: Plan, probing: bool = False) -> Plan:
        """`best`, unless one of the guesses beats it. If `probing`, the winners have been tried."""
        ratings, whole = self.table.rate(node.state, columns), self.whole(node.state)
        self._spend(WORK_A_CALL + ratings.work)
        if self._clash(node.state):  # the floors are for independent secrets
            ratings.floors[:] = 0
        ranked = np.flatnonzero(self._may_beat(ratings.floors, best.cost / whole))
        ranked = ranked[np.argsort(ratings.estimates[ranked].round(9), stable=True)]
        places = self._undominated(node.state, ranked) if probing else iter(ranked.tolist())
        for place in places:
            if self._may_beat(ratings.floors[place], best.cost / whole):
                best = self.value(node, int(columns[place]), best.cost) or best
        return best

    def _may_beat(self, floors: np.ndarray, misses: float) -> np.ndarray:
        """No strategy after a guess has fewer misses than its floor."""
        return floors < misses - TIED

    def _undominated(self, state: State, columns: Numbers) -> Iterator[int]:
        """The probes among these, but for any that tells no more than a guess tried before it."""
        winners = self.winners(state)
        columns = columns[~np.isin(columns, winners)]
        for column in winners:
            columns = self._telling_more(state, columns, column)
        while len(columns):
            yield (column := int(columns[0]))
            columns = self._telling_more(state, columns[1:], column)

    def _telling_more(self, state: State, columns: Numbers, tried: int) -> Numbers:
        """The guesses that part two candidates which `tried` leaves together.

        Any other probe is no better than `tried`, whose colours give away its own.
        """
        parts, codes = np.zeros(len(columns), np.bool_), self.table.codes
        for rows in set(state) if len(columns) else ():
            for group in self._split(rows, tried):
                if len(group.rows) > 1 and not group.won:
                    replies = codes[group.rows, :].take(columns, axis=1)
                    parts |= (replies[1:] != replies[0]).any(axis=0)
                    self._spend(
                        WORK_A_SPLIT + len(group.rows) * (3 * len(columns) + codes.shape[1] // 8)
                    )
        return columns[parts]

    def _outcomes(self, node: Node, splits: list[list[Group]]) -> Iterator[tuple[Node, int]]:
        """Each position that may follow, with the weight of the boards solved on the way."""
        clash = self._clash(node.state)
        for groups in product(*splits):
            times, sure, state = 1, node.sure, []
            for rows, won, weight, listed in groups:
                sure = sure and listed
                if won:
                    times *= weight
                else:
                    state.append(rows)
            if clash:
                every = tuple(group.rows for group in groups)
                if any(every.count(rows) > len(rows) for rows in every):
                    continue
                times = self.whole(tuple(group.rows for group in groups if group.won))
                sure = sure and self.may_be_listed(every)
            if state:
                yield Node(tuple(sorted(state)), node.left - 1, sure), times

    def _new_floor(self, state: State) -> int:
        """The next guess is a candidate of one kind of board at most, and at best its likeliest."""
        if self.game.commutative or self._clash(state):
            return 0
        whole, floors = self.whole(state), []
        for rows in set(state):
            weight, copies = self._weight(rows), state.count(rows)
            top = max(map(self._weights.__getitem__, rows))
            floors.append(whole // weight**copies * (weight - top) ** copies)
        return min(floors)

    def _new_split(self, rows: Rows, column: int) -> list[Group]:
        """The largest groups first, as they are the likeliest to refute a guess."""
        self._spend(WORK_A_SPLIT)
        groups, green = defaultdict(list), self.table.boards.green
        for row, code in zip(rows, self.table.codes[rows, column].tolist(), strict=True):
            groups[code].append(row)
        return [
            Group(
                tuple(group),
                code == green,
                self._weight(tuple(group)),
                any(map(self._listed.__getitem__, group)),
            )
            for code, group in sorted(groups.items(), key=lambda item: -len(item[1]))
        ]

    def _last_board(self, node: Node) -> Plan:
        """On one board, every guess but the last is a miss."""
        self._spend(WORK_A_CALL)
        [rows], stakes = node.state, Stakes.SURE if node.sure else Stakes.ANY
        engine = self._engine(self._kinds[rows[0]])
        position = replace(engine.root, candidates=self.table.words[list(rows)], left=node.left)
        outlook = engine.least_cost(position, stakes, below=screen.PENALTY, budget=self.budget)
        if outlook is None:
            return Plan(PENALTY)
        column = engine.table.column(outlook.guess) or 0
        return Plan(outlook.cost - self._weight(rows), outlook.late, column)

    def _new_engine(self, kind: int) -> Engine:
        self._spend(200 * WORK_A_CALL)
        return Engine(self._distinct[kind], self.table.guesses, memo_bytes=MEMO_BYTES)

    def _spend(self, work: int) -> None:
        self.budget.work -= work
        self.budget.check()
