"""Fixed guesses that tell all answers apart. The checked build tests each pruning rule."""

import random
from contextlib import nullcontext

import pytest

from guesstree.analysis.openers import hard_pairs, separation, turns
from guesstree.analysis.openers.search import openers
from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.runtime.budget import Budget
from guesstree.runtime.limits import Limits
from guesstree.search.runs.jobs import Jobs

from support.naive import any_equations, random_game
from support.naive_measures import groups_of, value_of
from support.separating import agrees, fewest_guesses, in_small_steps, separating_sets, tight_game

pytestmark = pytest.mark.slow

WORDLE = ("--game", "wordle-2021", "--separate")


def wide_game(seed):
    """More guesses than one block of bits holds."""
    rng = random.Random(seed)
    words = ["".join(rng.choices("abcdefghijklmnop", k=3)) for _ in range(90)]
    return Game(words[:22], words)


@pytest.mark.parametrize("walks", [None, False, True], ids=["as it is", "branches", "walks"])
@pytest.mark.parametrize(
    ("make", "seeds"), [(tight_game, 12), (random_game, 12), (any_equations, 8), (wide_game, 3)]
)
def test_the_least_size_is_found_and_one_fewer_refuted(make, seeds, walks):
    with nullcontext() if walks is None else in_small_steps(walks):
        assert [seed for seed in range(seeds) if not agrees(make(seed), 1 + seed % 3)] == []


def test_a_branch_goes_on_when_its_first_guess_closes_all_known_pairs(monkeypatch):
    with in_small_steps(walks=False), monkeypatch.context() as patch:
        patch.setattr(hard_pairs, "FIRST_PAIRS", 1)
        patch.setattr(hard_pairs, "FURTHER_PAIRS", 1)
        assert [seed for seed in range(12) if not agrees(tight_game(seed))] == []


@pytest.mark.parametrize("game", [*map(tight_game, range(6)), wide_game(0)])
def test_each_separating_set_is_in_exactly_one_branch(game):
    def members(bits):
        return {guess for guess in range(len(game.guesses)) if bits[guess // 64] >> guess % 64 & 1}

    pairs, size = hard_pairs.HardPairs(game, Jobs(Limits(), Budget()), 0), fewest_guesses(game)
    pairs.add_first()
    stacks = [branch.stack for branch in turns.Root(pairs, size).branches()]
    branches = [(members(stack.untried[0]), members(stack.usable[0])) for stack in stacks]
    homes = {
        sum(bool(first & guesses) and guesses <= usable for first, usable in branches)
        for guesses in map(set, separating_sets(game, size))
    }
    assert homes == {1}


def test_the_result_does_not_depend_on_the_threads():
    for game in map(tight_game, range(6)):
        with in_small_steps(walks=True):
            size = fewest_guesses(game)
            assert len({openers(game, size, separate=True, threads=n) for n in (1, 2, 5)}) == 1


def test_a_walk_finds_a_set_by_itself(monkeypatch):
    def get_nowhere(branch, _):
        branch.work = 3 * turns.WORK_A_TURN

    monkeypatch.setattr(turns.Branch, "take_turn", get_nowhere)
    game = wide_game(0)
    assert openers(game, fewest_guesses(game), separate=True, time_limit=60).status == "found"


@pytest.mark.parametrize("by", ["worst", "entropy", "ambiguous", "expected", "groups"])
def test_a_set_has_the_size_asked_for_though_fewer_would_do(by):
    game = tight_game(0)
    (opening,) = openers(game, 10, separate=True, by=by).sets
    groups = groups_of(opening.guesses, game.answers)
    assert (len(set(opening.guesses)), len(groups)) == (10, len(game.answers))
    assert opening.value == pytest.approx(value_of(by, groups))


@pytest.mark.parametrize("words", [["ab"], ["ab", "cd"]])
@pytest.mark.parametrize("size", [1, 2, 3])
def test_lists_of_one_or_two_words(words, size):
    (opening,) = openers(Game(words), size, separate=True).sets
    assert (len(opening.guesses), opening.value) == (min(size, len(words)), 1)


def test_mates_need_not_be_told_apart():
    game = Game(["2+3=5", "3+2=5"], commutative=True)  # either guess wins both
    assert separation.tells_apart(game, ["2+3=5"])
    assert not separation.tells_apart(game.replace(commutative=False), ["9-9=0"])
    assert openers(game, 1, separate=True).status == "found"


def test_a_set_is_checked_by_the_plain_rules(monkeypatch):
    monkeypatch.setattr(hard_pairs.HardPairs, "add_missed_by", lambda *_: False)
    monkeypatch.setattr(hard_pairs, "FIRST_PAIRS", 1)
    with pytest.raises(RuntimeError, match="failed its own check"):
        openers(load("nerdle-micro"), 1, separate=True)


def test_wordle_takes_six_fixed_guesses(cli):
    five, six = cli("openers", *WORDLE, "--size", 5), cli("openers", *WORDLE, "--size", 6, "--json")
    assert (five.status, six.status, six.json["status"]) == (0, 0, "found")
    assert five.out.splitlines()[1:] == ["Impossible: no set of 5 guesses tells all answers apart."]
    (opening,) = six.json["sets"]
    assert len(groups_of(opening["guesses"], load("wordle-2021").answers)) == 2315


def test_a_search_cut_short_says_how_far_it_came(cli, frequent_reports):
    late = cli("openers", *WORDLE, "--size", 5, "--time-limit", 0)
    assert (late.status, late.out.splitlines()[1]) == (
        0,
        "Unknown: time ran out, while finding hard pairs.",
    )

    def interrupt(now):
        if now.stage == "Trying first guesses" and now.done:
            raise KeyboardInterrupt

    cut = openers(load("wordle-2021"), 5, separate=True, progress=interrupt)
    assert (cut.status, cut.sets, cut.count, cut.interrupted) == ("unknown", (), None, True)
    assert 0 < cut.reached.done < cut.reached.parts


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--size 11", "from 1 to 10"),
        ("--disjoint", "does not go with --disjoint"),
        ("--cover", "does not go with --cover"),
        ("--all", "finds one set"),
        ("--top 3", "finds one set"),
        ("--memory 10MB", "memory"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    run = cli("openers", *WORDLE, *arguments.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
