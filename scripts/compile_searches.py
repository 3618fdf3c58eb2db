"""Fill the cache with the searches, so that no two processes of the tests compile the same one.

The objectives share most of their helpers, so they compile far sooner together than apart.
"""

import gc
from itertools import product

import guesstree as gt

GAMES = "nerdle-micro", "nerdle-mini"  # in hard mode, with colours of 8 and of 16 bits


def main() -> None:
    gc.set_threshold(200_000)  # compiling makes little garbage
    for name, commutative in product(GAMES, (False, True)):
        game = gt.load(name, mode="hard", commutative=commutative)
        gt.solve(game)
        gt.solve(game.replace(max_guesses=2), objective="losses")
        gt.solve(game, objective="expected", prior={game.answers[0]: 9, game.answers[1]: 1})


if __name__ == "__main__":
    main()
