"""A favourite opener, the opening after past answers, and what a hint says of itself."""

import pytest

import guesstree as gt
from guesstree.games.familiar import is_familiar
from guesstree.rules.modes import MODES

from support.naive import least_total, random_game

pytestmark = pytest.mark.slow

PAST = gt.load("wordle-2022").answers[::4] + gt.load("wordle-2022").answers[1::4]


@pytest.mark.parametrize("mode", MODES)
def test_a_start_has_the_figures_of_a_naive_search(mode):
    worse = 0
    for seed in range(30):
        game = random_game(seed, mode)
        start = game.guesses[seed % len(game.guesses)]
        hint, total = gt.Assistant(game, start=start).hint(), least_total(game, start=[start])
        first = hint.suggestions[0]
        assert (hint.source, first.guess, first.risky) == ("start", start, total is None), seed
        if total:
            assert first.expected_guesses * len(game.answers) == pytest.approx(total), seed
            assert hint.exact == (total == least_total(game)), seed
            worse += not hint.exact
    assert worse


def test_a_start_is_only_the_first_guess(cli):
    options = "--game", "wordle-2021", "--start", "RAISE"
    hint = cli("hint", *options, "--json").json
    assert [each["guess"] for each in hint["suggestions"][:2]] == ["raise", "salet"]
    assert hint["suggestions"][0]["expected_guesses"] == pytest.approx(8014 / 2315)
    assert not hint["exact"] and not hint["sampled"]
    out = cli("assist", *options, stdin="bbbyb\n").out
    assert "Play raise (your opener)" in out and "raise BBBYB" in out and "(optimal)" in out


def test_a_start_that_is_too_large_to_search_is_an_estimate():
    hint = gt.Assistant(gt.load("nerdle"), start="9*8-7=65").hint()
    own, best = hint.suggestions[:2]
    assert hint.sampled and own.risky is None and own.expected_guesses > best.expected_guesses


@pytest.mark.parametrize("start", ["zzzzz", "cranes"])
def test_a_bad_start(cli, start):
    run = cli("hint", "--start", start)
    assert run.status == 2 and "--start" in run.err and start in run.err


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("common", [False, True])
def test_past_answers_are_weighed_in_the_opening(mode, common):
    game = gt.load(mode=mode)
    hint = gt.Assistant(game, past=PAST, common=common).hint()
    first, usual = hint.suggestions[0], gt.Assistant(game, common=common).hint().suggestions[0]
    assert hint.certainty == ("reachable" if common else "estimate")
    assert not (hint.notes or first.risky)
    assert first.expected_guesses < usual.expected_guesses - 0.1
    assert is_familiar(game, first.guess) or (hint.familiar and not common)
    assert hint.likely == len(set(game.answers) - set(PAST)) and "good openers" in hint.caveat


def test_a_sure_win_in_hard_mode_is_valued_under_the_past_answers():
    assistant = gt.Assistant(gt.load(mode="hard"), past=PAST)
    assistant.record("tarse", "BBBBY")
    hint = assistant.hint()
    assert (hint.sampled, hint.suggestions[0].risky) == (False, False)


def test_the_opening_says_why_it_is_not_proved(cli):
    assert "Why no proof: only good openers were compared" in cli("hint").out
    out = cli("hint", "--prior", "uniform").out
    assert "(optimal)" in out and "no proof" not in out


def test_candidates_are_counted_as_players_do(cli):
    assistant = gt.Assistant(gt.load())
    assistant.record("crane", "BBYBB")
    hint = assistant.hint()
    for each in hint.suggestions:
        groups = assistant.groups(each.guess).values()
        assert each.worst_likely == max(sum(word.listed for word in group) for group in groups)
    groups = [g for g in assistant.groups(hint.suggestions[0].guess).values() if g[0].listed]
    assert f"the 187 likely candidates into {len(groups)} groups" in hint.reason
    assert "(187 likely, 1,297 unlikely)" in cli("hint", "crane:BBYBB").out


@pytest.mark.parametrize(
    ("answers", "limit", "reason"),
    [
        ("batch", 6, "batch is the only candidate"),
        ("batch catch", 1, "catch could win now (50%)"),
        ("batch catch", 6, "catch could win now (50%) and tells the two candidates apart"),
        ("batch catch latch", 2, "clamp tells all 3 candidates apart; it keeps a sure win, "),
    ],
)
def test_reasons(answers, limit, reason):
    said = gt.Assistant(gt.Game(answers.split(), ["clamp"], max_guesses=limit)).hint().reason
    assert said.startswith(reason) if reason.endswith(" ") else said == reason


def test_the_last_guess_has_a_reason_however_small_its_chance():
    game = gt.Game(gt.load().answers[:25], ["clamp"], max_guesses=1)
    assert gt.Assistant(game).hint().reason.endswith(" could win now (4%)")
    assert gt.Assistant(game, start="clamp").hint().reason.startswith("clamp cannot win")
