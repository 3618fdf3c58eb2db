"""Fixed sets of guesses, against trying every set."""

import random
from itertools import combinations

import pytest

from guesstree.analysis.openers import letter_sets
from guesstree.analysis.openers import search as module
from guesstree.analysis.openers.search import openers
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.runtime.errors import TooLargeError

from support.naive import random_game
from support.naive_measures import groups_of, value_of

pytestmark = pytest.mark.slow

MEASURES = ["worst", "entropy", "ambiguous", "expected", "groups"]
WORDLE = ("--game", "wordle-2021")


def crowded_game(seed):
    """Too many answers for any pair to tell apart."""
    rng = random.Random(seed)
    return Game("".join(rng.choices("abcdefghijkl"[: 5 + seed], k=3)) for _ in range(36))


def all_values(game, size, by):
    sets = combinations(game.guesses, size)
    return {words: value_of(by, groups_of(words, game.answers)) for words in sets}


def assert_best(result, values, top):
    found = {tuple(sorted(opening.guesses)): opening.value for opening in result.sets}
    assert found == pytest.approx({words: values[words] for words in found}, abs=1e-8)
    best = sorted(values.values(), reverse=result.by in ("entropy", "groups"))[:top]
    assert [opening.value for opening in result.sets] == pytest.approx(best, abs=1e-8)
    assert len(found) == len(best)


@pytest.mark.parametrize("by", MEASURES)
@pytest.mark.parametrize("size", [1, 2])
def test_all_single_guesses_and_pairs_are_searched(by, size):
    for game in [*map(crowded_game, range(5)), *map(random_game, range(6))]:
        values = all_values(game, min(size, len(game.guesses)), by)
        for top in (1, 7, None):
            result = openers(game, size, by=by, top=top, threads=3)
            assert (result.status, result.count) == ("optimal", len(values))
            assert_best(result, values, top)
            assert result == openers(game, size, by=by, top=top, threads=1)


@pytest.mark.parametrize(("disjoint", "cover"), [(True, False), (False, True), (True, True)])
def test_sets_chosen_by_their_letters_are_all_found_once(disjoint, cover, monkeypatch):
    monkeypatch.setattr(letter_sets, "BATCH", 16)
    statuses = set()
    for seed in range(60):
        rng, size = random.Random(seed), 1 + seed % 4
        letters, tiles = "abcdefgh"[: rng.randint(2, 8)], rng.randint(2, 3)
        game = Game("".join(rng.choices(letters, k=tiles)) for _ in range(12))
        values = {
            words: value
            for words, value in all_values(game, size, "entropy").items()
            if not disjoint or len(set("".join(words))) == size * tiles
            if not cover or set("".join(words)) == set(game.alphabet)
        }
        for top in (None, 2):
            result = openers(game, size, by="entropy", top=top, disjoint=disjoint, cover=cover)
            assert (result.status, result.count) == (
                "optimal" if values else "impossible",
                len(values),
            )
            assert_best(result, values, top)
            statuses.add(result.status)
    assert statuses == {"optimal", "impossible"}


def test_disjoint_sets_in_an_alphabet_of_more_than_64_letters():
    rng, letters = random.Random(0), [chr(0x4E00 + number) for number in range(150)]
    game = Game("".join(rng.choices(letters, k=5)) for _ in range(30))
    triples = [words for words in combinations(game.guesses, 3) if len(set("".join(words))) == 15]
    result = openers(game, 3, disjoint=True, top=None)
    assert len(game.alphabet) > 64
    assert sorted(opening.guesses for opening in result.sets) == triples


def test_five_disjoint_words(cli):
    options = "--size 5 --disjoint --all --by ambiguous --json"
    sets = cli("openers", *WORDLE, *options.split()).json["sets"]
    letters = {frozenset(map(frozenset, opening["guesses"])) for opening in sets}
    assert (len(sets), len(letters)) == (11, 10)
    assert min(opening["value"] for opening in sets) > 0


def test_the_best_pair_by_worst_group(cli):
    lines = cli("openers", *WORDLE, "--top", 1).out.splitlines()
    assert lines[1] == "Optimal: the best by worst among 84,129,906 sets."
    assert lines[-1].split()[-1] == "16"


def test_the_equals_sign_is_no_obstacle_to_disjoint_equations():
    game = load("nerdle-micro")
    pairs = [pair for pair in combinations(game.guesses, 2) if len(set("".join(pair))) == 9]
    assert openers(game, disjoint=True).count == len(pairs) > 0


@pytest.mark.parametrize("by", MEASURES[:3])
def test_the_local_search_is_seeded_and_claims_no_proof(by):
    game = Game(crowded_game(7).answers[::2])
    result = openers(game, 3, by=by, top=1, seed=5, threads=2)
    assert (result.status, result.count) == ("found", None)
    assert_best(result, all_values(game, 3, by), 1)
    assert result == openers(game, 3, by=by, top=1, seed=5, threads=1)


@pytest.mark.parametrize("options", [{}, {"size": 3}, {"disjoint": True}])
def test_a_search_cut_short_is_not_optimal(options):
    game = load("nerdle-micro") if "size" in options else load("wordle-2021")

    def interrupt(_):
        raise KeyboardInterrupt

    late, cut = openers(game, time_limit=0, **options), openers(game, progress=interrupt, **options)
    assert (late.status, late.interrupted) == ("found", False)
    assert (cut.status, cut.interrupted) == ("found", True)


@pytest.mark.parametrize("words", [["ab"], ["ab", "cd"]])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_lists_of_one_or_two_words(words, size):
    assert openers(Game(words), size).sets[0].value == 1


def test_too_long_a_list_is_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_LISTED", 5)
    with pytest.raises(TooLargeError, match=r"use top$"):
        openers(load("nerdle-micro"), disjoint=True, top=None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--size 0", "from 1 to 10"),
        ("--by total", "unknown measure"),
        ("--seed -1", "--seed"),
        ("--size 3 --all", "needs --disjoint or --cover"),
        ("--all", "too many to list"),
        ("--memory 10MB", "memory"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    run = cli("openers", *WORDLE, *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
