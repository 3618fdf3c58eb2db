"""Replay a strategy on every answer under the plain rules, sharing nothing with the search."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from guesstree.games.game import Game, check_one_board, no_answer_fits, with_stored_rule
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule, reused_letter
from guesstree.runtime.errors import WordError
from guesstree.strategy.tree import Fault, FaultKind, Node, Strategy


@dataclass(frozen=True)
class Verification:
    """Guesses are counted from the strategy's starting rows.

    `total`, `mean` and `depth` are None unless every answer is reached. `lost` lists the answers
    that are reached past the limit; each of them is among the `errors` too.
    """

    valid: bool
    errors: tuple[Fault, ...]
    answers: int
    total: int | None
    mean: float | None
    depth: int | None
    distribution: dict[int, int]
    lost: tuple[str, ...]

    @property
    def sound(self) -> bool:
        """Whether every answer is reached by legal guesses, be it past the limit."""
        return all(error.kind == "too many guesses" for error in self.errors)


def verify(game: Game, strategy: Strategy, *, fresh_letters: bool = False) -> Verification:
    """Check `strategy` against the lists, mode and limit of `game`.

    With `fresh_letters`, only a guess that is sure to win may play a letter of an earlier one.
    """
    check_one_board(game)
    if game.tiles != strategy.game.tiles:
        raise WordError(f"the strategy has {strategy.game.tiles} tiles, but the game {game.tiles}")
    game = with_stored_rule(game, strategy.game.commutative)
    candidates: Sequence[str] = game.answers
    for row in strategy.after:
        candidates = [answer for answer in candidates if game.fits(answer, row)]
    if not candidates:
        raise no_answer_fits(strategy.after)
    replay = _Replay(game, strategy, fresh_letters)
    replay.visit(strategy.root, candidates, strategy.after)
    errors = tuple(sorted(replay.faults, key=lambda fault: (fault.answer, fault.turn)))
    complete = len(replay.used) == len(candidates)
    return Verification(
        valid=not errors,
        errors=errors,
        answers=len(candidates),
        total=sum(replay.used) if complete else None,
        mean=sum(replay.used) / len(candidates) if complete else None,
        depth=max(replay.used) if complete else None,
        distribution=dict(sorted(Counter(replay.used).items())),
        lost=tuple(error.answer for error in errors if error.kind == "too many guesses"),
    )


class _Replay:
    """Plays all candidates of a position at once, so that each guess is checked once."""

    def __init__(self, game: Game, strategy: Strategy, fresh_letters: bool) -> None:
        self.game, self.fresh_letters = game, fresh_letters
        self.guesses = frozenset(game.guesses)
        self.played = len(strategy.after)
        self.faults = list(strategy.faults)
        self.explained = {fault.answer for fault in strategy.faults}
        self.used: list[int] = []

    def visit(self, node: Node, candidates: Sequence[str], rows: tuple[Row, ...]) -> None:
        guess, turn = node.guess, len(rows) + 1
        if guess not in self.guesses:
            self.blame(candidates, turn, "unknown guess", f"{guess} is not in the guess list")
        if len(guess) != self.game.tiles:
            return
        if rule := broken_rule(self.game.mode, guess, rows):
            self.blame(candidates, turn, "illegal guess", str(rule))
        groups = defaultdict(list)
        for answer in candidates:
            if (row := self.game.row(guess, answer)).won:
                self.win(answer, turn)
            else:
                groups[row.colours].append(answer)
        if self.fresh_letters and groups:
            played = (row.guess for row in rows)
            if reuse := reused_letter(guess, played, self.game.is_equations):
                self.blame(candidates, turn, "illegal guess", reuse)
        for reply in groups.keys() & node.branches.keys():
            self.visit(node.branches[reply], groups.pop(reply), (*rows, Row(guess, reply)))
        if groups:
            self.strand(node, groups, turn)

    def win(self, answer: str, turn: int) -> None:
        self.used.append(turn - self.played)
        if turn > (limit := self.game.max_guesses):
            self.blame([answer], turn, "too many guesses", f"the limit is {limit}")

    def strand(self, node: Node, groups: Mapping[str, Sequence[str]], turn: int) -> None:
        """No branch takes these groups: their answers are left out, or under other colours."""
        filed = {
            end.guess: reply
            for reply, branch in node.branches.items()
            for end in branch
            if not end.branches
        }
        for reply, group in groups.items():
            row = Row(node.guess, reply)
            for answer in set(group) - self.explained:
                if answer in filed:
                    self.blame([answer], turn, "wrong colours", f"{row}, not {filed[answer]}")
                else:
                    self.blame([answer], turn + 1, "missing answer", f"no guess follows {row}")

    def blame(self, answers: Sequence[str], turn: int, kind: FaultKind, message: str) -> None:
        self.faults += (Fault(answer, turn, kind, message) for answer in answers)
