"""The one place where positions are valued. Hints, reviews and grades all ask `analyse`."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from guesstree.games.familiar import familiar_guesses, is_familiar
from guesstree.games.game import Game
from guesstree.games.index import Mask
from guesstree.games.likely import likely_words
from guesstree.games.position import UNLIMITED, Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.advice.book import Book
from guesstree.play.advice.estimate import Estimate
from guesstree.play.advice.obvious import Obvious
from guesstree.play.advice.scope import Scope, own_search, shared_search
from guesstree.play.advice.search import Search
from guesstree.play.advice.searching import Searching, SharedSearch
from guesstree.play.memory import for_searches
from guesstree.play.slips import no_fit
from guesstree.play.state import Rows, State
from guesstree.play.value import Analysis, Method, Value
from guesstree.runtime.budget import Budget
from guesstree.runtime.errors import NoCandidatesError
from guesstree.runtime.limits import Limits

KEPT = 1 << 14  # the latest positions or moves that a cache holds
MOST_THREADS = 4  # more would only wait for Python


class Analyst:
    """Values the positions of one game under one prior. Threads may share it.

    Without a time limit, the best guess depends on the position alone: not on what else is asked,
    or was asked before. That is why a review agrees with a hint.

    With `common`, play keeps to familiar words. An analyst for `grading` keeps one search of the
    whole game, whose memo all positions share. Its `patience` multiplies the work of that search.
    """

    def __init__(
        self,
        game: Game,
        prior: Prior | None,
        past: Past | None,
        common: bool,
        limits: Limits,
        *,
        grading: bool = False,
        patience: int = 1,
    ) -> None:
        self.game, self.limits = game, for_searches(game, limits)  # before the words are indexed
        self.common = common and not familiar_guesses(game).all()
        self.weights = weights(game, prior, past)
        self.prior: Prior = "uniform" if self.weights is None else self.weights  # with the past
        self.likely: Mask = likely_words(game, self.weights, prior, past)
        self._asked_limits, self._grading, self._patience = limits, grading, patience
        self._position = lru_cache(KEPT)(self._new_position)
        self._kept = lru_cache(KEPT)(lambda _state, _top: list[Analysis]())
        self._latest, self._lock = threading.local(), threading.Lock()

    def position(self, rows: Rows, left: int) -> Position:
        """A copy, so that the large arrays that it may work out are not kept."""
        return Position(self.game, rows, self._position(rows).candidates, left, self.weights)

    def positions(self, state: State) -> list[Position]:
        """Those of the open boards."""
        return [self.position(state.boards[board], state.left) for board in state.open]

    def analyse(
        self, state: State, budget: Budget, *, include: Sequence[str] = (), top: int = 1
    ) -> Analysis:
        """The best guess with up to `top` values, and those of the words to `include`.

        Where the game is lost whatever is played, they are values of playing on with no limit.
        """
        kept = self._kept(state, top)
        methods = self._methods(state, afresh=not kept) if include or not kept else []
        if not kept:
            part = budget.part(share=1 / (1 + len(include)))
            kept.append(next(filter(None, (method.rank(top, part) for method in methods))))
        analysis, values = kept[0], dict(kept[0].values)
        left = UNLIMITED if (hopeless := state.is_hopeless(self.game)) else state.left
        for guess in include:
            values[guess] = _valued(guess, methods, analysis, left, budget)
        if hopeless:
            values = {word: x._replace(lose=1.0, sure=False) for word, x in values.items()}
        return analysis._replace(values=values)

    def may_advise(self, state: State, guess: str) -> bool:
        """Whether a hint could offer this word, if the mode allows it."""
        if not self.common or is_familiar(self.game, guess):
            return self.game.is_guess(guess)
        return any(guess in Scope.of(x, True).position.words for x in self.positions(state))

    def obscure_win(
        self, state: State, best: Value, budget: Budget, unless: Sequence[str] = ()
    ) -> dict[str, Value]:
        """Where the `best` of the familiar words is no sure win, one that needs obscure words.

        It is empty if there is none, or if a guess of `unless` keeps one too.
        """
        if not self.common or best.sure or best.certainty == "estimate":
            return {}
        values = self._with_any_words.analyse(state, budget, include=unless, top=2).values
        sure = [word for word, value in values.items() if value.sure]
        if not sure or any(values[word].sure is not False for word in unless):
            return {}
        safe = next((word for word in sure if is_familiar(self.game, word)), sure[0])
        return {safe: values[safe]}

    def twin(self, prior: Prior, common: bool) -> "Analyst":
        """An analyst of the same game, as hints have."""
        return Analyst(self.game, prior, None, common, self._asked_limits)

    def prepare_threads(self) -> int:
        """How many threads should grade at once. Their search is made first, in this one."""
        self._shared()
        return min(self.limits.cores, MOST_THREADS)

    def _methods(self, state: State, afresh: bool) -> list[Method]:
        """A grading thread keeps its latest, as the next guess may be in the same position."""
        if not self._grading:
            return list(self._new_methods(state))
        if afresh or getattr(self._latest, "state", None) != state:
            self._latest.methods, self._latest.state = list(self._new_methods(state)), state
        return self._latest.methods

    def _new_methods(self, state: State) -> Iterator[Method]:
        """The surest first. None of them does any work until it is asked."""
        positions = self.positions(state)
        for board, position in zip(state.open, positions, strict=True):
            if not len(position):
                raise NoCandidatesError(no_fit(position, state.label(board)).text)
        if state.is_hopeless(self.game):
            positions = [position.unlimited() for position in positions]
        scopes = [Scope.of(position, self.common) for position in positions]
        if len(scopes) == 1:
            yield from self._one_board(scopes[0])
        else:
            from guesstree.play.boards.proof import Proof
            from guesstree.play.boards.race import Race

            yield from (Proof(scopes, self.limits), Race(scopes, self.limits))

    def _one_board(self, scope: Scope) -> Iterator[Method]:
        position, timed = scope.position, self.limits.time_limit is not None
        if Obvious.suits(position):
            yield Obvious(position)
        yield (book := Book(scope, final=not timed))
        shares = (self._grading or (timed and not position.rows)) and not position.widened
        if shares and self.weights is None:
            yield SharedSearch(position, book, self._shared, patience=self._patience)
        yield Searching(position, book, cache(partial(own_search, scope, self.limits)))
        if self.weights is not None and 0 < position.listed.sum() < len(position):
            listed = Scope(position.only_listed(), scope.familiar)
            search = cache(partial(own_search, listed, self.limits))
            yield Searching(listed.position, book, search, rough=True)
        yield from (Book(scope, final=True), Estimate(scope, self.limits.cores))

    @cached_property
    def _with_any_words(self) -> "Analyst":
        return self.twin(self.prior, common=False)

    def _shared(self) -> Search | None:
        with self._lock:
            return self._shared_search

    @cached_property
    def _shared_search(self) -> Search | None:
        if self.weights is not None:
            return None
        return shared_search(Scope.of(self._position(()), self.common), self.limits)

    def _new_position(self, rows: Rows) -> Position:
        if not rows:
            return Position.of(self.game, (), self.weights)
        before = self._position(rows[:-1])
        if (search := vars(self).get("_shared_search")) and not before.widened:  # it is quicker
            return search.engine.table.after(before, rows[-1]).widen()
        return before.after(rows[-1]).widen()


def _valued(
    guess: str, methods: Sequence[Method], analysis: Analysis, left: int, budget: Budget
) -> Value:
    """By the first method that can. An estimate is only fair against one made the same way."""
    known, best = analysis.values.get(guess), analysis.value
    if known and (known is best or analysis.from_book or known.certainty != "reachable"):
        return known
    for method in methods:
        rough = method.rough or best.certainty == "estimate"
        if values := method.values([analysis.best] * rough + [guess], budget):
            return values[1].beside(values[0], best, left) if rough else values[0]
    raise AssertionError("the last method values any guess")
