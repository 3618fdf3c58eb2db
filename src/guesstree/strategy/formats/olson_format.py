"""Jonathan Olson's format: nested JSON, as a file of its own or after `export default`.

A node is `{"guess": WORD, "map": {DIGITS: node or answer}}`, with 0, 1, 2 for black, yellow, green.
"""

import re
from collections.abc import Iterator

from guesstree.rules.colours import DIGITS, GREEN
from guesstree.runtime.errors import FileError
from guesstree.strategy.formats.json_format import parse_json
from guesstree.strategy.formats.lines import FileLine
from guesstree.strategy.tree import MAX_TURNS

_START = re.compile(r'\s*([\w .]{1,80}=?\s*)?(?=\{\s*"(guess|map|depth|ranking)"\s*:)')
_COLOURS = str.maketrans("012", DIGITS)

Cells = tuple[str, ...]


def is_olson(text: str) -> bool:
    return bool(_START.match(text))


def read_olson(text: str, name: str) -> list[FileLine]:
    start = text.index("{")
    blank = re.sub(".", " ", text[:start])  # so that an error gives the true line and column
    root = parse_json(blank + text[start:].rstrip().removesuffix(";"), name)
    leaves = enumerate(_leaves(root, (), (), name), 1)
    return [FileLine(f"leaf {number}", *leaf) for number, leaf in leaves]


def _leaves(
    node: object, guesses: Cells, colours: Cells, name: str
) -> Iterator[tuple[Cells, Cells]]:
    place = " ".join(map("{}:{}".format, guesses, colours))
    damaged = f"{name} is damaged {f'after {place}' if place else 'at its root'}"
    match node:
        case _ if len(guesses) > MAX_TURNS:
            raise FileError(f"{name} is more than {MAX_TURNS} guesses deep")
        case str() if not colours[-1].strip(GREEN) and node == guesses[-1]:
            yield guesses, colours
        case str():
            yield (*guesses, node), (*colours, GREEN * len(node))
        case {"guess": str(guess), "map": dict(branches)} if branches:
            for digits, below in branches.items():
                if digits.strip("012") or len(digits) != len(guess):
                    raise FileError(
                        f"{damaged}: {digits[:20]!r} cannot be the colours of {guess[:20]!r}"
                    )
                reply = digits.translate(_COLOURS)
                yield from _leaves(below, (*guesses, guess), (*colours, reply), name)
        case _:
            raise FileError(f'{damaged}: expected a word, or a "guess" with its "map"')
