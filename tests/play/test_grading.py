"""What a review says of each turn: the safe guess, skill, the words left and the best play."""

import random

import pytest

import guesstree as gt
from guesstree.games.familiar import UNRANKED, commonness, is_familiar
from guesstree.rules.modes import MODES, broken_rule

from support.naive import can_win, least_total
from support.word_games import familiar_twin, random_word_game

ILLS = gt.Game(["bills", "fills", "hills", "kills", "mills", "pills"], ["bfhkm"], max_guesses=2)


def balance(result):
    return result.expected + sum(turn.loss - turn.luck for turn in result.turns)


def test_a_sure_win_that_was_given_up(cli):
    words = ["crane", "light", "might", "sight", "tight", "fight"]
    arguments = "review", "--game", "wordle-2021", *words, "--secret", "wight"
    result = cli(*arguments, "--json").json
    *earlier, turn, last = result["turns"]
    assert (turn["best"], turn["skill"], turn["loss"]) == (turn["safe"], 50, 0)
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
    for seed in range(25):
        game, rng = random_word_game(seed, mode), random.Random(seed)
        prior = {word: rng.choice([1, 30]) for word in game.answers} if weighted else None
        words = rng.sample(game.answers, 3)
        result = gt.review(game, words, prior=prior, common=common)
        judged, rows = familiar_twin(game) if common else game, []
        assert balance(result) == pytest.approx(3), seed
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
                assert turn.skill <= 50 and turn.best == turn.safe != turn.guess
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
    assert (risky.best, risky.safe, risky.skill) == ("bfhkm", "bfhkm", 50)
    result = gt.review(ILLS, "bfhkm bills", prior=prior)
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


def test_an_unlisted_guess_that_is_as_quick_is_not_called_risky():
    [turn] = gt.review(ILLS, "bfhkp", secret="pills").turns
    assert turn.comment == "At least as quick on average as bfhkm, the best guess."


def test_a_probe_is_no_last_guess():
    [turn] = gt.review(ILLS.replace(max_guesses=1), "bfhkm", secret="pills").turns
    assert ILLS.is_answer(turn.best) and turn.skill == 0
    assert turn.comment.startswith("Its chance to win in time was 0%")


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
    assert gt.review(ILLS, "bills zills").best_play == ()


def test_an_opening_after_past_answers_is_searched():
    result = gt.review(gt.load(), "adieu salad", past=gt.load().answers[::2], common=True)
    assert not any("sample" in note for note in result.notes)
    assert 0.1 < result.turns[0].loss < 0.3 and balance(result) == pytest.approx(2)
