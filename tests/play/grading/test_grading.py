"""What a review says of each turn: the safe guess, skill, the words left and the best play."""

import random

import pytest

import guesstree as gt
from guesstree.games.familiar import UNRANKED, commonness, is_familiar
from guesstree.rules.modes import MODES, broken_rule

from support.naive import can_win, least_total
from support.word_games import familiar_twin, random_word_game

pytestmark = pytest.mark.slow

ILLS = gt.Game(["bills", "fills", "hills", "kills", "mills", "pills"], ["bfhkm"], max_guesses=2)


def balance(result):
    return result.expected + sum(turn.loss - turn.luck for turn in result.turns)


def test_a_sure_win_that_was_given_up(cli):
    words = ["crane", "light", "might", "sight", "tight", "fight"]
    arguments = "review", "--game", "wordle-2021", *words, "--secret", "wight"
    result = cli(*arguments, "--json").json
    *earlier, turn, last = result["turns"]
    assert (turn["best"], turn["skill"]) == (turn["safe"], 0)
    assert (turn["loss"], turn["risk"]) == pytest.approx((10 / 3, 1 / 3))  # 1, 2 or 3 + 10, for 2
    assert len({gt.colours(turn["safe"], word) for word in earlier[-1]["words_left"]}) == 3
    assert turn["words_left"] == ["fight", "wight"] and earlier[0]["words_left"] == []
    assert all(each["safe"] is None for each in (*earlier, last))
    assert (result["best_play"][0], result["best_play"][-1]) == ("salet", "wight")
    out = cli(*arguments).out
    assert f"5. tight: It gave up a sure win, which {turn['safe']} would have kept" in out
    assert "Left: fight, wight." in out and "Best play: salet, " in out


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("common", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_the_best_guess_and_the_best_play_keep_a_sure_win(mode, common, weighted):
    given_up = 0
    for seed in range(6, 12):
        game, rng = random_word_game(seed, mode), random.Random(seed)
        prior = {word: rng.choice([1, 30]) for word in game.answers} if weighted else None
        words = rng.sample(game.answers, 3)
        result = gt.review(game, words, secret=words[-1], prior=prior, common=common)
        judged, rows = familiar_twin(game) if common else game, []
        assert result.outcome != "won" or balance(result) == pytest.approx(3), seed
        for turn in result.turns:
            if broken_rule(mode, turn.guess, rows):  # which the naive search would skip
                break
            sure, kept = can_win(judged, rows), can_win(game, rows, [turn.guess])
            assert not sure or can_win(judged, rows, [turn.best]), seed
            assert ("sure win" in (turn.fault or "")) == (sure and not kept), seed
            assert bool(turn.safe) == (can_win(game, rows) and not kept), seed
            assert not turn.safe or can_win(game, rows, [turn.safe]), seed
            if sure and not kept:
                given_up += 1
                assert turn.risk > 0 and turn.best == turn.safe != turn.guess
            assert turn.best != turn.guess or (turn.skill, turn.loss) == (100, 0)
            rows.append(game.row(turn.guess, words[-1]))
            assert rows[-1].won or sorted(turn.words_left) == list(game.candidates(rows))
        played = [game.row(word, words[-1]) for word in result.best_play]
        assert played[-1].won and all(map(judged.is_guess, result.best_play))
        assert not any(broken_rule(mode, row.guess, played[:at]) for at, row in enumerate(played))
        assert len(played) <= game.max_guesses or not can_win(judged), seed
    assert given_up


def test_of_equal_guesses_the_best_is_the_commoner():
    for seed in range(20):
        game = random_word_game(seed).replace(max_guesses=9)

        def order(guess, game=game):
            rank = commonness(game).get(guess, UNRANKED)
            return least_total(game, start=[guess]), not game.is_answer(guess), rank

        turn = gt.review(game, ["qqqqq", game.answers[0]]).turns[0]
        assert order(turn.best) == min(map(order, game.guesses)), seed


def test_the_quickest_guess_is_not_the_best_if_it_risks_the_game():
    prior = dict.fromkeys(ILLS.answers, 1) | {"bills": 1000}
    [risky] = gt.review(ILLS, "bills", prior=prior).turns
    assert (risky.best, risky.safe, risky.loss, risky.skill) == ("bfhkm", "bfhkm", 0, 99)
    assert risky.risk == pytest.approx(4 / 1005) and risky.fault == "sure win given up"
    result = gt.review(ILLS, "bfhkm bills", secret="bills", prior=prior)
    assert [turn.skill for turn in result.turns] == [100, 100] and result.expected == 2
    assert result.best_play == ("bfhkm", "bills")


def test_an_obscure_guess_is_not_the_best_familiar_one():
    game = gt.load("wordle-2021")
    result = gt.review(game, "salet courd", secret="round", common=True)
    turn = result.turns[1]
    assert (turn.skill, turn.loss) == (100, 0) and is_familiar(game, turn.best)
    assert f"as quick on average as {turn.best}, the best familiar guess" in turn.comment
    again = gt.review(game, ["salet", turn.best], secret="round", common=True).turns[1]
    assert again.comment.startswith("The best familiar guess")
    assert gt.Evaluator(game, common=True).grade("salet:BBBBB", "courd").best == turn.best


def test_best_play_with_familiar_words_does_not_copy_an_obscure_guess():
    game = gt.Game(ILLS.answers, ["bfhkm"])
    assert "bfhkm" in gt.review(game, "bfhkm pills").best_play
    assert "bfhkm" not in gt.review(game, "bfhkm pills", common=True).best_play


def test_an_unlisted_guess_that_is_as_quick_loses_a_turn_but_is_not_called_risky():
    [turn] = gt.review(ILLS, "bfhkp", secret="pills").turns
    assert (turn.loss, turn.risk, turn.skill, turn.safe) == (1, 0, 0, None)
    assert turn.comment == "The game would refuse it; the best guess was bfhkm."


def test_a_probe_is_no_last_guess():
    [turn] = gt.review(ILLS.replace(max_guesses=1), "bfhkm", secret="pills").turns
    assert ILLS.is_answer(turn.best) and turn.skill == 0
    assert turn.comment == f"It could not win in time, where {turn.best} had 16.7%."
    assert (turn.loss, turn.risk) == pytest.approx((11 / 6, 1 / 6))


def test_skill_follows_the_loss():
    result = gt.review(gt.load("wordle-2021"), "salet salet skull")
    assert [turn.skill for turn in result.turns[:2]] == [100, 0]
    assert "nothing new" in result.turns[1].comment
    turn = gt.review(gt.load("wordle-2021"), "crane sloth salad").turns[1]
    assert (turn.skill, turn.fault) == (round(100 * (1 - 18 / 134)), None)


def test_a_tile_that_was_ruled_out_is_a_fault():
    turn = gt.review(gt.load("wordle-2021"), "crane crony salad").turns[1]
    assert turn.fault == "clue ignored: crane showed that the answer holds no c"


def test_only_the_likely_words_are_named_among_many():
    turn = gt.review(gt.load(), "crane sloth salad").turns[1]
    assert turn.fault is None and turn.after > 10
    assert len(turn.words_left) == turn.likely and all(map(gt.load().is_answer, turn.words_left))


def test_there_is_no_best_play_without_an_answer_that_can_be_reached():
    assert gt.review(ILLS, "bills:BGGGG").best_play == ()
    assert gt.review(ILLS, "bills zills", secret="zills").best_play == ()


def test_an_opening_after_past_answers_is_searched():
    result = gt.review(gt.load(), "adieu salad", past=gt.load().answers[::2], common=True)
    assert not (result.sampled or result.turns[0].sampled)
    assert 0.1 < result.turns[0].loss < 0.3 and balance(result) == pytest.approx(2)


def test_a_tiny_risk_is_a_tiny_deduction():
    """In two guesses, bills loses one of the rare words, and mound loses both."""
    game = gt.Game(["bills", "fills", "hills", "mound"], max_guesses=2)
    skills = []
    for rare in (1, 10, 100):
        prior = {"bills": 10_000, "fills": rare, "hills": rare, "mound": 10_001}
        [turn] = gt.review(game, "mound", prior=prior).turns
        whole = sum(prior.values())
        assert turn.best == "bills" and turn.risk == pytest.approx(rare / whole)
        assert turn.loss == pytest.approx((11 * rare - 1) / whole)
        skills.append(turn.skill)
    assert skills == [99, 99, 95]


def test_openers_that_players_take_for_equals_score_alike_in_hard_mode(cli):
    for opener in ("slate", "crane"):
        arguments = "review", "--mode", "hard", "--no-history", opener, "grace"
        turn = cli(*arguments, "--json").json["turns"][0]
        assert turn["skill"] >= 90 and turn["risk"] < 0.01, opener
    assert "-0.000" not in cli(*arguments).out


def test_a_certain_defeat_is_the_worst_guess_and_is_never_lucky():
    game, words = gt.load("wordle-2021"), ["crane", "fuzzy", "vivid", "jiffy", "latch"]
    rows, evaluator = [game.row(word, "watch") for word in words], gt.Evaluator(game)
    assert len(game.candidates(rows)) == 5
    assert evaluator.loss(rows, "watch") == 0
    assert evaluator.loss(rows, "whomp") == pytest.approx(11 / 5)
    last = gt.review(game, [*words, "whomp"], secret="watch").turns[-1]
    assert (last.luck, last.risk) == (0, pytest.approx(1 / 5))
    assert [each.code for each in last.remarks] == ["defeat"]


def test_a_hint_that_weighs_past_answers_is_not_marked_down():
    game, past = gt.load(mode="hard"), gt.load("wordle-2022").answers[::2]
    assistant = gt.Assistant(game, past=past)
    assistant.record("stare", "BBBBG")
    hinted = assistant.hint().suggestions[0].guess
    turn = gt.review(game, ["stare", hinted], secret="fence", past=past).turns[1]
    assert (turn.best, turn.loss, turn.skill, turn.fault) == (hinted, 0, 100, None)
