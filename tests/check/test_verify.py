from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesstree.check.verify import verify
from guesstree.games.game import Game
from guesstree.rules.modes import MODES
from guesstree.runtime.errors import NoCandidatesError, WordError
from guesstree.strategy.tree import Node, Strategy

from support.strategies import GAME, STRATEGY, first_candidate


def faults(game, strategy):
    result = verify(game, strategy)
    assert result.valid == (not result.errors)
    return [(fault.answer, fault.turn, fault.kind) for fault in result.errors]


def changed(**branches):
    kept = {reply: node for reply, node in (STRATEGY.root.branches | branches).items() if node}
    return Strategy(GAME, Node("bat", kept))


def test_figures():
    result = verify(GAME, STRATEGY)
    assert (result.valid, result.total, result.mean, result.depth) == (True, 15, 15 / 7, 3)
    assert (result.distribution, result.lost) == ({1: 1, 2: 4, 3: 2}, ())


def test_missing_answer_leaves_no_total():
    assert faults(GAME, changed(BBB=None)) == [("dog", 2, "missing answer")]
    result = verify(GAME, changed(BBB=None))
    assert (result.total, result.mean, result.depth, result.sound) == (None, None, None, False)


def test_branch_under_wrong_colours():
    assert faults(GAME, changed(BBB=None, BBY=Node("dog"))) == [("dog", 1, "wrong colours")]


def test_unknown_guess():
    detour = Node("fog", {"BGG": Node("dog")})
    assert faults(GAME, changed(BBB=detour)) == [("dog", 2, "unknown guess")]


def test_illegal_guess():
    hard = GAME.replace(mode="hard")
    assert faults(hard, STRATEGY) == [("cat", 2, "illegal guess"), ("hat", 2, "illegal guess")]


def test_strict_forbids_what_hard_allows():
    again = changed(BBB=Node("bit", {"BBB": Node("dog")}))
    assert ("dog", 2, "illegal guess") not in faults(GAME.replace(mode="hard"), again)
    assert ("dog", 2, "illegal guess") in faults(GAME.replace(mode="strict"), again)


def test_answers_past_the_limit_are_lost_but_sound():
    result = verify(GAME.replace(max_guesses=2), STRATEGY)
    assert (result.valid, result.sound, result.total) == (False, True, 15)
    assert result.lost == ("cat", "hat")


def test_starting_rows_count_for_limit_and_mode_but_not_total():
    rest = Strategy(GAME, STRATEGY.root.branches["BGG"], GAME.rows(["bat:BGG"]))
    assert (verify(GAME, rest).total, verify(GAME, rest).depth) == (4, 2)
    assert faults(GAME.replace(max_guesses=2), rest)[0] == ("cat", 3, "too many guesses")
    assert faults(GAME.replace(mode="hard"), rest)[0] == ("cat", 2, "illegal guess")


@pytest.mark.parametrize("mode", MODES)
def test_it_needs_nothing_of_the_index_that_the_search_uses(mode, monkeypatch):
    game = GAME.replace(mode=mode)
    strategies = [first_candidate(game), first_candidate(game, ["bat:BGG"])]
    monkeypatch.setattr(Game, "index", property(lambda _: pytest.fail("the index was used")))
    results = [verify(game, strategy) for strategy in strategies]
    assert [(each.valid, each.answers, each.total) for each in results] == [
        (True, 7, 14),
        (True, 2, 3),
    ]


def test_another_game():
    with pytest.raises(WordError, match="3 tiles"):
        verify(Game(["ab"]), STRATEGY)
    with pytest.raises(NoCandidatesError):
        verify(GAME, Strategy(GAME, STRATEGY.root, GAME.rows(["bat:YYY"])))


@given(st.sets(st.text("abc", min_size=3, max_size=3), min_size=1), st.integers(1, 4))
def test_agrees_with_playing_each_answer(words, limit):
    game = Game(words, mode="strict", max_guesses=limit)
    strategy = first_candidate(game)
    used = {answer: len(list(strategy.play(answer))) for answer in game.answers}
    result = verify(game, strategy)
    assert result.sound
    assert (result.total, result.distribution) == (sum(used.values()), Counter(used.values()))
    assert result.lost == tuple(answer for answer in used if used[answer] > limit)
