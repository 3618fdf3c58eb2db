"""How common a game's answers are, by wordfreq."""

import logging
from collections import defaultdict

from guesstree.games.game import Game
from guesstree.rules.spelling import spell
from guesstree.runtime.errors import OptionError, missing_extra, option

log = logging.getLogger(__name__)

# Distances between languages, as langcodes measures them. wordfreq itself goes up to 60, and so
# would give Welsh or Albanian the frequencies of English.
SAME, AKIN = 10, 20


def frequencies(game: Game, wanted_by: str) -> dict[str, float]:
    """Each answer's share of its language's text; 0 if unknown. `wanted_by` names the option."""
    if game.is_equations:
        raise OptionError(f"equations have no word frequencies, which {wanted_by} needs")
    try:
        from wordfreq import get_frequency_dict
        from wordfreq.preprocess import preprocess_text
    except ImportError as error:
        raise missing_extra(wanted_by, "frequencies") from error
    language = game.language or "en"
    listed = get_frequency_dict(_nearest_list(language))

    def key(word: str) -> str:  # to wordfreq, größe is grösse, and Serbian's књига is knjiga
        return spell(preprocess_text(str(word), language), language, game.fold_accents)

    keys = {word: key(word) for word in game.answers}
    lengths, found = set(map(len, keys.values())), defaultdict[str, float](float)
    for word, frequency in listed.items():
        if len(word) in lengths:  # a folded word stands for all its accented forms
            found[spell(word, language, game.fold_accents)] += frequency
    return {word: found[keys[word]] for word in game.answers}


def with_commonest(game: Game, count: int) -> Game:
    """The game with only its `count` commonest answers. The others stay guesses."""
    if count >= len(game.answers):
        return game
    shares = frequencies(game, option("commonest"))
    known = sorted(filter(shares.get, game.answers), key=lambda word: -shares[word])
    if not known:
        raise OptionError(f"wordfreq knows none of the answers; is {option('language')} right?")
    if len(known) < count:
        log.warning("wordfreq knows only %s of the answers; kept those", f"{len(known):,}")
    return game.replace(answers=known[:count])


def _nearest_list(language: str) -> str:
    from langcodes import closest_match
    from wordfreq import available_languages

    known = sorted(available_languages())
    code, distance = closest_match(language, known, max_distance=AKIN)
    if code not in known:
        raise OptionError(f"no frequencies for language {language!r}; there are {', '.join(known)}")
    if distance > SAME:
        log.warning("wordfreq has no list for %s; using its nearest, that of %s", language, code)
    return code
