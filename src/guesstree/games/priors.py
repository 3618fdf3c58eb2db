"""Priors: how likely each word is to be the answer."""

import logging
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Real
from os import PathLike as FsPath
from pathlib import Path

import numpy as np

from guesstree.games.frequencies import frequencies
from guesstree.games.game import Game
from guesstree.games.history.days import History
from guesstree.games.history.repeats import evidence, repeat_weights
from guesstree.games.index import Floats, Numbers
from guesstree.games.presets import ANY_BOARDS, has_lists_of, load, packaged, true_name
from guesstree.runtime.errors import (
    FileError,
    OptionError,
    TooLargeError,
    did_you_mean,
    option,
    some,
)
from guesstree.runtime.files import PathLike

log = logging.getLogger(__name__)

Prior = PathLike | Mapping[str, float] | Floats
Past = PathLike | History | Iterable[str]

PAST_FACTOR = 0.02  # what is left of the weight of an answer that has been used
UNLISTED_FACTOR = 0.1  # an answer without a weight gets this much of the least weight given
LEAST_SHARE = 1e-9  # of the greatest weight: keeps every word visible in sums of floats

# With a history. docs/history.md says how these two were chosen.
USUAL_DAYS = 10  # the days of evidence that the rates without a history are worth
EDITORS_TASTE = 8  # the old answers' weights go to this power, as commoner ones are picked sooner

OLD, LIKELY, OTHER, USED = KINDS = range(4)

# The share of each tier of words that a real game has among its answers. The tiers are Wordle's
# answers of 2021, its other answers of today, the other familiar words, and the remaining guesses.
DORDLE_SHARES = (0.9, 0.25, 0.02, 0.0035)
QUORDLE_SHARES = (0.9, 0.09, 0.0012, 0.0012)  # the mean of the daily game and Extreme
TIER_SHARES = {"dordle": DORDLE_SHARES, "quordle": QUORDLE_SHARES, "octordle": QUORDLE_SHARES}


def weights(game: Game, prior: Prior | None = None, past: Past | None = None) -> Floats | None:
    """Every guess's chance of being the secret; None if the answers are equally likely.

    `prior` is "uniform", "frequency", a file or a mapping, and weighs the answers. None means the
    game's own prior: uniform, but `wordle` and the word games of several boards weigh every guess.
    `past` answers become less likely: under that prior, as the dates show, if they have dates.
    """
    if isinstance(prior, np.ndarray):  # worked out already
        return prior
    if prior is None:
        chances = own_weights(game)
    elif given := _prior(game, prior):
        chances = np.array([given.get(word, 0.0) for word in game.guesses])
    else:
        chances = None
    past = dated_if_possible(game, past)
    if (
        isinstance(past, History)
        and prior is None
        and chances is not None
        and is_todays_wordle(game)
    ):
        chances = _by_recent_rates(game, chances, past) if past else chances
    elif past is not None:
        chances = (game.index.listed if chances is None else chances).astype(np.float64)
        chances[game.index.numbers(_used(game, past, chances))] *= PAST_FACTOR
    return None if chances is None else chances / chances.sum()


def is_todays_wordle(game: Game) -> bool:
    """Whether the game both is `wordle` and says so."""
    return game.name == "wordle" == true_name(game)


def own_weights(game: Game) -> Floats | None:
    name = "dordle" if game.name == ANY_BOARDS else game.name
    if name in TIER_SHARES and has_lists_of(game, name):
        return np.array(TIER_SHARES[name])[_tiers()]
    return _wordle_weights() if is_todays_wordle(game) else None


@cache
def _tiers() -> Numbers:
    """The tier of each of Wordle's guesses of 2021."""
    guesses = load("wordle-2021").guesses
    tiers = [set(packaged(name)) for name in ("answers-2021", "answers", "familiar")]
    within = [[word in tier for word in guesses] for tier in tiers]
    return np.select(within, range(len(tiers)), len(tiers))


@cache
def _wordle_weights() -> Floats:
    return np.array([line.split()[1] for line in packaged("weights")], np.float64)


