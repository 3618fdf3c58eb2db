"""`difficulty`, against the exact figures for the players that the manual describes."""

import csv
import io
import sys
from collections import Counter
from functools import cache
from itertools import product
from math import ceil, log2, prod

import pytest

import guesstree as gt
from guesstree.analysis.recall import recall
from guesstree.games import priors
from guesstree.rules.modes import MODES

from support.naive import random_equations

WORDS = ["bat", "cat", "hat", "mat", "rat", "cab", "ham", "arc", "bar"]
GAME = gt.Game(WORDS, max_guesses=3)


def exact_figures(game, secret, weights):
    """The mean guesses and the chance of losing, over every choice that a player could make."""

    def groups(guess, left):
        return Counter(game.row(guess, word) for word in left).values()

    @cache
    def after(guess, left, turn):
        if (row := game.row(guess, secret)).won:
            return turn, turn > game.max_guesses
        left, turn = tuple(word for word in left if game.fits(word, row)), turn + 1
        probes = 2 * (game.mode == "normal" and turn < game.max_guesses)
        size = {word: len(groups(word, left)) for word in game.answers}
        chances = Counter()
        for ideas in product(left, left, *[game.answers] * probes):
            scores = [size[idea] + (place < 2) for place, idea in enumerate(ideas)]
            chances[ideas[scores.index(max(scores))]] += prod(map(weights.get, ideas[:2]))
        return mixed(chances, left, turn)

    def mixed(chances, left, turn):
        parts = [[chance * x for x in after(w, left, turn)] for w, chance in chances.items()]
        return [sum(column) / chances.total() for column in zip(*parts, strict=True)]

    by_entropy = sorted(
        game.answers, key=lambda w: round(sum(n * log2(n) for n in groups(w, game.answers)), 9)
    )
    return mixed(Counter(by_entropy[: ceil(len(game.answers) / 5)]), game.answers, 1)


@pytest.mark.parametrize(
    ("game", "weighted"),
    [
        *((GAME.replace(mode=mode), False) for mode in MODES),
        (GAME, True),
        (GAME.replace(max_guesses=6), False),
        (random_equations(1, "hard"), False),
    ],
)
def test_the_simulation_follows_the_method(game, weighted):
    weights = {word: 3**place if weighted else 1 for place, word in enumerate(game.answers)}
    result = gt.difficulty(game, games=20_000, prior=weights)
    assert len(result.answers) == len(game.answers)
    for rated in result.answers:
        mean, lost = exact_figures(game, rated.word, weights)
        assert rated.mean == pytest.approx(mean, abs=4 * rated.error + 1e-9)
        assert rated.lost == pytest.approx(lost, abs=0.015) and rated.error < 0.01
    assert [each.mean for each in result.answers] == sorted(x.mean for x in result.answers)[::-1]


def test_rare_words_and_repeated_letters_are_harder_in_a_plain_install(monkeypatch):
    def means(**options):
        return {x.word: x.mean for x in gt.difficulty(game, games=5000, **options).answers}

    monkeypatch.setitem(sys.modules, "wordfreq", None)
    game = gt.Game(["might", "night", "right", "light", "fight", "sight", "tight", "wight"])
    usual, alike = means(), means(prior="uniform")
    assert usual["right"] < alike["right"] - 0.1
    assert all(usual[word] > alike[word] + 0.1 for word in ("tight", "wight"))


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (gt.Game(["bat", "bob", "zzz"]), [1, 1 / 2, 1 / 4]),
        (gt.Game(["gatos", "perro", "radio"]), [1, 1 / 2, 1]),
        (gt.Game(["about", "ovate"], language="de"), [1, 1]),
        (gt.Game(["1+1=2", "1+2=3"]), [1, 1]),
    ],
)
def test_english_ranks_reach_no_other_game(game, expected):
    assert recall(game, None).tolist() == expected


def test_an_unranked_word_is_the_rarest():
    about, ovate, zoeal = recall(gt.Game(["about", "ovate", "zoeal"]), None)
    assert about > ovate > zoeal > 0


def test_frequencies_count_by_their_cube_root():
    game = gt.Game(["casa", "gato"], language="es")
    frequent = priors.weights(game, "frequency")
    casa, gato = recall(game, "frequency")
    assert casa / gato == pytest.approx((frequent[0] / frequent[1]) ** (1 / 3) / 2)


def test_only_the_seed_changes_the_figures():
    def rated(*words, **options):
        return gt.difficulty(GAME, words, games=9000, **options).answers

    every = rated(threads=1)
    assert every == rated(threads=3) != rated(seed=1)
    assert rated("HAT", "arc") == tuple(each for each in every if each.word in ("hat", "arc"))


def test_an_added_word_is_rated_as_if_it_were_listed():
    options = {"games": 50, "prior": dict.fromkeys(WORDS, 1) | {"tab": 9}}
    added = gt.difficulty(gt.Game(WORDS, ["tab"]), "tab", **options)
    assert added.answers == gt.difficulty(gt.Game([*WORDS, "tab"]), "tab", **options).answers


def test_a_search_cut_short_says_so():
    def interrupt(_):
        raise KeyboardInterrupt

    timed = gt.difficulty(GAME, games=10**6, time_limit=0)
    stopped = gt.difficulty(GAME, games=10**6, progress=interrupt)
    assert (timed.timed_out, timed.interrupted) == (True, False) and 0 < timed.games < 10**6
    assert (stopped.timed_out, stopped.interrupted, stopped.games) == (False, True, timed.games)


def test_the_command(cli):
    options = ["--game", "wordle-2021", "--games", "30"]
    result = cli("difficulty", *options, "--json").json
    assert (len(result["answers"]), result["rated"]) == (10, 2315)
    assert result["answers"][0]["mean"] > result["mean"] + 1
    run = cli("difficulty", "trace", "joked", *options)
    assert run.out.index("joked") < run.out.index("trace") and "answer list: joked" in run.err
    rows = list(csv.DictReader(io.StringIO(cli("difficulty", *options, "--all", "--csv").out)))
    assert (len(rows), float(rows[0]["mean"])) == (2315, result["answers"][0]["mean"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crxne"], "did you mean"),
        (["--games", "0"], "--games"),
        (["--games", "2000000"], "at most 1,000,000"),
        (["--memory", "1MB"], "needs"),
    ],
)
def test_refusals(arguments, cause, cli):
    run = cli("difficulty", *arguments)
    assert run.status == 2 and cause in run.err


@pytest.mark.parametrize("game", [gt.Game(WORDS, ["tab"]), random_equations(1)])
def test_the_colours_table(game):
    def code(colours):
        return int(colours[::-1].translate(str.maketrans("BYG", "012")), 3)

    rows = [[game.row(guess, answer) for guess in game.guesses] for answer in game.answers]
    assert gt.colours_table(game).tolist() == [[code(x.colours) for x in row] for row in rows]
