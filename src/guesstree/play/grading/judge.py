"""A move against the guess that a hint would give. Every grader asks the judge."""

from functools import lru_cache
from typing import NamedTuple

from guesstree.games.game import Game
from guesstree.games.history.days import History
from guesstree.play.analyst import KEPT, Analyst
from guesstree.play.notes import note
from guesstree.play.state import Rows, State
from guesstree.play.value import DECIMALS, Certainty, Value, defeat, least_sure
from guesstree.rules.modes import broken_rule
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import WordError
from guesstree.runtime.notes import Note

LONGEST = 40  # characters that are kept of text that is no word


class Void(NamedTuple):
    """A guess that got no colours, such as a word of another length."""

    guess: str
    faults: tuple[Note, ...]


class Ruling(NamedTuple):
    """The move's `own` value, and the `most` that could be had, by the `best` guess.

    The game would refuse a move that has `refusals`.
    """

    best: str
    most: Value
    own: Value
    certainty: Certainty
    refusals: tuple[Note, ...] = ()

    @property
    def loss(self) -> float:
        """0 for a guess that is quicker only because it gives up a sure win."""
        return _at_least(float(bool(self.refusals)), self.own.cost - self.most.cost)

    @property
    def risk(self) -> float:
        return _at_least(0.0, self.own.lose - self.most.lose)

    @property
    def skill(self) -> int:
        """100 for no loss and no sure win given up, and 0 for a wasted turn."""
        return min(round(100 * max(1 - self.loss, 0)), 99) if self.loss or self.gave_up else 100

    @property
    def gave_up(self) -> bool:
        """Whether it is proved to give up a sure win."""
        return bool(self.most.sure) and self.own.sure is False


class Judge:
    """It keeps its latest rulings, so a log of any length takes the same memory."""

    def __init__(self, analyst: Analyst, history: History | None = None) -> None:
        self.analyst, self.game, self.history = analyst, analyst.game, history
        self._kept = lru_cache(KEPT)(lambda _state, _move: list[Ruling]())

    def rule(self, state: State, move: str | Void, budget: Budget) -> Ruling:
        if not (kept := self._kept(state, move)):
            new = self._void if isinstance(move, Void) else self._word
            kept.append(new(state, move, budget))  # type: ignore[arg-type]
        return kept[0]

    def worth(self, before: State, after: State, budget: Budget) -> Value:
        """What is still to come after a turn, on the scale of the values before it."""
        hopeless = before.is_hopeless(self.game)
        if not after.open:
            return Value(0.0, float(hopeless), not hopeless)
        if after.is_hopeless(self.game) and not hopeless:
            return defeat(after.left)
        return self.analyst.analyse(after, budget).value

    def _word(self, state: State, guess: str, budget: Budget) -> Ruling:
        """The guess is itself the best if it does as well, and a hint could have given it."""
        analysis = self.analyst.analyse(state, budget, include=[guess])
        own, refused = analysis.values[guess], refusals(self.game, state.clues, guess)
        as_good = own.order <= analysis.value.order and not refused
        best = guess if as_good and self.analyst.may_advise(state, guess) else analysis.best
        certainty = least_sure([analysis.certainty, own.certainty])
        return Ruling(best, analysis.value, own, certainty, refused)

    def _void(self, state: State, move: Void, budget: Budget) -> Ruling:
        analysis = self.analyst.analyse(state, budget.part(share=0.5))
        rest = self.worth(state, state.passed(), budget)
        certainty = least_sure([analysis.certainty, rest.certainty])
        own = rest._replace(guesses=rest.guesses + 1)
        return Ruling(analysis.best, analysis.value, own, certainty, move.faults)


def word_or_void(game: Game, text: str) -> str | Void:
    """The word in the game's spelling. It need not be listed."""
    try:
        return game.word(text, listed=False)
    except WordError as error:
        if len(text) <= LONGEST:
            return Void(text, (note("no-word", cause=str(error)),))
        cause = f"{len(text):,} characters are no word"
        return Void(f"{text[:LONGEST]}...", (note("no-word", cause=cause),))


def refusals(game: Game, rows: Rows, word: str) -> tuple[Note, ...]:
    """Why the real game would not take this word, if it would not."""
    known = game.is_guess(word) or game.is_equations
    unknown = () if known else (note("not-in-list", guess=word),)
    if breach := broken_rule(game.mode, word, rows):
        return (*unknown, note("mode-broken", mode=game.mode, **breach._asdict()))
    return unknown


def sentence(notes: tuple[Note, ...]) -> str | None:
    return "; ".join(each.text for each in notes) or None


def _at_least(floor: float, figure: float) -> float:
    return figure if round(figure, DECIMALS) > floor else floor