def _prior(game: Game, prior: PathLike | Mapping[str, float]) -> dict[str, float] | None:
    if prior == "uniform":
        return None
    if prior == "frequency":
        shares = frequencies(game, option("prior", "frequency"))
        return _over_answers(game, shares, f"wordfreq ({game.language or 'en'})")
    if isinstance(prior, Mapping):
        return _over_answers(game, _checked(game, prior), "the prior")
    if not isinstance(prior, str | FsPath):
        raise OptionError(f"a prior is uniform, frequency, a file or a mapping, not {prior!r}")
    if str(prior).isalpha() and not Path(prior).exists():
        advice = did_you_mean(str(prior), ("uniform", "frequency"))
        raise OptionError(f"the prior {str(prior)!r} is not uniform, frequency or a file{advice}")
    from guesstree.games.lists.wordlists import read_weights

    given = read_weights(prior, game.tiles, game._spelling, game.encoding)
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


def dated_if_possible(game: Game, path: Past | None) -> Past | None:
    """Only Wordle has a history. In other games, and where they are unclear, dates are clutter."""
    # A pipe is no file, and cannot be read twice.
    if isinstance(path, str | FsPath) and Path(path).is_file() and is_todays_wordle(game):
        from guesstree.games.history.dated import UndatedError, read_dated

        try:
            return History.of(read_dated(path, game.encoding))
        except (UndatedError, TooLargeError):
            pass
        except FileError as error:
            log.warning("not using the dates: %s", error)
    return path


def _used(game: Game, past: Past, chances: Floats) -> set[str]:
    if isinstance(past, str | FsPath):
        from guesstree.games.lists.wordlists import read_words

        source = str(past)
        words = read_words(past, game.tiles, game._spelling, game.encoding)
    else:
        source, words = "past answers", [game.spell(word) for word in past]
    possible = set(game.index.words(np.flatnonzero(chances)))
    others = [word for word in words if word not in possible]
    if others and not isinstance(past, History):  # which is no list of the user's to correct
        log.warning("%s: skipped what is not an answer: %s", source, some(others))
    return set(words).difference(others)


def _by_recent_rates(game: Game, own: Floats, history: History) -> Floats:
    """Give each kind of word the share of the answers that it has had lately."""
    kinds, seen = _kinds_and_counts(game, history)
    usual = np.where(kinds == USED, own * PAST_FACTOR, own)
    masses = np.bincount(kinds, usual, len(KINDS))
    shares = seen + USUAL_DAYS * masses / masses.sum()
    within = _within_kinds(game, own, kinds, history)
    chances = within * shares[kinds] / np.bincount(kinds, within)[kinds]
    if masses[OLD]:  # one repeat in a short history must not make its few words the favourites
        used = kinds == USED
        chances[used] = np.minimum(chances[used], chances[kinds == OLD].mean())
    return np.maximum(chances, chances.max() * LEAST_SHARE)


def _within_kinds(game: Game, own: Floats, kinds: Numbers, history: History) -> Floats:
    """Each word's weight among those of its kind. Any word, once used, is as an old answer."""
    taste = np.maximum(own, own[_old_answers(game)].min()) ** EDITORS_TASTE
    within, by_age = np.where(kinds == OLD, taste, own), repeat_weights(history)
    used = np.flatnonzero(kinds == USED)
    within[used] = taste[used] * [by_age[word] for word in game.index.words(used)]
    return within


def _old_answers(game: Game) -> Numbers:
    return game.index.numbers(load("wordle-2022").answers)


def _kinds_and_counts(game: Game, history: History) -> tuple[Numbers, Floats]:
    """Each word's kind now, and how many answers were lately of each kind on their day."""
    kinds, seen = np.where(game.index.listed, LIKELY, OTHER), np.zeros(len(KINDS))
    kinds[_old_answers(game)] = OLD
    known = [(day, word) for day, word in history.entries if game.is_guess(word)]
    for (day, _), number in zip(known, game.index.numbers(word for _, word in known), strict=True):
        seen[kinds[number]] += evidence(day, history)
        kinds[number] = USED
    return kinds, seen
