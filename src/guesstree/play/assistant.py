"""Advice for a game in progress, whatever has been played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from guesstree.games.game import Game
from guesstree.games.position import Position
from guesstree.games.priors import Past, Prior, weights
from guesstree.play.advice.common import familiar_only
from guesstree.play.advice.one_step import greedy
from guesstree.play.advice.opening import advise, contest_for, safe_guess, started
from guesstree.play.advice.prospects import Advice, Prospect, candidates_of, suggestion
from guesstree.play.advice.reasons import caveat, reason
from guesstree.play.advice.sources import followed
from guesstree.play.likely import likely_words
from guesstree.play.memory import for_searches
from guesstree.play.results import Candidate, Hint
from guesstree.play.slips import find_slips, no_fit
from guesstree.rules.colours import Row
from guesstree.rules.modes import broken_rule
from guesstree.runtime.errors import OptionError, WordError, check_choice, option
from guesstree.runtime.limits import Limits
from guesstree.search.greedy.measures import MEASURES
from guesstree.search.table import group_by_codes, word_codes
from guesstree.strategy.tree import Strategy

TOP, MOST_TOP = 5, 100  # suggestions
MOST_CANDIDATES = 20_000  # that a hint lists
MOST_ROWS = 200


class Played(Protocol):
    @property
    def guess(self) -> str: ...

    @property
    def won(self) -> bool: ...


class Assistant:
    """Keeps the rows of one game, and advises on the next guess.

    The advice keeps a sure win over the answer list while there is one, and then takes the fewest
    guesses on average; with no sure win it gives the best chance. `by` asks for greedy advice by
    one measure instead, and a `strategy` is followed for as long as the rows are its own. `prior`
    and `past` weigh the words. `common` keeps to familiar words, and `start` is the opener to play.
    Without a `time_limit` a position always gets the same advice.
    """

    def __init__(
        self,
        game: Game,
        *,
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
        if by is not None:
            check_choice("measure", by, MEASURES)
        if strategy and strategy.game.tiles != game.tiles:
            tiles = f"{strategy.game.tiles} tiles, but this game's have {game.tiles}"
            raise OptionError(f"the strategy's words have {tiles}")
        self.game, self._by, self._strategy = game, by, strategy
        self._limits = Limits(time_limit, threads, memory)
        for_searches(game, self._limits)  # refuse before the words are indexed
        self._common, self._start = common, None if start is None else read_opener(game, start)
        chances = weights(game, prior, past)
        self._likely = likely_words(game, chances, prior, past)
        self._positions = [Position.of(game, (), chances)]

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._positions[-1].rows

    def record(self, guess: str, colours: str) -> Row:
        """Add a row. The guess need not be listed or legal, nor the colours fit any word."""
        [row] = self.game.rows([(guess, colours)], listed=False)
        check_unfinished(self.rows, row.guess)
        self._positions.append(self._positions[-1].after(row).widen())
        return row

    def undo(self) -> Row:
        """Take back the last row, and return it."""
        if not self.rows:
            raise OptionError("there is no row to undo")
        return self._positions.pop().rows[-1]

    def hint(self, top: int = TOP) -> Hint:
        """The candidates, and up to `top` suggestions."""
        check_top(top)
        position = self._positions[-1]
        notes = tuple(row_notes(self.game, self.rows))
        hint = Hint("playing", self.rows, max(position.left, 0), len(position), notes=notes)
        if self.rows and self.rows[-1].won:
            return _solved(hint, position)
        slips = () if position.listed.any() else find_slips(position)
        if not len(position):
            notes = (*notes, no_fit(position, slips))
            return replace(hint, status="no-fit", slips=slips, notes=notes)
        return self._advised(replace(hint, slips=slips), position, top)

    def groups(self, guess: str) -> dict[str, tuple[Candidate, ...]]:
        """The candidates that give the guess each colours, largest group first."""
        position, guess = self._positions[-1], self.game.word(guess, listed=False)
        groups = group_by_codes(position, guess, word_codes(position, [guess])[0])
        chances = {candidate.word: candidate for candidate in candidates_of(position)}
        return {
            reply: tuple(map(chances.__getitem__, group.words))
            for reply, group in sorted(groups.items(), key=lambda item: -len(item[1]))
        }

    def _advised(self, hint: Hint, position: Position, top: int) -> Hint:
        searched = familiar_only(position) if self._common else position
        limits = for_searches(self.game, self._limits, top)
        advice = self._advice(position, searched, max(top, TOP), limits)
        common = searched is not position and advice.source != "strategy"
        may_lose = common and all(each.risky for each in advice.prospects)
        safe = safe_guess(position, replace(limits, time_limit=None)) if may_lose else None
        return replace(
            self._described(hint, position, advice, top, safe),
            status="playing" if position.limited else "lost",
            exact=advice.exact,
            sampled=advice.sampled,
            widened=position.widened,
            source=advice.source,
            candidates=candidates_of(position, MOST_CANDIDATES),
            notes=(*hint.notes, *self._position_notes(position, advice)),
            common=common,
            caveat=caveat(searched, advice),
            lower_bound=advice.lower_bound,
        )

    def _described(
        self, hint: Hint, position: Position, advice: Advice, top: int, safe: Prospect | None
    ) -> Hint:
        """The hint with what the guesses' colours show."""
        likely, shown = self._likely[position.candidates], advice.prospects[:top]
        prospects = [*shown, *filter(None, [advice.familiar, safe])]
        codes = word_codes(position, [each.guess for each in prospects])
        figures = {
            each: suggestion(position, each, its_codes, likely)
            for each, its_codes in zip(prospects, codes, strict=True)
        }
        return replace(
            hint,
            suggestions=tuple(figures[each] for each in shown),
            likely=int(likely.sum()),
            familiar=figures[advice.familiar] if advice.familiar else None,
            safe=figures[safe] if safe else None,
            reason=reason(position, advice.prospects, codes[0], likely),
        )

    def _advice(self, position: Position, searched: Position, top: int, limits: Limits) -> Advice:
        """`searched` is the position, or its familiar part."""
        saved = self._strategy and followed(self._strategy, position)
        if self._start and not position.rows:
            agreed = saved and saved.prospects[0].guess == self._start
            return saved if saved and agreed else started(searched, self._start, top, limits)
        if saved:
            return saved
        if self._by:
            return greedy(searched, self._by, top, limits.cores)
        return advise(contest_for(searched, limits), top)

    def _position_notes(self, position: Position, advice: Advice) -> Iterator[str]:
        if not position.limited:
            yield "the game is lost, as no guess is left; carrying on past the limit"
        if position.widened:
            yield "no listed answer fits, so the candidates are widened to other allowed guesses"
        if self._strategy and advice.source != "strategy":
            yield "the strategy has no move here, so the advice is the assistant's own"
        if self._common and not position.rows and familiar_only(position) is position:
            yield "every guess of this game counts as familiar"
        if advice.sampled:
            yield "a full search is too large here, so the advice rests on a sample of the words"


