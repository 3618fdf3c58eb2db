"""The named games, and `load`, which makes a game from a name, files or both."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from numbers import Integral
from os import PathLike as FsPath
from pathlib import Path
from typing import Any, NamedTuple

from guesstree.games.frequencies import with_commonest
from guesstree.games.game import (
    DEFAULT_LIMIT,
    MAX_TILES,
    MIN_TILES,
    DefaultLimit,
    Game,
    check_rules,
)
from guesstree.rules.modes import Mode
from guesstree.rules.spelling import Spelling, is_equation
from guesstree.runtime.errors import OptionError, check_choice, option
from guesstree.runtime.files import PathLike, check_encoding


class _Layout(NamedTuple):
    """A named game's boards and limit, and the name of its lists."""

    lists: str
    boards: int = 1
    max_guesses: int = DEFAULT_LIMIT


DEFAULT = "wordle"
ANY_BOARDS = "several boards"  # the name of the game that `load_boards` gives
SPARE_GUESSES = 5  # that its limit allows, beyond one for each board
_WORD_LISTS = {
    "wordle": ("answers", "guesses"),
    "wordle-2022": ("answers-2022", "guesses"),
    "wordle-2021": ("answers-2021", "guesses-2021"),
}
_EQUATION_TILES = {
    "nerdle": 8,
    "nerdle-midi": 7,
    "nerdle-mini": 6,
    "nerdle-micro": 5,
    "nerdle-maxi": 10,
}
_SEVERAL_BOARDS = {  # the secrets of each differ from one another
    "dordle": _Layout("dordle", 2, 7),
    "quordle": _Layout("wordle-2021", 4, 9),
    "octordle": _Layout("wordle-2021", 8, 13),
    "bi-nerdle": _Layout("nerdle", 2, 7),
    "quad-nerdle": _Layout("nerdle", 4, 10),
}
PRESETS = (*_WORD_LISTS, *_EQUATION_TILES, *_SEVERAL_BOARDS)

Words = PathLike | Iterable[str]


def load(
    game: str | None = None,
    *,
    mode: Mode = "normal",
    max_guesses: int = DEFAULT_LIMIT,
    answers: Words | None = None,
    guesses: Words | None = None,
    length: int | None = None,
    language: str | None = None,
    fold_accents: bool = False,
    digraphs: Iterable[str] | None = None,
    commutative: bool | None = None,
    encoding: str | None = None,
    skip_names: bool = False,
    commonest: int | None = None,
) -> Game:
    """A named game (`wordle` by default), with either list replaced by a file or a list of words.

    `answers="all"` makes every guess an answer. Given answers alone, they are the only guesses.
    `length` picks the words of one length from the files, and `encoding` is that of any that is not
    Unicode. `skip_names` drops words that are only written with a capital. `commonest` keeps that
    many answers, by their frequency. An equation is won by any reordering of it, unless
    `commutative` is False. Each of the `digraphs`, such as "ch,ll", is one tile; by default, they
    are the language's own.
    """
    name = DEFAULT if game is None else str(game).lower()
    check_choice("game", name, PRESETS)
    check_rules(mode, max_guesses)
    check_encoding(encoding)
    _check_counts(length, commonest)
    spelling, layout = Spelling.of(language, fold_accents, digraphs), _layout(name)
    if isinstance(max_guesses, DefaultLimit):
        max_guesses = layout.max_guesses
    every_guess = isinstance(answers, str) and answers == "all"

    def read(words: Words | None) -> Iterable[str] | None:
        if isinstance(words, str | FsPath):
            from guesstree.games.lists.wordlists import read_words

            return read_words(words, length, spelling, encoding, skip_names)
        if isinstance(words, Iterable) and (length or skip_names):
            written = [(spelling(str(text)), text) for text in words]
            return _picked(written, length, skip_names)
        return words

    own_guesses = read(guesses)
    own_answers = own_guesses if every_guess else read(answers)
    rest = spelling, commutative, encoding
    if spelling.digraphs and own_answers is None:
        chosen = option("language", language) if digraphs is None else option("digraphs")
        raise OptionError(f"{chosen} needs a list of words in {option('answers')}")
    if own_answers is None and own_guesses is None:
        loaded = Game._trusted(*_lists(name), mode, max_guesses, name, *rest)
        if length not in (None, loaded.tiles):
            raise OptionError(
                f"{option('length')} picks words from a file given to {option('answers')} or "
                f"{option('guesses')}; those of {name} have {loaded.tiles} tiles"
            )
        loaded = loaded.replace(answers=loaded.guesses) if every_guess else loaded
    else:
        own_answers = _lists(name)[0] if own_answers is None else own_answers
        if own_guesses is None:
            own_guesses = () if game is None else _lists(name)[1]
        sources = [name if words is None else words for words in (answers, guesses)]
        _check_same_tiles(own_answers, own_guesses, *sources)
        loaded = Game(
            own_answers,
            own_guesses,
            mode=mode,
            max_guesses=max_guesses,
            language=language,
            fold_accents=fold_accents,
            digraphs=spelling.digraphs,
            commutative=commutative,
            encoding=encoding,
        )
    if layout.boards > 1:
        loaded = loaded.replace(boards=layout.boards, distinct=True)
    return loaded if commonest is None else with_commonest(loaded, commonest)


