"""Ties, the best familiar guess, and advice with familiar words only."""

import random

import pytest

import guesstree as gt
from guesstree.games.familiar import UNRANKED, commonness, familiar_guesses, is_familiar
from guesstree.rules.modes import MODES, broken_rule

from support.naive import can_win, least_total
from support.word_games import familiar_twin, random_word_game

pytestmark = pytest.mark.slow

ILLS = ["bills", "fills", "hills", "kills", "mills", "pills"]


def hint_after(game, rows="", **options):
    assistant = gt.Assistant(game, **options)
    for row in game.rows(rows, listed=False):
        assistant.record(*row)
    return assistant.hint()


def totals(game):
    """Of each opener that keeps a sure win."""
    found = {guess: least_total(game, start=[guess]) for guess in game.guesses}
    return {guess: total for guess, total in found.items() if total}


def preference(game, guess):
    return not game.is_answer(guess), commonness(game).get(guess, UNRANKED)


def test_which_words_are_familiar():
    wordle = gt.load()
    assert 4_000 < familiar_guesses(wordle).sum() < 5_500
    assert all(is_familiar(wordle, word) for word in (*wordle.answers, "years", "times"))
    assert not any(is_familiar(wordle, word) for word in ("gopik", "visne", "tarse", "colin"))
    spanish = gt.Game(["perro"], ["times", "gatos"], language="es")
    assert familiar_guesses(spanish).tolist() == [False, True, False]


@pytest.mark.parametrize("mode", MODES)
def test_ties_and_the_familiar_guess_are_those_of_a_naive_search(mode):
    tied = obscure = 0
    for seed in range(40):
        game = random_word_game(seed, mode)
        if not (naive := totals(game)):
            continue
        hint, size = hint_after(game), len(game.answers)
        first, *_ = order = sorted(naive, key=lambda x: (naive[x], preference(game, x)))
        shown = [each.guess for each in hint.suggestions if not each.risky]
        ranks = [(naive[guess], preference(game, guess)) for guess in shown]
        assert hint.exact and ranks == sorted(ranks), seed
        assert ranks[0] == (naive[first], preference(game, first)), seed
        tied += sum(total == naive[first] for total in naive.values()) > 1
        familiar = [guess for guess in order if is_familiar(game, guess)]
        if is_familiar(game, first):
            assert hint.familiar is None
        elif familiar:
            obscure += 1
            assert hint.familiar.guess == familiar[0], seed
            assert hint.familiar.expected_guesses * size == pytest.approx(naive[familiar[0]])
    assert tied and obscure


@pytest.mark.parametrize("mode", MODES)
def test_common_advice_is_that_of_the_game_without_obscure_words(mode):
    rescued = 0
    for seed in range(40):
        game, rng = random_word_game(seed, mode), random.Random(seed)
        twin, hint = familiar_twin(game), hint_after(game, common=True)
        first = hint.suggestions[0]
        assert hint.exact and all(twin.is_guess(each.guess) for each in hint.suggestions)
        assert first.risky != can_win(twin), seed
        if not first.risky:
            assert first.expected_guesses * len(game.answers) == pytest.approx(least_total(twin))
        assert bool(hint.safe) == (first.risky and can_win(game)), seed
        if hint.safe:
            rescued += 1
            assert can_win(game, start=[hint.safe.guess])
        prior = {word: rng.randint(1, 9) for word in game.answers}
        weighted = hint_after(game, common=True, prior=prior).suggestions[0]
        assert weighted == hint_after(twin, prior=prior).suggestions[0], seed
    assert rescued


def test_of_equals_the_commoner_comes_first():
    hint = hint_after(gt.load("wordle-2021"), "crane:BBBBB light:BGGGG might:BGGGG sight:BGGGG")
    ranks = [commonness(gt.load())[each.guess] for each in hint.suggestions[:4]]
    assert ranks == sorted(ranks)
    two = hint_after(gt.Game(["fight", "wight"], ["acold", "after", "whiff"]))
    assert [each.guess for each in two.suggestions] == ["fight", "wight", "after", "whiff"]


def test_the_familiar_guess_is_shown_with_its_cost(cli):
    hint = cli("hint", "tarse:BBYBY", "--json").json
    best, familiar = hint["suggestions"][0], hint["familiar"]
    assert not is_familiar(gt.load(), best["guess"]) and is_familiar(gt.load(), familiar["guess"])
    cost = familiar["cost"] - best["cost"]
    assert f"guess: {familiar['guess']}, +{cost:.3f}." in cli("hint", "tarse:BBYBY").out


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("secret", ["wound", "zizit", "gopik"])
def test_common_advice_reaches_any_word(mode, secret):
    game = gt.load(mode=mode)
    assistant = gt.Assistant(game, common=True)
    while (hint := assistant.hint()).status != "solved":
        guess, words = hint.suggestions[0].guess, [each.word for each in hint.candidates]
        last_resort = guess in words and not any(is_familiar(game, word) for word in words)
        assert is_familiar(game, guess) or last_resort
        assert not broken_rule(mode, guess, assistant.rows) and len(assistant.rows) < 12
        assistant.record(*game.row(guess, secret))
    assert len(assistant.rows) <= 6 or not game.is_answer(secret)


def test_an_obscure_word_that_keeps_the_win_is_named(cli, tmp_path):
    (answers := tmp_path / "answers").write_text("\n".join(ILLS))
    (guesses := tmp_path / "guesses").write_text("bfhkm")
    options = "--answers", answers, "--guesses", guesses, "--max-guesses", 2
    out = cli("hint", "--common", *options).out
    assert "(optimal among familiar words)" in out and "bfhkm is sure to win" in out


def test_a_risky_start_is_no_reason_for_an_obscure_word():
    hint = hint_after(gt.load(mode="hard"), common=True, start="crane")
    assert hint.suggestions[0].risky and not hint.suggestions[1].risky and hint.safe is None


def test_greedy_advice_keeps_to_familiar_words():
    game = gt.load("wordle-2021")
    assert hint_after(game, by="entropy").familiar.guess == "raise"
    assert hint_after(game, by="entropy", common=True).suggestions[0].guess == "raise"


def test_every_equation_is_familiar():
    game = gt.load("nerdle-mini")
    hint = hint_after(game, common=True)
    assert hint.suggestions == hint_after(game).suggestions
    assert not hint.common and "every guess" in hint.notes[0].text