def read_opener(game: Game, text: str) -> str:
    try:
        return game.word(text, listed=not game.is_equations)
    except WordError as error:
        raise WordError(f"{option('start')}: {error}") from error


def check_top(top: int) -> None:
    if not 1 <= top <= MOST_TOP:
        raise OptionError(f"{option('top')} must be from 1 to {MOST_TOP}, not {top}")


def check_unfinished(rows: Sequence[Played], guess: str) -> None:
    if rows and rows[-1].won:
        raise OptionError(f"{guess} comes after the game was solved by {rows[-1].guess}")
    if len(rows) >= MOST_ROWS:
        raise OptionError(f"a game has at most {MOST_ROWS} rows")


def row_notes(game: Game, rows: tuple[Row, ...]) -> Iterator[str]:
    for place, row in enumerate(rows):
        if not game.is_guess(row.guess):
            yield unlisted(game, row.guess)
        if fault := broken_rule(game.mode, row.guess, rows[:place]):
            yield f"row {place + 1} breaks {game.mode} mode: {fault}"


def unlisted(game: Game, guess: str) -> str:
    why = "is true, but never an answer" if game.is_equations else "is not in the guess list"
    return f"{guess} {why}; taking it anyway"


def _solved(hint: Hint, position: Position) -> Hint:
    """The candidates are the winning guess or, with commutative wins, its reorderings that fit."""
    game, guess = position.game, hint.rows[-1].guess
    candidates, notes = candidates_of(position), []
    if not candidates:
        candidates = (Candidate(guess, 1.0, game.is_answer(guess)),)
        notes = [f"{guess} does not fit {row}" for row in hint.rows if not game.fits(guess, row)]
    if len(hint.rows) > game.max_guesses:
        notes.append(f"the game is lost, as its limit is {game.max_guesses}")
    return replace(
        hint,
        status="solved",
        remaining=len(candidates),
        exact=True,
        candidates=candidates,
        notes=(*hint.notes, *notes),
    )
