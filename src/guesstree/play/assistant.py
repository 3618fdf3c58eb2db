"""Advice for a game in progress, whatever has been played."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from guesstree.games.familiar import is_familiar
from guesstree.games.game import Game, with_stored_rule
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior
from guesstree.play.advice.estimate import greedy
from guesstree.play.advice.scope import Scope
from guesstree.play.analyst import Analyst
from guesstree.play.describing import Splits, candidates_of
from guesstree.play.following import followed
from guesstree.play.memory import for_searches
from guesstree.play.notes import note, reason
from guesstree.play.results import Candidate, Hint, Source
from guesstree.play.rows import Replies, recorded
from guesstree.play.situation import situation
from guesstree.play.state import BoardsRow, State, game_for, refuse_for_several
from guesstree.play.value import Analysis, Certainty, Value, least_sure
from guesstree.rules.colours import Row
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import OptionError, WordError, check_choice, option
from guesstree.runtime.limits import Limits
from guesstree.runtime.notes import Note
from guesstree.search.greedy.measures import MEASURES
from guesstree.search.table import group_by_codes, word_codes
from guesstree.strategy.tree import Strategy

TOP, MOST_TOP = 5, 100  # suggestions


class Advice(NamedTuple):
    """Guesses in the order to show them, with any values. There may be more than are shown."""

    values: Mapping[str, Value | None]
    source: Source
    certainty: Certainty
    caveat: Note | None = None
    lower_bound: float | None = None


class Assistant:
    """Keeps the rows of one game, on any number of `boards`, and advises on the next guess.

    The advice keeps a sure win over the answer list while there is one, and then takes the fewest
    guesses on average, with a lost game counting 10 more. `by` asks for greedy advice by one
    measure instead, and a `strategy` is followed for as long as the rows are its own. `prior` and
    `past` weigh the words. `common` keeps to familiar words, and `start` is the opener to play.
    Without a `time_limit` a position always gets the same advice.
    """

    def __init__(
        self,
        game: Game,
        *,
        boards: int | None = None,
        prior: Prior | None = None,
        past: Past | None = None,
        by: str | None = None,
        strategy: Strategy | None = None,
        common: bool = False,
        start: str | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> None:
        game = with_stored_rule(game, strategy.game.commutative) if strategy else game
        self.game = game_for(game, boards)
        self.boards = self.game.boards
        refuse_for_several(self.game, by=by, strategy=strategy)
        if by is not None:
            check_choice("measure", by, MEASURES)
        if strategy and strategy.game.tiles != game.tiles:
            tiles = f"{strategy.game.tiles} tiles, but this game's have {game.tiles}"
            raise OptionError(f"the strategy's words have {tiles}")
        self._by, self._strategy, self._common = by, strategy, common
        self._limits = Limits(time_limit, threads, memory)
        self._analyst = Analyst(self.game, prior, past, common, self._limits)
        self._start = None if start is None else _read_opener(game, start)
        self._states = [State.start(self.game)]

    @property
    def rows(self) -> tuple[Row, ...] | tuple[BoardsRow, ...]:
        return self._states[-1].rows

    def record(self, guess: str, colours: Replies) -> Row | BoardsRow:
        """Add a row, with the colours of every board or of just the open ones, in order.

        The guess need not be listed or legal, nor the colours fit any word.
        """
        self._states.append(recorded(self.game, self._states[-1], guess, colours))
        return self.rows[-1]

    def undo(self) -> Row | BoardsRow:
        """Take back the last row, and return it."""
        if not self.rows:
            raise OptionError("there is no row to undo")
        return self._states.pop().rows[-1]

    def hint(self, top: int = TOP) -> Hint:
        """The candidates, and up to `top` suggestions."""
        if not 1 <= top <= MOST_TOP:
            raise OptionError(f"{option('top')} must be from 1 to {MOST_TOP}, not {top}")
        for_searches(self.game, self._limits, top)
        hint = situation(self._analyst, state := self._states[-1])
        if hint.status in ("solved", "no-fit"):
            return hint
        return self._described(hint, top, *self._limits.spend(partial(self._advise, state, top)))

    def groups(self, guess: str, board: int = 1) -> dict[str, tuple[Candidate, ...]]:
        """A board's candidates that give the guess each colours, largest group first."""
        if not 1 <= board <= self.boards:
            raise OptionError(f"the board must be from 1 to {self.boards}, not {board}")
        state, guess = self._states[-1], self.game.word(guess, listed=False)
        position = self._analyst.position(state.boards[board - 1], state.left)
        groups = group_by_codes(position, guess, word_codes(position, [guess])[0])
        chances = {candidate.word: candidate for candidate in candidates_of(position)}
        return {
            reply: tuple(map(chances.__getitem__, group.words))
            for reply, group in sorted(groups.items(), key=lambda item: -len(item[1]))
        }

    def _advise(self, state: State, top: int, budget: Budget) -> tuple[Advice, dict[str, Value]]:
        """The advice and, if familiar words may lose, any guess that is sure with obscure ones."""
        analyst, start = self._analyst, None if state.clues else self._start
        position = analyst.positions(state)[0]
        saved = self._strategy and followed(self._strategy, position)
        if saved and start in (None, *saved):
            return Advice(saved, "strategy", "reachable"), {}
        if self._by and not start:
            order, sampled = greedy(
                Scope.of(position, analyst.common), self._by, analyst.limits.cores
            )
            values = dict.fromkeys(self.game.index.words(order))
            return Advice(values, "greedy", "estimate" if sampled else "reachable"), {}
        part, asked = budget.part(share=0.95), [start] if start else []
        analysis = analyst.analyse(state, part, include=asked, top=max(top, TOP))
        advice = _started(analysis, start) if start else _advice(analysis)
        return advice, analyst.obscure_win(state, analysis.value, budget)

    def _described(self, hint: Hint, top: int, advice: Advice, safe: dict[str, Value]) -> Hint:
        state, analyst, values = self._states[-1], self._analyst, advice.values
        boards = {x + 1: y for x, y in zip(state.open, analyst.positions(state), strict=True)}
        shown = _shown(advice, top, boards.values())
        familiar = next((word for word in values if is_familiar(self.game, word)), shown[0])
        splits = Splits(boards, [*shown, familiar, *safe], analyst.likely)
        suggestions = tuple(splits.suggestion(word, values[word]) for word in shown)
        reasons = tuple(splits.reasons(suggestions, self.boards > 1))
        return replace(
            hint,
            certainty=advice.certainty,
            source=advice.source,
            suggestions=suggestions,
            notes=(*hint.notes, *self._notes(advice)),
            familiar=None
            if familiar == shown[0]
            else splits.suggestion(familiar, values[familiar]),
            common=analyst.common and advice.source != "strategy",
            safe=next((splits.suggestion(*each) for each in safe.items()), None),
            reasons=(*reasons, *filter(None, [advice.caveat])),
            reason=reason(reasons),
            caveat=advice.caveat.text if advice.caveat else None,
            lower_bound=advice.lower_bound,
        )

    def _notes(self, advice: Advice) -> list[Note]:
        strayed = bool(self._strategy) and advice.source != "strategy"
        needless = self._common and not self._analyst.common and not self.rows
        return [note("off-strategy")] * strayed + [note("all-familiar")] * needless


