"""The kernels against the naive search. Run in the checked build, it prints what it saw as JSON.

Each game gets one engine and many questions, so that later ones meet the memo and the cores that
earlier ones left.
"""

import json
import random
import sys
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import product

import numpy as np
from guesstree.kernels.probes import probes

from guesstree.games.position import Position
from guesstree.kernels.core.workspace import BY_ROW, LOST, UNKEYED
from guesstree.kernels.weighted.screen import NEVER
from guesstree.rules.colours import code_to_colours
from guesstree.rules.modes import MODES, reused_letter
from guesstree.runtime.budget import Budget
from guesstree.search.exact.engine import Engine
from guesstree.search.exact.fresh import FreshEngine
from guesstree.search.exact.weights import Stakes, whole_weights

from support import naive, separating
from support.checked_rules import RULES, WEIGHTED
from support.naive_value import Twin
from support.naive_variants import fresh_game, least_priced, wins_fresh

SEEDS = range(int(sys.argv[1]))
PATIENCE = 10**9  # work; a broken rule may make a search endless
PRICES = [Fraction(5, 2), Fraction(1), Fraction(40), Fraction(1, 3)]
GAMES = {"plain": naive.family_game, "commutative": naive.any_equations, "fresh": fresh_game}


@cache
def case(kind, seed, mode, unlisted):
    """A game's root, with weights, and positions below it to ask about."""
    rng = random.Random(seed)
    game = GAMES[kind](seed, mode)
    weights = np.array([rng.choice([1, 1, 2, 7, 40]) for _ in game.guesses]) * game.index.listed
    if unlisted:  # some answers leave the list, but keep their weights
        kept = [word for word in game.answers[1:] if rng.random() < 0.6]
        game = game.replace(answers=[game.answers[0], *kept], guesses=game.guesses)
    root = Position.of(game, (), weights.astype(float))
    rows = [game.row(rng.choice(game.guesses), rng.choice(game.answers)) for _ in range(3)]
    below = [root.after(row) for row in rows if not row.won]
    some = [root.subset(n for n in root.candidates if rng.random() < 0.75) for _ in range(2)]
    positions = [
        replace(at, left=left) for at in [root, *below, *some] for left in range(1, 6) if len(at)
    ]
    rng.shuffle(positions)
    return root, [
        (position, rng.choice(game.index.words(position.legal))) for position in positions
    ]


@cache
def truth(position, start=(), weights=None):
    """The fewest answers lost, and the least total: of the weights if given, else of answers."""
    given = dict(zip(position.words, weights or [1] * len(position), strict=True))
    game, rows, left = position.game, position.rows, position.left
    return naive.least_cost(game, rows, start, left, given, play_on=bool(weights))


def total_of(position, *start):
    lost, total = truth(position, start)
    return LOST if lost else total


def totals_agree(engine, position, guess, budget):
    total, after_guess = total_of(position), total_of(position, guess)
    yield not engine.is_hopeless(position, guess, LOST - 1, budget) or after_guess == LOST
    yield engine.least_total(position, width=1, budget=budget).total >= total
    numbers, bounds = engine.ordered_guesses(position)
    guesses = dict(zip(engine.game.index.words(numbers), bounds.tolist(), strict=True))
    yield all(bound <= total_of(position, word) for word, bound in guesses.items())
    bounds = engine.screen(position, guesses, min(total + 2, LOST), budget=budget)
    yield all(
        bound <= total_of(position, word) for word, bound in zip(guesses, bounds, strict=True)
    )
    aims = (total - 2, total, total + 1, LOST) if total < LOST else (3 * len(position), LOST)
    for below in aims[:: -1 if len(position) % 2 else 1]:  # the first one finds the memo empty
        found, best = engine.least_total(position, below=below, budget=budget)
        yield (
            found == total == total_of(position, best) if total < below else below <= found <= total
        )
    for below in (after_guess - 1, after_guess + 1):
        found = engine.guess_total(position, guess, below=below, budget=budget)
        yield min(below, after_guess) <= found <= after_guess


