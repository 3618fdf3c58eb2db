"""Loading games and reading word lists."""

import random
import tempfile
from pathlib import Path

from bench.job import SHOW, Job


def load_maxi() -> dict[str, object]:
    from guesstree.games.presets import load

    game = load("nerdle-maxi", commutative=False)
    return {"candidates": len(game.candidates([(game.answers[0], "G" * game.tiles)]))}


def read_dictionary() -> dict[str, object]:
    from guesstree.games.presets import load

    draw = random.Random(1)
    words = ("".join(draw.choices("abcdefghijklmnoñ", k=2 + n % 11)) for n in range(400_000))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "words.dic"
        path.write_text("400000\n" + "".join(f"{word}/SM\n" for word in words), "utf-8")
        return {"answers": len(load(answers=path, length=5).answers)}


JOBS = [
    Job("nerdle-maxi: load and filter", load_maxi, {"candidates": 1}, seconds=2),
    Job("one length from a dictionary of 400,000", read_dictionary, {"answers": SHOW}, seconds=5),
]
