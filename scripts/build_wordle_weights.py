"""Rebuild the prior of the `wordle` game from its word lists and wordfreq's English data.

A word's list sets its tier, and its frequency sets its place within the tier.

    python scripts/build_wordle_weights.py
"""

from pathlib import Path

from wordfreq import zipf_frequency

from guesstree.games.presets import load

OUTPUT = Path(__file__).parents[1] / "src/guesstree/games/lists/data/weights.txt"

# The weights of a tier's rarest and commonest words. Answers are picked from a list, not from
# running text, so frequency matters little among the old answers and much among the other words.
OLD_ANSWER = (8000, 10000)
LIKELY_ANSWER = (500, 2000)
OTHER_WORD = (1, 100)
INFLECTED = (1, 5)  # the answer lists hold next to no plurals or past tenses
COMMON = 5.0  # on the Zipf scale: once in 10,000 words


def weight(word: str, tier: tuple[int, int]) -> int:
    least, most = tier
    commonness = min(zipf_frequency(word, "en") / COMMON, 1.0)
    return round(least * (most / least) ** commonness)


def main() -> None:
    old, today = load("wordle-2022"), load("wordle")
    lines = []
    for word in today.guesses:
        if old.is_answer(word):
            tier = OLD_ANSWER
        elif today.is_answer(word):
            tier = LIKELY_ANSWER
        elif word.endswith(("s", "ed")) and not word.endswith(("ss", "us", "is")):
            tier = INFLECTED
        else:
            tier = OTHER_WORD
        lines.append(f"{word} {weight(word, tier)}\n")
    OUTPUT.write_bytes("".join(lines).encode())


if __name__ == "__main__":
    main()