def keys_agree(engine, position, guess, budget):
    """In hard mode, groups with one key of their clues have the same legal guesses."""
    known, game = vars(engine).setdefault("legal_by_key", {}), position.game
    for word in [guess, *game.guesses[:3]] * (game.mode == "hard" and position.left > 3):
        engine.guess_cost(position, word, Stakes.PLAY_ON, budget=budget)
        groups = engine.table.branches(position, word)
        for key, code in engine._space.nodes[2, : len(groups)][["clues", "code"]].tolist():
            legal = groups[code_to_colours(code, game.tiles)].legal.tolist()
            yield key in (UNKEYED, BY_ROW) or known.setdefault(key, legal) == legal
        for group in groups.values():  # as a root, it has the same key or none
            engine.ordered_guesses(group)
            key, legal = int(engine._result["clues"]), group.legal.tolist()
            yield key == UNKEYED or known.setdefault(key, legal) == legal
            bits = np.unpackbits(engine._space.legal[1].view(np.uint8), bitorder="little")
            yield sorted(engine.table.guesses[np.flatnonzero(bits)]) == legal


def verdicts_agree(engine, position, guess, budget):
    for width in (1, 0):
        winner, lost = engine.decide(position, width=width, budget=budget)
        yield bool(winner or lost is not None or width)
        yield not winner or total_of(position, winner) < LOST
        yield lost is None or total_of(subset(position, tuple(lost))) == LOST
    wins = engine.decide_guess(position, guess, budget=budget).guess
    yield bool(wins) == (total_of(position, guess) < LOST)


def losses_agree(engine, position, guess, budget):
    lost = truth(position)[0]
    yield engine.least_total(position, "losses", width=1, budget=budget).total >= lost
    guesses = engine.game.index.words(engine.ordered_guesses(position).guesses)
    bounds = engine.screen(position, guesses, lost + 2, "losses", budget)
    yield all(
        bound <= truth(position, (word,))[0] for word, bound in zip(guesses, bounds, strict=True)
    )
    for below in (lost, lost + 1, LOST):
        found, best = engine.least_total(position, "losses", below=below, budget=budget)
        yield (
            found == lost == truth(position, (best,))[0] if lost < below else below <= found <= lost
        )
    yield (
        engine.guess_total(position, guess, "losses", budget=budget) == truth(position, (guess,))[0]
    )


def prices_agree(engine, position, guess, budget):
    def cost(*start):
        asked = position.rows, start, position.left, position.words
        return int(price.denominator * least_priced(engine.game, price, *asked))

    price = engine.price
    yield engine.least_total(position, "priced", width=1, budget=budget).total >= cost()
    numbers, bounds = engine.ordered_guesses(position, objective="priced")
    guesses = engine.game.index.words(numbers)
    yield all(bound <= cost(word) for word, bound in zip(guesses, bounds.tolist(), strict=True))
    for below in (cost() - 2, cost(), cost() + 1, LOST)[:: -1 if len(position) % 2 else 1]:
        found, best = engine.least_total(position, "priced", below=below, budget=budget)
        yield found == cost() == cost(best) if cost() < below else below <= found <= cost()
    bounds = engine.screen(position, guesses, 2 * cost(), "priced", budget)
    yield all(bound <= cost(word) for word, bound in zip(guesses, bounds, strict=True))
    yield engine.guess_total(position, guess, "priced", budget=budget) == cost(guess)


def fresh_verdicts_agree(engine, position, guess, budget):
    def wins(*start, at=position):
        return wins_fresh(engine.game, at.rows, start, at.left, at.words)

    lost = engine.suspect(position, width=1, budget=budget).lost
    yield lost is None or not wins(at=position.subset(lost))
    winner, lost = engine.decide(position, budget=budget)
    yield wins(winner) if winner else not wins(at=position.subset(lost))
    played = [row.guess for row in position.rows]
    if not reused_letter(guess, played, engine.game.is_equations):
        yield bool(engine.decide_guess(position, guess, budget=budget).guess) == wins(guess)


