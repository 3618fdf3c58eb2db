"""Priors: how likely each word is to be the answer."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from numbers import Real
from os import PathLike as FsPath
from pathlib import Path

from guesstree.games.game import Game
from guesstree.games.lists.wordlists import read_weights, read_words, some
from guesstree.games.presets import packaged
from guesstree.rules.spelling import language_code, spell
from guesstree.runtime.errors import OptionError, did_you_mean, missing_extra
from guesstree.runtime.files import PathLike

log = logging.getLogger(__name__)

Prior = PathLike | Mapping[str, float]
Past = PathLike | Iterable[str]

PAST_FACTOR = 0.02  # what is left of the weight of an answer that has been used
UNLISTED_FACTOR = 0.1  # an answer without a weight gets this much of the least weight given
LEAST_SHARE = 1e-9  # of the greatest weight: keeps every word visible in sums of floats


def weights(
    game: Game,
    prior: Prior | None = None,
    *,
    past: Past | None = None,
    language: str | None = None,
) -> dict[str, float] | None:
    """Each possible word's chance, positive and summing to 1; None if all answers are alike.

    `prior` is "uniform", "frequency", a file or a mapping, and weighs the answers. None means the
    game's own prior: uniform, except that `wordle` gives every one of its guesses a chance.
    """
    chances = _prior(game, prior, language_code(language) or game.language)
    if past is not None:
        chances = chances or dict.fromkeys(game.answers, 1.0)
        for word in _used(game, past, chances):
            chances[word] *= PAST_FACTOR
    if chances is None:
        return None
    total = math.fsum(chances.values())
    return {word: weight / total for word, weight in chances.items()}


def _prior(game: Game, prior: Prior | None, language: str | None) -> dict[str, float] | None:
    if prior is None and game.name == "wordle":
        return {word: float(weight) for word, weight in map(str.split, packaged("weights"))}
    if prior is None or prior == "uniform":
        return None
    if prior == "frequency":
        language = language or "en"
        return _over_answers(game, _frequencies(game, language), f"wordfreq ({language})")
    if isinstance(prior, Mapping):
        return _over_answers(game, _checked(game, prior), "the prior")
    if not isinstance(prior, str | FsPath):
        raise OptionError(f"a prior is uniform, frequency, a file or a mapping, not {prior!r}")
    if str(prior).isalpha() and not Path(prior).exists():
        advice = did_you_mean(str(prior), ("uniform", "frequency"))
        raise OptionError(f"the prior {str(prior)!r} is not uniform, frequency or a file{advice}")
    given = read_weights(prior, game.tiles, game.language, game.fold_accents)
    if others := [word for word in given if not game.is_answer(word)]:
        log.warning("%s: skipped what is not an answer: %s", prior, some(others))
    return _over_answers(game, given, str(prior))


def _over_answers(game: Game, given: Mapping[str, float], source: str) -> dict[str, float]:
    """A weight for every answer. None is impossible, so that advice never meets a dead end."""
    known = {word: given[word] for word in game.answers if given.get(word)}
    if not known:
        raise OptionError(f"{source} gives no weight to any of this game's answers")
    if missing := [word for word in game.answers if word not in known]:
        log.warning("%s gives no weight to %s; taken as very unlikely", source, some(missing))
    greatest, unlisted = max(known.values()), min(known.values()) * UNLISTED_FACTOR
    return {word: max(known.get(word, unlisted) / greatest, LEAST_SHARE) for word in game.answers}


def _checked(game: Game, prior: Mapping[str, float]) -> dict[str, float]:
    given: dict[str, float] = defaultdict(float)
    for word, weight in prior.items():
        if not (isinstance(weight, Real) and 0 <= float(weight) < math.inf):
            raise OptionError(f"the weight of {word!r} must be a number, 0 or more: {weight!r}")
        given[game.spell(str(word))] += weight
    return given


def _frequencies(game: Game, language: str) -> dict[str, float]:
    if game.is_equations:
        raise OptionError("equations have no word frequencies; use --prior uniform or a file")
    try:
        import wordfreq
    except ImportError as error:
        raise missing_extra("--prior frequency", "frequencies") from error
    known = sorted(wordfreq.available_languages())
    code = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh"}.get(language, language)
    if code not in known:
        raise OptionError(f"no frequencies for language {language!r}; there are {', '.join(known)}")

    def key(word: str) -> str:  # wordfreq folds case further than we do: größe is grösse
        return spell(word.casefold(), language, game.fold_accents)

    lengths = {len(key(word)) for word in game.answers}
    found: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict(code).items():
        if len(word) in lengths:
            found[key(word)] += frequency
    return {word: found[key(word)] for word in game.answers}


def _used(game: Game, past: Past, possible: Mapping[str, float]) -> set[str]:
    if isinstance(past, str | FsPath):
        source, words = str(past), read_words(past, game.tiles, game.language, game.fold_accents)
    else:
        source, words = "past answers", [game.spell(word) for word in past]
    if others := [word for word in words if word not in possible]:
        log.warning("%s: skipped what is not an answer: %s", source, some(others))
    return set(words).difference(others)
