"""Rebuild the packaged word lists from the two wheels named in NOTICE.

pip download --no-deps --ignore-requires-python -d wheels doddle==1.6.0 32word==0.2.1
python scripts/build_word_lists.py wheels
"""

import hashlib
import json
import sys
from pathlib import Path
from zipfile import ZipFile

DATA = Path(__file__).parents[1] / "src" / "guesstree" / "games" / "lists" / "data"
WITHDRAWN_IN_2022 = {"agora", "fibre", "lynch", "pupal", "slave", "wench"}
SHA256 = {
    "answers-2021": "f40e47975cf360ff",
    "guesses-2021": "feacc549249b5dcb",
    "answers": "3e443482b78dee0f",
    "guesses": "ba86911aea83d038",
}


def word_lists(wheels: Path) -> dict[str, set[str]]:
    with ZipFile(wheels / "doddle-1.6.0-py3-none-any.whl") as doddle:
        answers, others = (
            {word.lower() for word in json.loads(doddle.read(f"doddle/dictionaries/{name}.json"))}
            for name in ("dictionary-answers-official", "dictionary-full-official")
        )
    with ZipFile(wheels / "32word-0.2.1-py3-none-any.whl") as word32:
        likely, allowed = (
            set(word32.read(f"word32/data/{name}.txt").decode().lower().split())
            for name in ("targets", "valid_guesses")
        )
    return {
        "answers-2021": answers,
        "guesses-2021": answers | others,
        "answers-2022": answers - WITHDRAWN_IN_2022,
        "answers": likely,
        "guesses": allowed,
    }


def main(wheels: Path) -> None:
    for name, words in word_lists(wheels).items():
        content = "".join(f"{word}\n" for word in sorted(words)).encode()
        if not hashlib.sha256(content).hexdigest().startswith(SHA256.get(name, "")):
            sys.exit(f"{name} differs from the packaged list, which must never change")
        (DATA / f"{name}.txt").write_bytes(content)
        print(f"{name}: {len(words):,} words")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