def costs_agree(engine, position, guess, budget):
    """All stakes in one engine, so that each meets what the others left in the memo."""
    for stakes in list(Stakes)[:: -1 if len(position) % 2 else 1]:
        numbers, bounds = engine.ordered_guesses(position, NEVER, "expected", stakes=stakes)
        for word, bound in zip(engine.game.index.words(numbers), bounds.tolist(), strict=True):
            yield bound <= cost_of(engine.root, position, stakes, word)[0]
        for start in ((), (guess,)):
            search = partial(engine.guess_cost if start else engine.least_cost, position, *start)
            cost, late = cost_of(engine.root, position, stakes, *start)
            most = LOST if stakes == Stakes.SURE else NEVER
            narrow = search(stakes, below=most, width=1, budget=budget)
            floor = (
                cost_of(engine.root, position, None, *start)[0] if stakes == Stakes.ANY else cost
            )
            yield narrow is None or narrow.cost >= floor
            yield search(stakes, below=min(cost, most), budget=budget) is None
            if exact := search(stakes, below=most, budget=budget):
                yield exact.cost == cost == cost_of(engine.root, position, stakes, exact.guess)[0]
                yield stakes == Stakes.PLAY_ON or late[0] <= exact.late <= late[1]
            else:
                yield cost == NEVER


@cache
def cost_of(root, position, stakes, *start):
    """The cost, and bounds on the late weight. With no `stakes`, a sure win is not put first."""
    twin = twin_of(root, stakes is not None)
    if stakes == Stakes.PLAY_ON:
        lost, total = truth(position, start, tuple(map(twin.weights.get, position.words)))
        return lost * LOST + total, None
    asked = (tuple(position.words),), tuple(root.game.index.words(position.legal)), position.left
    risky, cost, *late = twin.total(*asked, *start) if start else twin.least(*asked)
    return NEVER if risky and stakes == Stakes.SURE else cost, late


@cache
def twin_of(root, sure_first):
    weights = dict(zip(root.words, whole_weights(root).tolist(), strict=True))
    return Twin(root.game, weights, sure_first=sure_first)


@cache
def subset(position, candidates):
    return position.subset(candidates)


CHECKS = {
    "total": totals_agree,
    "keys": keys_agree,
    "win": verdicts_agree,
    "losses": losses_agree,
    "weighted": costs_agree,
    "priced": prices_agree,
    "fresh": fresh_verdicts_agree,
}


def differences(kind, mode, names=()):
    """The seeds and checks on which the kernels go wrong. Each check has an engine of its own."""
    if kind == "separation":
        yield from separating.differences()
        return
    for seed, name in product(SEEDS, names or (["fresh"] if kind == "fresh" else CHECKS)):
        root, questions = case(kind, seed, mode, name == "weighted" and seed % 3 > 0)
        make = FreshEngine if name == "fresh" else Engine
        engine = make(root, memo_bytes=1 << 16, price=PRICES[seed % len(PRICES)])
        try:
            agree = all(all(CHECKS[name](engine, *asked, Budget(PATIENCE))) for asked in questions)
        except Exception as error:  # such as a failed assertion, or an index out of bounds
            yield f"{name}, seed {seed}: {error!r}"
        else:
            yield from [f"{name}, seed {seed}"] * (not agree)


def main():
    report = {"differences": {}, "fired": {}, "caught": {}}
    for kind, mode in [*product(GAMES, MODES), ("separation", "normal")]:
        probes()[:] = 0
        report["differences"][f"{kind} {mode}"] = list(differences(kind, mode))
        report["fired"][f"{kind} {mode}"] = [r.name for n, r in enumerate(RULES, 1) if probes()[n]]
    for number, rule in enumerate(RULES, 1):
        probes()[0] = number
        found = (next(differences(rule.kind, mode, rule.checks), None) for mode in rule.modes[::-1])
        in_each_mode = rule.module in WEIGHTED
        report["caught"][rule.name] = all(found) if in_each_mode else any(found)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