def load_boards(boards: int, **options: Any) -> Game:
    """A word game on so many boards, for a player who names none. `options` are those of `load`.

    It has the lists and prior of Dordle, whose answers are the most varied, and whose guesses
    Quordle and Octordle take too. As the game may be yet another, its secrets need not differ.
    """
    game = load("dordle", **options).replace(boards=boards, distinct=False)
    limit = game.max_guesses if "max_guesses" in options else boards + SPARE_GUESSES
    name = ANY_BOARDS if game.name else None
    rest = game._spelling, None, game.encoding, boards
    return Game._trusted(game.answers, game.guesses, game.mode, limit, name, *rest)


def _picked(written: list[tuple[str, str]], length: int | None, skip_names: bool) -> list[str]:
    """Of words with their texts as given, the texts of those that are wanted."""
    from guesstree.games.lists.wordlists import names_among

    names = names_among(written) if skip_names else set()
    return [text for word, text in written if length in (None, len(word)) and word not in names]


def _check_counts(length: int | None, commonest: int | None) -> None:
    if length is not None and length not in range(MIN_TILES, MAX_TILES + 1):
        lengths = f"from {MIN_TILES} to {MAX_TILES}"
        raise OptionError(f"{option('length')} must be {lengths}, not {length!r}")
    if commonest is not None and not (isinstance(commonest, Integral) and commonest >= 1):
        raise OptionError(f"{option('commonest')} must be 1 or more, not {commonest!r}")


def _check_same_tiles(
    answers: Iterable[str], guesses: Iterable[str], one: Words, other: Words
) -> None:
    """If both lists come from a file or a named game, the error can say which."""
    named = isinstance(one, str | FsPath) and isinstance(other, str | FsPath)
    if named and guesses and _tiles(answers) != _tiles(guesses):
        raise OptionError(
            f"the answers of {one} have {_tiles(answers)} tiles, "
            f"but the guesses of {other} have {_tiles(guesses)}"
        )


def named_games(word: str) -> Iterator[Game]:
    """The named games of one board whose words look like `word`; not Maxi, as it is slow."""
    if is_equation(word):
        names = [name for name, tiles in _EQUATION_TILES.items() if tiles == len(word) < MAX_TILES]
    else:
        names = list(_WORD_LISTS)
    return (game for game in map(load, names) if game.tiles == len(word))


@lru_cache(8)
def true_name(game: Game) -> str | None:
    """The name of the one-board preset that has this game's lists. `game.name` is only a label."""
    for named in named_games(game.answers[0]):
        if (named.answers, named.guesses) == (game.answers, game.guesses):
            return named.name
    return None


def has_lists_of(game: Game, name: str) -> bool:
    return (game.answers, game.guesses) == _lists(name)


def boards_of(name: str) -> int:
    return _layout(name).boards


def _layout(name: str) -> _Layout:
    return _SEVERAL_BOARDS.get(name, _Layout(name))


def _tiles(words: Iterable[str]) -> int:
    return len(next(iter(words)))


def packaged(name: str) -> list[str]:
    """The lines of a file in `data/`."""
    return (Path(__file__).parent / f"lists/data/{name}.txt").read_text("utf-8").splitlines()


@cache
def _lists(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A preset's answers and guesses, sorted."""
    if name == "dordle":  # a tenth of its answers are not the old Wordle's, but most are today's
        old, allowed = _lists("wordle-2021")
        likely = {*old, *_lists("wordle")[0]}
        return tuple(filter(likely.__contains__, allowed)), allowed
    if name in _SEVERAL_BOARDS:
        return _lists(_SEVERAL_BOARDS[name].lists)
    if name in _WORD_LISTS:
        answers, guesses = _WORD_LISTS[name]
        return tuple(packaged(answers)), tuple(packaged(guesses))
    from guesstree.games.equations import equations

    words = tuple(equations(_EQUATION_TILES[name], maxi=name == "nerdle-maxi"))
    return words, words
