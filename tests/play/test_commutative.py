"""Hints, reviews and games in which a reordered equation wins."""

import random

import pytest

from guesstree.games.game import Game
from guesstree.games.presets import load
from guesstree.play.advice import scope
from guesstree.play.assistant import Assistant
from guesstree.play.grading.review import review
from guesstree.play.host import Host
from guesstree.play.state import State
from guesstree.rules.modes import MODES, broken_rule
from guesstree.runtime.errors import NoCandidatesError

from support import naive
from support.naive_value import Twin

pytestmark = pytest.mark.slow

MICRO = load("nerdle-micro", commutative=True)
REORDERED_WIN = ["3+4=7:YGBGB", "3+2=5:GGGGG"]  # the first row rules out 3+2=5, but not 2+3=5


def hint_after(game, rows, **options):
    assistant = Assistant(game, **options)
    for row in game.rows(rows):
        assistant.record(*row)
    return assistant.hint()


@pytest.mark.parametrize("mode", MODES)
def test_reviews_agree_with_the_naive_search(mode):
    given_up = reordered = 0
    for seed in range(20):
        game, rng = naive.any_equations(seed, mode), random.Random(seed)
        secret, rows = rng.choice(game.answers), []
        while not (rows and rows[-1].won):
            legal = [word for word in game.guesses if not broken_rule(mode, word, rows)]
            winners = [word for word in legal if game.row(word, secret).won]
            rows.append(game.row(rng.choice(winners if len(rows) == 2 else legal), secret))
        result, twin = review(game, rows), Twin(game)
        assert result.answer in game.candidates(rows), seed
        assert game.row(result.best_play[-1], result.answer).won, seed
        swings = sum(turn.loss - turn.luck for turn in result.turns)
        assert result.outcome == "lost" or result.expected + swings == pytest.approx(len(rows))
        reordered += result.answer != rows[-1].guess
        for place, turn in enumerate(result.turns):
            before, size = rows[:place], len(game.candidates(rows[:place]))
            state = State((tuple(before),), game.max_guesses - place)
            best, played = twin.worth(state).cost, twin.worth(state, turn.guess).cost
            assert (turn.exact, turn.before) == (True, size), seed
            assert turn.loss == pytest.approx(max(played - best, 0)), seed
            sure = naive.can_win(game, before)
            assert not sure or naive.can_win(game, before, [turn.best]), seed
            gave_up = sure and not naive.can_win(game, before, [turn.guess])
            assert ("sure win" in (turn.fault or "")) == gave_up, seed
            given_up += gave_up
    assert given_up and (reordered or mode == "strict")


@pytest.mark.parametrize("name", ["nerdle-midi", "nerdle"])
def test_the_opening_comes_from_a_book_for_these_rules(name):
    plain, own = (hint_after(load(name, commutative=flag), []) for flag in (False, True))
    assert own.source == "book" and own.exact
    assert own.suggestions[0].expected_guesses < plain.suggestions[0].expected_guesses - 0.01


def test_the_answer_of_a_reordered_win_is_one_that_fits():
    hint = hint_after(MICRO, REORDERED_WIN)
    assert (hint.status, hint.notes) == ("solved", ())
    assert [each.word for each in hint.candidates] == ["2+3=5"]
    result = review(MICRO, REORDERED_WIN)
    assert (result.outcome, result.answer, result.notes) == ("won", "2+3=5", ())
    with pytest.raises(NoCandidatesError, match="row 1"):
        review(MICRO, [REORDERED_WIN[0], "1+1=2:GGGGG"])


def test_a_win_may_leave_the_order_open():
    assert hint_after(MICRO, ["3+2=5:GGGGG"]).remaining == 2
    result = review(MICRO, ["3+2=5:GGGGG"])
    assert result.answer == "3+2=5" and "2+3=5" in result.notes[0].text
    assert review(MICRO, ["3+2=5"], secret="2+3=5").outcome == "won"


def test_a_solved_hint_prints_the_orders_that_fit(cli):
    typed = ("hint", "--game", "nerdle-mini", "3*5=15:GGGGGG")
    assert "The answer is 3*5=15 or 5*3=15." in cli(*typed).out
    assert "The answer" not in cli(*typed, "--no-commutative").out


def test_a_candidate_is_suggested_before_its_reordering():
    game = Game(["3+2=5", "9-1=8"], ["2+3=5"], commutative=True)
    assert [each.guess for each in hint_after(game, []).suggestions] == ["3+2=5", "9-1=8", "2+3=5"]


def test_the_reason_does_not_call_a_reordering_the_candidate():
    game = Game(["3+2=5"], ["2+3=5"], commutative=True)
    assert hint_after(game, [], start="2+3=5").reason == "2+3=5 is the only candidate, reordered"


def test_an_estimate_counts_reorderings_as_one_answer(monkeypatch):
    game = Game(["2+3=5", "3+2=5", "9-1=8"], commutative=True)
    monkeypatch.setattr(scope, "TABLE_BYTES", 0)
    hint = hint_after(game, [])
    estimate = {each.guess: each.expected_guesses for each in hint.suggestions}
    assert hint.sampled and estimate["9-1=8"] == pytest.approx(5 / 3)


def test_a_sample_of_the_guesses_proves_only_what_holds_for_all(monkeypatch):
    game, rng = load("nerdle-mini", commutative=True), random.Random(1)
    rows = [game.row(*rng.sample(game.answers, 2)) for _ in range(60)]
    rows = [row for row in rows if not row.won]
    whole = [hint_after(game, [row]).suggestions[0] for row in rows]
    monkeypatch.setattr(scope, "FEWEST_GUESSES", 64)
    monkeypatch.setattr(scope, "MOST_GUESSES", 64)
    sampled = [hint_after(game, [row]) for row in rows]
    for best, hint in zip(whole, sampled, strict=True):
        found = hint.suggestions[0].expected_guesses
        assert not hint.exact or found == pytest.approx(best.expected_guesses)
    assert {hint.exact for hint in sampled if hint.suggestions[0].worst > 1} == {False, True}


def test_the_adversary_concedes_only_when_it_must():
    host = Host(Game(["2+3=5", "3+2=5", "9-1=8"], commutative=True), adversary=True)
    host.reply("2+3=5")
    assert not host.over and host.secrets == ["9-1=8"]
    host = Host(Game(["2+3=5", "3+2=5"], commutative=True), adversary=True)
    host.reply("3+2=5")
    assert host.state.rows[-1].won


def test_play_is_won_by_a_reordering(cli, tmp_path):
    (tmp_path / "one").write_text("2+3=5")
    play = ("play", "--game", "nerdle-micro", "--answers", tmp_path / "one", "--max-guesses", 1)
    run = cli(*play, stdin="3+2=5\n")
    assert "Won in 1 guess. The answer is 2+3=5." in run.out
    assert run.err.count("\n") == run.err.count("gave only 1 word") == 1
    assert "Lost after 1 guess" in cli(*play, "--no-commutative", stdin="3+2=5\n").out


def test_colours_that_fit_only_without_the_rule(cli):
    hint = "hint", "--game", "nerdle-micro"
    assert "with --no-commutative, these colours fit 2+3=5" in cli(*hint, "3+2=5:YGYGG").err
    assert "commutative" not in cli(*hint, "3+2=5:GGGGY").err
