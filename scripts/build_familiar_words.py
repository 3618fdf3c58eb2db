"""Rebuild the list of familiar words from Wordle's lists and wordfreq's data.

It holds today's likely answers, and the other guesses that are in ordinary use, commonest first.
The likely answers hold nearly every ordinary word but plurals and past tenses, so those are what is
added. Frequency alone would let in names, such as colin and texas.

    python scripts/build_familiar_words.py
"""

from pathlib import Path
from statistics import median

from wordfreq import get_frequency_dict

from guesstree.games.presets import load

OUTPUT = Path(__file__).parents[1] / "src/guesstree/games/lists/data/familiar.txt"

ENGLISH = get_frequency_dict("en")
ABROAD = [get_frequency_dict(code, "small") for code in ("de", "es", "fr", "it", "nl", "pt", "sv")]
COMMON, IN_USE, RARE = 1e-6, 3e-7, 4e-8  # shares of running text
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))
ENDINGS = (*PLURALS, ("ed", ""), ("ed", "e"))  # each with what it replaces

# Advice should not ask anyone to type the forms of these.
OFFENSIVE = {
    *("arse", "ass", "boob", "clit", "cock", "coon", "crip", "cunt", "dick", "dong", "dyke"),
    *("fuck", "gook", "homo", "kike", "milf", "nazi", "paki", "pedo", "poof", "porn", "pube"),
    *("rape", "shag", "shit", "slag", "slut", "spic", "thot", "turd", "twat", "wank"),
    *("cuck", "dike", "gimp", "mick", "mofo", "okie", "perv"),
}
# Names, foreign words and misspellings that pass for plurals. The list is model-labelled.
NOT_ORDINARY = set(Path(__file__).with_name("not_ordinary.txt").read_text("utf-8").split())


def frequency(word: str) -> float:
    return ENGLISH.get(word, 0.0)


def travels(word: str) -> bool:
    """Names are about as frequent in other languages as in English."""
    return median(language.get(word, 0.0) for language in ABROAD) > frequency(word) / 2


def stems(word: str) -> list[str]:
    return [word.removesuffix(end) + own for end, own in ENDINGS if word.endswith(end)]


def is_ordinary(word: str) -> bool:
    """Whether it is a plural or past tense of a word in use, and is not too rare itself."""
    if word in NOT_ORDINARY or OFFENSIVE.intersection(stems(word)):
        return False
    own = frequency(word)
    roots = [stem for stem in stems(word) if frequency(stem) > max(own / 8, IN_USE)]
    return bool(roots) and (own > COMMON or (own > RARE and not any(map(travels, roots))))


def main() -> None:
    game = load("wordle")
    words = [word for word in game.guesses if game.is_answer(word) or is_ordinary(word)]
    words.sort(key=frequency, reverse=True)
    OUTPUT.write_bytes("".join(f"{word}\n" for word in words).encode())


if __name__ == "__main__":
    main()
