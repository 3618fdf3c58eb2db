"""Seeded hints and reviews across the games and modes, and the comparison of two replies."""

import math
import random
from collections.abc import Iterator
from typing import Any

from guesstree.games.game import Game
from guesstree.games.presets import PRESETS, load
from guesstree.play.state import State
from guesstree.rules.modes import MODES
from guesstree.web.games import HUGE

Json = dict[str, Any]

GAMES = [*(name for name in PRESETS if name != HUGE), *["wordle"] * 6, "wordle-2021", "nerdle"]
TOLERANCE = 1e-9  # sums in another order round differently


def hint_request(seed: int, games: list[str] = GAMES) -> Json:
    rng = random.Random(seed)
    rules, states, _ = _played(rng, games)
    state = rng.choice(states[:3] + states[:-1])
    return rules | {"rows": [str(row) for row in state.rows]}


def review_request(seed: int, games: list[str] = GAMES) -> Json:
    rules, states, secrets = _played(random.Random(seed), games)
    return rules | {"moves": [row.guess for row in states[-1].rows], "secret": secrets}


def _played(rng: random.Random, games: list[str]) -> tuple[Json, list[State], list[str]]:
    """A game's rules, its state after each guess, and its secrets."""
    game = load(rng.choice(games))
    rules: Json = {"game": game.name, "mode": rng.choice(MODES if game.boards == 1 else ["normal"])}
    rules["commutative" if game.is_equations else "common"] = rng.random() < 0.5
    if game.name == "wordle":
        rules |= {"history": rng.random() < 0.6, "boards": 1}
    game = game.replace(mode=rules["mode"], commutative=rules.get("commutative"))
    secrets, states = rng.sample(game.answers, game.boards), [State.start(game)]
    while states[-1].open and states[-1].left:
        states.append(states[-1].against(game, _guess(rng, game, states[-1]), secrets))
    return rules, states[1:], secrets


def _guess(rng: random.Random, game: Game, state: State) -> str:
    """A candidate or, now and then, any legal guess."""
    rows = state.boards[state.open[0]]
    wild = rng.random() < 0.25
    return rng.choice(game.index.words(game.index.legal(rows)) if wild else game.candidates(rows))


def differences(one: Any, other: Any, place: str = "") -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for key in one:
            yield from differences(one[key], other[key], f"{place}.{key}")
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif one != other and not _is_rounding(one, other):
        yield f"{place}: {one!r:.80} against {other!r:.80}"


def _is_rounding(one: Any, other: Any) -> bool:
    numbers = all(type(each) in (int, float) for each in (one, other))
    return numbers and math.isclose(one, other, rel_tol=TOLERANCE, abs_tol=TOLERANCE / 1000)
