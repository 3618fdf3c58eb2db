"""The strategy explorer: the data that it draws, and the whole of it as one offline page.

The files in `static/` are shared with the served page.
"""

import base64
import hashlib
import html
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.games.presets import named_games
from guesstree.rules.colours import GREEN, Row
from guesstree.strategy.formats.json_format import write_json
from guesstree.strategy.standing import standing
from guesstree.strategy.tree import Node, Strategy

if TYPE_CHECKING:
    from guesstree.search.solve import Solution

STATIC = Path(__file__).with_name("static")
ERRORS_SHOWN = 20
STYLES = ("theme.css", "figures.css", "explorer.css")
MODULES = (
    "dom.js",
    "tiles.js",
    "storage.js",
    "display.js",
    "tree.js",
    "summary.js",
    "explorer.js",
    "offline.js",
)
SIGNS = ("x", "X", "×", "÷", "−", "–", "^2", "^3")
LETTERS = (*range(0x41, 0x600), *range(0x1E00, 0x2000))  # those with other cases, forms or accents


@dataclass(frozen=True)
class Move:
    """A node as the answers meet it: it `wins` if any are `won`; no branch fits the `missing`."""

    guess: str
    wins: bool
    branches: dict[str, "Move"]
    missing: list[str]
    won: list[str]


@dataclass(frozen=True)
class Outline:
    """A verified strategy. `errors` holds the first few of its `error_count` faults.

    `title` names its game to a reader. A `warning` says why the figures may mislead.
    """

    game: str | None
    mode: str
    max_guesses: int
    equations: bool
    after: tuple[Row, ...]
    answers: int
    total: int | None
    mean: float | None
    depth: int | None
    distribution: dict[int, int]
    errors: list[str]
    error_count: int
    root: Move
    commutative: bool
    aliases: dict[str, str]
    language: str | None
    digraphs: tuple[str, ...]
    title: str
    warning: str | None


@dataclass(frozen=True)
class Claim:
    """The solver's `status`, which holds for this `objective` once `start` has been played.

    A search that `timed_out` or was `interrupted` may still have proved a `lower_bound`.
    """

    status: str
    objective: str
    start: tuple[str, ...]
    timed_out: bool = False
    interrupted: bool = False
    lower_bound: float | None = None

    @staticmethod
    def of(solution: "Solution", game: Game, objective: str, start: Sequence[str]) -> "Claim":
        """`start` is as it was typed."""
        ending = solution.timed_out, solution.interrupted, solution.lower_bound
        return Claim(solution.status, objective, tuple(map(game.word, start)), *ending)


def outline(strategy: Strategy, title: str | None = None) -> Outline:
    """`title` is for a game that has lists of its own."""
    game = strategy.game
    checked = verify(game, strategy)
    return Outline(
        game=game.name,
        mode=game.mode,
        max_guesses=game.max_guesses,
        equations=game.is_equations,
        after=strategy.after,
        answers=checked.answers,
        total=checked.total,
        mean=checked.mean,
        depth=checked.depth,
        distribution=checked.distribution,
        errors=[str(error) for error in checked.errors[:ERRORS_SHOWN]],
        error_count=len(checked.errors),
        root=_move(game, strategy.root, game.candidates(strategy.after)),
        commutative=game.commutative,
        aliases=tile_aliases(game),
        language=game.language,
        digraphs=game.digraphs,
        title=titled(game.name) if game.name else title or _title_by_lists(game),
        warning=_warning(game) if strategy.own_words else None,
    )


def titled(name: str) -> str:
    """As in Wordle 2021, Greek Nouns and Bi-Nerdle."""
    return re.sub("_|-(?!nerdle)", " ", name).title()


def _title_by_lists(game: Game) -> str:
    named = next((x for x in named_games(game.answers[0]) if x.guesses == game.answers), None)
    if named and named.name:
        return f"{titled(named.name)}, with every guess as an answer"
    return f"A list of {len(game.answers):,} answer{'s' * (len(game.answers) != 1)}"


def _warning(game: Game) -> str:
    """For a game made of a file's own words. Any part of a whole strategy wins such a game."""
    named = sorted(named_games(game.answers[0]), key=lambda each: len(each.answers))
    warning = f"This file was checked only on its own answers, {len(game.answers):,} in all."
    if whole := next((each for each in named if all(map(each.is_answer, game.answers))), None):
        missing = len(whole.answers) - len(game.answers)
        return f"{warning} If it is for {titled(whole.name or '')}, it lacks {missing:,} more."
    return f"{warning} They match no game here, so others may be missing."


def tile_aliases(game: Game) -> dict[str, str]:
    """The ways to type a tile, beyond its two cases: x for *, or é for e if accents are folded."""
    typed = SIGNS if game.is_equations else map(chr, LETTERS)
    spelled, tiles = {text: game.spell(text) for text in typed}, set(game.alphabet)
    return {text: tile for text, tile in spelled.items() if tile in tiles and tile != text.lower()}


def page(strategy: Strategy, claim: Claim | None = None, title: str | None = None) -> str:
    """The explorer as one HTML file that loads nothing."""
    style = "".join(map(_static, STYLES))
    # Laid end to end, the modules share one scope and need no imports.
    script = re.sub(r"(?m)^import [^;]*;\n", "", "".join(map(_static, MODULES)))
    drawn = outline(strategy, title)
    data = {"outline": drawn, "standing": standing(drawn, claim), "file": write_json(strategy)}
    return Template(_static("offline.html")).substitute(
        opener=html.escape(strategy.root.guess),
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; "
        f"script-src {_digest(script)}",
        style=style,
        script=script,
        # With no "<" in the data, no word can end its element.
        data=json.dumps(data, default=vars, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _move(game: Game, node: Node, candidates: Sequence[str]) -> Move:
    if len(node.guess) != len(candidates[0]):
        return Move(node.guess, False, {}, list(candidates), [])
    groups = defaultdict(list)
    for answer in candidates:
        groups[game.row(node.guess, answer).colours].append(answer)
    won = groups.pop(GREEN * game.tiles, [])
    branches, missing = {}, []
    for reply, group in groups.items():
        if reply in node.branches:
            branches[reply] = _move(game, node.branches[reply], group)
        else:
            missing += group
    return Move(node.guess, bool(won), branches, missing, won)


def _static(name: str) -> str:
    return (STATIC / name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
