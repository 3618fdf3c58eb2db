"""When one equation is another reordered, and what the commands make of that."""

import pickle
from collections import Counter
from itertools import combinations

import pytest

import guesstree as gt
from guesstree.rules.modes import MODES

from support import naive

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("guess", "answer", "wins"),
    [
        ("27+10=37", "10+27=37", True),
        ("3*8/2=12", "8/2*3=12", True),
        ("12-4-7=1", "12-7-4=1", True),
        ("14+32=46", "12+34=46", False),
        ("1*8+2=10", "1*2+8=10", False),
        ("12-12=0", "21-21=0", True),
        ("(1-1)*49=0", "49*(1-1)=0", True),
        ("(1-1)*49=0", "(1-1)*94=0", False),
        ("37+1³-37=1", "73+1³-73=1", False),
        ("95*3²/95=9", "59/59*3²=9", False),
        ("95*3²/95=9", "95/95*3²=9", True),
    ],
)
def test_which_guesses_win(guess, answer, wins):
    game = gt.Game([answer], [guess])
    assert game.row(guess, answer).won == game.row(answer, guess).won == wins
    assert game.candidates([(guess, "G" * len(guess))]) == (answer,) * wins
    assert not game.replace(commutative=False).row(guess, answer).won


@pytest.mark.parametrize(
    ("name", "classes"),
    [("nerdle-micro", 101), ("nerdle-mini", 160), ("nerdle-midi", 4017), ("nerdle", 10_757)],
)
def test_the_number_of_classes(name, classes):
    assert len(set(gt.load(name).index.classes.tolist())) == classes


@pytest.mark.parametrize(("name", "total"), [("nerdle-micro", 367), ("nerdle-mini", 525)])
def test_least_totals(cli, name, total):
    solved = cli("solve", "--game", name, "--json").json
    assert (solved["status"], solved["total"]) == ("optimal", total)


def test_a_chosen_rule_is_kept():
    literal = gt.load("nerdle-micro", commutative=False)
    for game in literal.replace(answers=["2+3=5"]), pickle.loads(pickle.dumps(literal)):
        assert not game.commutative
    assert not gt.load("nerdle-micro").replace(answers=["cigar"], guesses=[]).commutative


def test_words_have_no_reorderings(cli):
    assert cli("words", "cigar", "--no-commutative").status == 0
    run = cli("hint", "--commutative")
    assert run.status == 2 and "--commutative is for games of equations" in run.err


def group_sizes(game, guesses):
    rows = (tuple(game.row(guess, answer) for guess in guesses) for answer in game.answers)
    return sorted(Counter(rows).values(), reverse=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_analyses_see_the_colours_of_a_reordered_win(seed):
    game = naive.random_equations(seed)
    for each in gt.rank(game, by="groups", top=None).ranking:
        won = tuple(word for word in game.answers if game.row(each.guess, word).won)
        sizes = group_sizes(game, [each.guess])
        assert (each.value, each.candidate) == (len(sizes), bool(won))
        assert [group.size for group in gt.split(game, [each.guess], top=None).largest] == sizes
        assert gt.words(game, after=[(each.guess, "G" * game.tiles)]).answers == won
    pairs = {pair: group_sizes(game, pair) for pair in combinations(game.guesses, 2)}
    for each in gt.openers(game, 2, by="groups", top=None).sets:
        assert each.value == len(pairs[tuple(sorted(each.guesses))])
    assert gt.openers(game, 2, top=1).sets[0].value == min(sizes[0] for sizes in pairs.values())


@pytest.mark.parametrize("mode", MODES)
def test_the_searches_agree_with_the_naive_one(mode):
    cores = 0
    for seed in range(20):
        game = naive.any_equations(seed, mode)
        total = naive.least_total(game)
        assert gt.solve(game).total == total, seed
        for each in gt.rank(game, by="total", top=None).ranking:
            assert each.value == naive.least_total(game, start=[each.guess]), seed
        for each in gt.rank(game, by="depth", top=3).ranking:
            assert each.value == naive.least_depth(game, start=[each.guess]), seed
        why = gt.why(game, drop=True)
        assert (why.status == "found") == (total is not None), seed
        assert naive.can_win(game.replace(answers=why.kept)), seed
        if why.core:
            cores += 1
            for word in (None, *why.core):
                rest = game.replace(answers=[other for other in why.core if other != word])
                assert naive.can_win(rest, why.rows) == bool(word), seed
    assert cores


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("limit", [1, 2, 3])
def test_the_fewest_lost_answers(mode, limit):
    for seed in range(20):
        game = naive.any_equations(seed, mode).replace(max_guesses=limit)
        solved = gt.solve(game, objective="losses")
        assert (solved.status, len(solved.lost)) == ("optimal", naive.fewest_lost(game)), seed