BoardsAssistant = Assistant


def _advice(analysis: Analysis) -> Advice:
    bound = analysis.lower_bound
    gap = bound and math.ceil(100 * (analysis.value.cost - bound)) / 100
    caveat = note("shortlist", gap=gap) if analysis.shortlisted else None
    source: Source = "book" if analysis.from_book else "search"
    return Advice(analysis.values, source, analysis.certainty, caveat, bound)


def _started(analysis: Analysis, start: str) -> Advice:
    """The player's own opener first. It is optimal only if it is proved as good as the best."""
    own = analysis.values[start]
    as_good = analysis.certainty if own.order == analysis.value.order else "reachable"
    return Advice({start: own} | analysis.values, "start", least_sure([as_good, own.certainty]))


def _shown(advice: Advice, top: int, boards: Collection[Position]) -> list[str]:
    """The first guesses, but with one that could win now: players ask what trying would cost."""
    shown = list(advice.values)[:top]
    for guess in advice.values if advice.source != "greedy" and top > 1 else ():
        for position in boards:
            index = position.game.index
            if index.class_of(guess) in index.classes[position.candidates]:
                return shown if guess in shown else [*shown[:-1], guess]
    return shown


def _read_opener(game: Game, text: str) -> str:
    try:
        return game.word(text, listed=not game.is_equations)
    except WordError as error:
        cause = f"{option('start')}: {error}"
        raise WordError(Note("bad-opener", {"guess": text}, cause)) from error
