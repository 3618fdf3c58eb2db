"""The named games, and `load`, which makes a game from a name, files or both."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from os import PathLike as FsPath

from guesstree.games.game import DEFAULT_LIMIT, MAX_TILES, MIN_TILES, Game, check_rules
from guesstree.games.lists.wordlists import read_words
from guesstree.rules.modes import Mode
from guesstree.rules.spelling import is_equation, language_code, spell
from guesstree.runtime.errors import OptionError, check_choice, option
from guesstree.runtime.files import PathLike

DEFAULT = "wordle"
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
PRESETS = (*_WORD_LISTS, *_EQUATION_TILES)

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
    commutative: bool = False,
) -> Game:
    """A named game (`wordle` by default), with either list replaced by a file or a list of words.

    `answers="all"` makes every guess an answer. Given answers alone, they are the only guesses.
    `length` picks the words of one length from the files. With `commutative`, an equation also
    wins if it is the answer reordered.
    """
    name = DEFAULT if game is None else str(game).lower()
    check_choice("game", name, PRESETS)
    check_rules(mode, max_guesses)
    if length is not None and length not in range(MIN_TILES, MAX_TILES + 1):
        lengths = f"from {MIN_TILES} to {MAX_TILES}"
        raise OptionError(f"{option('length')} must be {lengths}, not {length!r}")
    language = language_code(language)
    every_guess = isinstance(answers, str) and answers == "all"

    def read(words: Words | None) -> Iterable[str] | None:
        if isinstance(words, str | FsPath):
            return read_words(words, length, language, fold_accents)
        if length is None or not isinstance(words, Iterable):
            return words
        return [word for word in words if len(spell(str(word), language, fold_accents)) == length]

    own_guesses = read(guesses)
    own_answers = own_guesses if every_guess else read(answers)
    if own_answers is None and own_guesses is None:
        preset = Game._trusted(
            *_lists(name), mode, max_guesses, name, language, fold_accents, commutative
        )
        if length not in (None, preset.tiles):
            raise OptionError(
                f"{option('length')} picks words from a file given to {option('answers')} or "
                f"{option('guesses')}; those of {name} have {preset.tiles} tiles"
            )
        return preset.replace(answers=preset.guesses) if every_guess else preset
    if own_answers is None:
        own_answers = _lists(name)[0]
    if own_guesses is None:
        own_guesses = () if game is None else _lists(name)[1]
    one, other = (name if words is None else words for words in (answers, guesses))
    named = isinstance(one, str | FsPath) and isinstance(other, str | FsPath)
    if named and own_guesses and _tiles(own_answers) != _tiles(own_guesses):
        raise OptionError(
            f"the answers of {one} have {_tiles(own_answers)} tiles, "
            f"but the guesses of {other} have {_tiles(own_guesses)}"
        )
    return Game(
        own_answers,
        own_guesses,
        mode=mode,
        max_guesses=max_guesses,
        language=language,
        fold_accents=fold_accents,
        commutative=commutative,
    )


def named_games(word: str) -> Iterator[Game]:
    """The named games whose words look like `word`, but for Maxi, which is slow to generate."""
    if is_equation(word):
        names = [name for name, tiles in _EQUATION_TILES.items() if tiles == len(word) < MAX_TILES]
    else:
        names = list(_WORD_LISTS)
    return (game for game in map(load, names) if game.tiles == len(word))


def true_name(game: Game) -> str | None:
    """The name of the preset that has this game's lists. `game.name` is only a label."""
    for named in named_games(game.answers[0]):
        if (named.answers, named.guesses) == (game.answers, game.guesses):
            return named.name
    return None


def _tiles(words: Iterable[str]) -> int:
    return len(next(iter(words)))


def packaged(name: str) -> list[str]:
    """The lines of a file in `data/`."""
    return (files("guesstree.games.lists") / "data" / f"{name}.txt").read_text("utf-8").splitlines()


@cache
def _lists(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A preset's answers and guesses, sorted."""
    if name in _WORD_LISTS:
        answers, guesses = _WORD_LISTS[name]
        return tuple(packaged(answers)), tuple(packaged(guesses))
    from guesstree.games.equations import equations

    words = tuple(equations(_EQUATION_TILES[name], maxi=name == "nerdle-maxi"))
    return words, words
