from datetime import date, timedelta

import numpy as np
import pytest

from guesstree.games.history.days import History
from guesstree.games.presets import load
from guesstree.games.priors import weights
from guesstree.runtime.errors import OptionError

from support.answers import FIRST, daily, made_up, shuffled

GAME, OLD = load(), shuffled()
LIKELY = sorted(set(GAME.answers) - set(OLD))
OTHER = sorted(set(GAME.guesses) - set(GAME.answers) - set(OLD))


def share(words, history):
    chances = weights(GAME, past=History.of(daily(history)))
    assert chances.min() > 0
    assert chances.sum() == pytest.approx(1)
    return chances[GAME.index.numbers(set(words))].sum()


def every_fifth(words, into):
    return [words[n // 5] if n % 5 == 0 else word for n, word in enumerate(into)]


@pytest.mark.parametrize("kind", [LIKELY, OTHER], ids=["likely", "other"])
def test_a_kind_gets_its_recent_rate(kind):
    lately = OLD[:600] + every_fifth(kind, OLD[600:900])
    assert share(kind, lately) == pytest.approx(0.2, abs=0.04)
    assert share(kind, lately + OLD[900:1400]) < 0.015
    assert share(kind, OLD[:900]) < 0.015


def test_repeats_get_their_recent_rate(set_today):
    set_today("2031-01-01")
    lately = OLD[:1500] + every_fifth(sorted(OLD[:1500]), OLD[1500:1800])
    assert share(lately, lately) == pytest.approx(0.2, abs=0.04)
    assert share(lately, lately + OLD[1800:2200]) < 0.06
    assert share(OLD[:900], OLD[:900]) < 0.015


def test_a_few_days_change_little():
    assert share(LIKELY, OLD[:3]) == pytest.approx(share(LIKELY, []), rel=0.3)
    assert share(OLD[:1], OLD[:3]) < share(OLD[:1], []) / 40
    assert share(OLD[:1], OLD[:1] * 3) < 1 / 2000
    assert np.array_equal(weights(GAME, past=History.of({})), weights(GAME))


def test_gaps_and_staleness_keep_the_rates():
    answers = daily(every_fifth(LIKELY, OLD[:900]))
    gappy = dict(list(answers.items())[::3])
    chances = weights(GAME, past=History.of(gappy))
    assert chances[GAME.index.numbers(LIKELY)].sum() == pytest.approx(0.17, abs=0.03)
    unused = GAME.index.numbers(set(GAME.guesses) - set(gappy.values()))
    earlier = weights(GAME, past=History.of(gappy, "2024-12-01"))
    assert chances[unused] == pytest.approx(earlier[unused], rel=1e-3)


def test_a_list_may_be_used_up_and_a_word_unknown(set_today, caplog):
    set_today("2031-01-01")
    assert share(OLD, [*OLD, "zzzzz"]) < 0.9
    assert not caplog.text


def test_commoner_old_answers_are_likelier():
    assert share(["about"], OLD[:1]) > 2 * share(["ovate"], OLD[:1])


@pytest.mark.parametrize(("game", "prior"), [(GAME, "uniform"), (load("wordle-2021"), None)])
def test_under_other_priors_only_the_words_count(game, prior):
    history = History.of(made_up(50))
    assert np.array_equal(weights(game, prior, history), weights(game, prior, list(history)))


def test_a_file_is_a_history_only_if_it_has_clear_dates(tmp_path):
    def from_file(text):
        (tmp_path / "past").write_text(text)
        return weights(GAME, past=tmp_path / "past")

    plain, own = weights(GAME, past=["cigar", "rebut"]), weights(GAME)
    cigar, sissy = GAME.index.numbers(["cigar", "sissy"])
    assert plain[cigar] / plain[sissy] == pytest.approx(own[cigar] / own[sissy] / 50)
    assert np.array_equal(from_file("cigar\nrebut"), plain)
    assert np.array_equal(from_file("01/02/2024,cigar\n01/03/2024,rebut"), plain)
    dated = weights(GAME, past=History.of({date(2022, 3, 1): "cigar"}))
    assert np.array_equal(from_file("March 1, 2022: CIGAR\nMarch 1, 2999: REBUT"), dated)


def test_a_history_of_your_own_may_be_text_in_any_case():
    assert History.of({"2022-03-01": "CIGAR"}) == History.of({date(2022, 3, 1): "cigar"})
    with pytest.raises(OptionError, match="2025-03-31, not 'March'"):
        History.of({"March": "cigar"})


def with_repeats(days, earlier_day):
    """From day 1000 on, every tenth answer repeats that of `earlier_day(day)`."""
    words = OLD[:days]
    for day in range(1000, days, 10):
        words[day] = OLD[earlier_day(day)]
    return words


def share_of_repeats(words, answers, days):
    """Of the chance that the answer after so many `days` is a repeat, the part of these words."""
    chances = weights(GAME, past=History.of(answers, FIRST + timedelta(days)))
    used = chances[GAME.index.numbers(set(answers.values()))]
    return chances[GAME.index.numbers(words)].sum() / used.sum()


def test_before_any_repeat_older_words_are_likelier():
    answers = daily(OLD[:900])
    assert share_of_repeats(OLD[:450], answers, 900) == pytest.approx(3 / 4, abs=0.03)


@pytest.mark.parametrize("first", [0, 500])
def test_repeats_come_from_the_days_that_they_have_come_from(first):
    answers = daily(with_repeats(1200, lambda day: first + day * 7 % 199))
    assert share_of_repeats(OLD[first : first + 200], answers, 1200) > 0.5
    assert share_of_repeats(OLD[1101:1200:2], answers, 1200) < 0.02


@pytest.mark.parametrize("days", [1200, 1800])
@pytest.mark.parametrize("step", [1, 2], ids=["whole", "gappy"])
def test_the_pool_of_repeats_moves_with_time(days, step, set_today):
    set_today("2031-01-01")
    answers = dict(list(daily(with_repeats(days, lambda day: day - 904)).items())[::step])
    pool = OLD[days - 1050 : days - 800 : step]
    assert share_of_repeats(set(pool) & set(answers.values()), answers, days) > 0.5


def test_a_repeated_word_is_young_again():
    answers = daily(with_repeats(1200, lambda day: day - 1000))
    repeated, beside = OLD[0:200:10], OLD[1:200:10]
    assert share_of_repeats(repeated, answers, 1200) < share_of_repeats(beside, answers, 1200) / 20


def test_a_used_word_of_any_tier_may_come_back():
    words = [OTHER[0], LIKELY[0], *OLD[:900]]
    assert min(share([word], words) for word in words[:2]) > share(OLD[:10], words) / 60
