"""Certificates as lists of lines, and what the naive search says of their claims.

Run in the checked build, it breaks some rules, and prints what became of the wrong results.
"""

import gzip
import json
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from guesstree.check.certificate import Certificate, Unreadable
from guesstree.games.game import Game
from guesstree.rules.colours import Row
from guesstree.rules.modes import MODES
from guesstree.search.solve import solve

from support import naive
from support.checked_rules import RULES

BROKEN = ("a group costs 2n - 1", "few branches need many guesses", "n guesses suffice")


def read(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def write(path, lines):
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), 1))
    return path


def is_valid(path):
    try:
        certificate = Certificate(path)
    except Unreadable:
        return False
    return certificate.first_fault(1) is None


def game_of(header):
    rules = {key: header[key] for key in ("mode", "max_guesses")}
    return Game(header["answers"], header["guesses"], **rules, commutative=header["version"] > 1)


def rows_of(texts):
    return [Row(*text.split(":")) for text in texts]


def is_true(header):
    """Whether the naive search agrees with the claim."""
    question, claim = (game_of(header), rows_of(header["after"]), header["start"]), header["claim"]
    if claim["status"] == "impossible":
        return not naive.can_win(*question)
    search = naive.least_total if claim["objective"] == "total" else naive.least_depth
    return search(*question) == claim["value"]


def fate(game, path):
    """Whether the solver's result is right, and if it is not, what stops its certificate."""
    try:
        if solve(game, threads=1).total == naive.least_total(game):
            return "right"
    except (RuntimeError, AssertionError):
        return "no result"
    try:
        solve(game, threads=1, certificate=path)
    except (RuntimeError, AssertionError):
        return "not written"
    return "certified" if is_valid(path) and not is_true(read(path)[0]) else "not valid"


def main(folder):
    from guesstree.kernels.probes import probes

    report = {}
    for number, rule in enumerate(RULES, 1):
        if rule.name in BROKEN:
            probes()[0] = number
            games = (naive.family_game(*each, limit=4) for each in product(range(12), MODES))
            report[rule.name] = Counter(fate(game, Path(folder) / "x.proof") for game in games)
    print(json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1])
