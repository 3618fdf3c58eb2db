"""Seeded small games under every option that bears on advice, each with its naive twin."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np

from guesstree.games.game import Game
from guesstree.play.assistant import Assistant
from guesstree.play.state import State
from guesstree.rules.modes import MODES

from support import naive
from support.naive_value import Twin
from support.word_games import random_word_game

UNUSED = 50  # an answer weighs so many times as much as a past one


class Setting(NamedTuple):
    """The `prior` may weigh "answers" or "all" words. `past` answers are a history."""

    mode: str = "normal"
    prior: str | None = None
    past: bool = False
    common: bool = False
    boards: int = 1
    equations: bool = False
    distinct: bool = False

    def __str__(self):
        changed = (
            f"{key}={value}" for key, value in self._asdict().items() if value not in (0, None)
        )
        return " ".join(changed)


VARIANTS = (
    {},
    {"prior": "answers"},
    {"prior": "all"},
    {"past": True},
    {"common": True},
    {"prior": "answers", "past": True, "common": True},
    {"prior": "all", "common": True},
    {"equations": True},
    {"prior": "answers", "equations": True},
)
SETTINGS = [
    *(Setting(mode, **variant) for mode in MODES for variant in VARIANTS),
    *(Setting(boards=2, **variant) for variant in VARIANTS[:-2]),
    *(Setting(boards=2, distinct=True, **variant) for variant in VARIANTS[:4]),
]


class Case(NamedTuple):
    game: Game
    options: dict  # for an assistant, a review or an evaluator
    twin: Twin
    secrets: list[str]

    @property
    def start(self):
        return State(((),) * len(self.secrets), self.game.max_guesses)

    def hint(self, state, top=5):
        assistant = Assistant(self.game, **self.options)
        for row in state.rows:
            assistant.record(*row)
        return assistant.hint(top)

    def played(self, choose):
        """The states of a game in which `choose(state)` is played, up to the one that is solved."""
        states = [self.start]
        while states[-1].open:
            assert len(states) < 30
            states.append(states[-1].against(self.game, choose(states[-1]), self.secrets))
        return states

    def random_states(self, rng):
        """Those of a player who tries anything legal at first, and then only candidates."""

        def choose(state):
            wild = len(state.clues) < 3 and rng.random() < 0.6
            return rng.choice(self.twin.legal(state) if wild else self.twin.boards(state)[0])

        return self.played(choose)


@cache
def case(seed, setting):
    rng, game = random.Random(seed), _game(seed, setting)
    weights = dict.fromkeys(game.answers, 1)
    options = {"boards": setting.boards, "common": setting.common, "prior": "uniform"}
    if setting.prior:
        others = [word for word in game.guesses if word not in weights] * (setting.prior == "all")
        weights = {word: rng.choice([1, 1, 2, 9]) for word in [*weights, *others[:3]]}
        in_order = np.array([weights.get(word, 0) for word in game.guesses], float)
        options["prior"] = in_order / in_order.sum() if others else weights
    if setting.past:
        options["past"] = past = game.answers[seed % 2 :: 3]
        weights = {word: x * (1 if word in past else UNUSED) for word, x in weights.items()}
    secrets = (rng.sample if setting.distinct else rng.choices)(list(weights), k=setting.boards)
    return Case(game, options, Twin(game, weights, setting.common), secrets)


def _game(seed, setting):
    if setting.equations:
        return naive.any_equations(seed, setting.mode)
    if setting.boards > 1:
        game = random_word_game(seed)
        others = [word for word in game.guesses if not game.is_answer(word)]
        game = Game(game.answers[:5], others[:6], max_guesses=[3, 4, 5, 7][seed % 4])
        return game.replace(boards=setting.boards, distinct=True) if setting.distinct else game
    if setting.common:
        return random_word_game(seed, setting.mode)
    return naive.family_game(seed, setting.mode, limit=[2, 3, 3, 4, 6][seed % 5])
