"""A game: two word lists, a mode and a limit."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import cached_property
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from guesstree.games.index import WordIndex
from guesstree.rules.colours import Row, colours
from guesstree.rules.digraphs import in_tiles, joined
from guesstree.rules.modes import MODES, Mode
from guesstree.rules.reading import RowLike, read_colours, split_rows
from guesstree.rules.spelling import (
    PLAIN,
    SYMBOLS,
    Spelling,
    has_jamo,
    is_equation,
    spell_equation,
)
from guesstree.runtime.errors import (
    NoCandidatesError,
    OptionError,
    TooLargeError,
    WordError,
    check_choice,
    option,
    suggesting,
)
from guesstree.runtime.files import check_encoding
from guesstree.runtime.notes import Note

MIN_TILES, MAX_TILES = 2, 10
MAX_GUESSES = 100
MAX_BOARDS = 16
MOST_ROWS = 200  # of a game that goes on past its limit
MAX_LETTERS = 60_000  # a letter's place in the alphabet takes 16 bits
SEPARATORS = ",:"  # of the words and colours in rows and strategy files
_KINDS = str.isalpha, str.isdecimal


class DefaultLimit(int):
    """A limit that nobody chose, so that the search for the least depth may go past it."""


DEFAULT_LIMIT = DefaultLimit(6)


class Game:
    """Two word lists, a mode, and a limit on the guesses of a whole game.

    `answers` and `guesses` are sorted tuples in the game's spelling, and every answer is a guess.
    A game does not change: `replace` makes another. Games are equal if they play alike.

    In a `commutative` game, a guess also wins if it is the answer reordered. Every game of
    equations is one, unless it was made with `commutative=False`.
    Each guess is played on all its `boards`; if they are `distinct`, no two hold the same secret.
    Each of the `digraphs` is one tile, so a word that has one counts and indexes by tiles.
    `encoding` is that of the files read for this game, such as a prior, if they are not Unicode.
    """

    answers: tuple[str, ...]
    guesses: tuple[str, ...]
    mode: Mode
    max_guesses: int
    name: str | None
    language: str | None
    fold_accents: bool
    digraphs: tuple[str, ...]
    commutative: bool
    encoding: str | None
    boards: int
    distinct: bool
    _spelling: Spelling
    _chosen_rule: bool | None  # `commutative` as it was given

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        mode: Mode = "normal",
        max_guesses: int = DEFAULT_LIMIT,
        name: str | None = None,
        language: str | None = None,
        fold_accents: bool = False,
        digraphs: Iterable[str] | None = None,
        commutative: bool | None = None,
        encoding: str | None = None,
        boards: int = 1,
        distinct: bool = False,
    ) -> None:
        spelling = Spelling.of(language, fold_accents, digraphs)
        secrets = _spelled("answers", answers, spelling)
        allowed = secrets | _spelled("guesses", guesses, spelling)
        answers = tuple(sorted(secrets))
        guesses = answers if len(allowed) == len(secrets) else tuple(sorted(allowed))
        _check_lists(answers, guesses)
        rest = spelling, commutative, encoding, boards, distinct
        self._set(answers, guesses, mode, max_guesses, name, *rest)

    @classmethod
    def _trusted(cls, *fields: Any) -> Self:
        """A game from `_set`'s fields, whose lists are already spelled, sorted and checked."""
        game = cls.__new__(cls)
        game._set(*fields)
        return game

    def _set(
        self,
        answers: tuple[str, ...],
        guesses: tuple[str, ...],
        mode: Mode = "normal",
        max_guesses: int = DEFAULT_LIMIT,
        name: str | None = None,
        spelling: Spelling = PLAIN,
        commutative: bool | None = None,
        encoding: str | None = None,
        boards: int = 1,
        distinct: bool = False,
    ) -> None:
        check_rules(mode, max_guesses)
        _check_boards(boards, distinct, len(answers))
        check_encoding(encoding)
        vars(self).update(
            answers=answers,
            guesses=guesses,
            mode=mode,
            max_guesses=max_guesses if isinstance(max_guesses, DefaultLimit) else int(max_guesses),
            name=name,
            **spelling._asdict(),
            _spelling=spelling,
            _chosen_rule=commutative,
            encoding=encoding,
            boards=int(boards),
            distinct=bool(distinct) and boards > 1,
        )
        vars(self)["commutative"] = self.is_equations if commutative is None else bool(commutative)
        if commutative and not self.is_equations:
            raise OptionError(f"{option('commutative')} is for games of equations, such as nerdle")

    def replace(
        self,
        *,
        answers: Iterable[str] | None = None,
        guesses: Iterable[str] | None = None,
        mode: Mode | None = None,
        max_guesses: int | None = None,
        commutative: bool | None = None,
        encoding: str | None = None,
        boards: int | None = None,
        distinct: bool | None = None,
    ) -> "Game":
        """This game with some parts changed. With another list, it loses its name."""
        mode = self.mode if mode is None else mode
        limit = self.max_guesses if max_guesses is None else max_guesses
        commutative = self._chosen_rule if commutative is None else commutative
        encoding = encoding or self.encoding
        boards = self.boards if boards is None else boards
        distinct = self.distinct if distinct is None else distinct
        rest = self._spelling, commutative, encoding, boards, distinct
        if answers is None and guesses is None:
            return Game._trusted(self.answers, self.guesses, mode, limit, self.name, *rest)
        if answers is self.guesses and guesses is None:
            return Game._trusted(self.guesses, self.guesses, mode, limit, None, *rest)
        return Game(
            self.answers if answers is None else answers,
            self.guesses if guesses is None else guesses,
            mode=mode,
            max_guesses=limit,
            language=self.language,
            fold_accents=self.fold_accents,
            digraphs=self.digraphs,
            commutative=commutative,
            encoding=encoding,
            boards=boards,
            distinct=distinct,
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a game does not change; use replace({name}=...)")

    def __reduce__(self) -> tuple[Any, ...]:
        rules = self.answers, self.guesses, self.mode, self.max_guesses
        rest = self.name, self._spelling, self._chosen_rule, self.encoding
        return Game._trusted, (*rules, *rest, self.boards, self.distinct)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._rules == other._rules

    def __hash__(self) -> int:
        return hash((len(self.answers), self.answers[0], self.mode, self.max_guesses))

    def __repr__(self) -> str:
        lists = f"{len(self.answers):,} answers, {len(self.guesses):,} guesses"
        name = f" {self.name}" if self.name else ""
        return f"<Game{name}: {lists}, {rules_text(self)}, within {self.max_guesses}>"

    @property
    def _rules(self) -> tuple[object, ...]:
        lists, boards = (self.answers, self.guesses), (self.boards, self.distinct)
        return *lists, self.mode, self.max_guesses, self.commutative, self.digraphs, *boards

    @property
    def tiles(self) -> int:
        return len(self.answers[0])

    @cached_property
    def alphabet(self) -> str:
        if self.digraphs:
            return joined(sorted(set().union(*self.guesses)))
        points = _code_points(self.guesses)
        used = np.zeros(int(points.max()) + 1, np.bool_)
        used[points] = True
        return "".join(map(chr, np.flatnonzero(used)))

    @cached_property
    def is_equations(self) -> bool:
        """Whether this is a game of equations, like Nerdle."""
        return is_equation(self.answers[0]) and not self.alphabet.strip(SYMBOLS)

    def encode(self, words: Iterable[str]) -> NDArray[np.uint16]:
        """One row a word, of places in the alphabet; a letter outside it gets its size."""
        if self.digraphs:
            places = {tile: place for place, tile in enumerate(self.alphabet)}
            found = [places.get(tile, len(places)) for word in words for tile in self._tiled(word)]
            return np.array(found, np.uint16).reshape(-1, self.tiles)
        return self._places.take(_code_points(words), mode="clip").reshape(-1, self.tiles)

    @cached_property
    def _places(self) -> NDArray[np.uint16]:
        """For each code point, up to one past the alphabet's last."""
        letters = [ord(letter) for letter in self.alphabet]
        places = np.full(letters[-1] + 2, len(letters), np.uint16)
        places[letters] = np.arange(len(letters))
        return places

    def spell(self, text: str) -> str:
        """Any text, such as a pattern, in the game's spelling."""
        if self.is_equations:
            return spell_equation(text)
        if not text.isascii():  # Korean is typed in syllables, even where the tiles are jamo
            text = unicodedata.normalize("NFD" if has_jamo(self.answers[0]) else "NFC", text)
        return self._spelling(text)

    def _tiled(self, word: str) -> str:
        """A word that is spelled already, but may have come back from a file as plain text."""
        return word if len(word) == self.tiles else in_tiles(word, self.digraphs)

    def is_answer(self, word: str) -> bool:
        return _holds(self.answers, word)

    def is_guess(self, word: str) -> bool:
        return _holds(self.guesses, word)

    def word(self, text: str, *, listed: bool = True) -> str:
        """A typed word in the game's spelling.

        Unless `listed`, it need not be in the guess list, but an equation must still be true.
        """
        word = self.spell(text)
        if self.is_guess(word):
            return word
        if len(word) != self.tiles:
            tiles = f"{len(word)} tile{'s' * (len(word) != 1)}"
            raise WordError(f"{text!r} has {tiles}, but this game's words have {self.tiles}")
        if self.is_equations:
            from guesstree.games.equations import check_guess

            check_guess(word)
        if listed:
            near = self._nearest(word)
            message = f"{word!r} is not in the guess list{suggesting(near)}"
            raise WordError(Note("unlisted-guess", {"guess": word, "near": near}, message))
        for letter in word:
            if not self._could_hold(letter):
                raise WordError(f"{letter!r} in {text!r} is not a tile of this game")
        return word

    def _could_hold(self, letter: str) -> bool:
        """A short list may lack some letters or digits that a player can type."""
        if letter in self.alphabet or (self.is_equations and letter in "+-*/"):
            return True
        return any(kind(letter) and any(map(kind, self.alphabet)) for kind in _KINDS)

    def _nearest(self, word: str) -> list[str]:
        """Suggestions. Reading every guess closely is slow, so shortlist by shared letters."""
        guesses, typed = self.encode(self.guesses), self.encode([word])[0]
        shared = (np.isin(guesses, typed).astype(np.int8) + (guesses == typed)).sum(axis=1)
        near = [self.guesses[i] for i in np.argsort(-shared, stable=True)[:50]]
        near.sort(
            key=lambda guess: (SequenceMatcher(a=word, b=guess).ratio(), self.is_answer(guess))
        )
        return get_close_matches(word, near[-3:])

    def rows(self, rows: str | Iterable[RowLike], *, listed: bool = True) -> tuple[Row, ...]:
        """Typed rows, as `WORD:COLOURS`, `WORD COLOURS` or pairs, in the game's spelling."""
        return tuple(
            Row(self.word(word, listed=listed), read_colours(reply, self.tiles))
            for word, reply in split_rows(rows)
        )

    def row(self, guess: str, answer: str) -> Row:
        """What the game replies to a guess, and so whether it wins. Both are spelled already."""
        if self.commutative:
            from guesstree.games.equations.reordering import same_class

            answer = guess if same_class(guess, answer) else answer
        if self.digraphs:
            guess, answer = self._tiled(guess), self._tiled(answer)
        return Row(guess, colours(guess, answer))

    def fits(self, word: str, row: Row) -> bool:
        """Whether `word`, as the answer, would give this row."""
        return self.row(row.guess, word) == row

    def candidates(self, rows: Iterable[RowLike]) -> tuple[str, ...]:
        """The answers that fit the rows; there may be none."""
        if not (played := self.rows(rows, listed=False)):
            return self.answers
        return tuple(self.index.words(self.index.fitting(self.index.answers, played)))

    @cached_property
    def index(self) -> WordIndex:
        """The words as arrays, for guesstree's own use."""
        return WordIndex(self)


def with_stored_rule(game: Game, commutative: bool) -> Game:
    """The game with the way of winning that a file was made with, unless one was chosen."""
    if game._chosen_rule is None and game.is_equations and commutative != game.commutative:
        return game.replace(commutative=commutative)
    return game


def rules_text(game: Game) -> str:
    wins = f", {'commutative' if game.commutative else 'literal'} wins" * game.is_equations
    boards = f", {game.boards} boards" * (game.boards > 1)
    return f"{game.mode} mode{wins}{boards}"


def setting(game: Game, rows: Sequence[Row] = ()) -> str:
    """As in `wordle, hard mode, within 6, after crane:BBBBB`."""
    name = game.name or f"{len(game.answers):,} answers, {len(game.guesses):,} guesses"
    after = f", after {' '.join(map(str, rows))}" * bool(rows)
    return f"{name}, {rules_text(game)}, within {game.max_guesses}{after}"


def no_answer_fits(rows: Sequence[Row]) -> NoCandidatesError:
    return NoCandidatesError(f"no answer fits {' '.join(map(str, rows))}")


def is_tile(letter: str) -> bool:
    return letter.isprintable() and not letter.isspace() and letter not in SEPARATORS


def check_rules(mode: str, max_guesses: int) -> None:
    check_choice("mode", mode, MODES)
    if not (_is_whole(max_guesses) and 1 <= max_guesses <= MAX_GUESSES):
        name = option("max_guesses")
        raise OptionError(f"{name} must be from 1 to {MAX_GUESSES}, not {max_guesses!r}")


def check_one_board(game: Game) -> None:
    """For a search, an analysis or a strategy, whose figures would not hold on several boards."""
    if game.boards > 1:
        single = option("game", "nerdle" if game.is_equations else "wordle-2021")
        raise OptionError(
            f"{game.name or 'the game'} has {game.boards} boards, but strategies and analyses are "
            f"for one; try {single}"
        )


def _check_boards(boards: int, distinct: bool, answers: int) -> None:
    if not (_is_whole(boards) and 1 <= boards <= MAX_BOARDS):
        raise OptionError(f"{option('boards')} must be from 1 to {MAX_BOARDS}, not {boards!r}")
    if distinct and answers < boards:
        raise OptionError(f"{boards} different secrets need as many answers, not {answers}")


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _spelled(what: str, words: Iterable[str], spelling: Spelling) -> set[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise OptionError(f"the {what} must be a list of words, not {words!r}; load() reads files")
    spelled = set()
    for word in words:
        if not isinstance(word, str):
            raise WordError(f"{word!r} among the {what} is not text")
        spelled.add(spelling(word))
    return spelled


def _check_lists(answers: Sequence[str], guesses: Sequence[str]) -> None:
    if not answers:
        raise WordError("a game needs at least one answer")
    first, tiles = answers[0], len(answers[0])
    if other := [word for word in guesses if len(word) != tiles]:
        raise WordError(
            f"words of mixed length: {first!r} has {tiles} tiles, "
            f"but {other[0]!r} has {len(other[0])}"
        )
    if not MIN_TILES <= tiles <= MAX_TILES:
        raise WordError(f"words must have {MIN_TILES} to {MAX_TILES} tiles: {first!r} has {tiles}")
    letters = set("".join(guesses))
    if len(letters) > MAX_LETTERS:
        raise TooLargeError(f"the words use {len(letters):,} letters; the limit is {MAX_LETTERS:,}")
    for letter in sorted(letters):
        if not is_tile(letter):
            word = next(word for word in guesses if letter in word)
            raise WordError(f"{letter!r} in {word!r} cannot be a tile")


def _code_points(words: Iterable[str]) -> NDArray[np.uint8] | NDArray[np.uint32]:
    text = "".join(words)
    try:
        return np.frombuffer(text.encode("latin-1"), np.uint8)
    except UnicodeEncodeError:
        return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _holds(words: Sequence[str], word: str) -> bool:
    place = bisect_left(words, word)
    return place < len(words) and words[place] == word
